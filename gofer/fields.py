"""Validated field types, shared by the settings and the tools' inputs."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin
from urllib.parse import urlsplit

import idna
from charset_normalizer import from_bytes
from pydantic import AfterValidator, BaseModel, BeforeValidator, StringConstraints, WithJsonSchema

from gofer.catalogue import Catalogue

say = Catalogue(__file__)

MAX_MESSAGE = 10_000
YEARS = range(1900, 3000)

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[^\W_](?:[\w-]{0,61}[^\W_])?"
# Narrower than RFC 5322 on purpose: no quoted parts, comments or encoded words, so what is shown is what is sent to.
ADDRESS = re.compile(rf"(?!.*=\?){_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}(?:\.{_LABEL})+|localhost)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WORDING_KEYS = {
    kind: alike
    for alike, kinds in {
        "date": "date_type date_parsing date_from_datetime_parsing date_from_datetime_inexact",
        "time": "time_type time_parsing",
        "moment": "datetime_type datetime_parsing datetime_from_date_parsing",
        "length": "time_delta_type time_delta_parsing",
        "integer": "int_type int_parsing int_from_float int_parsing_size",
        "number": "float_type float_parsing finite_number decimal_type decimal_parsing",
        "switch": "bool_type bool_parsing",
        "text": "string_type string_unicode",
        "list": "list_type tuple_type set_type",
        "mapping": "dict_type model_type model_attributes_type",
        "choice": "literal_error enum",
    }.items()
    for kind in kinds.split()
}
"""The types of pydantic's errors that share a wording."""


def printable(text: str) -> str:
    """Removes terminal controls, bidirectional overrides and characters that cannot be stored."""
    return _CONTROLS.sub("", text)


def decode_text(content: bytes, charset: str = "cp1252") -> str:
    """Decodes UTF-8, UTF-16 or UTF-32 with a BOM, or else `charset`. Raises UnicodeError if it is none of them."""
    # A sample of one character turns off the library's judgement of what looks like text, which misreads "°C" in UTF-8.
    match = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "utf_32", charset],
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError(f"neither Unicode nor {charset}")
    return str(match)


def flattened(text: str) -> str:
    """Joins outside text into one line, so that it cannot imitate lines of a reply."""
    return " ".join(printable(text).split())


def excerpt(text: str, limit: int) -> str:
    line = flattened(text)
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def without_secrets(text: str, secrets: Iterable[str | None], mask: str = "[hidden]") -> str:
    """Masks the secrets that a server's answer repeats, in the order given."""
    for secret in filter(None, secrets):
        text = text.replace(secret, mask)
    return text


def is_address(text: str) -> bool:
    return len(text) <= 254 and ADDRESS.fullmatch(text) is not None


def phone_number(text: str, region: str | None) -> str | None:
    """The number in international form, or None if it is incomplete."""
    import phonenumbers  # slow to import, and seldom needed

    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(text, region)
        if phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE:
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def cause(fault: Any) -> str:
    """Words one error of a pydantic ValidationError as the end of a sentence."""
    if fault.get("input", ...) is None and fault["type"].endswith("_type"):
        return say("fault_empty")
    facts = dict(fault.get("ctx") or {})
    facts["count"] = facts.get("min_length", facts.get("max_length"))
    kind = _WORDING_KEYS.get(fault["type"], fault["type"])
    if kind in ("too_long", "too_short") and facts.get("field_type") == "Value" and isinstance(fault["input"], str):
        kind = f"string_{kind}"
    # A model made from a JSON Schema can raise one of these types without pydantic's facts.
    with suppress(KeyError):
        return say(f"fault_{kind}", **facts)
    message: str = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return message[:1].lower() + message[1:]


def fault_path(fault: Any) -> str:
    """The location of a validation error, such as "steps.0.tool"."""
    return ".".join(map(str, fault["loc"]))


def field_type(model: type[BaseModel], name: str) -> tuple[Any, bool]:
    """Returns a field's type without `| None` or `Annotated`, and whether the field may be None."""
    kind = model.model_fields[name].annotation
    if nullable := NoneType in get_args(kind):
        (kind,) = (member for member in get_args(kind) if member is not NoneType)
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind, nullable


def in_range(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(f"the year {day.year} is out of range")
    return day


def mail_address(text: str) -> str:
    """The address for SMTP. A non-ASCII domain is encoded by IDNA 2008, which keeps ß apart from ss."""
    local, _, domain = text.rpartition("@")
    with suppress(idna.IDNAError):
        address = text if domain.isascii() else f"{local}@{idna.encode(domain, uts46=True).decode()}"
        if is_address(address):
            return address
    raise ValueError(f"{text[:80]!r} is not an email address")


def web_address(text: str) -> str:
    """Validates a URL. The error does not quote it, since URLs often hold secrets."""
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https", "webcal") and parts.hostname and parts.port != 0:
            return text
    raise ValueError("it must be an address that starts with http:// or https://")


def _phone(text: str) -> str:
    if not (number := phone_number(text, None)):
        raise ValueError(f"{text[:40]!r} is not a phone number with its country code, such as +12025550147")
    return number


def _birthday(text: str) -> str:
    with suppress(ValueError):
        if re.fullmatch(r"([0-9]{4}-)?[0-9]{2}-[0-9]{2}", text) and date.fromisoformat(f"2000-{text}"[-10:]):
            return text
    raise ValueError(f"{text[:40]!r} is not a birthday, such as 04-22 or 1990-04-22")


def _one_line(text: str) -> str:
    if len(text.splitlines()) > 1:
        raise ValueError("it must not hold a line break")
    return text


def _tidy(text: Any) -> Any:
    return printable(text).strip() if isinstance(text, str) else text


def _listed(value: Any) -> Any:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int) else value


T = TypeVar("T")
Listed = Annotated[list[T], BeforeValidator(_listed), AfterValidator(lambda items: list(dict.fromkeys(items)))]
"""A list without repeats, which may be given as one value or as text with commas."""

WallClock = Annotated[time, WithJsonSchema({"type": "string", "format": "time-local"})]
"""JSON Schema's own format for a time demands an offset."""
Text = Annotated[str, StringConstraints(min_length=1, max_length=MAX_MESSAGE), BeforeValidator(_tidy)]
Line = Annotated[
    str, StringConstraints(min_length=1, max_length=2000), BeforeValidator(_tidy), AfterValidator(_one_line)
]
Signature = Annotated[str, StringConstraints(max_length=1000), BeforeValidator(_tidy)]
Address = Annotated[str, BeforeValidator(_tidy), AfterValidator(mail_address)]
WebAddress = Annotated[str, BeforeValidator(_tidy), AfterValidator(web_address)]
Phone = Annotated[str, BeforeValidator(_tidy), AfterValidator(_phone)]
Birthday = Annotated[str, BeforeValidator(_tidy), AfterValidator(_birthday)]
Table = Annotated[dict[str, T], BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)]
"""A mapping, which an environment variable gives as JSON."""
