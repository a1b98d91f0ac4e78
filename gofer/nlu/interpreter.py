"""Turns a model's reading of a message into commands, in the light of what is awaited."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import get_args

from gofer import matching
from gofer.dates.when import Present
from gofer.dialogue.commands import SURE, Ask, Cancel, Command, Fill, No, Start, Topic, Yes
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import LIST
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue, Frame
from gofer.memory.terms import content_words
from gofer.nlu import answers, intents, renaming
from gofer.nlu.activities import USUALLY, with_usual_time
from gofer.nlu.check import check, is_a_condition, say
from gofer.nlu.clauses import clause_for
from gofer.nlu.consent import Judge, with_consent, with_its_opening
from gofer.nlu.corrections import Corrector
from gofer.nlu.days_in_view import DaysInView
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import references
from gofer.nlu.grammars.syntax import conjuncts, has_a_definite_noun, has_a_neuter_pronoun, is_question
from gofer.nlu.items import each_contact, parts_of
from gofer.nlu.kinds import is_a_thing
from gofer.nlu.parse import ACTS, Clause, Guess, Parse
from gofer.nlu.spans import has_role, unmarked
from gofer.nlu.times import with_whole_title
from gofer.schemas import Rationale

TOPICS: dict[str, Topic] = {topic: topic for topic in get_args(Topic) if topic in ACTS}
LIKELY, WORTH_TRYING, CONCEIVABLE = 0.5, 0.4, 0.01
SAME_QUESTION, SURELY_THE_SAME = 0.55, 0.72
PLEASANTRIES = ("greeting", "thanks")


@dataclass
class Interpreter:
    dialogue: Dialogue
    handlers: Handlers
    present: Present
    consent: Judge
    corrector: Corrector
    remarks: list[str] = field(default_factory=list)
    """What the user must be told of how the message was read."""
    day: date | None = None  # of a bare hour, if an earlier clause gave one

    def commands(self, text: str, parsed: Parse) -> list[Command]:
        commands, top = list[Command](), self.dialogue.top
        clauses = [one for one in parsed.clauses if not is_a_condition(one)] or list(parsed.clauses)
        for clause in (intents.task_or_event(one, self.handlers, self.present) for one in clauses):
            is_parallel = clause.guesses == clauses[0].guesses and has_role(clause, "when")  # so it leans on no other
            last = commands[-1] if commands and not is_parallel else None
            leading = intents.ranked(clause, self.handlers)[0]
            if (
                isinstance(last, Start)
                and leading.intent == "correct"
                and self.corrector.amend(last, entities_in(clause, self.present))
            ):
                self._judge_titles([last], clause)
                continue
            if isinstance(last, Start) and leading.intent == "cancel" and not clause.spans:  # "..., never mind"
                commands[-1] = Ask(topic="answered", answer=say("taken_back"))
                continue
            if isinstance(last, Start) and leading.intent == last.candidates[0].job and not clause.spans:
                continue  # "..., add a task for that" only names the request again
            if isinstance(last, Cancel) and leading.intent == "undo" and not has_a_definite_noun(clause.text):
                continue  # "never mind, undo that" says one thing twice
            if top and leading.intent == top.draft.job and {span.role for span in clause.spans} == {"clear"}:
                clause = replace(clause, guesses=(leading := Guess("correct", leading.confidence),))  # nothing is new
            job = last.candidates[0].job if isinstance(last, Start) else ""
            is_torn = leading.intent == job and leading.confidence < SURE <= intents.as_repetition(clause, job)
            if isinstance(last, Start) and (is_torn or leading.intent == "likewise"):  # "..., and another to wash up"
                clause = replace(clause, guesses=(leading := Guess(last.candidates[0].job, last.grounds.confidence),))
            grounds = Rationale(intent=clause.text, confidence=leading.confidence, model_used=parsed.model)
            grounds.hypotheses = intents.hypotheses(clause.text, clause.guesses, self.handlers)
            reader = self._after(commands, clause)
            made = self._known_answer(clause, leading) or reader._clause(clause, leading, grounds)
            for ask in [one for one in made if isinstance(one, Ask)]:
                ask.conceivable = [guess.intent for guess in clause.guesses if guess.confidence >= CONCEIVABLE]
            self._judge_titles(made, clause)
            remarks = check(made, clause, self.handlers, self.present)
            self.remarks += remarks if all(_is_sure(one) for one in made) else []
            commands += made
        commands = [one for one in commands if not (isinstance(one, Ask) and one.topic in PLEASANTRIES)] or commands[:1]
        changes = [one for one in commands if isinstance(one, Start) and not self._reads(one)]
        is_conditional = len(clauses) < len(parsed.clauses) or any(one.conditional for one in changes)
        for start in changes if is_conditional else ():
            start.conditional = True  # an "otherwise" hangs on the same condition
        commands, shown = with_its_opening(commands, text, self.dialogue, self.handlers), self.dialogue.on_show
        return with_consent(commands, text, parsed, self.consent, shown, self.handlers) if shown else commands

    def as_request(self, clause: Clause, model: str) -> list[Start]:
        """For a clause whose tool is beyond doubt."""
        grounds = Rationale(intent=clause.text, model_used=model)
        return [Start(candidates=[draft], grounds=grounds) for draft in self._drafts(clause, clause.guesses[0])]

    @property
    def _days(self) -> DaysInView:
        return DaysInView(self.dialogue, self.handlers, self.present)

    def _after(self, commands: Sequence[Command], clause: Clause) -> "Interpreter":
        """For a later clause. "That morning" counts from an earlier one's day, and a bare "lunch at 1" is on it."""
        if commands and isinstance(commands[-1], Cancel):  # nothing waits any longer
            return replace(self, dialogue=self.dialogue.model_copy(update={"stack": []}))
        heard = [one for start in commands if isinstance(start, Start) for one in start.candidates[0].heard]
        days = [day for one in with_role(heard, "when") if one.when and (day := one.when.due(self.present)[0])]
        named = [one.when.date for one in with_role(heard, "when") if one.when and one.when.date]
        day = named[-1] if named and not content_words(unmarked(clause)) else None
        return replace(self, present=replace(self.present, anchor=days[-1]), day=day) if days else self

    def _judge_titles(self, commands: Sequence[Command], clause: Clause) -> None:
        held = " ".join(item.label for item in self.dialogue.focus.mentioned)
        for draft in [draft for one in commands if isinstance(one, Start) for draft in one.candidates]:
            if self.handlers[draft.job].retitles:
                renaming.judge(draft, clause, held, self.corrector.similarity, self.present)

    def _reads(self, start: Start) -> bool:
        return self.handlers[start.candidates[0].job].reads_only

    def _known_answer(self, clause: Clause, leading: Guess) -> Sequence[Command]:
        """The answer that the request in progress has for a question on the side."""
        top = self.dialogue.top
        known = self.handlers[(self.dialogue.caller_of(top) or top).draft.job].answers if top else {}
        if not known or not is_question(clause.text):
            return []
        likeness, place = self.corrector.similarity.best(clause.text, list(known))
        is_taken = leading.confidence >= SURE and (leading.intent in self.handlers or leading.intent == "correct")
        if likeness < (SURELY_THE_SAME if is_taken else SAME_QUESTION):
            return []
        return [Ask(topic="answered", text=clause.text, answer=list(known.values())[place])]

    def _clause(self, clause: Clause, leading: Guess, grounds: Rationale) -> Sequence[Command]:
        top, intent = self.dialogue.top, leading.intent
        if top and intent == "other" and self.handlers[top.draft.job].has_typed_slots:  # the filler found no answer
            is_an_order = leading.confidence >= SURE and len(clause.text.split()) > 3
            topic: Topic = "unsupported" if is_question(clause.text) else "cannot" if is_an_order else "unclear"
            return [Ask(topic=topic, text=clause.text)]
        if intent == "correct" and self.corrector.is_the_awaited_text(clause):
            leading = Guess("answer", leading.confidence)
        elif intent == "correct":
            clause = self.corrector.about_its_text(self.corrector.with_its_field(clause))
        if top and (narrowed := self.corrector.narrow(clause)):
            return narrowed
        if top and (items := self._items(clause, leading, top, grounds)):
            return items
        asked = top.question if top else None
        if top and asked and (yes := answers.with_details(clause, asked, self.handlers[top.draft.job], self.present)):
            return [yes]
        if top and asked and answers.is_answer(clause, leading, asked, self.handlers):
            answer = answers.answer(clause, asked, self.handlers[top.draft.job], self.present)
            if isinstance(answer, Fill):
                answer.mentions = self._days.as_answer(answer.mentions)
            return [answer]
        repeats = intents.as_repetition(clause, last_tool := self.dialogue.last.draft.job if self.dialogue.last else "")
        if intent == last_tool and intent in self.handlers and self.handlers[intent].repeats_to_correct:
            repeats = min(1.0, repeats + sum(one.confidence for one in clause.guesses if one.intent == "correct"))
        if repeats >= SURE and intent == last_tool:
            leading = Guess(intent, max(leading.confidence, repeats))
            grounds = grounds.model_copy(update={"confidence": leading.confidence})
        if intent == "likewise" and repeats >= LIKELY:
            grounds = grounds.model_copy(update={"confidence": max(leading.confidence, SURE)})
            if repeated := self.corrector.repeat(self._days.for_follow_up(clause), grounds):
                return repeated
        if leading.confidence >= SURE or intent == "yes":
            is_request = intent in self.handlers or intent == "correct"
            return self._request(clause, intent, grounds) if is_request else [self._act(clause, intent, grounds)]
        busy = top and not (asked and (asked.kind in ("meaning", "proposal") or asked.about_condition))
        likely = [] if busy else intents.worth_asking(clause, self.handlers)
        if intent == "correct" and leading.confidence >= LIKELY and not (top or likely) and has_role(clause, "when"):
            return self._request(clause, intent, grounds.model_copy(update={"confidence": SURE}))  # it has no rival
        if likely and self._is_safe_to_try(clause, likely):
            return self._request(clause, likely[0].intent, grounds.model_copy(update={"confidence": SURE}))
        rivals = [
            Guess(twin.intent, guess.confidence)
            for guess in likely
            for twin in intents.twins(clause, guess.intent, self.handlers, searching=False)
        ]
        readings = [self._drafts(_as_read_for(self.handlers[one.intent], clause), one) for one in rivals]
        drafts = [first.model_copy(update={"rest": rest}) for first, *rest in readings]
        return [Start(candidates=drafts, grounds=grounds) if drafts else Ask(topic="unclear", text=clause.text)]

    def _is_safe_to_try(self, clause: Clause, likely: Sequence[Guess]) -> bool:
        """A read with no rival does no harm, and several titles in a row can only be a list."""
        handler, titles = self.handlers[likely[0].intent], [span for span in clause.spans if span.role == "title"]
        is_a_list = len(titles) > 2 and not content_words(unmarked(clause, titles[0].start or 0, titles[-1].start))
        return likely[0].confidence >= WORTH_TRYING and (
            (handler.reads_only and len(likely) == 1) or (handler.lists and is_a_list)
        )

    def _items(self, clause: Clause, leading: Guess, top: Frame, grounds: Rationale) -> list[Command]:
        """Asked what goes on a list, the user may name several things. Each is then a request of its own."""
        handler, question = self.handlers[top.draft.job], top.question
        slot = handler.slots.get(question.slot or "") if question and question.awaiting == "title" else None
        if not (slot and slot.each and with_role(top.draft.heard, "tag", "parent")):
            return []
        if leading.intent not in ("answer", "likewise", handler.name) and not has_role(clause, "also"):
            return []
        if any(span.role not in ("value", "also", slot.role) or span.quoted for span in clause.spans):
            return []
        said = [span.text for span in clause.spans]
        if len(said) < 2:
            said = conjuncts(said[0] if said else clause.text.rstrip(" .!"))
        if not said:
            return []
        first, *others = ([Entity(role=slot.role, text=text)] for text in said)
        drafts = [top.draft.afresh() for _ in others]
        for draft, entities in zip(drafts, others, strict=True):
            handler.fill(draft, entities, self.present)
        sure = grounds.model_copy(update={"confidence": max(grounds.confidence, SURE)})
        return [Fill(mentions=first), *(Start(candidates=[draft], grounds=sure) for draft in drafts)]

    def _act(self, clause: Clause, intent: str, grounds: Rationale) -> Command:
        last, offer = self.dialogue.last, self.dialogue.offer
        match intent:
            case "yes" if offer and (details := with_role(entities_in(clause, self.present), "relation")):
                draft = self.handlers[offer.job].draft(offer.values)
                self.handlers[offer.job].fill(draft, details, self.present)
                return Start(candidates=[draft], grounds=grounds)
            case "yes":
                return Yes()
            case "no" | "wrong_one":
                return No(wrong_one=intent == "wrong_one")
            case "cancel":
                return Cancel(everything=any(references.read(span.text).everything for span in clause.spans))
            case "again" if last and last.draft.job in self.handlers:
                return Start(
                    candidates=[last.draft.afresh()], grounds=grounds.model_copy(update={"follows": last.step})
                )
            case "again":
                return Ask(topic="nothing_to_repeat")
            case "why" if not self.dialogue.top and (
                tools := [j for j in self.handlers.values() if j.verb == "explain"]
            ):
                return Start(candidates=[Draft(job=tools[0].name)], grounds=grounds)
            case "more":
                return Yes() if offer and self.handlers[offer.job].reads_only else Ask(topic="no_more")
            case "other" if self.dialogue.top and not (is_question(clause.text) or self.dialogue.on_show):
                return Ask(topic="unclear", text=clause.text)
        return Ask(topic=TOPICS.get(intent, "unclear" if intent == "answer" else "unsupported"), text=clause.text)

    def _request(self, clause: Clause, intent: str, grounds: Rationale) -> Sequence[Command]:
        verb, points = intents.family(intent, self.handlers), any(span.role == "target" for span in clause.spans)
        entities = entities_in(clause, self.present) if points or verb == "update" else []
        entities = self._days.for_follow_up(clause) if intent == "correct" and not points else entities
        entities = self.corrector.as_another_guest(entities) if verb == "update" else entities
        pointing = [entity.reference for entity in with_role(entities, "target") if entity.reference]
        top = self.dialogue.top
        is_a_guess = top and top.question and top.question.kind in ("meaning", "proposal")
        if verb == "undo" and top and top.question and not pointing and (done := self.dialogue.last):
            is_half_done = done.completed and done.step.startswith(top.turn) and done.draft.job == top.draft.job
            if is_half_done and not self.handlers[done.draft.job].reads_only:  # one message did that and asked this
                return [Cancel(), Start(candidates=[Draft(job=intent)], grounds=grounds)]
        if verb == "undo" and top and not is_a_guess and not self.dialogue.just_ended:
            return [Cancel()]  # the last thing that happened is the request that waits
        if verb == "update" and all(reference.pronoun or self._is_unsaved(reference) for reference in pointing):
            changes = [entity for entity in entities if entity.role != "target"]
            is_anaphor = not all(references.is_bare_noun(reference.text) for reference in pointing)
            picks = with_role(changes, "was", *(["person"] if pointing else []))  # "the event on Friday"
            if intent == "correct" or (changes and (is_anaphor or not picks)):
                made = self.corrector.correct(changes, grounds, points=bool(pointing))
                for start in [one for one in made if isinstance(one, Start) and self._is_of_something_else(clause)]:
                    meant = [one for one in start.candidates if one.job == intent] or start.candidates
                    start.candidates = [one.model_copy(update={"ask_first": True}) for one in meant]
                return made
        last = self.dialogue.just_ended
        if intent == "correct" and last and {entity.role for entity in entities} <= {"target", "old"}:
            return self.corrector.correct(with_role(entities, "target"), grounds)  # the wrong thing was picked
        named = [reference for reference in pointing if reference.by_name]
        searching = bool(named) and intent in self.handlers and self.handlers[intent].searches
        readings = [
            self._drafts(clause, twin) for twin in intents.twins(clause, intent, self.handlers, searching=searching)
        ]
        for drafts in readings if searching and len(readings) > 1 else ():
            drafts[0].lookups.insert(0, Lookup(slot="", reference=named[-1], probe=True))
        unread = named[0].text if verb == "undo" and named and not self._names_the_last(named[0]) else ""
        each = zip(*readings, strict=False)
        return [Start(candidates=list(drafts), grounds=grounds, unread=unread) for drafts in each]

    def _is_of_something_else(self, clause: Clause) -> bool:
        """Whether a change that follows no request tells of much, and none of it points at the thing in focus."""
        told, held = content_words(unmarked(clause)), [item.label for item in self.dialogue.focus.mentioned]
        points = has_role(clause, "target") or has_a_neuter_pronoun(clause.text) or self.dialogue.just_ended
        is_named = any(matching.best(word, held, str) for word in told)
        return not (points or is_named) and len(told) + has_role(clause, "person") > 2

    def _names_the_last(self, reference: Reference) -> bool:
        """Whether the words may stand for the request that ended last, which is the one that "undo" takes back."""
        words, last = matching.words(references.telling_words(reference.text)), self.dialogue.last
        if not (words and last):
            return True
        told = [*last.draft.values.values(), *last.draft.labels.values(), last.draft.job.replace("_", " ")]
        return not set(words).isdisjoint(matching.words(" ".join(map(str, told))))

    def _is_unsaved(self, reference: Reference) -> bool:
        """Whether the words name the new event that waits for approval, which no search would find."""
        top = self.dialogue.top
        if not (top and top.envelope and reference.by_name and not reference.whole):
            return False
        title, words = top.envelope.args.get("title"), references.telling_words(reference.text)
        is_new = bool(title) and self.handlers[top.draft.job].verb is None
        return is_new and (not words or matching.fit(words, str(title)) >= matching.Fit.WORDS)

    def _drafts(self, clause: Clause, guess: Guess) -> list[Draft]:
        handler, drafts = self.handlers[guess.intent], []
        listed = [slot.role for slot in handler.slots.values() if slot.each]
        clause = clause_for(handler, clause, self.present)
        for part in each_contact(clause) if handler.slot_for("email") else parts_of(clause, listed):
            drafts.append(Draft(job=handler.name, confidence=guess.confidence))
            part = with_whole_title(part, self.present) if handler.may_become else part
            entities = self._days.for_request(part, handler, self.day)
            entities = with_usual_time(entities, self.corrector.similarity, keep=USUALLY in handler.extra_roles)
            if handler.lists and self.dialogue.focus.within_at and self._is_one_more_item(entities):
                entities.append(Entity(role=WHICH_LIST, text="", value="also"))
            handler.fill(drafts[-1], entities, self.present)
        return drafts

    def _is_one_more_item(self, entities: Sequence[Entity]) -> bool:
        if (within := self.dialogue.focus.within) and within.kind != LIST:  # milk is no step of a project
            return False
        return [one.role for one in entities] == ["title"] and is_a_thing(entities[0].text, self.corrector.similarity)


def _as_read_for(handler: Handler, clause: Clause) -> Clause:
    """In doubt between making a thing and finding one, the words that name it are marked for only one of the two."""
    wanted = "target" if handler.slot_for("target") else "title" if handler.slot_for("title") else None
    names = [span for span in clause.spans if span.role in ("title", "target")]
    names = names or [span for span in clause.spans if span.role == "without" and handler.verb == "delete"]
    if not wanted or len(names) != 1 or not references.read(names[0].text).by_name:
        return clause
    return replace(clause, spans=tuple(replace(one, role=wanted) if one in names else one for one in clause.spans))


def _is_sure(command: Command) -> bool:
    return not isinstance(command, Start) or command.grounds.confidence >= SURE
