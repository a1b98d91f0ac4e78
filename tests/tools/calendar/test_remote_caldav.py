import base64
import logging
import socket
import ssl
import traceback

import pytest
import trustme

from gofer.actions.tool import OutcomeUnknownError, ToolError
from gofer.http import client
from tests.support.calendar_servers import PASSWORD, USER, feed_server, relay, vcalendar, vevent
from tools.calendar.remote import CalDav, caldav

DENTIST, DOCTOR = vcalendar(vevent("a")), vcalendar(vevent("a", summary="Doctor"))


@pytest.fixture
def server(radicale):
    return radicale


@pytest.fixture
def calendar(server):
    return CalDav(server.url, 20)


@pytest.fixture
def watched(server):
    with relay(server) as watched:
        yield watched


def versions(*resources):
    return {resource.href: resource.version for resource in resources}


def failure(action, *args):
    with pytest.raises(ToolError) as caught:
        action(*args)
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))
    assert "GOFER_CALDAV_URL" in str(caught.value)
    return caught.value.kind, str(caught.value)


def test_another_clients_changes_come_in_and_its_to_dos_do_not(server, calendar):
    kept, edited, deleted = (server.put(f"{uid} @é.ics", vcalendar(vevent(uid))) for uid in "kab")
    server.put("todo.ics", vcalendar(vevent("t")).replace("VEVENT", "VTODO"))
    first = calendar.changes({}, None)
    assert set(versions(*first.changed)) == {kept, edited, deleted}
    server.put(edited, DOCTOR)
    server.delete(deleted)
    second = calendar.changes(versions(*first.changed), first.token)
    assert ([resource.href for resource in second.changed], second.gone, second.damaged) == ([edited], [deleted], 0)
    assert "SUMMARY:Doctor\r\n" in second.changed[0].ical


def test_events_come_in_batches_and_no_change_costs_one_request(server, watched, monkeypatch):
    monkeypatch.setattr(caldav, "BATCH", 2)
    for uid in "abc":
        server.put(f"{uid}.ics", vcalendar(vevent(uid)))
    first = CalDav(watched.url, 20).changes({}, None)
    assert (len(first.changed), sum(b"multiget" in request["body"] for request in watched.requests)) == (3, 2)
    watched.requests.clear()
    second = CalDav(watched.url, 20).changes(versions(*first.changed), first.token)
    assert (second.changed, second.gone, len(watched.requests)) == ([], [], 1)


@pytest.mark.parametrize("uid", ["a", "../odd uid@example.com"])
def test_an_event_is_created_changed_and_deleted(server, calendar, uid):
    made = calendar.put(uid, vcalendar(vevent(uid)), None)
    moved = calendar.put(uid, vcalendar(vevent(uid, summary="Café")), made)
    assert server.events() == {made.href: moved.ical}
    after = calendar.changes(versions(moved), None)
    assert (after.changed, after.gone, "Café" in moved.ical) == ([], [], True)
    calendar.delete(moved)
    calendar.delete(moved)
    assert server.events() == {}


def test_the_text_is_sent_once_as_given_and_asks_for_no_scheduling(watched):
    text = vcalendar(vevent("a", "ATTENDEE;SCHEDULE-AGENT=CLIENT:mailto:bo@example.com", "X-ODD;b=1:" + "é" * 90))
    calendar = CalDav(watched.url, 20)
    calendar.delete(calendar.put("a", text, None))
    put, delete = (request for request in watched.requests if request["method"] in ("PUT", "DELETE"))
    assert (put["body"], put["headers"]["If-None-Match"]) == (text.encode(), "*")
    assert delete["headers"]["Schedule-Reply"] == "F"


def test_another_clients_change_is_never_overwritten(server, calendar):
    mine = calendar.put("a", DENTIST, None)
    server.put(mine.href, DOCTOR)
    assert failure(calendar.put, "a", DENTIST, mine)[0] == "conflict"
    assert failure(calendar.put, "a", DENTIST, None)[0] == "conflict"
    assert failure(calendar.delete, mine)[0] == "conflict"
    assert "Doctor" in server.events()[mine.href]


def test_what_another_client_deleted_does_not_come_back(server, calendar):
    mine = calendar.put("a", DENTIST, None)
    server.delete(mine.href)
    assert (failure(calendar.put, "a", DOCTOR, mine)[0], server.events()) == ("conflict", {})


@pytest.mark.parametrize("path", ["", "ann/"])
def test_a_calendar_is_found_from_the_server_or_the_principal(server, path):
    server.add_calendar("chores", "Chores", "VTODO")
    assert "/personal/" in CalDav(server.root + path, 20).put("a", DENTIST, None).href
    server.add_calendar("w", "Work")
    at_work = CalDav(server.root + path, 20, "work").put("a", DENTIST, None)
    assert list(server.events("w")) == [at_work.href]
    assert failure(CalDav(server.url, 20).delete, at_work)[0] == "validation"
    kind, message = failure(CalDav(server.root + path, 20, "Play").changes, {}, None)
    assert (kind, "Work" in message, "Chores" in message) == ("not_found", True, False)


def test_a_missing_calendar_is_an_error_and_not_an_empty_one(server, calendar):
    calendar.changes({}, None)
    server.delete("/ann/personal/")
    assert failure(calendar.changes, {}, None)[0] == "not_found"
    assert "no calendar for events" in failure(CalDav(server.root, 20).changes, {}, None)[1]


def test_a_wrong_password_is_named_and_no_password_is_logged(server, calendar, caplog):
    caplog.set_level(logging.DEBUG)
    calendar.put("a", DENTIST, None)
    kind, message = failure(CalDav(server.url.replace("s3cret", "s3cret2"), 20).changes, {}, None)
    assert (kind, "password" in message) == ("permission", True)
    assert "s3cret" not in caplog.text
    assert "Basic YW5u" not in caplog.text


def test_a_stopped_server_is_a_plain_error_even_for_a_write(server, calendar):
    mine = calendar.put("a", DENTIST, None)
    server.stop()
    try:
        assert failure(calendar.put, "a", DOCTOR, mine)[0] == "connection"
        assert failure(calendar.changes, {}, None)[0] == "connection"
    finally:
        server.start()
    assert calendar.changes({}, None).changed == [mine]


def test_a_hang_is_given_up_on(watched):
    watched.delay, watched.respond = 60, lambda *request: (500, {}, b"")
    kind, message = failure(CalDav(watched.url, 0.3).changes, {}, None)
    assert (kind, "didn't answer" in message) == ("connection", True)


@pytest.mark.parametrize("fault", ["hang", "gateway"])
def test_a_write_that_is_never_confirmed_has_an_unknown_outcome(server, watched, fault):
    watched.after = lambda method: method == "PUT" and (fault == "gateway" or watched.closing.wait()) and 502
    with pytest.raises(OutcomeUnknownError):
        CalDav(watched.url, 3).put("a", DENTIST, None)
    assert len(server.events()) == 1


def test_a_write_counts_even_if_it_cannot_be_read_back(server, watched):
    watched.after = lambda method: method == "REPORT" and 500
    assert list(versions(CalDav(watched.url, 20).put("a", DENTIST, None))) == list(server.events())


def test_an_event_that_the_server_rejects_is_a_validation_error(calendar):
    assert failure(calendar.put, "a", "not a calendar", None)[0] == "validation"


@pytest.mark.parametrize(
    ("status", "media", "kind"),
    [(200, "text/html", "not_found"), (207, "text/xml", "connection"), (429, "text/html", "rate_limited")],
)
def test_an_answer_that_is_not_caldav_is_an_error(status, media, kind):
    with feed_server("<html><p>Sign in") as page:
        page.status, page.headers = status, {"Content-Type": media}
        assert failure(CalDav(page.url, 20).changes, {}, None)[0] == kind


def test_an_untrusted_certificate_is_named():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with feed_server(tls=tls) as page:
        assert "certificate" in failure(CalDav(page.url, 20).changes, {}, None)[1]


@pytest.mark.parametrize("url", ["", "127.0.0.1", "https://localhost:s3cret/x@127.0.0.1/", "https://[s3cret"])
def test_a_malformed_address_is_refused(url):
    assert failure(CalDav(url, 20).changes, {}, None)[0] == "validation"


def test_no_password_goes_over_plain_http_beyond_loopback(watched, monkeypatch):
    monkeypatch.setattr(client, "is_loopback", lambda host: False)
    assert (failure(CalDav(watched.url, 20).changes, {}, None)[0], watched.requests) == ("permission", [])


def test_only_the_given_server_is_contacted(server, monkeypatch):
    reached, connect = set(), socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda self, to: reached.add(to) or connect(self, to))
    CalDav(server.root, 20).put("a", DENTIST, None)
    assert reached == {("127.0.0.1", server.port)}


@pytest.mark.parametrize("scheme", ["Basic", "Digest"])
def test_the_login_that_the_server_asks_for_is_used_after_a_redirect(server, watched, scheme):
    forward, basic = watched.respond, "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()

    def respond(method, path, headers, content):
        if path in ("/", "/.well-known/caldav"):
            return (404, {}, b"") if path == "/" else (302, {"Location": "/ann/"}, b"")
        login = headers["Authorization"] or ""
        if not login.startswith(scheme) or (scheme == "Digest" and f'uri="{path}"' not in login):
            return 401, {"WWW-Authenticate": f'{scheme} realm="dav", nonce="n", qop="auth"'}, b""
        return forward(method, path, {**headers, "Authorization": basic}, content)

    watched.respond = respond
    made = CalDav(watched.url.removesuffix("ann/personal/"), 20).put("a", DENTIST, None)
    assert list(server.events()) == [made.href]


def test_a_write_follows_a_redirect_on_the_same_server(server, watched):
    forward = watched.respond

    def respond(method, path, *rest):
        return (302, {"Location": "b.ics"}, b"") if path.endswith("/a.ics") else forward(method, path, *rest)

    watched.respond = respond
    CalDav(watched.url, 20).put("a", DENTIST, None)
    assert list(server.events()) == ["/ann/personal/b.ics"]
