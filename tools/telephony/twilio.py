"""Twilio's Messages and Calls resources, and the TwiML that a call carries."""

import base64
from contextlib import suppress
from typing import Annotated, TypeVar
from urllib.parse import urlencode
from xml.etree.ElementTree import Element, SubElement, tostring

import httpx2
from pydantic import BaseModel, Field, ValidationError

from gofer.catalogue import Catalogue
from gofer.errors import ToolError
from gofer.fields import excerpt, without_secrets
from gofer.http.client import Response
from gofer.http.service import FORM, Service, endpoint
from gofer.settings import Settings

say = Catalogue(__file__)

NEEDS = ("twilio_account_sid", "twilio_auth_token", "twilio_from")
MAX_TEXT = 1600
MAX_TWIML = 4000
FAILED = ("failed", "undelivered", "canceled")
ARRIVED = ("delivered", "read")
NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))
"""What `printable` lets through and no XML document may hold."""


class Accepted(BaseModel):
    """Twilio has queued the call or text. Whether it is delivered or answered is not known yet."""

    sid: Annotated[str, Field(pattern="^[A-Z]{2}[0-9a-fA-F]{32}$")]
    status: Annotated[str, Field(pattern="^[a-z_-]{1,40}$")]


class Progress(Accepted):
    error_code: int | None = None
    error_message: str | None = None


class _Balance(BaseModel):
    account_sid: str


Answer = TypeVar("Answer", bound=BaseModel)


class _ErrorBody(BaseModel):
    code: int
    message: str


def send_text(to: str, body: str, settings: Settings) -> Accepted:
    return _create("Messages", {"To": to, "Body": body}, settings)


def progress_of(text: Accepted, settings: Settings) -> Progress:
    return _request(f"Messages/{text.sid}", None, Progress, settings)


def try_login(settings: Settings) -> None:
    _request("Balance", None, _Balance, settings)


def place_call(to: str, twiml: str, settings: Settings) -> Accepted:
    return _create("Calls", {"To": to, "Twiml": twiml}, settings)


def message_twiml(message: str) -> str:
    return tostring(_response(message), encoding="unicode")


def connect_twiml(number: str, settings: Settings) -> str:
    response = _response(say("connecting"))
    SubElement(SubElement(response, "Dial", callerId=settings.twilio_from or ""), "Number").text = number
    return tostring(response, encoding="unicode")


def _response(words: str) -> Element:
    response = Element("Response")
    SubElement(response, "Say").text = words.translate(NOT_XML)
    return response


def _create(resource: str, fields: dict[str, str], settings: Settings) -> Accepted:
    accepted = _request(resource, urlencode({"From": settings.twilio_from, **fields}).encode(), Accepted, settings)
    if accepted.status in FAILED:
        raise ToolError(say("gave_up", sid=accepted.sid, status=accepted.status))
    return accepted


def _request(resource: str, form: bytes | None, model: type[Answer], settings: Settings) -> Answer:
    assert settings.twilio_auth_token, "the gate has checked the settings"
    account, token = settings.twilio_account_sid, settings.twilio_auth_token.get_secret_value()
    service = Service("Twilio", "twilio_url", settings.service_timeout, has_effect=form is not None)
    response = service.request(
        endpoint(settings.twilio_url, f"/2010-04-01/Accounts/{account}/{resource}.json"),
        FORM,
        form,
        httpx2.BasicAuth(account or "", token),
    )
    if response.status >= 400:
        login = base64.b64encode(f"{account}:{token}".encode()).decode()  # to hide it, should the error quote it
        raise service.refusal(response, _cause(response, token, login))
    return service.parse(response, model.model_validate_json)


def _cause(response: Response, *secrets: str) -> str:
    if response.status == 401:
        return say("bad_login")
    with suppress(ValidationError):
        complaint = _ErrorBody.model_validate_json(response.body)
        message = without_secrets(complaint.message, secrets, "***")
        return say("complaint", code=complaint.code, message=excerpt(message, 300))
    return ""
