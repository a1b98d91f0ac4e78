import json

import pytest

from tests.conftest import on_both_databases
from tests.support.http_scenes import MAIL, failure, furnish, items


def approve(client, response):
    return client.post(f"/v1/approvals/{response.json()['approval']['id']}", json={"decision": "approve"}).json()


def events_of(response):
    blocks = [dict(line.split(": ", 1) for line in block.split("\n")) for block in response.text.strip().split("\n\n")]
    return [(block["event"], json.loads(block["data"])) for block in blocks]


def test_a_task_is_added_changed_ticked_reopened_and_deleted(client):
    client.post("/v1/tasks", json={"title": "file taxes", "due_date": "2027-04-15", "tags": ["home", "money"]})
    client.patch("/v1/tasks/1", json={"due_date": None, "tags": ["admin"], "priority": "high"})
    task = client.get("/v1/tasks/1").json()
    assert (task["title"], task["due_date"], task["tags"]) == ("file taxes", None, ["admin"])
    for status, other in (("completed", "pending"), ("pending", "completed")):
        client.patch("/v1/tasks/1", json={"status": status})
        assert (len(items(client, "/v1/tasks", status=status)), items(client, "/v1/tasks", status=other)) == (1, [])
    asked = client.delete("/v1/tasks/1")
    assert len(items(client, "/v1/tasks")) == 1
    approve(client, asked)
    assert items(client, "/v1/tasks") == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({}, 422), ({"title": None}, 422), ({"title": "x", "status": "completed"}, 422), ({"title": "chore"}, 409)],
)
def test_a_change_that_cannot_be_made_is_an_error(client, changes, expected):
    client.post("/v1/tasks", json={"title": "chore"})
    assert failure(client.patch("/v1/tasks/1", json=changes))[0] == expected


def test_an_event_with_a_guest_waits_for_approval_at_each_change(client, mailbox):
    new = {"title": "Review", "start": "2027-01-14T10:00", "location": "Room 2", "attendees": ["ann@example.com"]}
    asked = client.post("/v1/events", json=new)
    assert (items(client, "/v1/events"), mailbox.mails) == ([], [])
    approve(client, asked)
    approve(client, client.patch("/v1/events/1", json={"start": "2027-01-15T11:00", "location": None}))
    (event,) = client.get("/v1/agenda?day=2027-01-15").json()["events"]
    assert (event["end"], event["location"]) == ("2027-01-15T12:00:00-05:00", None)
    approve(client, client.delete("/v1/events/1"))
    assert (items(client, "/v1/events"), len(mailbox.mails)) == ([], 3)


@on_both_databases
def test_a_person_is_renamed_removed_and_brought_back(client):
    client.post("/v1/people", json={"name": "Ann", "email": "ann@example.com", "phone": "+12025550147"})
    client.patch("/v1/people/1", json={"name": "Ann Lee", "phone": None})
    (ann,) = items(client, "/v1/people")
    assert (ann["name"], ann["email"], ann["phone"]) == ("Ann Lee", "ann@example.com", None)
    approve(client, client.delete("/v1/people/1"))
    assert items(client, "/v1/people") == []
    client.post(f"/v1/audit/{items(client, '/v1/audit', tool='people.remove')[0]['id']}/undo")
    assert items(client, "/v1/people") == [ann]


@on_both_databases
def test_a_forgotten_memory_is_in_no_answer_that_was_kept_for_a_retry(client):
    def store():
        return client.post("/v1/memories", json={"content": "my PIN is 7731"}, headers={"Idempotency-Key": "k"})

    assert "7731" in store().text
    assert items(client, "/v1/memories", query="what is my pin")[0]["id"] == 1
    approve(client, client.delete("/v1/memories/1"))
    assert "7731" not in store().text + client.get("/v1/audit/export").text
    assert items(client, "/v1/memories") == []


def test_the_log_is_added_to_searched_and_paged(client):
    for deed, day in (("oiled the gate", "2027-01-09"), ("swept the yard", "2027-01-11")):
        client.post("/v1/log", json={"deed": deed, "done_on": day})
    assert [entry["done_on"] for entry in items(client, "/v1/log", deed="oil the gate")] == ["2027-01-09"]
    first = client.get("/v1/log?limit=1").json()
    pages = [*first["items"], *client.get(f"/v1/log?cursor={first['next']}").json()["items"]]
    assert [entry["text"] for entry in pages] == ["swept the yard", "oiled the gate"]


def test_a_search_of_one_type_of_memory_is_not_crowded_out_by_the_others(client):
    client.post("/v1/memories", json={"content": "the gate code is 7731", "type": "semantic"})
    client.post("/v1/memories", json={"content": "we painted the gate", "type": "episodic"})
    (found,) = client.get("/v1/memories?query=gate+code&type=episodic&limit=1").json()["items"]
    assert found["content"] == "we painted the gate"


@on_both_databases
def test_a_thread_shows_what_it_waits_for_until_that_expires(client, clock):
    asked = client.post("/v1/chat", json={"message": "email ann@example.com that I'm late"}).json()
    (listed,) = items(client, "/v1/threads")
    assert (listed["title"], listed["waiting"], listed["length"]) == ("email ann@example.com that I'm late", True, 2)
    assert client.get(f"/v1/threads/{listed['id']}").json()["turn"] == asked
    clock.advance(hours=25)
    thread = client.get(f"/v1/threads/{listed['id']}").json()
    assert (thread["waiting"], thread["turn"]["approval"]) == (False, None)


@on_both_databases
def test_a_choice_is_made_by_sending_its_message(client):
    for title in ("call Ann", "call Bob"):
        client.post("/v1/tasks", json={"title": title})
    asked = client.post("/v1/chat", json={"message": "complete the call task"}).json()
    (bob,) = [choice for choice in asked["choices"] if "Bob" in choice["label"]]
    client.post("/v1/chat", json={"message": bob["message"], "thread": asked["thread"]})
    assert [task["title"] for task in items(client, "/v1/tasks", status="completed")] == ["call Bob"]


def test_a_stream_tells_of_each_node_and_ends_with_the_turn(client):
    response = client.post("/v1/chat/stream", json={"message": "add buy milk"})
    *progress, (last, turn) = events_of(response)
    assert response.headers["Content-Type"].startswith("text/event-stream")
    nodes = ["understand", "recall", "plan", "approval", "execute", "reflect", "writeback"]
    assert [(name, stage["node"]) for name, stage in progress] == [("progress", node) for node in nodes]
    assert (last, turn["intents"]) == ("turn", ["add_task"])


def test_a_stream_pauses_and_resumes(client, mailbox):
    _, asked = events_of(client.post("/v1/chat/stream", json={"message": "email ann@example.com that I'm late"}))[-1]
    _, sent = events_of(client.post("/v1/chat/stream", json={"message": "yes", "thread": asked["thread"]}))[-1]
    assert (asked["status"], sent["status"], len(mailbox.mails)) == ("needs_approval", "done", 1)


def test_a_stream_that_breaks_ends_with_an_error_that_gives_nothing_away(client, monkeypatch):
    monkeypatch.setattr("nodes.writeback.compose", lambda *_: {}["the cause"])
    response = client.post("/v1/chat/stream", json={"message": "hello"})
    name, data = events_of(response)[-1]
    assert (name, data["error"]["code"], "the cause" in response.text) == ("error", "internal", False)


@on_both_databases
def test_an_entry_is_explained_rated_and_corrected(client, gofer, clock):
    ids = furnish(gofer, clock)
    entry = f"/v1/audit/{ids['entry_id']}"
    assert "quince jam" in client.get(f"{entry}/explanation").json()["text"]
    client.post("/v1/feedback", json={"about": ids["entry_id"], "rating": "bad", "comment": "wrong day"})
    client.post(f"/v1/assumptions/{ids['assumption_id']}", json={"correction": "I meant tomorrow"})
    found = client.get(entry).json()
    assert (found["comment"], found["assumptions"][0]["correction"]) == ("wrong day", "I meant tomorrow")
    assert ids["assumption_id"] not in [one["id"] for one in items(client, "/v1/assumptions")]


def test_a_users_own_settings_make_gofer_ask_and_bind_nobody_else(client, gofer):
    client.patch("/v1/settings", json={"require_approval_for": ["create"]})
    settings = client.patch("/v1/settings", json={"quiet_hours": ["22:00", "07:00"]}).json()
    assert (settings["require_approval_for"], settings["quiet_hours"]) == (["create"], ["22:00:00", "07:00:00"])
    assert client.post("/v1/tasks", json={"title": "chore"}).json()["status"] == "needs_approval"
    assert gofer.call("add_task", {"title": "chore"}, user="ann").status == "done"


def test_settings_cannot_lift_what_only_the_owner_may(client):
    assert failure(client.patch("/v1/settings", json={"auto_approve_if": ["true"]})) == (422, "invalid")


def test_an_integration_names_what_it_needs_and_no_secret(client, mailbox):
    found = {one["name"]: one["needs"] for one in items(client, "/v1/integrations")}
    assert (found["Mail"], found["Slack"]) == ([], ["GOFER_SLACK_WEBHOOK_URL"])
    assert mailbox.url not in client.get("/v1/integrations").text + client.get("/v1/settings").text


@on_both_databases
def test_a_revoked_token_stops_working_at_once(client):
    issued = client.post("/v1/tokens", json={"name": "phone"}).json()
    phone = {"Authorization": f"Bearer {issued['token']}"}
    assert client.get("/v1/me", headers=phone).json()["token"]["name"] == "phone"
    assert issued["token"] not in client.get("/v1/tokens").text
    client.delete(f"/v1/tokens/{issued['id']}")
    assert failure(client.get("/v1/me", headers=phone)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("path", "body", "listed"),
    [
        ("/v1/chat", {"message": "add buy milk"}, "/v1/tasks"),
        ("/v1/chat/stream", {"message": "add buy milk"}, "/v1/tasks"),
        ("/v1/calls", {"tool": "send_email", "args": MAIL}, "/v1/approvals"),
        ("/v1/tasks", {"title": "buy milk"}, "/v1/tasks"),
        ("/v1/events", {"title": "Yoga", "start": "2027-01-14T10:00"}, "/v1/events"),
        ("/v1/rules", {"name": "mine", "trigger": "time_based"}, "/v1/rules"),
        ("/v1/tokens", {"name": "phone"}, "/v1/tokens"),
    ],
)
def test_a_post_that_is_retried_with_its_key_happens_once(client, path, body, listed):
    before = len(items(client, listed))
    first, second = (client.post(path, json=body, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, second.status_code, len(items(client, listed))) == (200, 200, before + 1)
    assert first.text.endswith(second.text) or path == "/v1/tokens"


def test_every_post_takes_an_idempotency_key(client):
    paths = client.get("/openapi.json").json()["paths"]
    without = {path for path in paths if "post" in paths[path] and "Idempotency-Key" not in str(paths[path]["post"])}
    # These hold secrets, which a stored answer must not. Each replaces the last or changes nothing, so a retry is safe.
    accounts = {f"/v1/accounts{end}" for end in ("", "/sign-in", "/sign-in/redirect", "/trial")}
    assert without == {"/v1/members/links", "/v1/telegram/codes", *accounts}
