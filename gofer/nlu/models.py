"""The models that read messages, each loaded when first needed, and the metering and streaming of LLM calls."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from gofer.catalogue import Catalogue
from gofer.errors import UnavailableError
from gofer.settings import Settings

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder
    from gofer.nlu.embedded import Embedded
    from gofer.nlu.llm.client import LanguageModel

log = logging.getLogger(__name__)
say = Catalogue(__file__)

RETRY_SECONDS = 60
LONGEST_JUDGED = 4000

Progress = Callable[[int, int], None]
"""Told the bytes done and the total while the encoder downloads."""
_running: "ContextVar[Usage | None]" = ContextVar("meter", default=None)
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class Models:
    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self._settings, self._progress = settings, progress
        self._loading = threading.Lock()
        self._embedded: Embedded | None = None
        self._encoder: Encoder | None = None
        self._llm: LanguageModel | None = None
        self._tried_at = -inf
        self.trouble = ""
        """Why there is no embedded model."""

    def embedded(self) -> "Embedded | None":
        """None if its encoder cannot be had. That is tried again now and then."""
        with self._loading:
            if not self._embedded and monotonic() - self._tried_at > RETRY_SECONDS:
                self._embedded, self._tried_at = self._load_embedded(), monotonic()
            return self._embedded

    def encoder(self) -> "Encoder | None":
        self.embedded()
        return self._encoder

    @property
    def loaded_encoder(self) -> "Encoder | None":
        """For a caller that cannot wait for it to load."""
        return self._encoder

    def llm(self) -> "LanguageModel | None":
        with self._loading:
            if self._settings.model and not self._llm:
                from gofer.nlu.llm.client import LanguageModel

                self._llm = LanguageModel(self._settings)
            return self._llm

    def judge(self, expected: str, result: object) -> str | None:
        """The LLM's reason to say that a result is not as expected. None if it has none, or there is no LLM."""
        if not (llm := self.llm()):
            return None
        shown = json.dumps({"expected": expected, "result": result}, ensure_ascii=False)[:LONGEST_JUDGED]
        verdict, _, reason = llm.ask(say("judging"), [("user", shown)]).text.partition(" ")
        return reason[:300] if verdict.strip(".,:").upper() == "NO" else None

    def close(self) -> None:
        if self._llm:
            self._llm.http.close()

    def _load_embedded(self) -> "Embedded | None":
        from gofer.encoder.model import load_encoder
        from gofer.nlu.embedded import Embedded

        try:
            self._encoder = load_encoder(self._settings.encoder_dir, self._progress)
        except UnavailableError as error:
            self.trouble = say("no_encoder", cause=error)
            log.warning("The encoder cannot be used: %s", error)
            return None
        return Embedded(self._encoder)


@dataclass
class Usage:
    calls: int = 0
    tokens: int = 0
    failure: UnavailableError | None = None


@contextmanager
def metered() -> Iterator[Usage]:
    """Counts the calls to an LLM that are made within it."""
    previous = _running.set(usage := Usage())
    try:
        yield usage
    finally:
        _running.reset(previous)


def record(outcome: int | UnavailableError) -> None:
    """Notes the tokens of an answer, or why there was none."""
    usage = _running.get() or Usage()
    if isinstance(outcome, int):
        usage.calls, usage.tokens = usage.calls + 1, usage.tokens + outcome
    else:
        usage.failure = outcome


@contextmanager
def streaming(listen: Callable[[str], None]) -> Iterator[None]:
    """Within it, `listen` is given an LLM's answer so far, as that grows."""
    previous = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(previous)


def listener() -> Callable[[str], None] | None:
    return _listener.get()
