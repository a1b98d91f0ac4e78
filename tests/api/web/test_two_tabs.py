"""What one tab shows after another tab, device or process has acted."""

import threading

import httpx
import pytest
from playwright.sync_api import expect

from api.cli.serve import sign_in_link
from api.http import create_app
from api.http.routes.changes import MOST_PER_TOKEN
from tests.api.web.visit import MAIL
from tests.support.app_server import serving


@pytest.fixture
def other(second_tab, visit):
    """A second tab of the same browser."""
    second_tab.gofer, second_tab.faults = visit.gofer, []
    yield second_tab
    second_tab.reset()
    assert second_tab.faults == []


@pytest.fixture
def slow_mail(mailbox):
    """The mail server answers once this is set."""
    answer = threading.Event()
    mailbox.on_mail = lambda: answer.wait(60) and None
    yield answer
    answer.set()


def join(tab, view):
    tab.page.goto(f"{tab.origin}/#/{view}")


def fall_behind(tab):
    tab.page.route("**/v1/changes", lambda route: route.fulfill(status=503))
    tab.page.reload()


def settled(tab):
    return tab.page.locator(".envelope.settled")


def test_an_edit_in_another_tabs_inbox_shows_here_as_it_goes_and_keeps_the_draft(visit, other, slow_mail, mailbox):
    visit.sign_in()
    visit.say(MAIL)
    visit.box.fill("half a thought")
    join(other, "inbox")
    other.press("Edit")
    other.card.get_by_label("Message").fill("Ten minutes.")
    other.press("Approve with these changes")
    expect(settled(visit)).to_contain_text("Approved, and under way")
    expect(visit.page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()
    slow_mail.set()
    expect(visit.main).to_contain_text("I've sent")
    expect(visit.box).to_have_value("half a thought")
    visit.page.reload()
    expect(settled(visit)).to_contain_text("Approved and done (as you edited it)")
    expect(settled(visit).locator(".exact")).to_have_text(mailbox.mails[0]["body"])
    expect(visit.main).not_to_contain_text("Shall I go ahead")


def test_leaving_during_a_send_and_returning_shows_the_outcome_and_a_late_no_names_the_card(visit, slow_mail, gofer):
    visit.sign_in()
    visit.say(MAIL)
    [approval] = gofer.approvals()
    visit.press("Approve")
    visit.open("today")
    visit.open("chat")
    expect(settled(visit)).to_contain_text("under way")
    slow_mail.set()
    expect(settled(visit)).to_contain_text("Approved and done")
    expect(visit.main).to_contain_text("I've sent")
    with visit.page.expect_request("**/v1/chat/stream") as sent:
        visit.say("No, don't send it")
    assert sent.value.post_data_json["replying_to"] == approval.id
    expect(visit.page.locator(".reply").last).to_contain_text("has gone out")


@pytest.mark.parametrize("late", ["Reject", "Edit"])
def test_a_late_press_shows_what_happened_and_not_what_was_pressed(visit, other, slow_mail, mailbox, late):
    visit.sign_in()
    visit.say(MAIL)
    fall_behind(visit)
    expect(visit.card).to_be_visible()
    join(other, "inbox")
    other.press("Approve")
    expect(other.page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()
    visit.press(late)
    if late == "Edit":
        visit.card.get_by_label("Message").fill("Never mind.")
        visit.press("Approve with these changes")
    slow_mail.set()
    expect(settled(visit).locator(".eyebrow")).to_have_text("Approved and done")
    expect(settled(visit).locator(".exact")).to_have_text("I'm running late")
    assert [mail["body"] for mail in mailbox.mails] == ["I'm running late"]


def test_an_approval_that_expires_in_an_open_tab_says_so(visit, clock):
    visit.sign_in()
    visit.say(MAIL)
    clock.advance(hours=25)
    expect(settled(visit)).to_contain_text("Expired")
    expect(visit.main).not_to_contain_text("Shall I go ahead")


def test_an_edit_in_progress_survives_changes_in_the_chat_and_in_the_inbox(visit, other, gofer):
    visit.sign_in()
    visit.say(MAIL)
    join(other, "inbox")
    for tab in (visit, other):
        tab.press("Edit")
        tab.card.get_by_label("Message").fill("Half an edit")
    gofer.call("add_task", {"title": "buy milk"}, gofer.last_thread())
    gofer.call("send_email", {"to": "bo@example.com", "body": "Hello"})
    expect(visit.main).to_contain_text("I've added 'buy milk'")
    expect(other.card).to_have_count(2)
    for tab in (visit, other):
        expect(tab.card.get_by_label("Message")).to_have_value("Half an edit")
    expect(other.card.get_by_label("Message")).to_be_focused()


def test_a_choice_pressed_in_a_tab_that_is_behind_picks_nothing_else(visit, gofer):
    for title in ("call the bank", "call the plumber", "pay the rent", "pay the vet"):
        gofer.call("add_task", {"title": title})
    visit.sign_in()
    visit.say("delete the call task")
    fall_behind(visit)
    choice = visit.page.get_by_role("group", name="Choices").get_by_role("button", name="call the plumber")
    expect(choice).to_be_visible()
    gofer.chat("delete the pay task", gofer.last_thread())
    choice.click()
    expect(visit.main).to_contain_text("no longer on offer")
    expect(visit.page.locator(".bubble").last).to_contain_text("call the plumber")
    assert len(gofer.tasks()) == 4


def test_two_devices_switch_different_settings_and_both_hold(visit, other, gofer):
    visit.sign_in("settings")
    join(other, "settings")
    fall_behind(other)
    adding, deleting = ({"role": "switch", "name": f"Ask before {what}"} for what in ("adding", "deleting"))
    expect(other.page.get_by_role(**adding)).not_to_be_checked()
    visit.page.get_by_role(**adding).click()
    expect(visit.toast).to_contain_text("Saved")
    other.page.get_by_role(**deleting).click()
    expect(visit.page.get_by_role(**deleting)).to_be_checked()
    assert set(gofer.preferences().require_approval_for) == {"create", "delete"}


def test_today_shows_what_another_process_adds_and_keeps_what_is_typed(visit, open_gofer):
    visit.sign_in("today")
    box = visit.main.get_by_role("textbox").first
    box.fill("half a task")
    open_gofer().call("add_task", {"title": "water the plants", "due_date": "2027-01-13"})
    expect(visit.main).to_contain_text("water the plants")
    expect(box).to_have_value("half a task")
    expect(box).to_be_focused()


def test_revoking_a_token_signs_out_the_open_page_that_came_in_with_it(visit, gofer):
    visit.sign_in()
    gofer.revoke_token(next(token.id for token in gofer.tokens() if token.name == "link"))
    expect(visit.main).to_contain_text("sign-in has ended")


def test_a_link_works_once_even_if_it_was_opened_while_signed_in(visit, page, gofer):
    links = [sign_in_link(gofer, "me", visit.origin) for _ in range(2)]
    for link in links:
        visit.leave()
        page.goto(link)
        expect(visit.box).to_be_visible()
    [phone] = gofer.tokens()
    gofer.revoke_token(phone.id)
    for link in links:
        visit.leave()
        page.goto(link)
        expect(visit.main).to_contain_text("A link works once")


@pytest.mark.databases("sqlite", "postgres")
def test_streams_are_limited_hold_no_connection_and_end_with_their_token(open_gofer):
    gofer = open_gofer(database_connections=2)
    secret = gofer.issue_token()
    headers = {"Authorization": f"Bearer {secret}", "Accept": "text/event-stream"}
    with serving(create_app(gofer)) as origin, httpx.Client(base_url=origin, headers=headers, timeout=30) as http:

        def listen():
            return http.send(http.build_request("GET", "/v1/changes"), stream=True)

        streams = [(line for line in listen().iter_lines() if line.startswith("event")) for _ in range(MOST_PER_TOKEN)]
        assert {next(stream) for stream in streams} == {"event: change"}
        assert listen().status_code == 429
        assert http.post("/v1/tasks", json={"title": "buy milk"}).is_success
        assert {next(stream) for stream in streams} == {"event: change"}
        gofer.revoke_token(gofer.token(secret).id)
        assert {list(stream)[-1] for stream in streams} == {"event: error"}
