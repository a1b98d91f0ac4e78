"""Looks for crashes and slow inputs: `python benchmarks/fuzz.py [--seconds N] [--seed N] [TARGET ...]`.

It mutates the strings and sample files of the tests, with words taken from the source under test, and gives the results
to the grammars, the flows and the importers. A crash is any exception but the one with which a target refuses bad
input. Time is processor time, on Unix. It prints each distinct finding with its input, and exits 1 if there is any.
"""

import argparse
import ast
import inspect
import logging
import os
import re
import signal
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random
from time import process_time
from typing import Any
from zoneinfo import ZoneInfo

sys.path.insert(0, str(Path(__file__).parents[1]))

from gofer import Assistant, GoferError, expressions
from gofer.dates.when import Present, Unreadable
from gofer.fields import MAX_MESSAGE
from gofer.flows.loader import load
from gofer.nlu.grammars import dates, statements, values
from gofer.nlu.grammars.dates.counted import counted_times
from gofer.nlu.slots import FLOW_PARSER
from tools.import_export import source
from tools.import_export.batch import Batch
from tools.import_export.importer import READERS, recognise

ROOT = Path(__file__).parents[1]
GRAMMARS = ROOT / "gofer/nlu/grammars"
TEXT_SECONDS, FILE_SECONDS = 0.25, 3.0
"""The most that one call may take, for a text of up to a message's length, and for a file of up to LONGEST_FILE."""
LONGEST_FILE = 30_000
PRESENTS = [
    Present(datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)), day_first, country, anchor)
    for moment, zone, day_first, country, anchor in [
        ("2027-01-13T10:00", "America/New_York", False, "US", None),
        ("2028-02-29T23:59", "Pacific/Kiritimati", True, None, date(2028, 3, 31)),
        ("2027-03-28T01:30", "Europe/Berlin", True, "DE", date(2027, 12, 31)),
        ("2027-12-31T00:00", "Australia/Lord_Howe", True, "AU", date(2027, 1, 1)),
    ]
]
NUMBERS = [*map(str, (0, -1, 1, 2, 7, 12, 13, 24, 29, 31, 32, 53, 60, 99, 366, 1900, 9999, 10000, 2**31, 2**63))]
NUMBERS += [
    "00",
    "0001",
    "1.5",
    ".5",
    "1,000",
    "1e999",
    "9" * 400,
    "9" * 4400,
    "²",
    "½",
    "٣",
    "①",
    "00010101",
    "99991231",
]
MARKS = [*" \t\n\r,.;:!?'’\"“”-–/\\@#%&*+=_|~$€()[]{}<>\0\u00a0\u200b\u2028\u0301İıßſK中😀", "", "'s", ", ", "\r\n"]
VALUES = ["null", "true", "[]", "{}", '""', "[[1]]", '{"a":1}', "NaN", '"\\ud800"']
ALIKE = str.maketrans("Iis", "İıſ")
"""A pattern that ignores case takes these for the same letters, and `str.lower` does not."""
TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.S)


class Mutator:
    def __init__(self, seeds: Iterable[str], sources: Iterable[Path], longest: int) -> None:
        self.seeds, self.longest = sorted(set(seeds)), longest
        self.words = sorted({word for text in strings_in(sources) for word in re.findall(r"(?<!\\)[A-Za-z_']+", text)})

    def __call__(self, random: Random, seed: str | None = None) -> str:
        tokens = TOKEN.findall(random.choice(self.seeds) if seed is None else seed) or [""]
        for _ in range(random.choice((1, 1, 2, 3, 6))):
            self._mutate(tokens, random)
        if random.random() < 0.04:  # a pattern that backtracks shows on a long repetition that then fails to match
            start = random.randrange(len(tokens))
            unit = random.choice(["".join(tokens[start : start + random.randint(1, 4)]), self._piece(random)]) or " "
            tokens.insert(
                start, unit * (random.choice((60, 120, 250, self.longest - len("".join(tokens)))) // len(unit))
            )
        return "".join(tokens)[: self.longest]

    def babble(self, random: Random) -> str:
        return " ".join(random.choices(self.words, k=random.randint(1, 6)))

    def _mutate(self, tokens: list[str], random: Random) -> None:
        place = random.randrange(len(tokens))
        figures = [place for place, token in enumerate(tokens) if token.isdigit()]
        match random.randrange(7):
            case 0 | 1 if figures:
                tokens[random.choice(figures)] = random.choice(NUMBERS)
            case 2:
                tokens[place : place + random.choice((1, 2, 8, len(tokens)))] = [""]
            case 3:
                other = TOKEN.findall(random.choice(self.seeds))
                start = random.choice((0, random.randrange(len(other) + 1)))
                tokens.insert(random.choice((place, len(tokens))), " " + "".join(other[start : start + 20]) + " ")
            case 4:
                tokens.insert(place, self._piece(random) + random.choice(("", " ")))
            case 5:
                tokens[:] = [token.translate(ALIKE) if random.random() < 0.3 else token for token in tokens]
            case _:
                tokens[place] = self._piece(random)

    def _piece(self, random: Random) -> str:
        return random.choice(random.choice((self.words, self.words, self.words, NUMBERS, MARKS, MARKS, VALUES)))


def strings_in(paths: Iterable[Path]) -> Iterator[str]:
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_text()))):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # a docstring
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value.encode(errors="replace").decode()


@dataclass
class Trial:
    name: str
    run: Callable[[str], object]
    text: str
    refusals: tuple[type[Exception], ...] = ()
    seconds: float = TEXT_SECONDS


def text_functions(*modules: str) -> Iterator[Callable[..., object]]:
    """The public functions that need only texts and the present, so that a new one is fuzzed without being listed."""
    for module in (import_module(f"gofer.nlu.grammars.{name}") for name in modules):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            needed = [
                one.annotation for one in inspect.signature(function).parameters.values() if one.default is one.empty
            ]
            is_own = function.__module__ == module.__name__ and not name.startswith("_")
            if is_own and needed[:1] == [str] and set(needed) <= {str, Present, bool}:
                yield function


def calls(functions: Iterable[Callable[..., Any]], mutate: Mutator, random: Random) -> Iterator[Trial]:
    """Tries one text on each function, with random values for its other parameters."""
    text, other = (mutate(random, mutate.babble(random) if random.random() < 0.4 else None) for _ in range(2))
    present = random.choice(PRESENTS)
    given = {str: other, Present: present, bool: random.random() < 0.5}
    for function in functions:
        rest = list(inspect.signature(function).parameters.values())[1:]
        keywords = {one.name: given[one.annotation] for one in rest if one.annotation in given}
        name = f"{function.__module__.removeprefix('gofer.nlu.grammars.')}.{function.__name__}"
        refusals = (ValueError,) if function.__name__ in ("read_price", "read_rule") else (Unreadable,)
        yield Trial(name, partial(function, **keywords), text, refusals)


def date_trials(random: Random, _gofer: Assistant) -> Iterator[Trial]:
    def in_use(text: str, present: Present, looking_back: bool) -> object:
        return dates.read(text, present, looking_back=looking_back).due(present)

    def place(text: str, present: Present) -> object:
        return dates.read_place(text, present.country)

    def counted(text: str, present: Present) -> object:
        return counted_times(text, 0, len(text), len(text), present)

    tests = [*ROOT.glob("tests/gofer/nlu/grammars/test_[ds]*.py"), ROOT / "tests/gofer/dates/test_recurrence.py"]
    mutate = Mutator((text for text in strings_in(tests) if len(text) < 80), GRAMMARS.glob("dates/*.py"), MAX_MESSAGE)
    functions = [*text_functions(*(f"dates.{name}" for name in ("phrase", "lengths", "past", "schedules", "trailing")))]
    functions += [in_use, counted, place]
    while True:
        yield from calls(random.sample(functions, 5), mutate, random)


def grammar_trials(random: Random, _gofer: Assistant) -> Iterator[Trial]:
    def widened(text: str) -> object:
        start, end = len(text) // 3, len(text) // 2 + 1
        return text and (statements.whole(text, start, end), statements.without_orders(text, start, end))

    sources = sorted(GRAMMARS.glob("[!_]*.py"))
    tests = [path for folder in ("nlu", "memory", "flows") for path in ROOT.glob(f"tests/gofer/{folder}/**/*.py")]
    seeds = [text for text in strings_in(tests) if len(text) < 120]
    mutators = {path.stem: Mutator(seeds, [path], MAX_MESSAGE) for path in sources}
    functions = {name: [one for one in text_functions(name) if one is not values.number_in] for name in mutators}
    functions["statements"].append(widened)
    while True:
        for name, mutate in mutators.items():
            yield from calls(functions[name], mutate, random)
        mutate = mutators[random.choice(("values", "numbers"))]
        kind, options = random.choice(sorted(values._READERS)), ["large", "extra large", mutate(random)[:40]]
        read = partial(values.read, kind=kind, options=options, present=random.choice(PRESENTS))
        yield Trial(f"values.read of {kind}", read, mutate(random, mutate.babble(random)), (values.InvalidValueError,))


def expression_trials(random: Random, _gofer: Assistant) -> Iterator[Trial]:
    variables = {"n": 3, "x": 1.5, "s": "Text", "l": [1, "a", None, [2]], "d": {"a": {"b": [1]}, "n": 0}}

    def condition(text: str) -> None:
        try:
            expressions.names_in(text)
        except ValueError:
            return
        expressions.holds(text, variables)

    def template(text: str) -> None:
        expressions.placeholders([text])
        expressions.render_args({"a": [text]}, variables)

    def expression(depth: int) -> str:
        if depth <= 0:
            return random.choice(
                [*variables, *variables, *NUMBERS, "null", "true", "'a'", "'%999999999d'", "[]", "len"]
            )
        operator = random.choice(["+", "-", "*", "*", "/", "%", "<", "==", "in", "not in", "is", "and", "or"])
        function = random.choice(sorted(expressions.FUNCTIONS))
        shapes = [f"({{}} {operator} {{}})"] * 4 + [
            f"{function}({{}})",
            f"{function}({{}}, {{}})",
            "{}[{}]",
            "[{}, {}]",
        ]
        shapes += ["({}, {})", "-{}", "~{}", "(not {})", "{}.a"]
        return random.choice(shapes).format(*(expression(depth - random.randint(1, 2)) for _ in range(2)))

    templates = ["{s} and {d.a.b[0]}", "{l[-1]}", "{l.3.0} {n}", "{d}"]
    mutate = Mutator(templates, [ROOT / "gofer/expressions.py"], MAX_MESSAGE)
    while True:
        yield Trial("condition", condition, made := expression(random.randint(1, 5)))
        yield Trial("condition", condition, mutate(random, made))
        yield Trial("template", template, mutate(random))


def flow_trials(random: Random, gofer: Assistant) -> Iterator[Trial]:
    def read(text: str) -> None:
        (path := Path("flow.yaml")).write_text(text)
        load([path], gofer._tools, FLOW_PARSER)

    samples = [path.read_text() for path in ROOT.glob("tests/gofer/flows/samples/*.yaml")]
    mutate = Mutator(samples, ROOT.glob("gofer/flows/*.py"), LONGEST_FILE)
    while True:
        yield Trial("flow file", read, mutate(random), (), FILE_SECONDS)


def import_trials(random: Random, gofer: Assistant) -> Iterator[Trial]:
    users = (f"user{number}" for number in count())

    def take_in(name: str, text: str) -> None:
        """What an import has stored must also be readable."""
        gofer.import_file(name, content=text.encode(), user=(user := next(users)))
        gofer.events(date(2027, 1, 1), date(2027, 3, 1), user=user)
        for format in ("json", "ics", "csv"):
            "".join(gofer.export(format, user=user)).encode()

    def read(name: str, text: str) -> None:
        """Stores nothing, and is so many times quicker."""
        if reader := READERS.get(recognise(found := source.load(Path(name), text.encode()))):
            reader(found, Batch(PRESENTS[0], lambda *_: None))

    files = {path.name: path.read_text() for path in sorted(ROOT.glob("tests/tools/import_export/*s/*.*"))}
    for name, text in files.items():
        gofer.import_file(name, content=text.encode())
    files |= {f"export.{format}": "".join(gofer.export(format)) for format in ("json", "ics", "csv")}
    mutate = Mutator(files.values(), ROOT.glob("tools/import_export/*/*.py"), LONGEST_FILE)
    while True:
        name = random.choice([*files, *["export.json"] * 3])
        way = take_in if name == "export.json" or random.random() < 0.1 else read
        yield Trial(f"import of {name}", partial(way, name), mutate(random, files[name]), (GoferError,), FILE_SECONDS)


TARGETS = {
    "dates": (date_trials, 0.2),
    "grammars": (grammar_trials, 0.25),
    "expressions": (expression_trials, 0.05),
    "flows": (flow_trials, 0.1),
    "importers": (import_trials, 0.4),
}
"""With each one's share of the time."""


class TooSlow(BaseException):
    """Not an Exception, so that the code under test does not catch it."""


def interrupt(*_: object) -> None:
    raise TooSlow


def fault(trial: Trial, text: str) -> str | None:
    """The kind of failure and the line of Gofer's at which it happened, or None."""
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, trial.seconds)
            with suppress(*trial.refusals):
                result = trial.run(text)
                if isinstance(result, Iterator):
                    list(result)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, TooSlow) as error:
        frames = [one for one in traceback.extract_tb(error.__traceback__) if one.filename.startswith(str(ROOT))]
        frames = [one for one in frames if "site-packages" not in one.filename and one.name != "interrupt"]
        return f"{type(error).__name__} at {Path(frames[-1].filename).relative_to(ROOT)}:{frames[-1].lineno}"
    return None


def shrunk(trial: Trial, found: str) -> str:
    """Drops ever smaller parts of the input while it fails in the same way, for at most a second."""
    text, size, end = trial.text, len(trial.text) // 2, process_time() + 1
    while size and not found.startswith("TooSlow"):
        for start in reversed(range(0, len(text), size)):
            if process_time() < end and fault(trial, shorter := text[:start] + text[start + size :]) == found:
                text = shorter
        size //= 2
    return text


def abridged(text: str) -> str:
    """As a Python expression, with long repetitions multiplied out."""
    if run := re.search(r"(?s)(.{1,40}?)\1{20,}", text):
        return f"{text[: run.start()]!r} + {run[1]!r} * {len(run[0]) // len(run[1])} + {abridged(text[run.end() :])}"
    return repr(text)


def fuzz(trials: Iterator[Trial], seconds: float) -> tuple[int, int]:
    """Returns the numbers of calls and of distinct findings."""
    made, findings, slow, end = 0, set[str](), set[str](), process_time() + seconds
    while process_time() < end:
        if (trial := next(trials)).name in slow and len(trial.text) > 1000:  # it would use up the time
            continue
        made += 1
        # A first call may load what it needs, so only a second failure counts.
        if (found := fault(trial, trial.text) and fault(trial, trial.text)) and found not in findings:
            others = getattr(trial.run, "keywords", {}).items()
            shown = {name: abridged(value) if isinstance(value, str) else value for name, value in others}
            print(f"{found}, in {trial.name}: {abridged(shrunk(trial, found))} {shown or ''}", flush=True)
            findings.add(found)
        if found and found.startswith("TooSlow"):
            slow.add(trial.name)
    return made, len(findings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; all by default")
    parser.add_argument("--seconds", type=float, default=240, help="of processor time, in all")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"{min(unknown)} is not one of {', '.join(TARGETS)}")
    chosen, total = {name: TARGETS[name] for name in options.targets or TARGETS}, 0
    for name in [name for name in os.environ if name.startswith("GOFER_")]:
        del os.environ[name]
    signal.signal(signal.SIGPROF, interrupt)
    logging.disable()
    warnings.simplefilter("ignore")
    now = datetime(2027, 1, 13, 15, tzinfo=UTC)
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        Assistant("home", clock=lambda: now, timezone="America/New_York") as gofer,
    ):
        for name, (trials, share) in chosen.items():
            seconds = options.seconds * share / sum(share for _, share in chosen.values())
            made, findings = fuzz(trials(Random(f"{options.seed} {name}"), gofer), seconds)
            print(f"{name:<12}{made:>9} calls in {seconds:3.0f} s, {findings} findings", flush=True)
            total += findings
    return int(bool(total))


if __name__ == "__main__":
    sys.exit(main())
