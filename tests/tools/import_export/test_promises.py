import pytest

from gofer import TooLongError
from gofer.store.ledger import Ledger
from tests.conftest import on_both_databases
from tests.tools.import_export.scenes import SAMPLES, YEAR, calendar, event, exported, sample, titles
from tools.import_export import batch
from tools.import_export.source import MOST_BYTES


@on_both_databases
def test_a_second_run_adds_nothing_even_after_edits_and_on_another_day(gofer, clock):
    firsts = {path: gofer.import_file(path) for path in SAMPLES.iterdir()}
    for task in gofer.tasks():
        gofer.call("update_task", {"task_id": task.id, "title": f"Renamed {task.id}"})
    open_tasks = [task for task in gofer.tasks() if task.is_open and task.priority != "high"]
    gofer.call("complete_task", {"task_id": open_tasks[0].id})
    gofer.call("delete_task", {"task_id": open_tasks[1].id})
    gofer.call("people.save", {"name": "Tom", "person_ids": [3]})
    clock.advance(days=30)
    for path, first in firsts.items():
        again = gofer.import_file(path)
        assert (again.added, again.present) == ({}, first.added), path.name


def test_rows_with_one_title_all_come_in_and_a_later_one_joins_them(gofer, bring):
    rows = "title,due\nwater,2027-02-01\nwater,2027-02-08\nwater,\nwater,\n"
    assert bring(rows).added == {"tasks": 4}
    assert bring(rows + "water,\n").added == {"tasks": 1}


def test_a_line_that_was_ticked_off_in_its_file_is_the_same_line(bring):
    bring("(A) sweep +home\n")
    assert bring("x 2027-01-12 sweep +home\n").updated == {"tasks": 1}


def test_a_task_that_was_typed_in_too_is_not_doubled(gofer, bring):
    gofer.call("add_task", {"title": "sweep"})
    assert bring("sweep\nmop\n", "todo.txt").added == {"tasks": 1}
    gofer.call("update_task", {"task_id": 1, "title": "sweep well"})
    assert bring("sweep\nmop\n", "todo.txt").added == {}


@on_both_databases
def test_what_was_erased_for_good_can_be_imported_anew(gofer, bring):
    bring("sweep\n", "todo.txt")
    gofer.call("delete_task", {"task_id": 1})
    gofer.decide(gofer.call("empty_trash", {}).approval.id, "approve")
    assert bring("sweep\n", "todo.txt").added == {"tasks": 1}
    assert bring("sweep\n", "todo.txt").added == {}


def test_a_dry_run_reports_what_a_real_one_does_and_changes_nothing(gofer, bring):
    before = exported(gofer)
    rehearsed = bring(sample("calendar.ics"), dry_run=True)
    assert (exported(gofer), gofer.audit(), rehearsed.entry) == (before, [], None)
    assert bring(sample("calendar.ics")).added == rehearsed.added == {"tasks": 1, "events": 2}


@on_both_databases
def test_a_crash_at_the_last_moment_leaves_nothing_of_a_small_file(gofer, bring, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(Ledger, "add", interrupt)
        with pytest.raises(KeyboardInterrupt):
            bring(sample("calendar.ics"))
    assert (gofer.tasks(), gofer.events(*YEAR)) == ([], [])
    assert bring(sample("calendar.ics")).present == {}


def test_old_tasks_raise_no_reminders_and_coming_ones_do(gofer, bring, clock):
    clock.set("2027-01-16T08:00")
    gofer.call("add_task", {"title": "my own", "due_date": "2027-01-16", "due_time": "08:10"})
    gofer.change_rule("deadline", {"enabled": False})
    clock.set("2027-01-16T08:30")
    rows = ["ancient,2020-05-01,2020-01-01,", "yesterday,2027-01-15,,", "daily,2020-05-01 07:00,2020-01-01,daily"]
    bring("\n".join(["title,due,created,repeat", *rows, "lunch,2027-01-16 12:00,,"]))
    bring(calendar(event("under way", "DTSTART:20270116T080000", "DURATION:PT3H")))
    assert [notice.subject for notice in gofer.tick()] == ["task:1"]
    clock.set("2027-01-16T12:00")
    assert [notice.subject for notice in gofer.tick()] == ["task:5"]
    clock.set("2027-01-17T07:00")
    assert [notice.subject for notice in gofer.tick()] == ["task:4"]


def test_an_import_is_in_the_audit_trail_of_its_user_alone(gofer, bring):
    report = bring(sample("tasks.csv"), "chores.csv", user="ann")
    (entry,) = gofer.audit(user="ann")
    assert (entry.id, entry.input, entry.output["added"]) == (
        report.entry,
        {"name": "chores.csv", "format": "csv"},
        {"tasks": 4},
    )
    assert "chores.csv" in gofer.explain(entry.id, user="ann")
    assert (gofer.audit(), gofer.tasks()) == ([], [])


def test_the_next_task_gets_the_next_id(gofer, bring):
    bring(sample("tasks.csv"))
    gofer.call("add_task", {"title": "fifth"})
    assert titles(gofer.tasks(after=4)) == ["fifth"]


def test_progress_rises_to_its_total(bring):
    told = []
    bring(sample("tasks.csv"), progress=lambda *step: told.append(step))
    assert told == [(done, 4) for done in range(5)]


def test_a_file_past_a_limit_is_refused(gofer, bring, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(TooLongError, match="50 MB"):
        gofer.import_file(tmp_path / "huge.csv")
    monkeypatch.setattr(batch, "MOST_ENTRIES", 3)
    with pytest.raises(TooLongError, match="4 entries"):
        bring(sample("tasks.csv"))
