"""The clock stands at 10:00 on Wednesday 13 January in New York, which is 0:00 on Thursday in Tokyo."""

from datetime import date, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from api.http import create_app
from gofer import GoferError, SettingsError
from gofer.settings import load_settings

TOKYO = {"timezone": "Asia/Tokyo"}


@pytest.fixture(params=["in the settings", "chosen"])
def shared(request, open_gofer):
    """A home in which Ann lives in Tokyo."""
    gofer = open_gofer(users={"ann": TOKYO} if request.param == "in the settings" else {})
    assert (gofer.settings.zone.key, gofer.settings.region) == ("America/New_York", "US")
    if request.param == "chosen":
        gofer.change_preferences(TOKYO, user="ann")
    return gofer


def told(gofer, rule):
    return [notice.user for notice in gofer.tick() if notice.rule == rule]


def test_dates_are_read_in_the_users_zone_and_order(shared):
    for user, days in (("me", ["2027-01-14", "2027-03-04"]), ("ann", ["2027-01-15", "2027-04-03"])):
        shared.chat("remind me to water the ferns tomorrow at 8am", user=user)
        shared.chat("remind me to pay the rent on 3/4", user=user)
        assert [str(task.due_date) for task in shared.tasks(user=user)] == days


def test_what_a_user_is_shown_is_in_their_zone(shared):
    shared.call("calendar.create_event", {"title": "run", "start": "2027-01-15T07:00"}, user="ann")
    turn = shared.call("send_email", {"to": ["bo@example.com"], "subject": "Hi", "body": "Hi"}, user="ann")
    (event,) = shared.events(date(2027, 1, 15), date(2027, 1, 15), user="ann")
    assert event.start.isoformat() == "2027-01-15T07:00:00+09:00"
    for approval in (turn.approval, *shared.approvals(user="ann")):
        assert approval.expires_at.isoformat() == "2027-01-15T00:00:00+09:00"
    assert len(shared.audit(user="ann", start=datetime(2027, 1, 14))) == 1
    assert "Asia/Tokyo" in "".join(shared.export("json", user="ann"))


@pytest.mark.databases("sqlite", "postgres")
def test_reminders_briefings_and_quiet_hours_go_by_the_users_clock(shared, clock):
    shared.change_preferences({"quiet_hours": "22:00-07:00"}, user="ann")
    shared.call("add_task", {"title": "stretch", "due_date": "2027-01-14", "due_time": "06:00"}, user="ann")
    seen = []
    for hour in range(1, 11):
        clock.advance(hours=1)
        seen += [(notice.rule, hour) for notice in shared.tick() if notice.user == "ann"]
    assert seen == [("reminder", 7), ("briefing", 9)]
    assert shared.notices(user="ann")[0].created_at.utcoffset() == timedelta(hours=9)


@pytest.mark.parametrize("chosen", [True, False])
def test_a_change_of_zone_brings_the_next_briefing_forward(gofer, open_gofer, clock, chosen):
    gofer.call("add_task", {"title": "stretch"}, user="ann")
    gofer.tick()
    assert gofer._scheduler.users_due(clock()) == ["me"]
    gofer.change_preferences(TOKYO if chosen else {"timezone": None}, user="ann")
    gofer = gofer if chosen else open_gofer(users={"ann": TOKYO})
    clock.advance(hours=9)
    assert told(gofer, "briefing") == ["ann"]
    assert gofer._scheduler.users_due(clock()) == ["me"]


def test_a_choice_wins_over_the_settings_until_it_is_taken_back(open_gofer):
    gofer = open_gofer(users={"ann": TOKYO, "bo": {"timezone": None}})
    assert gofer.change_preferences({"timezone": "Europe/Oslo"}, user="ann").timezone == "Europe/Oslo"
    assert gofer.change_preferences({"timezone": None}, user="ann").timezone == "Asia/Tokyo"
    assert gofer.preferences(user="bo").timezone == "America/New_York"


@pytest.mark.parametrize("name", ["Mars/Olympus", "", "localtime", "Europe", 9])
def test_only_a_real_zone_can_be_chosen(gofer, name):
    with pytest.raises(GoferError, match="timezone is wrong"):
        gofer.change_preferences({"timezone": name})


def test_a_zone_is_changed_over_http(gofer):
    client = TestClient(create_app(gofer), headers={"Authorization": f"Bearer {gofer.issue_token(user='ann')}"})
    assert client.patch("/v1/settings", json=TOKYO).json()["timezone"] == "Asia/Tokyo"
    me = client.get("/v1/me").json()
    assert (me["timezone"], me["now"]) == ("Asia/Tokyo", "2027-01-14T00:00:00+09:00")
    gofer.call("add_task", {"title": "stretch"}, user="ann")
    assert len(client.get("/v1/audit", params={"start": "2027-01-14"}).json()["items"]) == 1


def test_a_container_does_not_start_without_a_zone(monkeypatch):
    monkeypatch.delenv("TZ", raising=False)
    monkeypatch.setenv("GOFER_REQUIRE_TIMEZONE", "true")
    with pytest.raises(SettingsError, match="Set GOFER_TIMEZONE"):
        load_settings()
    monkeypatch.setenv("GOFER_TIMEZONE", "UTC")
    assert load_settings().timezone == "UTC"
