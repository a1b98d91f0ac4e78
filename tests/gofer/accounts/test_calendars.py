from datetime import timedelta

import pytest

from gofer import GoferError
from tests.support.calendar_servers import PASSWORD, USER
from tests.support.google_calendar import ME, google_calendar, refusal
from tests.support.oauth_server import CLIENT, allow

LUNCH = {"title": "Lunch", "start": "2027-01-14T12:00"}


def titles(gofer, user):
    return [event.title for event in gofer.events(gofer.now(), gofer.now() + timedelta(days=3), user=user)]


def stored(gofer, user):
    with gofer._records(user) as records:
        return list(records.calendars.names())


def test_an_app_password_brings_the_providers_calendar_to_its_user_alone(open_gofer, provider, radicale):
    settings = provider.settings
    settings["providers"]["fastmail"] = provider.servers | {"caldav": f"http://127.0.0.1:{radicale.port}/"}
    gofer, given = open_gofer(**settings), {"user": "ann", "uses": ["calendar"], "username": USER}
    with pytest.raises(GoferError, match=r"refused the user name or password in your account ann@fastmail\.com"):
        gofer.accounts.connect("ann@fastmail.com", password="wrong", **given)
    gofer.accounts.connect("ann@fastmail.com", password=PASSWORD, **given)
    gofer.call("calendar.create_event", LUNCH, user="ann")
    assert (len(radicale.events()), titles(gofer, "ann"), titles(gofer, "me")) == (1, ["Lunch"], [])
    gofer.accounts.disconnect("ann@fastmail.com", user="ann")
    assert (len(radicale.events()), titles(gofer, "ann"), stored(gofer, "ann")) == (1, [], [])


def test_one_sign_in_at_google_brings_mail_and_calendar_once_both_answer(open_gofer, provider, monkeypatch):
    with google_calendar() as google:
        gofer = open_gofer(**provider.settings, google_calendar_url=google.settings()["google_calendar_url"])
        respond = provider.oauth.token

        def sharing_the_token(form):
            answer = respond(form)
            google.access = answer[1]["access_token"]
            return answer

        def sign_in():
            return gofer.accounts.finish_sign_in(
                allow(gofer.accounts.start_sign_in(ME, provider="gmail", **CLIENT).url)
            )

        monkeypatch.setattr(provider.oauth, "token", sharing_the_token)
        google.faults.append(("GET", lambda _: refusal(403, "accessNotConfigured")))
        with pytest.raises(GoferError, match=r"not connected.*Calendar API"):
            sign_in()
        assert sign_in().in_use == ["mail", "calendar"]
        gofer.call("calendar.create_event", LUNCH)
        assert len(google.writes()) == 1
