"""Turns a message into commands with the embedded model, and decides whether an LLM takes it instead."""

from collections.abc import Sequence
from dataclasses import replace

from gofer.actions.tool import Context
from gofer.dates.when import Present
from gofer.dialogue.commands import Ask, Command, No, Start
from gofer.dialogue.draft import Found, Lookup
from gofer.dialogue.entities import Reference
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import TurnState
from gofer.learning.feedback import calibrate
from gofer.memory.terms import stems
from gofer.nlu import memory_commands
from gofer.nlu.anchors import AnchorReader
from gofer.nlu.contact_details import with_contact_details
from gofer.nlu.context import applicable, read_in_context
from gofer.nlu.corrections import Corrector
from gofer.nlu.examples import ExampleReader
from gofer.nlu.fallback import as_a_list, as_a_rival_read, as_search
from gofer.nlu.grammars.syntax import has_an_indefinite
from gofer.nlu.interpreter import Interpreter
from gofer.nlu.joining import joined
from gofer.nlu.learned_phrasings import PhrasingReader
from gofer.nlu.llm.loop import Transcript
from gofer.nlu.llm.routing import for_the_llm
from gofer.nlu.models import Models
from gofer.nlu.new_tasks import NewTasks
from gofer.nlu.notes import NoteReader
from gofer.nlu.parse import Parse
from gofer.nlu.ratings import as_rating
from gofer.nlu.rereading import Rereader
from gofer.nlu.sending import SendingReader
from gofer.nlu.similarity import Similarity
from gofer.nlu.sources import SourceReader
from gofer.nlu.targets import TargetReader
from gofer.nlu.times import with_settled_times
from gofer.nlu.trace import trace

History = Sequence[tuple[str, str]]
MOST_TURNS = 4
"""After this many turns, a bare "done" no longer refers to a notification."""


def read(
    text: str, work: TurnState, history: History, handlers: Handlers, context: Context, models: Models
) -> Transcript | None:
    """Sets the turn's commands. Returns the start of a loop if the message is for the LLM."""
    settings, dialogue = context.settings, work.dialogue
    if not (text := text.strip()):
        work.commands = [Ask(topic="empty")]
        return None
    if not (embedded := models.embedded()):
        work.commands = [Ask(topic="answered", answer=models.trouble)]
        return Transcript() if settings.model else None
    if work.overtaken and (late := _late_answer(embedded.read(text, "approval", "send_email"))):
        work.commands = late
        return None
    present, similarity = replace(context.present, anchor=dialogue.focus.day), Similarity(models.encoder())
    examples = ExampleReader(dialogue, handlers, present, embedded, similarity)
    corrector = Corrector(dialogue, handlers, present, similarity)
    interpreter = Interpreter(dialogue, handlers, present, embedded.consent, corrector)
    phrasings = PhrasingReader(work, interpreter, embedded, context)
    rereader = Rereader(handlers, embedded, interpreter)

    parsed = examples.read(text, rereader.recut(text, read_in_context(text, dialogue, handlers, embedded, present)))
    sources = SourceReader(dialogue, context, interpreter.remarks)
    parsed = sources.read(parsed)
    parsed = SendingReader(dialogue, handlers, present, embedded, context).read(applicable(parsed, dialogue, context))
    settled = phrasings.redo(text, parsed, history) or phrasings.as_taught(parsed)
    if not (commands := settled):
        parsed = with_contact_details(NoteReader(dialogue, embedded, context).read(parsed))
        parsed = joined(parsed, handlers, present, similarity, dialogue.focus.mentioned)
        parsed = AnchorReader(dialogue, handlers, present, context).read(parsed)
        parsed = with_settled_times(parsed, handlers, present, embedded, dialogue)
        parsed = NewTasks(dialogue, context, interpreter.remarks, embedded).settled(parsed)
        parsed = rereader.set_aside(TargetReader(dialogue, context).read(parsed))
        commands, work.afterwords = interpreter.commands(text, parsed), interpreter.remarks
        sources.mark(commands)
        settled = as_rating(text, commands, work, context)
        commands = settled or memory_commands.answer(commands, dialogue, context)
        commands = [as_search(command, context) or as_a_list(command, context) or command for command in commands]
        commands = [as_a_rival_read(one, parsed, interpreter, embedded, context) or one for one in commands]
        commands = [memory_commands.as_what_was_said(one, context) or one for one in commands]
        calibrate(commands, context)
        rereader.mention(commands, parsed.model)
        work.trace = trace(parsed, commands, dialogue)
    work.commands = commands
    _refer_to_notice(work, handlers, present)
    if not settings.model or (settled and not settings.always_use_model):
        return None
    return for_the_llm(parsed, work, handlers, always=settings.always_use_model)


def _late_answer(parsed: Parse) -> list[Command]:
    """Turns an answer to a closed approval request into a command that does nothing."""
    answers = all(clause.guesses[0].intent in ("yes", "no", "cancel", "correct") for clause in parsed.clauses)
    return [No()] if answers else []


def _refer_to_notice(work: TurnState, handlers: Handlers, present: Present) -> None:
    """Points a request with no target, such as "done", at the last notification. "Complete a task" is left alone."""
    for start in [command for command in work.commands if isinstance(command, Start)]:
        draft = start.candidates[0]
        kind, slot = handlers[draft.job].answers_notices_of, handlers[draft.job].slot_for("target")
        focus, bare = work.dialogue.focus, not (draft.values or draft.lookups)
        fresh = work.dialogue.turn_number - focus.noticed_in_turn <= MOST_TURNS
        meant = [
            item
            for item in focus.noticed
            if item.kind == kind and (fresh or item.id in [m.id for m in focus.mentioned])
        ]
        # A word that the tagger passed over may still tell them apart.
        said = set(stems(start.grounds.intent)) if meant else set()
        meant = [item for item in meant if said.intersection(stems(item.label))] or meant
        if meant and slot and bare and not has_an_indefinite(start.grounds.intent):
            draft.lookups.append(Lookup(slot=slot, reference=Reference(pronoun=True), found=Found(items=meant)))
        if (len(start.candidates) == 1 or bare) and not start.changes:
            start.candidates = [
                one for draft in start.candidates for one in handlers[draft.job].readings(draft, focus, present)
            ]
