"""What a client is shown is what happened, whoever made it happen."""

import asyncio
import threading
from datetime import timedelta

import httpx
import pytest

from api.http import create_app
from api.http.access import MOST_AT_ONCE
from gofer import NotFoundError, Stage
from tests.support.http_scenes import MAIL, failure, items

both = pytest.mark.databases("sqlite", "postgres")


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def card_in(gofer, turn):
    return gofer.messages(turn.thread)[0].card


@both
def test_a_link_is_traded_once_and_its_id_then_revokes_the_device(client, gofer, clock):
    link = gofer.issue_token(lifetime=timedelta(days=1), link=True)
    link_id = gofer.token(link).id
    phone = client.post("/v1/tokens", json={"name": "phone"}, headers=bearer(link)).json()["token"]
    assert failure(client.post("/v1/tokens", json={}, headers=bearer(link))) == (401, "unauthorized")
    with pytest.raises(NotFoundError):
        gofer.sign_in(link)
    clock.advance(days=2)
    assert gofer.token(phone).name == "phone"
    gofer.revoke_token(link_id)
    assert gofer.token(phone) is None


def test_revoking_a_token_ends_what_was_signed_in_with_it_and_nothing_else(client, gofer):
    first = gofer.issue_token()
    phone = client.post("/v1/tokens", json={"sign_in": True}, headers=bearer(first)).json()["token"]
    successor = client.post("/v1/tokens", json={}, headers=bearer(first)).json()["token"]
    tablet = gofer.sign_in(phone)
    gofer.revoke_token(gofer.token(first).id)
    assert [gofer.user_of(one) for one in (phone, tablet, successor)] == [None, None, "me"]


@both
def test_a_card_holds_the_text_that_went_whatever_is_pressed_later(client, gofer, mailbox):
    turn = gofer.call("send_email", MAIL)
    gofer.decide(turn.approval.id, "edit", {"body": "Ten minutes."})
    gofer.decide(turn.approval.id, "reject")
    card = items(client, f"/v1/threads/{turn.thread}/messages")[0]["card"]
    assert (card["state"], card["edited"], card["args"]["body"]) == ("completed", True, mailbox.mails[0]["body"])
    assert ("Ten minutes." in card["summary"], card["shown"]) == (True, turn.approval.summary)
    assert client.get(f"/v1/approvals/{turn.approval.id}").json() == card


def test_a_card_says_why_nothing_went(gofer, clock, mailbox):
    rejected, failed, expired = (gofer.call("send_email", MAIL | {"body": body}) for body in "abc")
    gofer.decide(rejected.approval.id, "reject")
    mailbox.refuses.add("ann@example.com")
    refusal = gofer.decide(failed.approval.id, "approve").actions[0].error
    clock.advance(hours=25)
    assert [card_in(gofer, turn).state for turn in (rejected, failed, expired)] == ["rejected", "failed", "expired"]
    assert card_in(gofer, failed).detail == refusal


@both
def test_a_send_is_running_while_its_process_lives_and_unknown_after(gofer, open_gofer, mailbox, monkeypatch):
    class Killed(BaseException):
        pass

    def die(*_):
        raise Killed

    other, turn, seen = open_gofer(), gofer.call("send_email", MAIL), []
    mailbox.on_mail = lambda: seen.append(card_in(other, turn).state)
    monkeypatch.setattr("gofer.store.ledger.Ledger.amend", die)
    with pytest.raises(Killed):
        gofer.decide(turn.approval.id, "approve")
    assert (seen, card_in(other, turn).state) == (["running"], "unknown")
    assert other.last_turn(turn.thread).approval is None


def test_the_terminal_resumes_on_the_outcome_and_not_on_the_question(cli, gofer, clock):
    clock.set("2020-01-13T10:00")
    thread = gofer.call("send_email", MAIL).thread
    shown = cli("--thread", thread, input="quit\n").stdout
    assert ("Expired, so it was not done" in shown, "Shall I go ahead" in shown) == (True, False)


def test_a_stale_choice_picks_nothing_and_a_current_one_picks_what_it_names(client, gofer):
    for title in ("call the bank", "call the plumber", "pay the rent", "pay the vet"):
        gofer.call("add_task", {"title": title})
    old = gofer.chat("delete the call task")
    new = gofer.chat("delete the pay task", old.thread)

    def press(choice):
        return client.post("/v1/chat", json={"message": choice.label, "choice": choice.id, "thread": old.thread}).json()

    stale = press(old.choices[1])
    assert (stale["actions"], "no longer on offer" in stale["response"]) == ([], True)
    press(new.choices[1])
    assert [task.title for task in gofer.tasks()] == ["call the bank", "call the plumber", "pay the rent"]


def test_a_change_to_one_category_leaves_the_others(client):
    for category, asks in (("create", True), ("update", True), ("delete", True), ("update", False)):
        client.patch("/v1/settings/require_approval_for", json={"category": category, "asks": asks})
        client.patch("/v1/settings/autonomy", json={"category": category, "level": "draft" if asks else None})
    settings = client.get("/v1/settings").json()
    assert set(settings["require_approval_for"]) == set(settings["autonomy"]) == {"create", "delete"}


def test_each_kind_of_change_moves_its_version_and_another_users_moves_none(client, gofer, open_gofer, clock):
    other = open_gofer()

    def moved(act):
        before = client.get("/v1/changes").json()
        act()
        return {topic for topic, version in client.get("/v1/changes").json().items() if version != before[topic]}

    task = {"title": "stretch", "due_date": "2027-01-13", "due_time": "10:00"}
    assert moved(lambda: other.call("add_task", task, user="ann")) == set()
    assert moved(lambda: other.call("add_task", task | {"due_time": "10:05"})) == {"things", "messages"}
    assert moved(lambda: other.call("send_email", MAIL)) == {"approvals", "messages"}
    assert moved(lambda: (clock.advance(minutes=6), other.tick())) == {"notices"}
    assert moved(other.mark_read) == {"notices"}
    assert moved(lambda: other.ask_before("create", True)) == {"settings"}
    assert moved(other.issue_token) == {"tokens"}
    assert moved(lambda: clock.advance(hours=25)) == {"approvals", "day"}


@pytest.mark.parametrize("path", ["/v1/chat", "/v1/chat/stream"])
def test_one_users_waiting_requests_leave_workers_for_the_rest(gofer, monkeypatch, path):
    ann, bob = (bearer(gofer.issue_token(user=user)) for user in ("ann", "bob"))
    turn, release, begun = gofer.call("list_tasks"), threading.Event(), []

    def hang(watch=lambda stage: None, **_):
        watch(Stage(node="execute", text="Sending"))
        begun.append(True)
        release.wait(60)
        return turn

    async def crowd():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app(gofer)), base_url="http://gofer") as http:
            waiting = [asyncio.create_task(http.post(path, json={"message": "hi"}, headers=ann)) for _ in range(45)]
            while len(begun) < MOST_AT_ONCE:
                await asyncio.sleep(0.01)
            reads = [(await http.get("/v1/tasks", headers=user)).status_code for user in (bob, ann)]
            at_once = len(begun)
            await http.delete(f"/v1/tokens/{gofer.tokens(user='ann')[0].id}", headers=ann)
            release.set()
            return reads, at_once, sorted(response.status_code for response in await asyncio.gather(*waiting))

    monkeypatch.setattr(gofer, "chat", hang)
    assert asyncio.run(crowd()) == ([200, 200], MOST_AT_ONCE, [200] * MOST_AT_ONCE + [401] * (45 - MOST_AT_ONCE))
