"""Gives a new event or task the title and time of what it is made from: the task, event or mail that was just shown."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from gofer.actions.tool import Anchor, Context
from gofer.dates.when import When
from gofer.dialogue.commands import Command, Start, Yes
from gofer.dialogue.entities import with_role
from gofer.dialogue.focus import Item
from gofer.dialogue.state import Dialogue, Last
from gofer.matching import Fit, fit
from gofer.nlu.check import say
from gofer.nlu.embedded.framing import EVENT, TASK
from gofer.nlu.grammars import dates, references, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.intents import WORTH_NOTING
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import parse, part_of, with_spans

MAIL, MAIL_TO_TASK = "mail", "mail.make_task"
MAKERS = {"task": TASK, "event": EVENT}
"""The tool that makes each kind of item."""
CARRIED = ("location", "description")
"""The roles that a task and an event hand on to each other, besides the title and the time."""


@dataclass
class SourceReader:
    dialogue: Dialogue
    context: Context
    remarks: list[str]
    replaced: dict[str, str] = field(default_factory=dict)
    """The step that made the original, by the text of the clause that takes its place."""
    guessed: set[str] = field(default_factory=set)
    """The clauses whose mail was found by other words than its own."""
    leans_on_the_card: bool = False

    def read(self, parsed: Parse) -> Parse:
        first, *others = parsed.clauses
        if (card := self.dialogue.on_show) and (tool := self.context.tools.get(card.tool)) and tool.draftable:
            clauses = tuple((tool.slot_for("target") and self._from_mail(one)) or one for one in parsed.clauses)
            self.leans_on_the_card = clauses != parsed.clauses
            return replace(parsed, clauses=clauses)
        if self.dialogue.top or any(span.start is None or span.value == "change" for span in first.spans):
            return parsed
        first = self._called_off(first) or self._from_stored(first) or self._from_mail(first) or first
        return replace(parsed, clauses=(self._like_the_last(first), *others))

    def mark(self, commands: list[Command]) -> None:
        """Has the original undone once its replacement is made, and a guess confirmed."""
        if self.leans_on_the_card:  # a yes stands only beside a request that is whole as it was typed
            commands[:] = [Yes() if isinstance(one, Yes) else one for one in commands]
        for start in [one for one in commands if isinstance(one, Start)]:
            for draft in [one for one in start.candidates if one.job in MAKERS.values()]:
                draft.converts = self.replaced.get(start.grounds.intent, draft.converts)
                draft.ask_first |= start.grounds.intent in self.guessed

    def _called_off(self, clause: Clause) -> Clause | None:
        """ "No judo next week" is no new event, if the calendar has one of that very name."""
        names = _names(clause)
        if clause.guesses[0].intent != EVENT or len(names) != 1 or names[0].quoted:
            return None
        first, _, name = names[0].text.partition(" ")
        anchor = self._anchor(name) if name and syntax.opens_with_a_no(first) else None
        if not (anchor and fit(anchor.name, name) >= Fit.WORDS):
            return None
        target = replace(part_of(names[0], slice(len(first) + 1, None)), role="target")
        return replace(with_spans(clause, names, [target]), guesses=(Guess("calendar.delete_event", 1.0),))

    def _like_the_last(self, clause: Clause) -> Clause:
        """After an event, "the same time" has its hours, and "another one" its name as well."""
        shown = self.dialogue.focus.mentioned
        if clause.guesses[0].intent != EVENT or [one.kind for one in shown] != ["event"] or not _times(clause):
            return clause
        if is_a_copy := not _names(clause) and references.is_one_more(clause.text[: clause.spans[0].start]):
            clause = _with(clause, [], [Span("title", shown[0].label, quoted=True)])
        anchor = self._anchor("it") if is_a_copy or dates.keeps_the_hour(clause.text) else None
        if anchor and not parse(said := _times(clause)[0], self.context.present).when:  # it names no day either
            clause = with_spans(clause, [said], [replace(said, text=f"{anchor.start:%Y-%m-%d} {said.text}")])
        return self._timed(clause, anchor, EVENT, takes_its_place=True) if anchor else clause

    def _from_stored(self, clause: Clause) -> Clause | None:
        """ "That's a task" takes the place of the event just made. "A task for that" leaves it."""
        shown = self.dialogue.focus.mentioned
        if len(shown) != 1 or (item := shown[0]).kind not in MAKERS:
            return None
        job, kin = (EVENT, {EVENT}) if item.kind == "task" else (TASK, {TASK, MAIL_TO_TASK})
        share = sum(guess.confidence for guess in clause.guesses if guess.intent in kin)
        if share < WORTH_NOTING or any(span.role in ("whose", "subject", "tag", "parent") for span in clause.spans):
            return None
        names, made, leading = _names(clause), self._making_of(item), clause.guesses[0].intent
        is_named = any(references.telling_words(name.text) and not _is_a_pointer(name) for name in names)
        is_a_correction = made and leading == "correct" and not clause.spans
        if not (leading in kin or is_a_correction):
            return None
        if is_named and not (made and all(self._is_the_same(name, item, clause) for name in names)):
            return None
        pronouns = syntax.pointing_pronouns(clause.text)
        takes_back = is_retraction(clause.text) or syntax.opens_with_a_no(clause.text)
        if not (is_named or pronouns or (made and takes_back and len(clause.spans) == len(names))):
            return None
        is_beside = syntax.says_also(clause.text) or any(
            syntax.is_prepositional(clause.text[: at.start]) for at in pronouns
        )
        takes_its_place = bool(made and not is_beside)
        if not takes_its_place and (is_named or any(span.role == "person" for span in clause.spans)):
            return None
        heard = made.draft.heard if made else []
        spans = [
            Span("title", item.label, quoted=True),
            *(Span(one.role, one.text) for one in with_role(heard, *CARRIED)),
        ]
        repeating = [one.text for one in with_role(heard, "when") if one.when and one.when.recurrence]
        clause = _with(clause, names, spans if takes_its_place else spans[:1])
        if repeating and not _times(clause):
            clause = _with(clause, [], [Span("when", repeating[0])])
        elif anchor := self._anchor("it"):
            clause = self._timed(clause, anchor, job, takes_its_place=takes_its_place)
        if made and takes_its_place:
            self.replaced[clause.text] = made.step
            kin.add("correct")
        elif not is_beside:
            self.remarks.append(say(f"{item.kind}_stays", title=item.label))
        share = min(1.0, sum(guess.confidence for guess in clause.guesses if guess.intent in kin))
        return replace(clause, guesses=(Guess(job, share), *(one for one in clause.guesses if one.intent not in kin)))

    def _from_mail(self, clause: Clause) -> Clause | None:
        """ "That" or "the cleaning" may be in a mail on show. "A cleaning" is another one."""
        focus, job, names = self.dialogue.focus, clause.guesses[0].intent, _names(clause)
        shown = [*focus.mentioned, *(focus.listed.values() if job == EVENT else ())]
        if job not in (EVENT, TASK, MAIL_TO_TASK) or not any(item.kind == MAIL for item in shown):
            return None
        if any(span.role in ("whose", "subject", "tag", "parent") for span in clause.spans):
            return None
        telling = [one for one in names if references.telling_words(one.text) and not _is_a_pointer(one)]
        name = next(iter(telling), None)
        if name and (len(telling) > 1 or name.quoted or not syntax.is_pointed_at(clause.text[: name.start], name.text)):
            return None
        if not name and (job == TASK or not (names or syntax.pointing_pronouns(clause.text))):
            return None
        pointer = next((one.text for one in names if _is_a_pointer(one)), "it")
        anchor = self._anchor(name.text if name else pointer, MAIL)
        if job == EVENT and not name:
            only = [item.label for item in focus.mentioned if item.kind == MAIL and len(focus.mentioned) == 1]
            titles = [anchor.name] if anchor else only if references.read(pointer).pronoun else []
            clause = _with(clause, names, [Span("title", titles[0], quoted=True)]) if titles else clause
        elif name and anchor and job == EVENT:
            clause = with_spans(
                clause, names, [replace(name, role="title", text=references.without_demonstrative(name.text))]
            )
        timed = self._timed(clause, anchor, job, takes_its_place=False) if anchor else clause
        if anchor and timed is not clause:
            day = dates.spell(date.fromordinal(anchor.start.toordinal()), None, self.context.now.date())
            self.remarks.append(say("dated_from_mail", day=day, mail=anchor.name))
            self.guessed |= {clause.text} if anchor.is_a_guess else set()
        return timed

    def _making_of(self, item: Item) -> Last | None:
        last = self.dialogue.just_ended
        return last if last and last.completed and last.draft.job == MAKERS[item.kind] else None

    @staticmethod
    def _is_the_same(name: Span, item: Item, clause: Clause) -> bool:
        """A title that is said again may be that of a second thing, so it must be taken for a target or take back."""
        is_meant = name.role == "target" or is_retraction(clause.text)
        return is_meant and fit(references.telling_words(name.text), item.label) >= Fit.WORDS

    def _anchor(self, words: str, kind: str | None = None) -> Anchor | None:
        tools = [tool for tool in self.context.tools.values() if (MAIL in tool.nouns) == (kind == MAIL)]
        return next(filter(None, (tool.anchor(words, None, self.dialogue.focus, self.context) for tool in tools)), None)

    def _timed(self, clause: Clause, anchor: Anchor, job: str, *, takes_its_place: bool) -> Clause:
        """With the day and the hour that the clause lacks. A reminder's own time is never added to."""
        times, start, end = _times(clause), anchor.start, anchor.end
        said = " ".join(span.text for span in times)
        own = parse(Span("when", said), self.context.present).when if times else When()
        if not own or own.recurrence or own.shift or (times and job != EVENT and not takes_its_place):
            return clause
        words = [] if own.date else [f"{start:%Y-%m-%d}"]
        has_an_end = job == EVENT and end > start and not (own.duration or own.end_time)
        if isinstance(start, datetime) and not (own.time or own.all_day or (own.date and not takes_its_place)):
            hours = [dates.spell_time(at.time()) for at in (start, end) if isinstance(at, datetime)]
            words.append(" to ".join(hours) if has_an_end else f"at {hours[0]}")
        elif has_an_end and not (times or isinstance(start, datetime)):
            words.append(f"to {end}")
        return _with(clause, times, [Span("when", " ".join([*words, said]).strip())]) if words else clause


def _names(clause: Clause) -> list[Span]:
    return [span for span in clause.spans if span.role in ("title", "target")]


def _times(clause: Clause) -> list[Span]:
    return [span for span in clause.spans if span.role == "when"]


def _is_a_pointer(name: Span) -> bool:
    return not (name.quoted or references.read(name.text).by_name)


def _with(clause: Clause, old: list[Span], new: list[Span]) -> Clause:
    """The new spans are not in the text, so they are placed at its end."""
    return with_spans(clause, old, [replace(span, start=len(clause.text)) for span in new])
