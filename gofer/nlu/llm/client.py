"""Talks to an OpenAI-compatible server: one long-lived client, with a deadline, retries and a fallback model."""

import os
from collections.abc import Iterator, Mapping, Sequence
from time import monotonic, sleep
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

import httpx2
import openai
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_openai import ChatOpenAI
from langsmith import tracing_context
from pydantic import SecretStr
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential_jitter

from gofer.errors import UnavailableError
from gofer.fields import flattened, printable
from gofer.http.client import retry_after, tls_context
from gofer.nlu import models as meter
from gofer.nlu.llm.loop import say
from gofer.settings import Settings, variable

OPENAI = "https://api.openai.com/v1"
MOST_TOKENS, LONGEST_TEXT = 4096, 8000
"""The limits on an answer, in which a reasoning model's thoughts count too, and on its text."""
COOL_OFF, LONGEST_COOL_OFF = 30, 300
BACKOFF = wait_exponential_jitter(multiplier=0.5, max=8, jitter=0.5)
OTHER_NAMES = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
"""OpenAI's reasoning models know only the longer name. Mistral refuses it, and Ollama ignores it."""
QUIET: Any = {"callbacks": []}
"""Keeps the graph's callbacks from the call."""
HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "x-stainless-raw-response"}
"""The client adds others, which describe this machine or come from OPENAI_* variables. It reads the last one back."""


class ModelError(Exception):
    """Asking the same model the same again would not help."""


class OutageError(ModelError):
    """The server is down, busy or silent for now."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Answer(NamedTuple):
    message: AIMessage
    text: str
    model: str
    tokens: int


class LanguageModel:
    """The configured model, and then its fallback. Nothing is sent before the first question."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._url, self._key = settings, settings.model_base_url or OPENAI, ""
        hooks: Any = {"request": [self._set_headers], "response": [_set_deadline]}
        self.http = openai.DefaultHttpx2Client(verify=tls_context(), follow_redirects=False, event_hooks=hooks)
        self._chat = ChatOpenAI(
            base_url=self._url,
            api_key=SecretStr("set with the headers"),
            max_retries=0,
            use_responses_api=False,
            openai_proxy=None,
            http_socket_options=(),
            http_client=self.http,
        )
        limit = "max_tokens" if settings.model_base_url else "max_completion_tokens"
        effort = settings.model_reasoning_effort
        manner = {"reasoning_effort": effort} if effort else {"temperature": 0}
        options = {limit: MOST_TOKENS, "stream_options": {"include_usage": True}, **manner}
        self._options = {name: options for name in (settings.model, settings.fallback_model) if name}
        self._outages: dict[str, tuple[float, str]] = {}
        """When to try a model again, and what went wrong."""

    def ask(self, instructions: str, messages: Sequence[Any], tools: Sequence[Mapping[str, Any]] = ()) -> Answer:
        """Raises UnavailableError if no model answers."""
        self._key, causes = self._key or _key_of(self._settings), []
        for model in self._options:
            request = {"model": model, "input": [("system", instructions), *messages]}
            try:
                reply = self._retry(model, request | ({"tools": tools} if tools else {}))
            except ModelError as error:
                causes.append(f"{model}: {error}")
            else:
                meter.record(tokens := reply.usage_metadata["total_tokens"] if reply.usage_metadata else 0)
                return Answer(reply, _visible_text(reply), model, tokens)
        raise UnavailableError(say("unavailable", causes=". ".join(causes)))

    def _retry(self, model: str, request: dict[str, Any]) -> AIMessage:
        """The timeout covers all the attempts and the waits between them."""
        if model in self._outages and monotonic() < self._outages[model][0]:
            raise ModelError(say("resting", cause=self._outages[model][1]))
        deadline = monotonic() + self._settings.model_timeout
        exhausted = stop_after_attempt(self._settings.model_retries + 1)
        retrying = Retrying(
            retry=retry_if_exception_type(OutageError),
            wait=lambda state: BACKOFF(state) + getattr(state.outcome and state.outcome.exception(), "retry_after", 0),
            stop=lambda state: exhausted(state) or monotonic() + state.upcoming_sleep >= deadline,
            sleep=sleep,
            reraise=True,
        )
        try:
            return retrying(self._negotiate, model, request, deadline)
        except OutageError as error:
            self._outages[model] = monotonic() + min(max(COOL_OFF, error.retry_after), LONGEST_COOL_OFF), str(error)
            raise

    def _negotiate(self, model: str, request: dict[str, Any], deadline: float) -> AIMessage:
        """Retries without an option that the server's rejection names, and remembers the options that worked."""
        options, tried = dict(self._options[model]), set[str]()
        while True:
            try:
                reply = self._exchange(request | {"timeout": deadline - monotonic()}, options)
            except ModelError as error:
                suspect = next((name for name in options if name in str(error)), None)
                if not suspect or isinstance(error, OutageError):
                    raise
                tried.add(suspect)
                value, other = options.pop(suspect), OTHER_NAMES.get(suspect, suspect)
                options |= {} if other in tried else {other: value}
            else:
                self._options[model] = options
                return reply

    def _exchange(self, request: dict[str, Any], options: dict[str, Any]) -> AIMessage:
        """The options go as `extra_body`, where LangChain does not rename them."""
        reply: Any = AIMessageChunk(content="")
        try:
            with tracing_context(enabled=False):
                if listener := meter.listener():
                    for chunk in self._chat.stream(config=QUIET, stream_usage=False, extra_body=options, **request):
                        reply += chunk
                        listener("" if reply.tool_calls else _visible_text(reply))
                else:
                    body = {name: value for name, value in options.items() if name != "stream_options"}
                    reply = self._chat.invoke(config=QUIET, stream=False, extra_body=body, **request)
        except Exception as error:
            raise self._explain(error) from None  # the original may quote the key
        ending = reply.response_metadata.get("finish_reason")
        if ending == "content_filter" or reply.additional_kwargs.get("refusal"):
            raise ModelError(say("refused"))
        if ending == "length" or (listener and not ending):
            raise ModelError(say("cut_off"))
        return cast(AIMessage, reply)

    def _set_headers(self, request: httpx2.Request) -> None:
        for name in set(request.headers) - HEADERS:
            del request.headers[name]
        request.headers["user-agent"] = "gofer"
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _explain(self, error: Exception) -> ModelError:
        match error:
            case httpx2.TimeoutException() | openai.APITimeoutError():
                return OutageError(say("timeout"))
            case httpx2.TransportError() | openai.APIConnectionError():
                host = urlsplit(self._url).netloc.rpartition("@")[2]
                return OutageError(say("unreachable", host=host, cause=self._quote(_origin(error))))
            case openai.APIStatusError(status_code=401 | 403 | 404 as status):
                return ModelError(say("not_found" if status == 404 else "unauthorised", status=status))
            case openai.APIStatusError(status_code=status, body=body, response=response):
                detail = body.get("message", body) if isinstance(body, dict) else body
                cause = say("status", status=status, detail=self._quote(detail or response.reason_phrase))
                is_passing = status in (408, 429) or (status >= 500 and status != 501)
                return OutageError(cause, retry_after(response.headers) or 0) if is_passing else ModelError(cause)
        # The client does not check the shape of a 200, so a web page or an empty list fails in any number of ways.
        return ModelError(say("no_completion", kind=type(error).__name__))

    def _quote(self, detail: object) -> str:
        text = flattened(str(detail))
        return (text.replace(self._key, "[key]") if self._key else text)[:400]


def _origin(error: BaseException) -> str:
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return str(error) or type(error).__name__


def _key_of(settings: Settings) -> str:
    """The API key. OPENAI_API_KEY is used only when no other address is set."""
    source, key = variable("model_api_key"), (settings.model_api_key or SecretStr("")).get_secret_value().strip()
    if not key and not settings.model_base_url:
        source, key = "OPENAI_API_KEY", os.environ.get("OPENAI_API_KEY", "").strip()
        if not key:
            raise UnavailableError(say("no_key"))
    if not all("!" <= character <= "~" for character in key):
        raise UnavailableError(say("bad_key", variable=source))
    return key


def _set_deadline(response: httpx2.Response) -> None:
    """Limits the time to read a whole answer, since a socket's timeout starts again with every byte."""
    stream: Any = response.stream
    deadline = monotonic() + response.request.extensions["timeout"]["read"]

    class Timed(httpx2.SyncByteStream):
        close = stream.close

        def __iter__(self) -> Iterator[bytes]:
            for chunk in stream:
                if monotonic() > deadline:
                    raise httpx2.ReadTimeout("the answer took too long")
                yield chunk.replace(b"data: [DONE]\n", b"")  # at that, the client would drop the connection

    response.stream = Timed()


def _visible_text(reply: AIMessage) -> str:
    """The text, without the thoughts that some servers leave in it."""
    return printable(str(reply.text).rpartition("</think>")[2].partition("<think>")[0]).strip()[:LONGEST_TEXT]
