import json
import re
from itertools import product

import httpx
import pytest
from fastapi.testclient import TestClient

from api.http import create_app
from api.http.middleware import MOST_BYTES
from gofer import UnavailableError
from tests.support.http_scenes import MAIL, failure, furnish

JSON = {"Content-Type": "application/json"}


def walk(client, url, limit):
    pages = [client.get(str(url), params={**url.params, "limit": limit}).json()]
    while cursor := pages[-1]["next"]:
        pages.append(client.get(str(url), params={**url.params, "limit": limit, "cursor": cursor}).json())
    return [page["items"] for page in pages]


def test_health_and_the_schema_are_open_and_no_page_loads_from_elsewhere(client):
    del client.headers["Authorization"]
    assert client.get("/healthz").json() == {"status": "ok"}
    assert client.get("/openapi.json").json()["paths"]["/v1/chat"]["post"]["security"]
    assert failure(client.get("/docs")) == failure(client.get("/redoc")) == (404, "not_found")


def test_every_route_asks_for_a_token_before_it_looks_at_the_body(client):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, re.sub("{.*?}", "1", path)) for path in paths if path != "/healthz" for method in paths[path]]
    assert len(routes) >= 50
    tries = [*product(routes, ["", "Bearer gofer_wrong"]), *product(routes[:3], ["Bearer", "Basic bWU6"])]
    for (method, path), authorization in tries:
        response = client.request(method, path, content="{", headers={**JSON, "Authorization": authorization})
        assert failure(response) == (401, "unauthorized")
        assert response.headers["WWW-Authenticate"].startswith("Bearer")


def test_a_task_added_in_chat_is_listed_and_audited(client):
    turn = client.post("/v1/chat", json={"message": "add buy oat milk"}).json()
    assert (turn["status"], turn["intents"]) == ("done", ["add_task"])
    assert [task["title"] for task in client.get("/v1/tasks").json()["items"]] == ["buy oat milk"]
    assert [entry["tool"] for entry in client.get("/v1/audit").json()["items"]] == ["add_task"]


def test_approving_twice_sends_one_mail(client, gofer, mailbox):
    gofer.call("send_email", MAIL)
    (approval,) = client.get("/v1/approvals").json()["items"]
    turns = [client.post(f"/v1/approvals/{approval['id']}", json={"decision": "approve"}).json() for _ in range(2)]
    assert [len(turn["actions"]) for turn in turns] == [1, 0]
    assert len(mailbox.mails) == 1


def test_an_invalid_edit_is_refused_and_a_valid_one_is_sent(client, gofer, mailbox):
    path = f"/v1/approvals/{gofer.call('send_email', MAIL).approval.id}"
    assert failure(client.post(path, json={"decision": "edit", "args": {"to": ["nobody"]}})) == (422, "invalid")
    turn = client.post(path, json={"decision": "edit", "args": {"subject": "Later"}}).json()
    assert turn["actions"][0]["args"]["subject"] == "Later"
    assert len(mailbox.mails) == 1


def test_a_yes_to_another_approval_sends_nothing(client, gofer, mailbox):
    thread = gofer.call("send_email", MAIL).thread
    turn = client.post("/v1/chat", json={"message": "yes", "thread": thread, "replying_to": "an older one"}).json()
    assert turn["status"] == "needs_approval"
    assert not mailbox.mails


def test_the_pages_of_every_list_add_up_to_the_whole(client, gofer, clock):
    for word in ("quince", "pear", "fig"):
        clock.set("2027-01-13T10:00")
        furnish(gofer, clock, word=word)
        gofer.call("memory.store", {"content": f"I like {word}s"})
        gofer.call(
            "complete_task", {"task_ids": [gofer.call("add_task", {"title": word}).actions[0].result["tasks"][0]["id"]]}
        )
    for message in ("show my tasks", "thanks"):
        gofer.chat(message, "a/b c")
    paths = client.get("/openapi.json").json()["paths"]
    paged = [path for path in paths if "cursor" in str(paths[path].get("get", {}).get("parameters"))]
    assert len(paged) >= 14
    for path in [*paged, "/v1/threads/{thread_id}/messages?order=desc", "/v1/audit?order=desc"]:
        url = httpx.URL(path.format(thread_id="a/b c"))
        whole, pages = client.get(str(url)).json()["items"], walk(client, url, 2)
        assert len(whole) > 2, path
        assert pages == [whole[start : start + 2] for start in range(0, len(whole), 2)], path


def test_deciding_a_page_of_approvals_skips_none_on_the_next(client, gofer):
    asked = {gofer.call("send_email", MAIL).approval.id for _ in range(3)}
    first = client.get("/v1/approvals?limit=1").json()
    gofer.decide(first["items"][0]["id"], "reject")
    rest = client.get("/v1/approvals", params={"cursor": first["next"]}).json()
    assert {approval["id"] for approval in first["items"] + rest["items"]} == asked


@pytest.mark.parametrize("query", ["limit=0", "limit=many", "cursor=-1", "cursor=" + "9" * 30])
def test_a_bad_page_request_names_the_parameter(client, query):
    for path in ("/v1/tasks", "/v1/approvals", "/v1/audit"):
        response = client.get(f"{path}?{query}")
        assert failure(response) == (422, "invalid")
        assert query.partition("=")[0] in response.text


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("{", "not valid JSON"),
        ("", "JSON object"),
        ("[]", "JSON object"),
        ("{}", "message"),
        ('{"message": 7}', "message"),
        ('{"message": "hi", "user": "ann"}', "user"),
        ('{"message": "hi", "thread": ""}', "thread"),
        ('{"message": "hi", "thread": "\\ud800"}', "thread"),
    ],
)
def test_a_bad_body_is_told_what_is_wrong(client, body, named):
    response = client.post("/v1/chat", content=body, headers=JSON)
    assert failure(response) == (422, "invalid")
    assert named in response.text


def test_a_long_message_or_body_is_too_large(client):
    assert failure(client.post("/v1/chat", json={"message": "a" * 10_001})) == (413, "too_large")
    assert failure(client.post("/v1/chat", content=" " * (MOST_BYTES + 1), headers=JSON)) == (413, "too_large")


def test_the_longest_message_fits_in_a_body():
    assert len(json.dumps({"message": "🐹" * 10_000})) < MOST_BYTES


def test_a_wrong_method_has_the_same_shape(client):
    assert failure(client.get("/v1/chat")) == (405, "method_not_allowed")


@pytest.mark.parametrize(
    ("error", "expected", "told"),
    [(UnavailableError("the cause"), (503, "unavailable"), True), (KeyError("the cause"), (500, "internal"), False)],
)
def test_only_an_error_meant_for_people_is_passed_on(client, gofer, monkeypatch, error, expected, told):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(gofer, "find_tasks", fail)
    response = client.get("/v1/tasks")
    assert failure(response) == expected
    assert ("the cause" in response.text) == told


def test_past_the_rate_limit_one_user_must_wait_and_another_need_not(open_gofer):
    gofer = open_gofer(max_requests_per_minute=2)
    me, ann = ({"Authorization": f"Bearer {gofer.issue_token(user=user)}"} for user in ("me", "ann"))
    with TestClient(create_app(gofer)) as client:
        *allowed, refused = [client.post("/v1/tasks", json={"title": "chore"}, headers=me) for _ in range(3)]
        assert ([response.status_code for response in allowed], failure(refused)) == ([200, 200], (429, "rate_limited"))
        assert 1 <= int(refused.headers["Retry-After"]) <= 60
        assert (client.get("/v1/tasks", headers=ann).status_code, len(gofer.tasks())) == (200, 2)
