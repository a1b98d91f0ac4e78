"""Finding a time with someone, from the request to the invitation, against real servers."""

import pytest

from tests.support.calendar_scenes import itip
from tests.support.calendar_servers import radicale_server, vcalendar, vevent

pytest.importorskip("radicale")


def test_a_meeting_is_found_in_both_calendars_and_booked_across_restarts(open_gofer, mailbox, radicale):
    with radicale_server() as hers:
        # In New York, the user is away until Thursday noon, and Sarah from 2 pm that day.
        radicale.put("fair.ics", vcalendar(vevent("fair", "DTEND:20270121T170000Z", start="20270117T050000Z")))
        away = vevent("away", "DTEND:20270125T050000Z", summary="Private matter", start="20270121T190000Z")
        hers.put("away.ics", vcalendar(away))

        gofer = open_gofer(caldav_url=radicale.url)
        gofer.call("people.save", {"name": "Sarah Chen", "email": "sarah@example.com", "calendar_url": hers.url})
        offer = gofer.chat("find a time next week to meet with Sarah Chen about Q1 planning")
        assert "1. Thursday 21 January, 12:00 pm to 2:00 pm" in offer.response
        assert "2." not in offer.response
        assert "Private" not in offer.response
        assert [(step.tool, step.status, step.depends_on) for step in offer.plan.steps] == [
            ("calendar.check_availability", "completed", []),
            ("calendar.create_event", "waiting", ["1"]),
        ]

        asked = open_gofer(caldav_url=radicale.url).chat("the first one", offer.thread)
        assert asked.approval.args["attendees"] == ["sarah@example.com"]
        assert (len(radicale.events()), mailbox.mails) == (1, [])

        done = open_gofer(caldav_url=radicale.url).chat("yes", offer.thread)
        (invitation,) = mailbox.mails
        (event,) = itip(invitation).events
        assert (done.plan.status, len(radicale.events()), invitation["to"]) == ("completed", 2, ["sarah@example.com"])
        assert event.start.isoformat() == "2027-01-21T12:00:00-05:00"
        assert "Q1 planning" in event["SUMMARY"]
