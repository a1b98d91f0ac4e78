import gzip
import logging
import ssl
import traceback

import icalendar
import pytest
import trustme

from gofer.actions.tool import ToolError
from gofer.http import client
from tests.support.calendar_servers import feed_server, vcalendar, vevent
from tools.calendar.remote import Feed

ZONE = (
    "BEGIN:VTIMEZONE\r\nTZID:{}\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n"
    "TZOFFSETFROM:+0100\r\nTZOFFSETTO:+0100\r\nEND:STANDARD\r\nEND:VTIMEZONE"
)


@pytest.fixture
def server():
    with feed_server(vcalendar(vevent("a"), vevent("b"))) as server:
        yield server


def read(server, since=None):
    known = {resource.href: resource.version for resource in since.changed} if since else {}
    return Feed(server.url, 20).changes(known, since and since.token)


def events(resource):
    return icalendar.Calendar.from_ical(resource.ical).walk("VEVENT")


def failure(url, timeout=20, **options):
    with pytest.raises(ToolError) as caught:
        Feed(url, timeout, **options).changes({"a": "1"}, None)
    assert "5ecret" not in "".join(traceback.format_exception(caught.value))
    return caught.value.kind, str(caught.value)


def test_only_what_changed_is_reported(server):
    first = read(server)
    server.body = vcalendar(vevent("a", summary="Doctor"), vevent("c"))
    second = read(server, first)
    assert ([resource.href for resource in second.changed], second.gone) == (["a", "c"], ["b"])


def test_a_refresh_is_conditional_and_the_token_keeps_no_secret(server):
    first = read(server)
    second = read(server, first)
    assert server.requests[-1]["headers"]["If-None-Match"]
    assert (second.changed, second.gone, second.token) == ([], [], first.token)
    assert "5ecret" not in first.token


def test_a_token_from_another_address_is_ignored(server):
    assert len(Feed(server.url + "?other", 20).changes({}, read(server).token).changed) == 2


def test_new_stamps_and_a_new_order_are_no_change_and_parse_nothing(server, monkeypatch):
    first, parsed = read(server), []
    server.body = vcalendar(vevent("b"), vevent("a")).replace("DTSTAMP:2027", "DTSTAMP:2028")
    monkeypatch.setattr(icalendar.Event, "from_ical", parsed.append)
    second = read(server, first)
    assert (second.changed, second.gone, parsed) == ([], [], [])


def test_a_resource_holds_a_whole_series_and_the_zones_that_it_uses(server):
    master = vevent("a", "RRULE:FREQ=DAILY", 'EXDATE;TZID="Near":20270116T160000')
    moved = vevent("a", "RECURRENCE-ID:20270115T150000Z")
    zones = ZONE.format("Near"), ZONE.format("Far")
    server.body = vcalendar("X-WR-TIMEZONE:Europe/Oslo", master, vevent("b"), moved, *zones)
    series, single = read(server).changed
    assert (len(events(series)), series.ical.count("BEGIN:VTIMEZONE"), "TZID:Near" in series.ical) == (2, 1, True)
    assert "VTIMEZONE" not in single.ical
    assert "X-WR-TIMEZONE:Europe/Oslo" in single.ical


def test_an_event_without_a_uid_gets_a_stable_one_and_not_its_alarms(server):
    server.body = vcalendar(vevent("", "BEGIN:VALARM", "UID:bell", "TRIGGER:-PT5M", "END:VALARM"))
    first = read(server)
    server.body = server.body.replace("DTSTAMP:2027", "DTSTAMP:2028")
    assert events(first.changed[0])[0]["UID"] == first.changed[0].href != "bell"
    assert read(server, first).changed == []


CAFE = vcalendar(vevent("a", summary="Café"))


@pytest.mark.parametrize(
    "body",
    [
        *(CAFE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CAFE.replace("\r\n", "\n").encode(),
        CAFE.encode().replace(b"\xc3", b"\xc3\r\n "),
    ],
    ids=["bom", "utf-16", "cp1252", "lf", "fold-in-a-character"],
)
def test_text_survives_encodings_and_line_ends(server, body):
    server.body = body
    assert events(read(server).changed[0])[0]["SUMMARY"] == "Café"


@pytest.mark.parametrize(
    "broken",
    [
        vevent("a", start="20270231T250000Z"),
        vevent("a", "RRULE:FREQ=OFTEN"),
        vevent("a").replace("DTSTART", "X-START"),
        vevent("a").removesuffix("\r\nEND:VEVENT"),
    ],
    ids=["date", "rule", "no-start", "no-end"],
)
def test_a_damaged_event_is_counted_and_costs_nothing_else(server, broken):
    first = read(server)
    server.body = vcalendar(broken, vevent("b"), vevent("c"))
    second = read(server, first)
    assert ([resource.href for resource in second.changed], second.gone, second.damaged) == (["c"], [], 1)
    assert read(server, second).damaged == 1


def test_busy_periods_become_events(server):
    busy = "FREEBUSY:20270114T090000Z/PT1H,20270114T130000Z/20270114T143000Z"
    server.body = vcalendar("BEGIN:VFREEBUSY", busy, "FREEBUSY;FBTYPE=FREE:20270115T090000Z/PT1H", "END:VFREEBUSY")
    found = [events(resource)[0] for resource in read(server).changed]
    assert [(event["SUMMARY"], f"{event.end:%H:%M}") for event in found] == [("Busy", "10:00"), ("Busy", "14:30")]


@pytest.mark.parametrize(
    ("setup", "kind", "words"),
    [
        ({"body": "<html>Sign in</html>"}, "validation", "not an iCalendar"),
        ({"body": ""}, "validation", "not an iCalendar"),
        ({"body": vcalendar(vevent("a"), vevent("b"))[:-17]}, "validation", "cut off"),
        ({"headers": {"Content-Length": 9999}}, "connection", "broke off"),
        ({"headers": {"Content-Encoding": "gzip"}}, "connection", "broke off"),
        ({"body": gzip.compress(bytes(21_000_000)), "headers": {"Content-Encoding": "gzip"}}, "validation", "20 MB"),
        ({"status": 403}, "permission", "403"),
        ({"status": 404}, "not_found", "404"),
        ({"status": 429}, "rate_limited", "too many"),
        ({"status": 500}, "connection", "500"),
        ({"status": 304, "body": ""}, "connection", "304"),
        ({"status": 302, "headers": {"Location": "/5ecret"}}, "connection", "redirects"),
    ],
)
def test_a_bad_answer_is_an_error_that_names_only_the_host(server, caplog, setup, kind, words):
    caplog.set_level(logging.DEBUG)
    vars(server).update(setup)
    found, message = failure(server.url)
    assert (found, words in message, "127.0.0.1" in message) == (kind, True, True)
    assert "5ecret" not in caplog.text


@pytest.mark.parametrize("slowness", [{"delay": 60}, {"drip": 0.1}])
def test_a_slow_server_is_given_up_on(server, slowness):
    vars(server).update(slowness)
    assert failure(server.url, 0.3) == ("connection", "The calendar at 127.0.0.1 didn't answer within 0.3 s.")


def test_a_stopped_server_is_named():
    with feed_server() as server:
        pass
    assert failure(server.url) == ("connection", "I couldn't connect to the calendar at 127.0.0.1.")


@pytest.mark.parametrize(
    "url", ["", "5ecret.ics", "ftp://127.0.0.1/5ecret", "http://[5ecret", "http://127.0.0.1:5ecret"]
)
def test_an_address_that_is_not_a_web_address_is_refused(url):
    assert failure(url)[0] == "validation"


def test_a_redirect_is_followed_without_the_password(server):
    server.body, server.headers = gzip.compress(server.body.encode()), {"Content-Encoding": "gzip"}
    with feed_server() as front:
        front.status, front.headers = 302, {"Location": server.url}
        assert len(Feed(front.url.replace("//", "//ann:pw@"), 20).changes({}, None).changed) == 2
    assert front.requests[0]["headers"]["Authorization"]
    assert not server.requests[0]["headers"]["Authorization"]


def test_no_password_goes_over_plain_http_beyond_loopback(server, monkeypatch):
    monkeypatch.setattr(client, "is_loopback", lambda host: False)
    assert (failure(server.url.replace("//", "//ann:5ecret@"))[0], server.requests) == ("permission", [])


def test_webcal_is_https_with_a_trusted_certificate_and_no_way_back(server, monkeypatch):
    authority, tls, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.configure_trust(trusting)
    with feed_server(CAFE, tls) as secure:
        secure.url = secure.url.replace("https", "webcal")
        assert "certificate" in failure(secure.url)[1]
        monkeypatch.setattr(client, "tls_context", lambda: trusting)
        assert len(read(secure).changed) == 1
        secure.status, secure.headers = 302, {"Location": server.url}
        assert (failure(secure.url)[0], server.requests) == ("permission", [])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_public_only_never_connects_to_a_private_address(server, host):
    kind, message = failure(server.url.replace("127.0.0.1", host), public_only=True)
    assert (kind, "not a public address" in message, server.requests) == ("permission", True, [])


def test_public_only_checks_each_redirect(server, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(client, "is_public", lambda address: next(verdicts))
    with feed_server() as front:
        front.status, front.headers = 302, {"Location": server.url}
        assert failure(front.url, public_only=True)[0] == "permission"
    assert (len(front.requests), server.requests) == (1, [])
