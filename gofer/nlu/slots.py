"""The slot filler for handlers that declare examples: flows, plug-in tools and MCP tools.

It finds a value by its type, by the model's tags, and by the words that stand beside its slot in the examples.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import groupby

from gofer.dates.when import Present, Unreadable, When
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Handler
from gofer.flows.flow import FlowParser
from gofer.flows.schema import InvalidValueError
from gofer.matching import plain_words
from gofer.nlu.cues import LONGEST_NAME, bare_examples, cues_of, is_prose
from gofer.nlu.embedded.words import Word, split_words
from gofer.nlu.grammars import dates, values
from gofer.nlu.grammars.values import FUNCTION_WORDS, Place, content
from gofer.nlu.parse import ACTS, Clause, Span
from gofer.nlu.similarity import Similarity

LIKE_AN_EXAMPLE, ON_LIKENESS_ALONE, NAMES_A_SLOT = 0.33, 0.45, 0.2
EVENING, MORNING = "dinner, drinks or a show in the evening", "work, an appointment or a journey in the morning"
ENDS, NAMES_AN_END = ("start", "end"), 0.55
"""A word that is this like one of them points at the first or the last of several dates."""
REJECTED = ("old", "was")
TAKEN = "\0"
"""Stands in for each character that a slot has claimed."""
FLOW_PARSER = FlowParser(values.read, is_prose, ACTS)


class SlotFiller:
    """Finds a handler's slot values in one clause. The surest types go first, and each word fills at most one slot.

    `draft` is the request in progress, or None for a new one. `asked` is the slot that the clause answers.
    """

    def __init__(
        self,
        handler: Handler,
        clause: Clause,
        present: Present,
        similarity: Similarity,
        draft: Draft | None = None,
        asked: str | None = None,
    ) -> None:
        self._handler, self._clause, self._present, self._similarity = handler, clause, present, similarity
        self._slots, self._cues, self._asked = handler.slots, cues_of(handler), asked
        self._is_new, self._held = draft is None, draft.values if draft else {}
        self._favoured = [*([asked] if asked else []), *(draft.latest if draft else [])]
        self._command = content(" ".join(bare_examples(handler)))
        self._wants_text = bool(asked and self._slots[asked].type == "text")
        self._text = clause.text
        self._places: dict[str, Place] = {}
        self.found: dict[str, str] = {}
        """The words that give each slot's value."""
        self.drops_a_time = False
        """Whether a date came with a time for which there is no slot."""
        for search in (self._named_texts, self._addresses, self._lengths, self._moments, self._choices):
            search()
        for search in (self._numbers, self._booleans, self._led_texts, self._other_texts, self._longer_texts):
            search()

    @property
    def outline(self) -> str:
        """The clause without its values."""
        return " ".join(self._trimmed(run) for run in self._runs()).strip()

    @property
    def is_whole(self) -> bool:
        """Whether the clause gives values and says nothing else."""
        spoken_of = {stem for name in self.found for stem in self._cues[name].nouns | self._cues[name].hints}
        return bool(self.found) and content(self._text) <= spoken_of | content(" ".join(values.YES_AND_NO))

    @property
    def changes_a_value(self) -> bool:
        return any(self._value(name, words) != self._held.get(name, ...) for name, words in self.found.items())

    def spans(self) -> tuple[Span, ...]:
        """One for each value, with its slot's role."""
        return tuple(self.span(name, words) for name, words in self.found.items())

    def span(self, name: str, words: str) -> Span:
        value = self._value(name, words)
        parsed = value if value is None or isinstance(value, str) else json.dumps(value)
        return Span(self._slots[name].role, words, parsed)

    def slot_called(self, words: str, among: Sequence[str] = ()) -> str | None:
        """The slot that the words name. A word that several share, such as "date", names the one filled last."""
        said, names = content(words), self._in_order(among or list(self._slots))

        def claim(name: str) -> tuple[bool, int, int]:
            cues = self._cues[name]
            return bool(cues.name) and cues.name <= said, len(cues.nouns & said), len(cues.hints & said)

        if any(claim(best := max(names, key=claim))) if names else False:
            return best
        likeness, place = self._similarity.best(words, [self._slots[name].about for name in among])
        return among[place] if likeness >= NAMES_A_SLOT else None

    def _value(self, name: str, words: str) -> object:
        with suppress(InvalidValueError):
            return values.read(words, self._slots[name].type, self._slots[name].options, self._present)
        return None

    def _in_order(self, names: Sequence[str]) -> list[str]:
        return [name for name in dict.fromkeys([*self._favoured, *names]) if name in names]

    def _open(self, *types: str) -> list[str]:
        return [name for name, slot in self._slots.items() if slot.type in types and name not in self.found]

    def _claim(self, name: str, place: Place, words: str | None = None) -> None:
        self.found[name], self._places[name] = words or self._clause.text[slice(*place)], place
        self._take(place)

    def _take(self, place: Place) -> None:
        self._text = self._text[: place[0]] + TAKEN * (place[1] - place[0]) + self._text[place[1] :]

    def _tagged(self, *roles: str) -> list[Place]:
        spans = [span for span in self._clause.spans if span.role in roles]
        starts = [self._clause.text.find(span.text) if span.start is None else span.start for span in spans]
        return [(start, start + len(span.text)) for start, span in zip(starts, spans, strict=True) if start >= 0]

    def _is_tagged(self, place: Place, *roles: str) -> bool:
        return any(start < place[1] and place[0] < end for start, end in self._tagged(*roles))

    def _before(self, start: int) -> list[str]:
        """The words back to the last value or punctuation mark."""
        return plain_words(self._text[:start].replace(",", TAKEN).rpartition(TAKEN)[2])

    def _after(self, end: int) -> list[str]:
        return plain_words(self._text[end:].lstrip(f"{TAKEN} ").replace(",", TAKEN).partition(TAKEN)[0])

    def _field_for(self, place: Place) -> str:
        """The words that the model tagged as the name of a detail, just before a value or else after it."""
        fields = self._tagged("field", "change")
        before = [field for field in fields if field[1] <= place[0] and TAKEN not in self._text[field[0] : place[0]]]
        after = [field for field in fields if field[0] >= place[1] and TAKEN not in self._text[place[1] : field[1]]]
        return next((self._clause.text[slice(*field)] for field in [*before[-1:], *after]), "")

    def _pointed_at(self, names: Sequence[str], place: Place) -> str | None:
        """The slot that the words beside a value speak of."""
        before, after = self._before(place[0])[-4:], self._after(place[1])[:1]
        lead = {*before[-1:], *plain_words(self._text[slice(*place)])[:1]}
        said, unit = content(" ".join(before)), content(" ".join(after))

        def evidence(name: str) -> tuple[bool, ...]:
            cues, rivals = self._cues[name], [self._cues[other] for other in names if other != name]
            nouns = cues.nouns.difference(*(rival.nouns for rival in rivals))
            hints = cues.hints.difference(*(rival.hints | rival.nouns for rival in rivals))
            follows = unit & (nouns | content(" ".join(cues.after)))
            return bool(follows), bool(said & nouns), bool((said | unit) & hints), bool(lead & cues.before)

        best = max(names, key=evidence, default=None)
        if best and any(evidence(best)):
            return best
        if len(names) > 1 and lead and self._slots[names[0]].type in ("date", "time"):
            likeness, end = max(self._similarity.best(word, ENDS) for word in lead)
            if likeness >= NAMES_AN_END:
                return names[-end]
        return self.slot_called(field, names) if len(names) > 1 and (field := self._field_for(place)) else None

    def _pick(self, names: Sequence[str], place: Place) -> str | None:
        return self._pointed_at(names, place) or next(iter(self._in_order(names)), None)

    def _new_among(self, found: Sequence[tuple[Place, str]], names: Sequence[str]) -> Iterator[tuple[Place, str]]:
        """Leaves out a value that is being taken back, as in "not Friday, Sunday", and favours the slot that has it."""
        new = []
        for place, words in found:
            holders = [name for name in names if name in self._held and self._value(name, words) == self._held[name]]
            denied = self._before(place[0])[-1:] == ["not"] or self._is_tagged(place, *REJECTED)
            if (denied and (holders or len(found) > 1)) or (holders and len(found) > len(names)):
                self._favoured[:0] = holders
                self._take(place)
            else:
                new.append((place, words))
        return iter(new)

    def _is_in_a_name(self, place: Place) -> bool:
        """Whether the number there begins a name, as in "45 Elm Road"."""
        following = self._text[place[1] :]
        is_name = following[:1] == " " and following[1:3].istitle() and bool(content(following.split()[0]))
        return is_name and self._text[place[1] - 1].isdigit() and bool(self._open("text"))

    def _named_texts(self) -> None:
        """Claims a text that the model tagged with its slot's own role, or beside its slot's name."""
        for name in self._open("text"):
            for place in self._tagged(self._slots[name].role)[:1]:
                self._claim(name, place)
        places = self._tagged(*{span.role for span in self._clause.spans} - {"field", "change", "target", "when"})
        for place in places if not self._tagged(*REJECTED) else ():
            name = self.slot_called(self._field_for(place)) or ""
            if name in self._open("text"):
                runs_on = self._cues[name].prose and place == places[-1]
                self._claim(name, (place[0], len(self._text.rstrip(" ."))) if runs_on else place)

    def _addresses(self) -> None:
        for kind, shape in values.SHAPES.items():
            found = [(match.span(), match[0]) for match in shape.finditer(self._text)] if self._open(kind) else []
            for place, _ in self._new_among(found, self._open(kind)):
                if name := self._pick(self._open(kind), place):
                    self._claim(name, place)

    def _date_before(self, name: str) -> date | None:
        dated = [other for other, slot in self._slots.items() if slot.type == "date"]
        for earlier in dated[: dated.index(name)][-1:]:
            with suppress(KeyError, ValueError):
                return date.fromisoformat({**self._held, **self.found}[earlier])
        return None

    def _lengths(self) -> None:
        """Applies lengths of time: "a day later" moves a value, and "3 nights" counts from the date before."""
        for place, length, is_shift in values.lengths(self._text):
            kind = "date" if not length % timedelta(days=1) else "time"
            held = [name for name in self._open(kind) if name in self._held]
            if is_shift and self._asked not in self._open(kind) and (name := self._pick(held, place)):
                day = "" if kind == "date" else f"{self._present.today}T"
                moved = datetime.fromisoformat(day + self._held[name]) + length
                self._claim(name, place, str(moved.date()) if kind == "date" else dates.spell_time(moved.time()))
            elif kind == "date" and not self._pointed_at(self._open("integer", "number"), (place[0], place[0] + 1)):
                for name in self._open("date"):
                    if (earlier := self._date_before(name)) and TAKEN not in self._text[slice(*place)]:
                        self._claim(name, place, str(earlier + length))

    def _moments(self) -> None:
        if not (names := self._open("date", "time")):
            return
        found = [(place, self._text[slice(*place)]) for place in values.moments(self._text, self._present)]
        for place in [] if found else [*self._tagged("when", "value"), (0, len(self._text.rstrip(" .!")))]:
            expected = [self._slots[name].type for name in self._favoured if name in names]
            bare = [values.as_a_moment(self._text[slice(*place)], kind) for kind in expected]
            if not found and (self._asked in names or self._is_tagged(place, "when") or not self._open("integer")):
                found = [(place, words) for words in bare if words][:1]
        for place, phrase in self._new_among([one for one in found if not self._is_in_a_name(one[0])], names):
            try:
                self._moment(phrase, place)
            except Unreadable:  # the slot will say what is wrong with it
                if name := self._pick(self._open("date"), place):
                    self._claim(name, place)
        self._lengths()  # one may count from a date that has only now been found

    def _moment(self, phrase: str, place: Place) -> None:
        when = dates.read(phrase, self._present)
        days, times = values.days_in(phrase, when), [at for at in (when.time, when.end_time) if at]
        for_days = self._open("date") if len(days) > 1 else [self._pick(self._open("date"), place)]
        for_times = self._open("time") if len(times) > 1 else [self._pick(self._open("time"), place)]
        self.drops_a_time |= bool(times and not any(for_times))
        for name, day in zip(filter(None, for_days), days, strict=False):
            held = date.fromisoformat(self._held[name]) if self._held.get(name) else None
            self._claim(name, place, str(values.day_near(phrase, day, held, self._date_before(name), self._present)))
        for name, at in zip(filter(None, for_times), times, strict=False):
            later = at.hour < 12 and self._is_in_the_evening(name, when)
            self._claim(name, place, dates.spell_time(at.replace(hour=at.hour + 12) if later else at))

    def _is_in_the_evening(self, name: str, when: When) -> bool:
        """Decides a bare "at 7" by the time that it replaces, or else the slot's examples, or else the topic."""
        if not when.or_evening:
            return False
        known = [self._held.get(name)], [self._value(name, example) for example in self._cues[name].examples]
        for times in known:
            if hours := [time.fromisoformat(str(at)).hour for at in times if at]:
                return min(hours) >= 15
        return self._similarity.best(", ".join(bare_examples(self._handler)), [MORNING, EVENING])[1] == 1

    def _choices(self) -> None:
        for name in [] if self._wants_text else self._in_order(self._open("choice")):
            named = list(self._new_among(values.options_in(self._text, self._slots[name].options), [name]))
            if len({option for _, option in named}) == 1:
                self._claim(name, *named[0])

    def _numbers(self) -> None:
        names = self._open("integer", "number")
        found = [(match.span(), match[0]) for match in values.NUMBER.finditer(self._text)] if names else []
        unplaced = []
        for place, _ in self._new_among([one for one in found if not self._is_in_a_name(one[0])], names):
            if name := self._pointed_at(self._open("integer", "number"), place):
                self._claim(name, place)
            else:
                unplaced.append(place)
        for place in unplaced:
            names, words = self._in_order(self._open("integer", "number")), self._text[slice(*place)]
            is_pronoun = words.lower() == "one" and bool(content(" ".join(self._before(place[0])[-1:])))
            answers_another = self._asked not in (None, *names, *self._open("boolean")) and not self.found
            if names and not (is_pronoun or answers_another or self._wants_text):
                self._claim(next((name for name in names if self._value(name, words) is not None), names[0]), place)

    def _booleans(self) -> None:
        """Finds yes-or-no slots by their names: "with breakfast", "no breakfast"."""
        for name in [] if self._wants_text else self._open("boolean"):
            for word in split_words(self._text):
                if content(word.text) & self._cues[name].name and name not in self.found:
                    denied = not values.NEGATIONS.isdisjoint(self._before(word.start)[-3:])
                    denied = denied or self._is_tagged((word.start, word.end), "except", "without", "remove")
                    self._claim(name, (word.start, word.end), "no" if denied else "yes")

    def _runs(self, start: int = 0, stops: frozenset[str] = frozenset()) -> list[list[Word]]:
        """The unclaimed words from a position on, parted by values and by these words or marks."""
        words = [word for word in split_words(self._text) if word.start >= start]
        runs = groupby(words, lambda word: word.text == TAKEN or word.text.lower() in stops)
        return [list(run) for is_stop, run in runs if not is_stop]

    def _trimmed(self, run: Sequence[Word]) -> str:
        """The run's text, without trailing function words and punctuation."""
        ends = [word.end for word in run if content(word.text) or word.text in ("'s", "’s")]
        return self._text[run[0].start : ends[-1]].lstrip(" ,;:") if ends else ""

    def _follows_an_example(self, name: str) -> bool:
        """Whether the clause has, in order, all the words of an example that holds this slot."""
        for example, wording in zip(self._handler.examples, bare_examples(self._handler), strict=True):
            said = iter(plain_words(self._clause.text))
            if f"{{{name}}}" in example and all(word in said for word in plain_words(wording)):
                return True
        return False

    def _led_texts(self) -> None:
        """Claims a text after a word that leads its slot in the examples: "to Rome"."""
        if self._tagged("old", "field") and not (self._is_new or self._asked):
            return  # they say more surely which slot is meant
        leads = frozenset(word for name in self._open("text") for word in self._cues[name].before)
        for name in sorted(self._open("text"), key=lambda name: self._cues[name].prose):
            cues, trusted = self._cues[name], self._is_new and self._follows_an_example(name)
            if (cues.prose and not self._is_new) or (self._asked and self._cues[self._asked].prose):
                continue
            stops = cues.after if cues.prose else cues.after | (leads & FUNCTION_WORDS) | frozenset(",;!?")
            starts = [word for word in split_words(self._text) if word.text.lower() in cues.before]
            opens = trusted and any(example.startswith(f"{{{name}}}") for example in self._handler.examples)
            for lead in (starts if cues.prose else starts[::-1]) + [Word("", 0, 0)] * opens:
                if trusted and cues.prose:
                    self._release(lead.end, stops)
                run = next(iter(self._runs(lead.end, stops)), [])
                is_next = run and not self._text[lead.end : run[0].start].strip()
                if is_next and self._could_be(name, words := self._trimmed(run), trusted=trusted):
                    self._claim(name, (run[0].start, run[0].start + len(words)), words.strip(":\"'“” "))
                    break

    def _release(self, start: int, stops: frozenset[str]) -> None:
        """Gives back the values inside a text: the "low" of "a bug about low contrast" is no severity."""
        words = [word for word in split_words(self._text) if word.start >= start]
        limit = next((word.start for word in words if word.text.lower() in stops), len(self._text))
        end = max((word.end for word in words if word.end <= limit and content(word.text)), default=start)
        for name, (first, last) in list(self._places.items()):
            if start <= first and last <= end and not content(self._text[last:end]) <= self._cues[name].nouns:
                del self.found[name], self._places[name]
                self._text = self._text[:first] + self._clause.text[first:last] + self._text[last:]

    def _could_be(self, name: str, words: str, *, trusted: bool) -> bool:
        """Whether the words after a leading word can be the value: "to Rome" can, and "to book a flight" cannot."""
        cues, said = self._cues[name], content(words)
        if cues.prose or said <= self._command:
            return not said <= self._command
        is_a_name = words.lstrip("0123456789 ")[:1].isupper()
        if (said & self._command and not is_a_name) or len(words.split()) > LONGEST_NAME + 1:
            return False
        is_answer = name == self._asked and not content(self._text.partition(words)[0])
        return is_a_name or trusted or is_answer or self._similarity.best(words, cues.examples)[0] >= LIKE_AN_EXAMPLE

    def _other_texts(self) -> None:
        """In a new request, claims the words that are most like the examples of a slot which no word leads."""
        stops = FUNCTION_WORDS.union(",;!?", plain_words(" ".join(bare_examples(self._handler))))
        for name in self._open("text") if self._is_new else ():
            cues = self._cues[name]
            runs = [] if cues.prose or cues.before else [run for run in self._runs(0, stops) if self._trimmed(run)]
            likeness = [self._similarity.best(self._trimmed(run), cues.examples)[0] for run in runs]
            if runs and max(likeness) >= ON_LIKENESS_ALONE:
                run = runs[likeness.index(max(likeness))]
                self._claim(name, (run[0].start, run[-1].end), self._trimmed(run))

    def _longer_texts(self) -> None:
        """Extends a text whose slot was named through a later value that no slot has taken."""
        roles = {span.role for span in self._clause.spans} - {"field", "change", "when", "proviso", *REJECTED}
        for name, (start, end) in list(self._places.items()):
            named = [field for field in self._tagged("field", "change") if field[1] <= start]
            later = [place for place in self._tagged(*roles) if place[0] > end and not self._field_for(place)]
            if self._slots[name].type == "text" and named and later and TAKEN not in self._text[end : later[-1][1]]:
                self._claim(name, (start, later[-1][1]), self._clause.text[start : later[-1][1]])

    def take_as_answer(self) -> None:
        """Gives the slot that was asked for whatever no other has claimed, or else the whole clause."""
        if not (name := self._asked) or name in self.found:
            return
        whole = self._clause.text.strip().rstrip(".")
        if not self._wants_text:
            self.found = self.found or {name: whole}
            return
        first = self._trimmed(runs[0]) if (runs := self._runs()) else ""
        tagged = [self._text[slice(*place)].partition(TAKEN)[0].strip(" ,") for place in self._tagged("value")]
        if self._cues[name].prose:
            opens = whole.startswith(first) and first and len(first.split()) <= LONGEST_NAME
            if not (opens and content(self._text) == content(first) and self.found.keys().isdisjoint(self._held)):
                self.found = {}
            a_name = tagged and tagged[0].istitle() and whole.endswith(tagged[0]) and not whole[0].isdigit()
            introduced = a_name and content(whole.removesuffix(tagged[0])) <= self._cues[name].nouns
            self.found[name] = first if self.found else tagged[0] if introduced else _unquoted(whole)
        elif not self.found:
            self.found[name] = _widened(tagged[0], whole) if len(tagged) == 1 else _unquoted(whole.rstrip("!"))
        elif first and whole.startswith(first) and len(first.split()) <= LONGEST_NAME + 1:
            self.found[name] = next((words for words in tagged if words and words in first), first)

    def unplaced(self) -> tuple[Span, ...]:
        """The model's spans that no slot has claimed, in the roles that the Corrector places."""
        spans, said = [], content(self._text) - content(" ".join(values.YES_AND_NO))
        if not self.found and (name := self.slot_called(self._text)) and said <= self._cues[name].nouns:
            return (Span("change", self._text, self._slots[name].role),)  # "no, the city"
        for span in self._clause.spans:
            called = self.slot_called(span.text) if span.role in ("field", "change", "target") else None
            if called and not self.found:
                spans.append(Span("change", span.text, self._slots[called].role))
            elif span.role in ("field", "change", "target", "when", "proviso") or span.text not in self._text:
                spans += [span] if span.role == "proviso" or (span.role == "field" and not self.found) else []
            else:
                spans.append(replace(span, role="old" if span.role in (*REJECTED, "without") else "value", value=None))
        spoken_of = frozenset().union(*(self._cues[name].nouns for name in self.found))
        spans = [span for span in spans if span.role != "value" or not content(span.text) <= spoken_of]
        if not self.found and [span.role for span in spans] == ["old"]:  # what else is said is the new value
            rest = [self._trimmed(run) for run in self._runs(0, values.YES_AND_NO | {","})]
            rest = [words for words in rest if content(words) and spans[0].text not in words]
            spans += [Span("value", rest[0])] if len(rest) == 1 else []
        pair = [span for span in spans if span.role in ("old", "value")]
        held = [span for span in pair if any(content(span.text) <= content(str(one)) for one in self._held.values())]
        if len(pair) == 2 and len(held) == 1:  # the request knows better than the tagger which of the two is old
            spans = [replace(one, role="old" if one in held else "value") if one in pair else one for one in spans]
        return tuple(spans)


def _widened(value: str, text: str) -> str:
    """A tagged value, with any numbers and names beside it that the model left out."""
    if (start := text.find(value)) < 0:
        return value
    names = [
        word
        for word in split_words(text)
        if content(word.text) and (word.text[0].isdigit() or (word.text[0].isupper() and word.start))
    ]
    return text[min([start, *(word.start for word in names)]) : max([start + len(value), *(w.end for w in names)])]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] + text[-1] in ('""', "''", "“”", "‘’") else text
