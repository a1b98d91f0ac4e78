"""Makes a tidy sample look typed by a person: manners, long and quoted spans, typos, letter case, punctuation."""

import re
from dataclasses import dataclass, replace
from random import Random

from gofer.nlu.parse import ACTS
from training.sample import OUTSIDE, UNKNOWN, Part, Sample, tidy
from training.templates import Draw, Lists, expand

PROSE = ("body", "postscript", "description")
QUOTABLE = ("title", "target", "subject", "value", *PROSE)
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

QUESTION = re.compile(
    r"(what|when|where|which|who|why|how|is|are|am|was|were|do (i|you|we)|does|did|can|could|will|would|should|have i)"
    r"('?s)?\b",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"(add|create|make|put|set|remind|note|show|list|display|find|search|look|check|mark|complete|tick|cross|delete"
    r"|remove|clear|cancel|take|get|change|move|rename|update|push|reschedule|schedule|book|send|email|text|message"
    r"|tell|let|call|save|undo|restore|empty|play|give|read|turn|invite|arrange|organi[sz]e|plan|pencil|block"
    r"|reserve|ring|phone|dial|start|place|connect|erase|drop|postpone|shift|switch|edit|forget|sell|post)\b",
    re.IGNORECASE,
)
_NOT_CALLED_OFF = re.compile(
    r"^(forget|let|remind|show|list|display|give|read|find|search|look)\b|[,.;:\n]", re.IGNORECASE
)


def is_request(sample: Sample) -> bool:
    return bool(sample.intents) and sample.intents.isdisjoint(ACTS)


def is_command(sample: Sample) -> bool:
    """Whether it begins with a verb in the imperative."""
    return not sample.parts[0].is_span and bool(_COMMAND.match(sample.text))


@dataclass(frozen=True)
class Noise:
    lists: Lists
    random: Random

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def draw(self, name: str) -> str:
        return "".join(part.text for part in expand((Draw(name),), self.lists, self.random))

    def vary_spans(self, sample: Sample) -> Sample:
        """Lengthens and quotes some spans, so that what is in a span is not taken for a request."""
        if sample.intents == {"answer"} and sample.awaiting == "message" and len(sample.parts) == 1:
            return replace(sample, parts=(Part(self._lengthen(sample.text), sample.parts[0].label),))
        unquoted = not re.search("[\"“]|(^| )['‘]", sample.text)
        parts: list[Part] = []
        for position, (text, label) in enumerate(sample.parts):
            if label in PROSE and position == len(sample.parts) - 1:
                text = self._lengthen(text)
                if "\n" in text and self.chance(0.5):
                    parts.append(Part("\n"))
            elif label == "title" and " " in text and "add_task" in sample.intents and self.chance(0.05):
                for _ in range(self.random.choice((1, 1, 1, 4))):
                    text += self.random.choice((" and ", " and ", " and then ", " to ")) + self.draw("public_title")
            if label in ("title", "body") and self.chance(0.015):
                text += " " + self.draw("manner_emoji")
            if label in QUOTABLE and unquoted and self.chance(0.06 if label != "target" or " " in text else 0.02):
                opening, closing = self.random.choice(('""', '""', "''", "''", "“”"))
                if label != "target" and self.chance(0.35):
                    text = self.draw("any_request")
                parts += [Part(opening), Part(text, label), Part(closing)]
            else:
                parts.append(Part(text, label))
        return replace(sample, parts=tidy(parts))

    def _lengthen(self, text: str) -> str:
        if self.chance(0.8):
            return text
        is_letter = self.chance(0.3)
        for _ in range(self.random.choice((1, 1, 1, 2, 2, 5))):
            sentence = self.draw("manner_demand" if is_letter and self.chance(0.4) else "manner_sentence")
            link = self.random.choice((". ", ".\n") if is_letter else (" and ", " and ", ". ", ". ", ", ", " but "))
            text = text.rstrip(".!?") + link + (_capitalise(sentence) if "." in link else sentence)
        if is_letter:
            return f"{self.draw('manner_salutation')}\n{_capitalise(text)}.\n{self.draw('manner_signature')}"
        return text

    def forbid(self, sample: Sample) -> Sample | None:
        """The command with "don't" before it, or None if that would not call it off."""
        if not (is_request(sample) and is_command(sample)) or _NOT_CALLED_OFF.search(sample.text):
            return None
        return Sample(tidy((Part(f"{self.draw('manner_forbidding')} {sample.text}"),)), frozenset({"no"}))

    def add_manners(self, sample: Sample) -> Sample:
        if "answer" in sample.intents:  # code takes the whole of an answer as the value
            return sample
        before = after = ""
        if is_request(sample) or "other" in sample.intents:
            if is_command(sample) and self.chance(0.25):
                before = self.draw("manner_polite")
            if self.chance(0.12):
                before = f"{self.draw('manner_casual')} {before}"
            if sample.parts[-1].label not in PROSE and sample.text[-1] not in ".?!" and self.chance(0.08):
                after = self.draw("manner_closing")
            elif sample.awaiting == "nothing" and self.chance(0.07):
                remark = self.draw("manner_remark")
                if sample.parts[-1].label in (*PROSE, "fact", UNKNOWN) or sample.text[-1] in ".?!" or self.chance(0.6):
                    before = f"{remark}{self.random.choice((',', ',', '.', '.', ' so', ', so', ' -'))} {before}"
                else:
                    after = f"{self.random.choice((',', ',', '.', '-'))} {remark}"
        elif self.chance(0.08):
            before = self.draw("manner_hesitant")
        return replace(sample, parts=tidy((Part(f"{before} "), *sample.parts, Part(f" {after}"))))

    def type_out(self, sample: Sample) -> Sample:
        parts = list(sample.parts)
        if self.chance(0.12):
            position = self.random.randrange(len(parts))
            parts[position] = Part(self._mistype(parts[position].text), parts[position].label)
        elif len(sample.text) > 12 and self.chance(0.1):
            parts = [Part(self._hurry(text), label) for text, label in parts]
        if self.chance(0.15):
            parts = [
                Part(re.sub(r"(?<=\w)'(?=\w)", self.random.choice(("", "’")), text), label) for text, label in parts
            ]
        if self.chance(0.15):
            parts = [Part(re.sub(r",(?= )", "", text) if label == OUTSIDE else text, label) for text, label in parts]
        if sample.text[-1].isalnum() and self.chance(0.3):
            parts.append(Part(self._final_mark(sample)))
        elif parts[-1].label in (OUTSIDE, UNKNOWN) and "yes" in sample.intents and self.chance(0.3):
            parts[-1] = Part(parts[-1].text.rstrip("."), parts[-1].label)
        if self.chance(0.3):
            parts = [Part(text.lower(), label) for text, label in parts]
        elif self.chance(0.02):
            parts = [Part(text.upper(), label) for text, label in parts]
        elif self.chance(0.5):
            parts[0] = Part(_capitalise(parts[0].text), parts[0].label)
        return replace(sample, parts=tidy(parts))

    def _final_mark(self, sample: Sample) -> str:
        if QUESTION.match(sample.text) and "yes" not in sample.intents:
            return self.random.choice(("?", "?", "?", "?", "??", "."))
        return self.random.choice((".", ".", ".", ".", "!", "!!"))

    def _hurry(self, text: str) -> str:
        """Adds shorthand and typos, several in one message."""

        def respell(match: re.Match[str]) -> str:
            if (name := f"hurried_{match[0]}") in self.lists:
                return self.draw(name) if self.chance(0.5) else match[0]
            return self._mistype(match[0]) if self.chance(0.15) else match[0]

        return re.sub(r"(?<!\S)[a-z]+(?!\S)", respell, text)

    def _mistype(self, text: str) -> str:
        words = list(re.finditer(r"\b[a-z]{4,}\b", text))
        if not words:
            return text
        word = self.random.choice(words)
        at = self.random.randrange(word.start() + 1, word.end() - 1)
        letter, following = text[at], text[at + 1]
        row = next(row for row in KEY_ROWS if letter in row)
        neighbour = self.random.choice(row[max(row.index(letter) - 1, 0) : row.index(letter) + 2])
        slips = (following + letter, following, letter, letter * 2 + following, neighbour + following)
        return text[:at] + self.random.choice(slips) + text[at + 2 :]


def _capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]
