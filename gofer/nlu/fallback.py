"""Answers a question that was not understood or has no note, if it names a task, an event or a list."""

from collections.abc import Iterator
from typing import TypeGuard

from gofer.actions.tool import Context
from gofer.dialogue.commands import SURE, Ask, Command, Start
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import with_role
from gofer.memory.guesses import guesses
from gofer.memory.search import answers_to, search
from gofer.nlu.embedded import Embedded
from gofer.nlu.grammars.syntax import is_question, without_intention
from gofer.nlu.interpreter import Interpreter
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import parse
from gofer.schemas import Rationale

MOST_WORDS, LONGEST_NAME = 6, 60
RIVAL = 0.25


def as_search(command: Command, context: Context) -> Start | None:
    """ "When is Lake Day?" is general knowledge or a note, unless the calendar has a Lake Day."""
    if not context.settings.can_read_context:
        return None
    if _is_unanswered(command):
        text = command.text
    elif isinstance(command, Start) and not command.changes and _finds_no_note(command, context):
        text = command.grounds.intent
    else:
        return None
    whole = context.parser.question(text)
    asked = context.parser.question(whole.asking or text)
    if not 0 < len(words := asked.subjects) <= MOST_WORDS or (whole.asking and answers_to(whole.asking, context)):
        return None
    names = [words, words[1:]]  # the first may say what is asked: "the length of ..."
    if isinstance(command, Start):  # "where is my passport?" is not about renewing it
        names = [words] if len(words) > 1 or asked.asks_when else []
    searches = (draft for name in names if name for draft in _searches(" ".join(name), context))
    draft = next(searches, None)
    return Start(candidates=[draft], grounds=Rationale(intent=text, confidence=SURE)) if draft else None


def as_a_rival_read(
    command: Command, parsed: Parse, interpreter: Interpreter, embedded: Embedded, context: Context
) -> Start | None:
    """Another of the model's guesses, if the read that it chose has no answer or is a doubtful one with no details.

    What Ann said about the lease is in a note if there is one, and otherwise in her mail.
    """
    if not (isinstance(command, Start) and len(parsed.clauses) == 1 and context.settings.can_read_context):
        return None
    clause, draft = parsed.clauses[0], command.candidates[0]
    if not ((chosen := context.tools.get(draft.job)) and chosen.reads_only):
        return None
    for guess in clause.guesses[1:]:
        if not ((tool := context.tools.get(guess.intent)) and tool.reads_only) or tool.lacks(context.settings):
            continue
        if tool.reads_outside_text and tool.slot_for("person"):
            spans = tuple(embedded.spans_for(clause.text, tool.name))
            is_better = any(span.role == "person" for span in spans) and _finds_no_note(command, context)
        elif tool.verb == "recall" and tool.searches:
            is_close = guess.confidence >= RIVAL or clause.guesses[0].confidence < SURE
            is_rival = is_close and chosen.searches and not (draft.lookups or draft.problems)
            is_empty = is_rival and not chosen.would_find(draft, context)
            spans, is_better = (), is_empty and bool(answers_to(clause.text, context))
        else:
            is_narrower = tool.verb == "recall" and chosen.verb != "recall"
            spans, is_better = (), is_narrower and guess.confidence >= RIVAL and not clause.spans
        if is_better:
            return interpreter.as_request(Clause(clause.text, (Guess(tool.name, SURE),), spans), parsed.model)[0]
    return None


def _is_unanswered(command: Command) -> TypeGuard[Ask]:
    return isinstance(command, Ask) and command.topic in ("unsupported", "unclear") and is_question(command.text)


def _finds_no_note(start: Start, context: Context) -> bool:
    draft, *rivals = start.candidates
    tool = context.tools.get(draft.job)
    if not (tool and tool.verb == "recall" and "query" in draft.values) or rivals:
        return False
    return not tool.would_find(draft, context)


def _searches(name: str, context: Context) -> Iterator[Draft]:
    for tool in [tool for tool in context.tools.values() if tool.searches and tool.verb is None]:
        draft = Draft(job=tool.name)
        tool.fill(draft, [parse(Span("target", name), context.present)], context.present)
        if draft.values and not draft.lookups and tool.would_find(draft, context):
            yield draft


def as_a_list(command: Command, context: Context) -> Start | None:
    """ "Where am I up to with the shed?" shows that project, if the read that was chosen has no answer."""
    lister = next((tool for tool in context.tools.values() if tool.searches and tool.slot_for("parent")), None)
    if not (lister and context.settings.can_read_context):
        return None
    if _is_unanswered(command):
        said, named = command.text, []
    elif isinstance(command, Start) and not command.changes and _misses_the_point(command, context):
        said, named = command.grounds.intent, with_role(command.candidates[0].heard, "tag", "parent", "title")
    else:
        return None
    question = context.parser.question(without_intention(said))
    words = " ".join([one.text for one in named] or ([] if question.figures else question.subjects))
    draft = Draft(job=lister.name, values={"tag": words})
    if not 0 < len(words) <= LONGEST_NAME or not lister.would_find(draft, context):
        return None
    return Start(candidates=[draft], grounds=Rationale(intent=said, confidence=SURE))


def _misses_the_point(start: Start, context: Context) -> bool:
    draft = start.candidates[0]
    tool = context.tools.get(draft.job)
    if not (tool and tool.reads_only) or with_role(draft.heard, "when"):
        return False
    if tool.verb == "explain":  # it tells what Gofer did, and not what the user meant to do
        return without_intention(start.grounds.intent) != start.grounds.intent and not draft.heard
    if tool.verb == "recall":
        if not (query := draft.values.get("query")) or tool.would_find(draft, context):
            return False
        says_more = len(context.parser.question(query).subjects) > 2  # than the name of a list
        return not (says_more and guesses(query, search(query, context), context))
    if tool.slot_for("parent") and [*draft.values] == [tool.slot_for("target")] and is_question(start.grounds.intent):
        others = [one for one in start.candidates if context.tools[one.job].searches]
        return not any(context.tools[one.job].would_find(one, context) for one in others)
    if named := with_role(draft.heard, "tag", "parent", "title"):
        return not (draft.values or draft.lookups or tool.takes(named))
    lists_all = bool(tool.searches and tool.slot_for("parent"))
    return not draft.heard and (lists_all or (draft.confidence < SURE and is_question(start.grounds.intent)))
