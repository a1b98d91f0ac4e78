import json
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa

from gofer.approval_request import ApprovalRequest
from gofer.schemas import Task
from gofer.settings import load_settings
from gofer.store.database import open_database
from gofer.store.statements import MOST_VALUES
from gofer.store.tables import choices, tasks

NOW = datetime(2027, 1, 13, 10, tzinfo=ZoneInfo("Asia/Kolkata"))


@pytest.fixture
def records(tmp_path, database_url):
    settings = load_settings(home=tmp_path, database_url=database_url)
    with closing(open_database(settings)) as database, database.open("me") as records:
        yield records


def test_a_transaction_that_fails_leaves_nothing(records):
    def add_and_fail():
        with records.transaction():
            records.tasks.put(Task(id=records.tasks.next_id(), title="buy milk", created_at=NOW))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add_and_fail()
    assert (records.tasks.all(), records.tasks.next_id()) == ([], 1)


def test_an_instant_comes_back_as_the_same_instant(records):
    records.tasks.put(Task(id=1, title="buy milk", created_at=NOW))
    assert records.tasks.get(1).created_at == NOW


def test_an_approval_request_is_claimed_once_and_only_after_approval(records):
    approvals = records.approvals
    approvals.add(
        ApprovalRequest(id="a", thread="t", step="s", tool="x", args={}, risk="high", summary="", expires_at=NOW)
    )
    assert not approvals.claim("a")
    assert [approvals.decide("a", "approved", NOW) for _ in range(2)] == [True, False]
    assert [approvals.claim("a") for _ in range(2)] == [True, False]
    assert not approvals.decide("a", "rejected", NOW)


@pytest.mark.parametrize("moment", [NOW, NOW.replace(microsecond=120), NOW.replace(year=987)])
def test_an_instant_is_found_by_a_query_that_is_built_on_the_spot(records, moment):
    records.tasks.put(Task(id=1, title="buy milk", created_at=moment))
    assert records.connection.scalar(sa.select(tasks.c.id).where(tasks.c.created_at == moment)) == 1


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("value", [7, 0.1, "half of a pair: \ud83d", json.loads("[" * 300 + "]" * 300), {"é": None}])
def test_any_json_value_comes_back_as_it_was(records, value):
    records.connection.execute(choices.insert(), {"user": "me", "name": "odd", "value": value})
    assert records.choices.all() == {"odd": value}


def test_more_words_are_filed_than_one_statement_takes(records):
    records.tasks.words.add((number, ["milk", "buy"]) for number in range(MOST_VALUES))
    assert [records.tasks.words.count(word) for word in ("milk", "buy")] == [MOST_VALUES] * 2
