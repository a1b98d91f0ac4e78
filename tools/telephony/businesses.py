"""The tool that finds nearby businesses with phone numbers, and its Nominatim client."""

import hashlib
import re
import time
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from math import asin, ceil, cos, degrees, radians, sin, sqrt
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from gofer import matching
from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import excerpt, phone_number
from gofer.http.client import MAX_RETRY_AFTER
from gofer.http.service import Service, endpoint
from gofer.memory import preferences
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.dates import Present
from gofer.settings import Settings
from tools.telephony.numbers import PHONE, Single, Words, say

INTERVAL = 1.0
CACHE_SECONDS = 7 * 86_400
EARTH_RADIUS_KM = 6371
RADIUS_KM = 10
MAX_PLACES = 40
MAX_CANDIDATES = 5
PHONE_TAGS = ("phone", "contact:phone", "mobile", "contact:mobile")
NEAR_ME = "near me"


class Place(BaseModel):
    lat: Annotated[float, Field(ge=-90, le=90)]
    lon: Annotated[float, Field(ge=-180, le=180)]
    display_name: str
    name: str | None = None
    address: dict[str, str] = {}
    extratags: dict[str, str] | None = None


PLACES = TypeAdapter(list[Place])


class Nominatim:
    """Follows Nominatim's usage policy: one request a second, cached, across all processes of a home."""

    def __init__(self, settings: Settings) -> None:
        self._url, self._folder = settings.nominatim_url or "", settings.home / "nominatim"
        self._service = Service("Nominatim", "nominatim_url", settings.service_timeout)
        self._free_at = self._folder / "free_at"

    def search(self, words: str, **options: str) -> list[Place]:
        url = endpoint(self._url, "/search", {"q": words.casefold(), "format": "jsonv2", **options})
        kept = self._folder / f"{hashlib.sha256(url.encode()).hexdigest()}.json"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        try:
            with FileLock(self._folder / "lock", timeout=2 * self._service.timeout + INTERVAL):
                with suppress(OSError, ValidationError):
                    if _is_fresh(kept):
                        return PLACES.validate_json(kept.read_bytes())
                places = self._rate_limited_search(url)
                self._cache(kept, places)
                return places
        except Timeout:
            raise self._service.busy(None) from None

    def _rate_limited_search(self, url: str) -> list[Place]:
        self._wait()
        self._delay_next_request(INTERVAL)  # in case this process dies while it asks
        pause = INTERVAL
        try:
            return self._ask(url)
        except ToolError as error:
            pause = max(pause, error.details.get("retry_after_seconds", 0))
            raise
        finally:
            self._delay_next_request(pause)

    def _ask(self, url: str) -> list[Place]:
        agent = f"Gofer/{version('gofer')} (self-hosted personal assistant)"
        response = self._service.request(url, {"User-Agent": agent, "Accept-Language": "en"})
        if response.status >= 400:
            raise self._service.refusal(response)
        return self._service.parse(response, PLACES.validate_json)

    def _wait(self) -> None:
        try:
            left = float(self._free_at.read_text(encoding="ascii")) - time.time()
        except (OSError, ValueError):
            return
        if INTERVAL < left <= MAX_RETRY_AFTER:  # any longer, and the clock has been set back
            raise self._service.busy(ceil(left))
        time.sleep(min(max(left, 0), INTERVAL))

    def _delay_next_request(self, seconds: float) -> None:
        self._free_at.write_text(str(time.time() + seconds), encoding="ascii")

    def _cache(self, path: Path, places: list[Place]) -> None:
        for stale in [other for other in self._folder.glob("*.json") if not _is_fresh(other)]:
            stale.unlink()
        path.write_bytes(PLACES.dump_json(places))


def _is_fresh(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < CACHE_SECONDS


class Business(BaseModel):
    name: str
    phone: str
    address: str
    distance_km: float


class Candidates(BaseModel):
    place: str
    """The name of the place that the location resolved to."""
    candidates: list[Business]
    """Nearest first."""


def search(kind: str, location: str, settings: Settings) -> Candidates:
    nominatim = Nominatim(settings)
    if not (centre := next(iter(nominatim.search(location, limit="1")), None)):
        raise ToolError(say("no_such_place", location=location), "not_found", resource_id=location)
    # Square brackets ask for a kind of place, which Nominatim allows only within a box.
    options = {"viewbox": _box(centre), "bounded": "1", "extratags": "1", "addressdetails": "1"}
    places = nominatim.search(f"[{_tags().get(_stems(kind), kind)}]", **options, limit=str(MAX_PLACES))
    by_number: dict[str, Business] = {}
    for place in sorted(places, key=lambda place: _distance(centre, place)):
        if number := _number(place):
            by_number.setdefault(number, _business(place, number, centre))
    return Candidates(place=excerpt(centre.display_name, 120), candidates=list(by_number.values())[:MAX_CANDIDATES])


@cache
def _tags() -> dict[tuple[str, ...], str]:
    """OpenStreetMap's tags, by the stems of a trade's name. Unlike plain words, they work on every server."""
    trades = tomllib.loads(Path(__file__).with_name("trades.toml").read_text(encoding="utf-8"))
    return {_stems(name): tag for tag, names in trades.items() for name in names}


def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(matching.stem, matching.plain_words(name)))


def _business(place: Place, number: str, centre: Place) -> Business:
    name = excerpt(place.name or place.display_name.partition(",")[0], 80) or number
    street = " ".join(place.address[part] for part in ("house_number", "road") if part in place.address)
    town = next((place.address[part] for part in ("city", "town", "village") if part in place.address), "")
    address = excerpt(", ".join(filter(None, [street, town])), 120)
    return Business(name=name, phone=number, address=address, distance_km=round(_distance(centre, place), 1))


def _number(place: Place) -> str | None:
    """The first valid phone number in a place's tags, read in the format of its country."""
    tags, country = place.extratags or {}, place.address.get("country_code", "").upper() or None
    written = (part for tag in PHONE_TAGS for part in re.split("[;,]", tags.get(tag, "")) if part)
    return next(filter(None, (phone_number(text, country) for text in written)), None)


def _box(centre: Place) -> str:
    rise = degrees(RADIUS_KM / EARTH_RADIUS_KM)
    run = rise / cos(radians(centre.lat))
    west, east = max(centre.lon - run, -180), min(centre.lon + run, 180)
    return ",".join(f"{edge:.4f}" for edge in (west, max(centre.lat - rise, -90), east, min(centre.lat + rise, 90)))


def _distance(one: Place, other: Place) -> float:
    north, east = radians(other.lat - one.lat), radians(other.lon - one.lon)
    haversine = sin(north / 2) ** 2 + cos(radians(one.lat)) * cos(radians(other.lat)) * sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1, sqrt(haversine)))


class BusinessQuery(Input):
    query: Annotated[
        Words,
        Field(description="a kind of business, such as plumber"),
        Slot("query", say("ask_query"), fits=str.islower),
    ]
    location: Annotated[
        Words,
        Single,
        Field(description="a town or an address"),
        Slot("location", say("ask_location"), fits=lambda _: True),
    ] = NEAR_ME


class SearchCandidates(Tool[BusinessQuery, Candidates]):
    """Find businesses of some kind near a place, with their phone numbers, nearest first."""

    name = "telephony.search_candidates"
    purpose = say("purpose_search")
    input = BusinessQuery
    output = Candidates
    category = "query"
    needs = ("nominatim_url",)
    reads_only = reads_outside_text = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        _look_up_here(draft)

    def draft(self, args: Mapping[str, Any]) -> Draft:
        return _look_up_here(super().draft(args))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        if home := _home(context):
            return Found(items=[Item(kind="place", id=home, label=home)])
        return Found(excuse=say("where_is_here" if context.is_owner else "ask_location"), ask=True)

    def finalise(self, args: BusinessQuery, context: Context) -> BusinessQuery:
        location = _home(context) if syntax.is_here(args.location) else syntax.bare_noun(args.location)
        if not location:
            raise ToolError(say("no_location"), field="location")
        return BusinessQuery(query=syntax.bare_noun(args.query), location=location)

    def run(self, args: BusinessQuery, context: Context) -> Done[Candidates]:
        return Done(search(args.query, args.location, context.settings))

    def shows(self, args: BusinessQuery, output: Candidates, context: Context) -> Shown:
        items = [Item(kind=PHONE, id=each.phone, label=each.name, detail=each.phone) for each in output.candidates]
        return Shown(listed=dict(enumerate(items, 1)), people=items)

    def report(self, args: BusinessQuery, output: Candidates, context: Context) -> str:
        lines = [_line(number, business) for number, business in enumerate(output.candidates, 1)]
        heading = say("found" if lines else "none_found", query=args.query, place=output.place)
        return "\n".join([heading, *lines, say("attribution")])


def _look_up_here(draft: Draft) -> Draft:
    """Adds a lookup for "near me", since only `find` can read the location from the settings."""
    said = draft.values.get("location", NEAR_ME)
    if isinstance(said, str) and syntax.is_here(said) and "location" not in draft.problems:
        draft.clear("location")
        draft.lookups.append(Lookup(slot="location", reference=Reference(text=said)))
    return draft


def _home(context: Context) -> str | None:
    return preferences.home(context) or (context.settings.location if context.is_owner else None)


def _line(number: int, business: Business) -> str:
    facts = [business.phone, business.address, say("distance", km=business.distance_km)]
    return say("business", number=number, name=business.name, facts=", ".join(filter(None, facts)))
