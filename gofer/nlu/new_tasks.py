"""Settles each clause about tasks by the user's data, and tells a new task what its pronoun stands for."""

from dataclasses import dataclass, replace
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dates import recurrence
from gofer.dialogue.commands import SURE
from gofer.dialogue.entities import with_role
from gofer.dialogue.state import Dialogue
from gofer.memory import replies
from gofer.memory.terms import content_words
from gofer.nlu import titles
from gofer.nlu.check import CHANGING, say
from gofer.nlu.consent import CONSENT
from gofer.nlu.embedded.model import FACT, Embedded
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.intents import WORTH_NOTING
from gofer.nlu.open_tasks import COMPLETE, REPORTS, OpenTasks
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import has_role, unmarked, with_spans
from gofer.nlu.task_lists import TaskLists
from gofer.nlu.titles import titles_of

REMINDING = ("add_task", "snooze", "mail.make_task")
"""The intents that "remind me of that" is taken for."""
LONGEST_NAME = 4
"""In words."""


@dataclass
class NewTasks:
    dialogue: Dialogue
    context: Context
    remarks: list[str]
    embedded: Embedded

    def settled(self, parsed: Parse) -> Parse:
        adder, changer = self._tool(None), self._tool("update")
        if not (adder and changer):
            return parsed
        lists, tasks = TaskLists(self.dialogue, self.context, adder), OpenTasks(self.context, adder, changer)
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            if all(span.start is not None for span in clause.spans):
                clause = clause if clauses else self._about_the_last(clause, adder)
                clauses += self._settled(clause, clauses, lists, tasks)
                clauses += tasks.passed_over(clauses[-1], self.embedded) if clause.guesses[0].intent in REPORTS else []
            else:
                clauses.append(clause)
        return replace(parsed, clauses=tuple(clauses))

    def _settled(self, clause: Clause, earlier: list[Clause], lists: TaskLists, tasks: OpenTasks) -> list[Clause]:
        lead, reports = clause.guesses[0], list[Clause]()
        tool = self.context.tools.get(lead.intent)
        if tool and tool.hands_to:
            return [tasks.with_each_item(clause)]
        clause = tasks.named_as_old(clause, self.dialogue.focus) if tool and tool.verb == "update" else clause
        clause = lists.with_full_names(clause) if tool in (tasks.adder, tasks.changer) else clause
        is_plain = (
            tool and lead.confidence >= CONSENT and (tool.reads_only or (tool.slot_for("title") and not tool.verb))
        )
        if not (is_plain or self.dialogue.on_show) and (change := tasks.without_repeats(clause, self.dialogue.focus)):
            return [change]
        if tool and (tool.verb in CHANGING or tool.name == COMPLETE) and tool.nouns == tasks.changer.nouns:
            clause = lists.about_its_project(lists.as_title_words(clause), changing=tool is tasks.changer)
            clause = tasks.without_chat(clause) if tool.verb else clause
        is_a_setting = tool and not (tool.slot_for("target") or tool.draftable or tool.keeps_whole)
        if tool and (tool.reads_only or is_a_setting or (tool.verb is None and tool.slot_for("title"))):
            *reports, clause = tasks.with_its_report(clause)
        if tool and tool.reads_only and tool.slot_for("parent"):
            is_being_made = any(has_role(one, "tag") for one in earlier) and has_role(clause, "tag")
            return [*reports, clause if is_being_made else lists.as_asked(clause)]
        half_done = None if self.dialogue.top else tasks.half_done(clause, self.dialogue.focus)
        if change := tasks.in_doubt(clause) or tasks.as_a_swap(clause) or half_done:
            return [*reports, change]
        if tool is not tasks.adder:
            clause = lists.with_its_new_list(tasks.with_its_target(clause)) if tool is tasks.changer else clause
            return [*reports, clause]
        if note := _as_a_note(clause):
            return [*reports, note]
        clause = titles.with_whole_names(self._with_its_priority(clause, tasks.changer.name))
        clause = titles.with_its_occasion(clause, self.context.present)
        clause = titles.trimmed(titles.split(lists.onto_the_list_in_hand(lists.with_its_place(clause))))
        *project, clause = lists.with_its_project(clause)
        clause = titles.trimmed(titles.split(clause)) if project else lists.as_steps(lists.as_shopping(clause))
        follows_one = any(one.guesses[0].intent == tasks.changer.name for one in earlier[-1:])
        follows_one = follows_one and not content_words(unmarked(clause))  # "..., and the report by Friday"
        change = tasks.as_a_change(clause, follows_one=follows_one)
        return [*reports, *project, change or self._explained(clause, [*earlier, *reports])]

    def _with_its_priority(self, clause: Clause, changer: str) -> Clause:
        """Words that give no priority when read alone are kept as a note. The verb of "flag it as urgent" is none."""
        for span in [span for span in clause.spans if span.role == "priority"]:
            is_in_doubt = " " in span.text and span.value not in span.text.lower().split()
            alone = self.embedded.spans_for(f"make it {span.text}", changer) if is_in_doubt else [span]
            if all(one.role != span.role for one in alone):
                return replace(with_spans(clause, [span], []), left_over=(*clause.left_over, span.text))
            lead = unmarked(clause, len(syntax.before_last_break(clause.text[: span.start])), span.start)
            order = "".join(lead[: pronoun.start] for pronoun in syntax.object_pronouns(lead)[:1])
            clause = replace(clause, left_over=tuple(one for one in clause.left_over if one not in order.split()[-1:]))
        return clause

    def _tool(self, verb: str | None) -> Tool[Any, Any] | None:
        tools = (tool for tool in self.context.tools.values() if tool.verb == verb)
        return next((tool for tool in tools if tool.slot_for("parent") and not tool.reads_only), None)

    def _about_the_last(self, clause: Clause, adder: Tool[Any, Any]) -> Clause:
        """A reminder of "that", just after something was noted, logged or ticked off, is a new task for it."""
        last, focus = self.dialogue.just_ended, self.dialogue.focus
        if not (last and last.completed and focus.mentioned_in_turn == last.turn_number and len(focus.mentioned) == 1):
            return clause
        share = sum(guess.confidence for guess in clause.guesses if guess.intent in REMINDING)
        names = [span for span in clause.spans if span.role in ("title", "target")]
        if share < SURE or self.dialogue.top or (focus.noticed and not names):
            return clause
        (thing,), tool = focus.mentioned, self.context.tools.get(last.draft.job)
        is_ticked_off = thing.kind == "task" and tool and (tool.hands_to or tool.name == COMPLETE)
        task = self.context.records.tasks.get(int(thing.id)) if is_ticked_off else None
        if not (thing.kind == replies.KIND or (task and not task.is_open)) or not (names or has_role(clause, "when")):
            return clause
        if not all(_only_points(span.text) for span in names):
            return clause
        title = self._to_do(thing.label) if not task and deeds.opens_with_a_deed(thing.label) else thing.label
        spans = [Span("title", title, quoted=True, start=len(clause.text))]
        spans += self._next_round(clause) if task or title != thing.label else []
        is_an_object = names and len(clause.text[: names[0].start].split()) == 1  # "check it" has a verb of its own
        if is_an_object and not task and [span.role for span in clause.spans] == ["target", "when"]:
            deed = clause.text[: clause.spans[1].start].strip()
            spans = [Span("title", deed, quoted=True, start=0), replace(spans[0], role="description", text=thing.label)]
            self.remarks.append(say("kept_to_explain", words=thing.label))
        return Clause(clause.text, (Guess(adder.name, min(1.0, share)),), with_spans(clause, names, spans).spans)

    def _next_round(self, clause: Clause) -> list[Span]:
        """The start of a repetition that was given none, when today's has been done."""
        present = self.context.present
        when = next((one.when for one in entities_in(clause, present) if one.when and not one.when.date), None)
        then = when and when.recurrence and recurrence.following(when.recurrence, present.today, when.time, present.now)
        return [Span("when", f"starting {then[0]}", start=len(clause.text))] if then and then[0] > present.today else []

    def _to_do(self, report: str) -> str:
        """ "Change the filter" for "changed the filter". The encoder tells which spelling of the verb is a word."""
        past, _, rest = deeds.without_doer(report).partition(" ")
        verbs = [deeds.PAST_FORMS.get(past.lower(), one) for one in (past[:-1], past[:-2], past[:-3], f"{past[:-3]}y")]
        return f"{verbs[Similarity(self.context.models.encoder()).best(past, verbs)[1]]} {rest}".strip()

    def _explained(self, clause: Clause, earlier: list[Clause]) -> Clause:
        """ "Chase him" means nothing next week, so what said who he is becomes its note."""
        found = titles_of(clause)
        if len(found) != 1 or has_role(clause, "description") or not (pronoun := syntax.leaned_on(found[0].text)):
            return clause
        if found[0].text not in clause.text:  # it is a note's own words
            return clause
        tools = self.context.tools
        told = [one.text for one in earlier[-1:] if (tool := tools.get(one.guesses[0].intent)) and tool.keeps_facts]
        lead = syntax.before_last_break(clause.text[: found[0].start or 0])
        told += [lead] if len(content_words(unmarked(clause, 0, len(lead)))) > 1 else []
        told += [span.text for span in clause.spans if span.role == "when" and syntax.has_a_possessive(span.text)]
        note = next(iter(told[::-1]), "") or ("" if pronoun in ("it", "them") else self._named_in(clause))
        if not (note := note.strip(" ,;:.")):
            return clause
        self.remarks.append(say("kept_to_explain", words=note))
        return replace(clause, spans=(*clause.spans, Span("description", note, start=len(clause.text))))

    def _named_in(self, clause: Clause) -> str:
        """A contact or a proper name in the unmarked words. Only a message with none leans on the one before it."""
        known = {name for person in self.context.records.people.all() for name in content_words(person.name)}
        names = [word for word in unmarked(clause).split() if known.intersection(content_words(word))]
        return " ".join(names or syntax.proper_names(unmarked(clause))) or self._last_named()

    def _last_named(self) -> str:
        """The one person whom the request just before was about."""
        last, focus = self.dialogue.just_ended, self.dialogue.focus
        if not last:
            return ""
        if len(people := with_role(last.draft.heard, "person")) == 1:
            return people[0].text if people[0].reference and people[0].reference.by_name else ""
        facts = [one.label for one in focus.mentioned if one.kind == replies.KIND]
        is_a_fact = len(facts) == 1 and with_role(last.draft.heard, "fact")
        fact = self.context.parser.statement(facts[0]) if is_a_fact else None
        subject = fact.subject or " ".join(fact.lead[:1]) if fact else ""
        subject = next(iter(syntax.noun_phrases(subject))) if len(subject.split()) > LONGEST_NAME else subject
        return subject if content_words(subject) else ""


def _only_points(words: str) -> bool:
    """ "That", or "do it again"."""
    pronouns = syntax.object_pronouns(words)
    return references.read(words).pronoun or (
        bool(pronouns) and not deeds.parse(words[: pronouns[0].start]).words and len(words.split()) <= 3
    )


def _as_a_note(clause: Clause) -> Clause | None:
    """A new task that has only a note is that note, if the model's next guess is to remember it."""
    rivals = [guess for guess in clause.guesses[1:2] if guess.intent == FACT and guess.confidence >= WORTH_NOTING]
    if not rivals or [span.role for span in clause.spans] != ["description"]:
        return None
    either = Guess(FACT, min(1.0, clause.guesses[0].confidence + rivals[0].confidence))
    return Clause(clause.text, (either,), (replace(clause.spans[0], role="fact"),))
