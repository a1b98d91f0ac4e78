"""Settings, from keywords, GOFER_* variables, `.env` and `<home>/config.toml`, in that order of precedence."""

import os
import re
import tomllib
from contextlib import suppress
from datetime import time
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import tzlocal
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    DirectoryPath,
    Field,
    FilePath,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from gofer.catalogue import Catalogue
from gofer.environment import CONFIG, home_at, variables
from gofer.errors import SettingsError
from gofer.expressions import names_in
from gofer.fields import Address, Listed, Phone, Signature, Table, WallClock, WebAddress, cause, fault_path, web_address
from gofer.schemas import Autonomy, Category

say = Catalogue(__file__)

Share = Annotated[float, Field(ge=0, le=1)]
STEP_FACTS = ("tool", "category", "risk", "things", "args")


def _known_categories(levels: dict[str, Autonomy]) -> dict[str, Autonomy]:
    if unknown := levels.keys() - get_args(Category):
        raise ValueError(f"{min(unknown)!r} is not one of {', '.join(get_args(Category))}")
    return levels


def _as_list(conditions: Any) -> Any:
    return [conditions] if isinstance(conditions, str) else conditions


def _known_step_facts(conditions: list[str]) -> list[str]:
    if unknown := {name for condition in conditions for name in names_in(condition)} - {*STEP_FACTS}:
        raise ValueError(f"a condition knows {', '.join(STEP_FACTS)}, but not {min(unknown)}")
    return conditions


def _split_range(hours: Any) -> Any:
    if isinstance(hours, str) and hours.count("-") != 1:
        raise ValueError("write it as 22:00-07:00")
    return [part.strip().zfill(5) for part in hours.split("-")] if isinstance(hours, str) else hours


def _without_offset(hours: tuple[time, ...]) -> tuple[time, ...]:
    if any(hour.tzinfo for hour in hours):
        raise ValueError("they are times in your own zone, so they take no offset")
    return hours


@cache
def _zones() -> set[str]:
    """The IANA zone names, without machine-specific ones such as "localtime"."""
    return set(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()) - {"Factory"}


def _iana_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError(f"{name!r} is not a time zone; use a name such as Europe/Berlin")
    return name


Zone = Annotated[str, AfterValidator(_iana_zone)]
Hours = Annotated[
    tuple[WallClock, ...],
    Field(min_length=2, max_length=2),
    BeforeValidator(_split_range),
    AfterValidator(_without_offset),
]


class Preferences(BaseModel):
    """The settings that users can also make for themselves."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, allow_inf_nan=False)

    max_autonomy: Autonomy = "execute"
    autonomy: Annotated[Table[Autonomy], AfterValidator(_known_categories)] = {}
    """The most that a rule may do, by its action's category."""
    require_approval_for: Listed[Category] = []
    quiet_hours: Hours | None = None
    usual_quiet_hours: Hours = (time(22), time(7))
    """The range used when quiet hours are switched on. Switching them off saves the last range here."""
    quiet_until: AwareDatetime | None = None
    """Notices are held until this moment, once, whatever the quiet hours are."""
    timezone: Zone | None = None
    """An IANA name. None leaves it to the settings."""
    signature: Signature | None = None
    """Put under each mail, and shown on its card."""


class Guardrails(Preferences):
    """None of these can lift the approval of anything that reaches beyond Gofer."""

    can_read_context: bool = True
    can_write_context: bool = True
    can_send_email: bool = True
    can_send_slack: bool = True
    can_create_events: bool = True
    can_modify_events: bool = True
    auto_approve_if: Annotated[list[str], BeforeValidator(_as_list), AfterValidator(_known_step_facts)] = []
    notify_urls: Listed[SecretStr] = []
    """Apprise URLs. Read them through `channels_of`."""
    max_actions_per_hour: NonNegativeInt = 1000
    max_external_calls_per_day: NonNegativeInt = 100
    max_requests_per_minute: PositiveInt = 6000
    action_threshold: Share = 0.7
    statement_threshold: Share = 0.5
    assumption_threshold: Share = 0.3
    high_risk_threshold: Share = 0.9


Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
MONTH_FIRST = {None, "US", "PR", "PH", "CA"}
DATABASE_URL = re.compile(r"postgres(?:ql(?:\+psycopg)?)?://(?:[^@/\s\0]*@)?[^@\s\0]*")
"""With a second @, or one after a slash, part of the password would pass for the host and be quoted in errors."""


def _local_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


@cache
def _country_of(zone: str) -> str | None:
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return next((row[0] for row in rows if row[2] == zone), None)


def _lower(word: Any) -> Any:
    return word.lower() if isinstance(word, str) else word


def _server(url: SecretStr, *schemes: str) -> SplitResult | None:
    """Returns None for an invalid URL. A query or a fragment is most likely the rest of a password."""
    with suppress(ValueError):  # its message may quote the password
        parts = urlsplit(url.get_secret_value())
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and not (parts.query or parts.fragment):
            return parts
    return None


class McpServer(BaseModel):
    """An MCP server: a command to start, or a URL."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    command: str | None = None
    args: list[SecretStr] = []
    env: dict[str, SecretStr] = {}
    url: SecretStr | None = None
    headers: dict[str, SecretStr] = {}
    read_only: Listed[str] = []
    """The tools that run without approval. The server's own read-only hints are ignored."""

    @model_validator(mode="after")
    def _command_or_url(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("an MCP server needs a command or a url, and not both")
        if self.url:
            web_address(self.url.get_secret_value())
        return self


class Provider(BaseModel):
    """A provider of mail and calendars, whose accounts users can connect."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    name: str = ""
    domains: Listed[str] = []
    smtp: Annotated[str, Field(pattern=r"^smtps?://[^@/?#\s]+$")] | None = None
    imap: Annotated[str, Field(pattern=r"^imaps?://[^@/?#\s]+$")] | None = None
    caldav: WebAddress | None = None
    files_sent: bool = False
    """Whether it puts a copy in Sent of what is sent over SMTP."""
    takes_password: bool = True
    authorize_url: WebAddress | None = None
    authorize_with: dict[str, str] = {}
    """Further parameters of the authorisation request."""
    token_url: WebAddress | None = None
    mail_scopes: Listed[str] = []
    calendar_scopes: Listed[str] = []
    redirect_host: Literal["127.0.0.1", "localhost"] = "127.0.0.1"
    client_id: str | None = None
    """An OAuth client for the whole household, so that its users need none of their own."""
    client_secret: SecretStr | None = None


class MailSettings(BaseModel):
    """The address and the servers of a user's own mail account, without its login."""

    address: str
    smtp: str | None
    imap: str | None


class Settings(Guardrails):
    home: Path
    owner: str = "me"
    """The user to whom the calendars and the profile in these settings belong."""
    public_url: WebAddress | None = None
    """Where other devices reach the web page, for sign-in links."""
    profile: Table[str] = {}
    user_name: str | None = None
    timezone: str = Field(default_factory=_local_zone)
    require_timezone: bool = False
    """For a container, whose own zone is UTC wherever it runs."""
    country: Annotated[str, Field(pattern="^[A-Z]{2}$")] | None = None
    date_order: Literal["mdy", "dmy"] | None = None

    database_url: SecretStr | None = None
    database_connections: PositiveInt = 20

    providers: Table[Provider] = {}
    """Further providers, and changes to those that Gofer knows."""

    smtp_url: SecretStr | None = None
    smtp_ca_file: FilePath | None = None
    smtp_timeout: PositiveFloat = 30
    email_from: Address | None = None

    imap_url: SecretStr | None = None
    imap_ca_file: FilePath | None = None
    imap_minutes: NonNegativeInt = 1
    important_senders: Listed[str] = []
    tick_seconds: PositiveFloat = 15

    google_calendar_url: WebAddress = "https://www.googleapis.com/calendar/v3"
    caldav_url: SecretStr | None = None
    caldav_calendar: str | None = None
    calendar_feeds: Listed[SecretStr] = []
    calendar_refresh_minutes: NonNegativeInt = 15
    calendar_timeout: PositiveFloat = 10
    event_minutes: PositiveInt = 60
    work_starts: time = time(9)
    work_ends: time = Field(time(17), validate_default=True)
    work_days: Listed[Weekday] = ["mon", "tue", "wed", "thu", "fri"]

    service_timeout: PositiveFloat = 15
    phone: Phone | None = None
    """The user's own, which Gofer rings first when it connects a call."""
    twilio_account_sid: Annotated[str, Field(pattern="^AC[0-9a-fA-F]{32}$")] | None = None
    twilio_auth_token: SecretStr | None = None
    twilio_from: Phone | None = None
    twilio_url: WebAddress = "https://api.twilio.com"
    slack_webhook_url: SecretStr | None = None
    telegram_token: SecretStr | None = None
    telegram_url: WebAddress = "https://api.telegram.org"
    searxng_url: SecretStr | None = None
    nominatim_url: WebAddress | None = None
    location: str | None = None
    """What "near me" means."""
    ebay_client_id: str | None = None
    ebay_client_secret: SecretStr | None = None
    ebay_refresh_token: SecretStr | None = None
    ebay_environment: Literal["sandbox", "production"] = "sandbox"
    ebay_url: WebAddress | None = None
    ebay_marketplace: Annotated[str, Field(pattern="^EBAY_[A-Z_]+$")] = "EBAY_US"
    ebay_location_key: str | None = None
    ebay_fulfillment_policy: str | None = None
    ebay_payment_policy: str | None = None
    ebay_return_policy: str | None = None
    mcp_servers: Table[McpServer] = {}

    encoder_dir: DirectoryPath | None = None
    model: str | None = None
    fallback_model: str | None = None
    model_base_url: WebAddress | None = None
    model_api_key: SecretStr | None = None
    always_use_model: bool = False
    model_timeout: PositiveFloat = 20
    model_retries: NonNegativeInt = 2
    model_reasoning_effort: str | None = None

    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower)] = "warning"
    log_to: Literal["file", "stderr"] = "file"
    log_text: bool = False

    users: Table[Guardrails] = {}
    """Guardrails that differ for one user."""

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (LookupError, ValueError, OSError):
            raise ValueError(f"{name!r} is not a time zone; use a name such as Europe/Berlin") from None
        return name

    @field_validator("database_url")
    @classmethod
    def _database_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not DATABASE_URL.fullmatch(url.get_secret_value()):
            raise ValueError("write it as postgresql://user:password@host/database, with the password URL-encoded")
        return url

    @field_validator("telegram_token")
    @classmethod
    def _bot_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"[0-9]{1,20}:[A-Za-z0-9_-]+", token.get_secret_value()):
            raise ValueError("copy it whole from @BotFather: digits, a colon, and then letters and digits")
        return token

    @field_validator("smtp_url")
    @classmethod
    def _smtp_address(cls, url: SecretStr | None) -> SecretStr | None:
        if not url or ((parts := _server(url, "smtp", "smtps")) and not parts.path.strip("/")):
            return url
        raise ValueError("write it as smtp://user:password@host:587 or smtps://..., with the password URL-encoded")

    @field_validator("imap_url")
    @classmethod
    def _imap_address(cls, url: SecretStr | None) -> SecretStr | None:
        if not url or ((parts := _server(url, "imap", "imaps")) and parts.username and parts.password):
            return url
        raise ValueError("write it as imaps://user:password@host or imap://..., with the password URL-encoded")

    @field_validator("caldav_url", "calendar_feeds", "slack_webhook_url", "searxng_url")
    @classmethod
    def _secret_addresses(cls, given: Any) -> Any:
        for url in given if isinstance(given, list) else filter(None, [given]):
            web_address(url.get_secret_value())
        return given

    @field_validator("work_ends")
    @classmethod
    def _after_work_starts(cls, ends: time, info: ValidationInfo) -> time:
        if ends <= info.data.get("work_starts", time.min):
            raise ValueError("the working day must end after it starts")
        return ends

    def for_user(self, user: str, timezone: str | None = None) -> Self:
        """`timezone` is the one that the user chose, which wins over any in the settings."""
        own = self.users[user].model_dump(exclude_unset=True) if user in self.users else {}
        own["timezone"] = timezone or own.get("timezone") or self.timezone
        if user != self.owner and self.imap_url:
            own["imap_url"] = None
        return self if own == {"timezone": self.timezone} else self.model_copy(update=own)

    def with_account(self, account: MailSettings | None) -> Self:
        """With a user's own mail account in place of the home's. Only `gofer.accounts` has its login."""
        if not account:
            return self
        smtp, imap = (SecretStr(url) if url else None for url in (account.smtp, account.imap))
        return self.model_copy(update={"email_from": account.address, "smtp_url": smtp, "imap_url": imap})

    def channels_of(self, user: str) -> list[SecretStr]:
        """A user's notification URLs. Other users do not inherit the owner's."""
        own = self.users[user].notify_urls if user in self.users else []
        return own or (self.notify_urls if user == self.owner else [])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def region(self) -> str | None:
        """The country that was set, or else the one that the time zone lies in."""
        return self.country or _country_of(self.timezone)

    @property
    def day_first(self) -> bool:
        return self.date_order == "dmy" if self.date_order else self.region not in MONTH_FIRST


def variable(setting: str) -> str:
    return f"GOFER_{setting.upper()}"


def load_settings(**keywords: Any) -> Settings:
    environment = variables()
    given = {name: value for name in Settings.model_fields if (value := environment.get(variable(name)))}
    given |= {name: value for name, value in keywords.items() if value is not None}
    home = home_at(given.pop("home", None))
    merged = {**_read_config(home / CONFIG), **given, "home": home}
    try:
        settings = Settings.model_validate({name: value for name, value in merged.items() if value != ""})
    except ValidationError as error:
        raise SettingsError("\n".join(_error_message(fault) for fault in error.errors())) from None
    if settings.require_timezone and "timezone" not in settings.model_fields_set and not os.environ.get("TZ"):
        raise SettingsError(say("no_timezone"))
    return settings


def _read_config(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise SettingsError(say("config_unreadable", path=path, cause=error)) from None


def _error_message(fault: Any) -> str:
    name, path = str(fault["loc"][0]), fault_path(fault)
    if fault["type"] != "extra_forbidden" or path != name:
        return say("wrong_setting", path=path, variable=variable(name), cause=cause(fault))
    near = get_close_matches(name.lower().removeprefix("gofer_"), Settings.model_fields, n=1)
    return say("misspelt_setting" if near else "unknown_setting", name=name, near=near)
