"""The tool that searches the web, through SearXNG's JSON API."""

import re
from typing import Annotated
from urllib.parse import urlencode

from pydantic import BaseModel, Field, StringConstraints

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import Catalogue, series
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Line, excerpt
from gofer.http.service import FORM, Service, endpoint
from gofer.settings import Settings

say = Catalogue(__file__)

LINK = re.compile(r"https?://\S{1,1000}")
CAUSES = {403: say("json_is_off"), 429: say("limiter")}


class Page(BaseModel):
    title: str
    url: str
    snippet: str


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Results(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[tuple[str, str]] = []


def search(query: str, settings: Settings) -> list[Page]:
    assert settings.searxng_url, "the gate has checked the settings"
    service = Service("SearXNG", "searxng_url", settings.service_timeout, blocks_programs=True)
    # A POST follows no redirect, and "!!" in a query makes SearXNG redirect to some other site.
    form = urlencode({"q": query, "format": "json"}).encode()
    response = service.request(endpoint(settings.searxng_url.get_secret_value(), "/search"), FORM, form)
    if response.status >= 400:
        raise service.refusal(response, CAUSES.get(response.status, ""))
    found = service.parse(response, _Results.model_validate_json)
    if found.unresponsive_engines and not found.results:
        engines = [excerpt(f"{name} ({cause})", 60) for name, cause in found.unresponsive_engines[:5]]
        raise ToolError(say("engines_down", engines=series(engines)), "connection", url=response.host)
    return [
        Page(title=excerpt(result.title or url, 150), url=url, snippet=excerpt(result.content or "", 300))
        for result in found.results
        if LINK.fullmatch(url := result.url or "") and url.isprintable()
    ]


class Search(Input):
    query: Annotated[
        Line,
        StringConstraints(max_length=500),
        Slot("query", say("ask_query"), "title", fits=lambda _: True, about="what to search for"),
    ]
    limit: Annotated[int, Field(ge=1, le=20, description="how many pages to give")] = 5


class Pages(BaseModel):
    results: list[Page]


class SearchWeb(Tool[Search, Pages]):
    """Search the web, when the user asks for just that. Gives each page's title, address and an extract."""

    name = "search_web"
    purpose = say("purpose")
    input = Search
    output = Pages
    category = "query"
    needs = ("searxng_url",)
    reads_only = reads_outside_text = True

    def run(self, args: Search, context: Context) -> Done[Pages]:
        return Done(Pages(results=search(args.query, context.settings)[: args.limit]))

    def shows(self, args: Search, output: Pages, context: Context) -> Shown:
        """Clears the listed items, so that "the second one" does not refer to an older list."""
        return Shown(listed={}) if output.results else Shown()

    def report(self, args: Search, output: Pages, context: Context) -> str:
        if not output.results:
            return say("no_pages", query=args.query)
        entries = [say("page", number=n, **page.model_dump()).rstrip() for n, page in enumerate(output.results, 1)]
        return "\n".join([say("pages", query=args.query), *entries])
