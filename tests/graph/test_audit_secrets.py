"""A contact's calendar address is as good as a password, and what an earlier version stored of contacts is mended."""

import json
import logging
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.homes.make import HOMES
from tests.support.scenes import MAIL

FIRST, SECOND = (f"https://127.0.0.1/{'u' * 170}/{word}{'x' * 40}.ics" for word in ("opensesame", "swordfish"))
on_both = pytest.mark.databases("sqlite", "postgres")


def shown(gofer, user="me"):
    explained = [gofer.explain(entry.id, user=user) for entry in gofer.audit(user=user)]
    exported = json.loads("".join(gofer.export(user=user)))["audit"]
    return "".join([*gofer.export_audit(user=user), *explained, json.dumps(exported)])


def addresses(gofer, user="me"):
    return [person.calendar_url for person in gofer.people(user=user)]


@on_both
def test_the_address_is_in_no_entry_and_every_change_can_be_undone(chat, gofer, caplog):
    caplog.set_level(logging.DEBUG, "gofer")
    gofer.call("add_task", {"title": f"subscribe to {SECOND}"}, "task")
    assert [action.status for action in chat(f"Ann's calendar is at {FIRST}").actions] == ["completed"]
    replies = [chat("why did you do that?").response, chat.call("query_context").model_dump_json()]
    chat.call("people.save", name="Ann", person_ids=[1], calendar_url=SECOND)
    chat.call("people.save", name="Ann", phone="12", calendar_url=SECOND)
    asked = chat.call("people.remove", person_ids=[1]).approval
    gofer.decide(asked.id, "approve")
    for expected in ([SECOND], [FIRST], []):
        chat.call("undo")
        assert addresses(gofer) == expected
    gofer.call("undo", {}, "task")
    assert [task for task in gofer.tasks() if not task.deleted_at] == []
    assert "uuuu" not in "".join([shown(gofer), *replies, asked.summary, caplog.text])


@on_both
def test_an_export_holds_the_address_in_the_contact_alone(chat, gofer, tmp_path):
    for address in (FIRST, SECOND):
        chat.call("people.save", name="Ann", person_ids=[1], calendar_url=address)
    (file := tmp_path / "export.json").write_text("".join(gofer.export()))
    assert (file.read_text().count("swordfish"), file.read_text().count("opensesame")) == (1, 0)
    gofer.import_file(file, user="bob")
    assert addresses(gofer, "bob") == [SECOND]
    undone = gofer.undo(gofer.audit(user="bob", tools=["people.save"])[-1].id, user="bob")
    assert "give it to me again" in undone.response
    assert addresses(gofer, "bob") == [None]


def test_an_older_export_is_cleaned_as_it_is_imported(chat, gofer, tmp_path):
    for address in (FIRST, SECOND):
        chat.call("people.save", name="Ann", person_ids=[1], calendar_url=address)
    text = "".join(gofer.export())
    for entry, address in zip(gofer.audit(), (FIRST, SECOND), strict=True):
        text = text.replace(entry.input["calendar_url"], address)
    (file := tmp_path / "export.json").write_text(text)
    gofer.import_file(file, user="bob")
    assert "uuuu" not in shown(gofer, "bob")
    gofer.undo(gofer.audit(user="bob", tools=["people.save"])[-1].id, user="bob")
    assert addresses(gofer, "bob") == [FIRST]


@pytest.mark.databases("sqlite")
def test_a_released_home_is_mended_and_can_still_be_undone(home, open_gofer):
    """There, Ann Lee has since been renamed, lost her relation and got a calendar, and only her row was changed."""
    shutil.copytree(HOMES / "0.1.0", home)
    with closing(sqlite3.connect(home / "gofer.db")) as database, database:
        database.row_factory = sqlite3.Row
        row = dict(database.execute("SELECT * FROM ledger WHERE tool = 'people.save' ORDER BY number").fetchone())
        before = json.loads(row["changes"])[0]["after"]
        after = before | {"name": "Ann Roy", "relation": None, "calendar_url": FIRST}
        changes = [{"entity_type": "person", "entity_id": "1", "before": before, "after": after}]
        row |= {"number": None, "id": "edit-0", "turn": "edit", "intent": f"her calendar is {FIRST}"}
        row |= {"input": json.dumps({"name": "Ann Roy", "calendar_url": FIRST}), "output": json.dumps(after)}
        database.execute(
            f"INSERT INTO ledger VALUES ({','.join('?' * len(row))})",
            [*(row | {"changes": json.dumps(changes)}).values()],
        )
        database.execute("UPDATE people SET name = 'Ann Roy', relation = NULL, calendar_url = ? WHERE id = 1", [FIRST])
    gofer = open_gofer()

    assert "uuuu" not in shown(gofer)
    assert "Ann" not in gofer.chat("who is my sister?").response
    assert gofer.call("send_email", MAIL | {"to": ["Ann Roy's husband"]}).approval.args["to"] == ["tom@example.com"]
    gofer.undo("edit-0")
    assert gofer.people()[0].model_dump(include=set(before)) == before
    assert "my sister is Ann Lee" in [memory.content for memory in gofer.memories()]
    assert "Tom Lee is Ann Lee's husband." in [lesson.statement for lesson in gofer.lessons()]
