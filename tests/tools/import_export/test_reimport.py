"""Importing a newer export, and undoing an import."""

import pytest

from tests.tools.import_export.scenes import LAYOUTS, SAMPLES, YEAR, calendar, dues, event, layout, sample, titles
from tools.import_export import writer
from tools.import_export.writer import Writer

on_both = pytest.mark.databases("sqlite", "postgres")


def held(gofer):
    return gofer.tasks(), gofer.people(), gofer.events(*YEAR)


def edited(name, *pairs):
    text = layout(name)
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def approved(gofer, tool, args):
    if (turn := gofer.call(tool, args)).approval:
        turn = gofer.decide(turn.approval.id, "approve")
    assert turn.actions[-1].status == "completed", turn.response


@on_both
def test_every_import_can_be_undone_and_then_made_again(gofer):
    gofer.call("add_task", {"title": "my own"})
    before = held(gofer)
    for path in sorted([*SAMPLES.iterdir(), *LAYOUTS.iterdir()]):
        for _ in range(2):
            report = gofer.import_file(path)
            assert (bool(report.added), report.present) == (True, {}), path.name
            assert gofer.reversal(report.entry).possible
            gofer.undo(report.entry)
            assert held(gofer) == before, path.name
    assert gofer.audit_entry(report.entry).status == "rolled_back"
    assert "undone already" in gofer.undo(report.entry).response


def test_saying_undo_takes_back_the_import_and_not_what_came_before(gofer, bring):
    gofer.chat("add a task to oil the bike", "talk")
    bring(layout("ticktick.csv"), "backup.csv")
    bring(layout("ticktick.csv"), "backup.csv")
    assert gofer.chat("undo", "talk").response == "I've undone the import of 'backup.csv'. Removed: 8 tasks."
    assert titles(gofer.tasks()) == ["oil the bike"]


def test_undo_keeps_and_names_what_the_user_changed_or_built_on(gofer, bring):
    report = bring(layout("ticktick.csv"))
    gofer.call("complete_task", {"task_id": 2})
    gofer.call("add_task", {"title": "refill", "parent_id": 8})
    reply = gofer.undo(report.entry).response
    assert "'Patch the hull', 'Buy sandpaper' and 'Take the pill' stay" in reply
    assert titles(gofer.tasks()) == ["Patch the hull", "Buy sandpaper", "Take the pill", "refill"]
    assert bring(layout("ticktick.csv")).added == {"tasks": 5}


def test_undo_leaves_a_contact_who_was_there_without_what_the_file_filled_in(gofer, bring):
    gofer.call("people.save", {"name": "Per Holm", "email": "per@example.com"})
    before = gofer.people()
    report = bring(layout("google-contacts.csv"))
    assert gofer.people()[0].birthday == "11-30"
    gofer.undo(report.entry)
    assert gofer.people() == before


def test_an_import_that_was_cut_off_can_be_undone(gofer, bring, monkeypatch):
    def cut(self):
        flush(self)
        raise KeyboardInterrupt

    flush = Writer.flush
    monkeypatch.setattr(writer, "BATCH", 3)
    monkeypatch.setattr(Writer, "flush", cut)
    with pytest.raises(KeyboardInterrupt):
        bring(layout("ticktick.csv"))
    assert len(gofer.tasks()) == 3
    gofer.undo(gofer.audit()[0].id)
    assert gofer.tasks() == []


def test_a_restored_export_can_be_undone_but_not_the_imports_in_its_history(gofer, bring):
    theirs = bring(sample("calendar.ics"), user="ann")
    gofer.call("memory.store", {"content": "my locker is number 12"}, user="ann")
    report = bring("".join(gofer.export(user="ann")))
    assert not gofer.reversal(gofer.audit(tools=["import"])[0].id).possible
    assert "1 memory, 1 task and 2 events" in gofer.undo(report.entry).response
    assert (held(gofer), gofer.memories()) == (([], [], []), [])
    assert gofer.reversal(theirs.entry, user="ann").possible


@on_both
def test_a_newer_backup_updates_what_changed_and_keeps_the_users_edits(gofer, bring):
    bring(layout("ticktick.csv"), "january.csv")
    gofer.call("update_task", {"task_id": 1, "due_date": "2027-02-05"})
    gofer.call("update_task", {"task_id": 2, "description": "Coarse"})
    before = held(gofer)
    newer = edited(
        "ticktick.csv",
        ("2027-02-03T19", "2027-02-09T19"),
        ("Starboard", "Port"),
        ("Buy sandpaper", "Buy a sander"),
        ("▫Mittens", "▪Mittens\n▫Torch"),
        ('"0","0","2026-12-04', '"0","-1","2026-12-04'),
        ('"list","1",""', '"list","91",""'),
        ('"2","1"', '"1","91"'),
    )
    rehearsed, report = bring(newer, "february.csv", dry_run=True), bring(newer, "february.csv")
    assert (rehearsed.changes, rehearsed.kept) == (report.changes, report.kept)
    assert (report.added, report.updated, report.present) == ({"tasks": 1}, {"tasks": 4}, {"tasks": 4})
    assert [one.reason for one in report.changes + report.kept] == [
        "Notes from 'Starboard side' to 'Port side'.",
        "Title from 'Buy sandpaper' to 'Buy a sander'.",
        "Status from pending to completed.",
        "Place from the list to the trash.",
        "Due date stays 5 February 2027, 2:30 pm; the file has 9 February 2027, 2:30 pm.",
    ]
    hull, sander, *_ = gofer.tasks()
    assert (str(hull.due_date), sander.title, sander.description) == ("2027-02-05", "Buy a sander", "Coarse")
    assert (again := bring(newer)).updated == again.added == {}
    gofer.undo(report.entry)
    assert held(gofer) == before
    assert bring(newer).changes == report.changes


def test_a_row_without_an_id_is_known_again_in_its_own_list_alone(gofer, bring):
    bring("title,due\nsweep,2027-02-01\nmop,\ndust,\n", "home.csv")
    report = bring("title,due\nsweep,2027-02-08\nmop,\n", "home (1).csv")
    assert (report.updated, report.notes[0][:24]) == ({"tasks": 1}, "1 entry of the earlier f")
    assert bring("title,due\nsweep,2027-03-01\n", "office.csv").added == {"tasks": 1}
    assert dues(gofer) == ["2027-02-08", "None", "None", "2027-03-01"]


def test_a_moved_appointment_moves_but_another_months_is_another(gofer, bring):
    bring(layout("outlook-calendar.csv"))
    before = held(gofer)
    report = bring(edited("outlook-calendar.csv", ("2/17/2027", "2/18/2027"), ("Pier 4", "Pier 5")))
    assert [one.reason for one in report.changes] == ["The file changed its time.", "The file changed its place."]
    assert [(one.start.day, one.location) for one in gofer.events(*YEAR)] == [
        (18, "Café Nord"),
        (1, None),
        (19, "Pier 5"),
    ]
    gofer.undo(report.entry)
    assert held(gofer) == before
    assert bring("Subject,Start Date,Start Time\nBudget review,2027-05-19,13:30\n").added == {"events": 1}


@on_both
def test_a_newer_calendar_cancels_and_moves_only_what_the_user_left_alone(gofer, bring):
    start = "DTSTART:20270201T090000"
    first = bring(calendar(*(event(uid, start, "DTSTAMP:20270101T000000Z") for uid in ("off", "mine", "same"))))
    approved(gofer, "calendar.update_event", {"event_ids": ["2"], "location": "Home"})
    before = held(gofer)
    newer = event("off", start, "STATUS:CANCELLED"), event("mine", "DTSTART:20270202T090000"), event("same", start)
    report = bring(calendar(*newer))
    assert (titles(report.changes), titles(report.kept)) == (["off"], ["mine"])
    assert [(one.title, one.start.day) for one in gofer.events(*YEAR)] == [("mine", 1), ("same", 1)]
    gofer.undo(report.entry)
    assert held(gofer) == before
    gofer.undo(first.entry)
    assert titles(gofer.events(*YEAR)) == ["mine"]


def test_a_newer_address_book_changes_details_and_doubles_nobody(gofer, bring):
    bring(layout("google-contacts.csv"), "old.csv")
    approved(gofer, "people.save", {"name": "Harbour Taxis", "person_ids": [3], "phone": "+442079460111"})
    report = bring(
        edited("google-contacts.csv", ("per@", "holm@"), ("--11-30", "1990-11-30"), ("0958", "0959")), "new.csv"
    )
    assert (report.added, report.updated, titles(report.kept)) == ({}, {"people": 1}, ["Harbour Taxis"])
    _, per, taxis = gofer.people()
    assert (per.email, per.birthday, taxis.phone) == ("holm@example.com", "1990-11-30", "+442079460111")


def test_a_newer_export_of_gofers_own_updates_what_the_last_one_restored(gofer, elsewhere, bring):
    for name in ("google-tasks.json", "outlook-calendar.csv", "outlook-contacts.csv"):
        bring(layout(name))
    bring("".join(gofer.export()), into=elsewhere)
    gofer.call("update_task", {"task_id": 2, "title": "Order onion sets"})
    approved(gofer, "calendar.update_event", {"event_ids": ["1"], "location": "Home"})
    approved(gofer, "people.save", {"name": "Per Holm", "person_ids": [2], "relation": "cousin"})
    assert bring("".join(gofer.export()), into=elsewhere).updated == {"tasks": 1, "events": 1, "people": 1}
    assert held(elsewhere) == held(gofer)


def test_what_the_user_deleted_for_good_is_named_when_it_comes_in_again(gofer, bring):
    files = [layout("outlook-calendar.csv"), layout("outlook-contacts.csv")]
    for content in files:
        bring(content)
    approved(gofer, "calendar.delete_event", {"event_ids": ["3"]})
    approved(gofer, "people.remove", {"person_ids": [2]})
    notes = [note.partition(" for good")[0] for content in files for note in bring(content).notes]
    assert notes == ["You had deleted 'Night ferry'", "You had deleted 'Per Holm'"]
    assert [bring(content).notes for content in files] == [[], []]
