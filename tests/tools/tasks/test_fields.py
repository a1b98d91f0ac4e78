"""Every field that Task declares, and any that is added to it, reaches the store, the HTTP API and the export."""

from datetime import date, datetime, time
from typing import get_args

import pytest
from fastapi.testclient import TestClient

from api.http import create_app
from gofer import Task
from gofer.fields import field_type
from gofer.schemas import PAUSE_FIELDS

# A fold exists on one night a year, and is tested with the clock changes. A parent is tested with the steps.
FIELDS = [
    name
    for name in Task.model_fields
    if name
    not in (
        "id",
        "status",
        "created_at",
        "completed_at",
        "deleted_at",
        "due_fold",
        "parent_id",
        "done_on",
        *PAUSE_FIELDS,
    )
]
SAMPLES = {
    str: ("first", "second"),
    list[str]: (["first"], ["second"]),
    bool: (True, False),
    int: (5, 0),
    float: (1.5, 0.0),
    date: ("2031-03-04", "2031-05-06"),
    time: ("10:30:00", "15:45:00"),
    datetime: ("2031-03-04T10:30:00Z", "2031-05-06T15:45:00Z"),
    "unless_reply_from": ("ann@example.com", "bob@example.com"),
    "remind_again": ("FREQ=HOURLY", "FREQ=DAILY"),
    "recurrence": ("FREQ=DAILY", "FREQ=DAILY;INTERVAL=2"),
}


@pytest.fixture
def client(gofer):
    with TestClient(create_app(gofer), headers={"Authorization": f"Bearer {gofer.issue_token()}"}) as client:
        yield client


@pytest.mark.parametrize("name", FIELDS)
def test_a_declared_field_is_added_edited_read_exported_imported_and_cleared(gofer, client, tmp_path, name):
    kind, nullable = field_type(Task, name)
    first, second, *_ = SAMPLES.get(name) or SAMPLES.get(kind) or get_args(kind)

    def stored():
        return client.get("/v1/tasks/1").json()[name]

    client.post("/v1/tasks", json={"title": "water the ferns", name: first}).raise_for_status()
    assert stored() == first

    reply = client.patch("/v1/tasks/1", json={name: second}).raise_for_status().json()["response"]
    assert stored() == second
    assert "no change" not in reply

    (export := tmp_path / "export.json").write_text("".join(gofer.export()))
    assert gofer.import_file(export, user="ann").skipped == []
    assert gofer.task(1, user="ann").model_dump(mode="json")[name] == second

    if nullable:
        client.patch("/v1/tasks/1", json={name: None}).raise_for_status()
        assert stored() is None
