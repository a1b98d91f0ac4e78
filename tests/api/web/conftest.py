"""The tests share a browser, a tab and an origin, so that the page's hundred files are fetched and compiled once.

Each has its own Assistant and server, and starts signed out with nothing stored.
"""

import asyncio
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.responses import HTMLResponse

from api import web
from api.http import create_app
from api.http.routes import changes
from tests.api.web.visit import SIZE, Visit
from tests.support.app_server import listen, serving, url_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HEADLESS_SHELL = shutil.which("chromium-headless-shell")
"""The same engine without the browser's own interface, which takes half the processor time."""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
BLANK = "<!doctype html><title>Blank</title><body>"

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def shared_window():
    """In another zone than the user's. Comes with Playwright's event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()
        browser = playwright.chromium.launch(executable_path=HEADLESS_SHELL or CHROMIUM, args=QUIET)
        window = browser.new_context(timezone_id="Asia/Tokyo", reduced_motion="reduce", viewport=SIZE)
        window.set_default_timeout(15_000)
        yield window, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def window(shared_window):
    """Playwright leaves its event loop marked as running, under which other tests could not call asyncio.run."""
    window, loop = shared_window
    asyncio._set_running_loop(loop)
    yield window
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def listener():
    with listen() as listener:
        yield listener


@pytest.fixture
def origin(gofer, listener, monkeypatch):
    monkeypatch.setitem(web.HEADERS, "Cache-Control", "max-age=3600")
    monkeypatch.setattr(changes, "POLL_SECONDS", 0.1)
    gofer.warm_up()  # or on a busy machine the first reply would come too late
    app = create_app(gofer)
    # With other headers than the page's, Chromium would start a new process for it.
    app.add_route("/blank", lambda _: HTMLResponse(BLANK, headers=web.HEADERS))
    with serving(app, listener) as url:
        yield url


@pytest.fixture
def other_site():
    """A second origin, with one blank page."""
    with serving(HTMLResponse(BLANK)) as url:
        yield url


@pytest.fixture(scope="session")
def shared_visit(shared_window, listener):
    window, loop = shared_window
    asyncio._set_running_loop(loop)
    return Visit(window.new_page(), url_of(listener), gofer=None)


@pytest.fixture(scope="session")
def second_tab(shared_window, shared_visit):
    window, loop = shared_window
    asyncio._set_running_loop(loop)
    return Visit(window.new_page(), shared_visit.origin, gofer=None)


@pytest.fixture
def visit(shared_visit, window, origin, gofer):
    """A script error, a policy violation or a request to another origin fails the test."""
    visit = shared_visit
    visit.gofer, visit.faults = gofer, []
    yield visit
    window.set_offline(False)
    visit.reset(keep_the_page=True)
    assert visit.faults == []


@pytest.fixture
def page(visit):
    return visit.page
