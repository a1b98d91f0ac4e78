"""The jobs of a to-do app, on a phone, among 500 tasks."""

from datetime import date, time

import pytest
from playwright.sync_api import expect

from tests.support.snapshots import copied


@pytest.fixture(autouse=True)
@copied
def crowded(gofer, tmp_path):
    """Every fifth chore is for work, every fiftieth is urgent, and the even ones are due in February."""
    lines = [
        f"{'(A) ' * (n % 50 == 0)}chore {n}{' +work' * (n % 5 == 0)}{f' due:2027-02-{n % 28 + 1:02}' * (n % 2 == 0)}\n"
        for n in range(1, 501)
    ]
    (path := tmp_path / "todo.txt").write_text("".join(lines))
    gofer.import_file(path)


@pytest.fixture(autouse=True)
def phone(page):
    page.set_viewport_size({"width": 375, "height": 667})


@pytest.fixture
def rows(visit):
    return visit.main.locator(".task .title")


def enter(page, box, line):
    page.get_by_label(box).fill(line)
    page.get_by_label(box).press("Enter")


def test_tasks_are_searched_filtered_sorted_and_paged(visit, page, gofer, rows):
    gofer.call("add_task", {"title": "Überweisung", "description": "the plumber's invoice"})
    visit.sign_in()
    page.get_by_role("navigation", name="Views").get_by_role("link", name="Tasks").click()
    expect(visit.main).to_contain_text("501 tasks")
    expect(rows.first).to_have_text("Überweisung")
    visit.press("Show more (471 left)")
    expect(rows).to_have_count(120)

    page.get_by_role("searchbox").fill("über plumb")
    expect(rows).to_have_text(["Überweisung"])
    page.get_by_role("searchbox").fill("")
    visit.press("Filter")
    page.get_by_label("Priority").select_option("high")
    page.get_by_label("Order").select_option("due_date")
    expect(visit.main).to_contain_text("10 tasks found")
    expect(rows).to_have_text([f"chore {n}" for n in sorted(range(50, 501, 50), key=lambda n: n % 28)])
    page.get_by_label("Due").select_option("none")
    expect(visit.main).to_contain_text("No task matches")


def test_the_add_box_shows_what_it_read_and_the_new_task_is_in_sight(visit, page, gofer, rows):
    visit.sign_in("tasks")
    visit.press("Filter")
    page.get_by_label("Order").select_option("added")
    expect(rows.first).to_have_text("chore 1")
    box, reading = page.get_by_label("New task"), page.locator(".reading")
    box.fill("ring the vet friday at 3")
    expect(reading).to_contain_text("Fri 15 Jan, 3:00 pm")
    assert len(gofer.tasks()) == 500
    box.press("Enter")
    expect(page.get_by_role("checkbox", name="ring the vet")).to_be_in_viewport()
    assert (gofer.task(501).due_date, gofer.task(501).due_time) == (date(2027, 1, 15), time(15))

    enter(page, "New task", "see the film on February 30")
    expect(reading).to_contain_text("February has no 30th")
    visit.press("Keep as typed")
    visit.press("Add")
    expect(rows.first).to_have_text("see the film on February 30")
    assert len(gofer.tasks()) == 502


def test_a_line_whose_answer_was_lost_comes_back_and_is_added_once(visit, page, gofer, rows):
    visit.sign_in("tasks")
    page.route("**/v1/tasks", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, "New task", "post the parcel")
    expect(visit.toast).to_contain_text("can't be reached")
    expect(page.get_by_label("New task")).to_have_value("post the parcel")
    with page.expect_response("**/v1/tasks"):
        visit.press("Add")
    expect(rows.first).to_have_text("post the parcel")
    assert len(gofer.tasks()) == 501


def test_the_form_sets_changes_and_ends_a_repetition(visit, page, gofer):
    visit.sign_in("tasks")
    page.get_by_label("New task").fill("bins out tomorrow")
    visit.press("Add with details")
    expect(visit.dialog.get_by_label("Due date")).to_have_value("2027-01-14")
    visit.dialog.get_by_label("Repeats").select_option("Every week")
    visit.submit("Add task")
    row = page.locator(".task", has_text="bins out")
    expect(row).to_contain_text("Every week")

    visit.press("Edit bins out")
    visit.dialog.get_by_label("Repeats").select_option("other")
    visit.submit("Save", recurrence="now and then")
    expect(visit.dialog.get_by_label("How often")).to_have_attribute("aria-invalid", "true")
    visit.dialog.get_by_label("Count from the day it is done").check()
    visit.submit("Save", recurrence="every 10 days")
    expect(row).to_contain_text("Every 10 days, from when it is done")

    visit.press("Edit bins out")
    visit.dialog.get_by_label("Repeats").select_option("Never")
    visit.submit("Save")
    expect(row).not_to_contain_text("Every")
    assert (gofer.task(501).recurrence, gofer.task(501).due_date) == (None, date(2027, 1, 14))


def test_steps_are_added_and_ticked_and_the_project_shows_its_progress(visit, page, gofer, rows):
    visit.sign_in("tasks")
    visit.press("Edit chore 499")
    visit.dialog.get_by_role("link", name="Add steps").click()
    enter(page, "New step", "hire a van")
    enter(page, "New step", "pack the books")
    expect(rows).to_have_text(["chore 499", "hire a van", "pack the books"])
    page.get_by_role("checkbox", name="hire a van").click()
    expect(visit.main).to_contain_text("1 of 2 steps done")

    visit.open("tasks")
    expect(page.locator(".task", has_text="chore 499")).to_contain_text("1 of 2 steps done")
    expect(rows.first).to_have_text("chore 500")
    visit.open("tasks/lists")
    page.get_by_role("region", name="Projects").get_by_role("link", name="chore 499").click()
    page.get_by_role("checkbox", name="chore 499").click()
    expect(page.get_by_role("checkbox", name="pack the books")).to_be_checked()
    assert [task.id for task in gofer.tasks(status="completed")] == [499, 501, 502]


def test_what_is_completed_or_deleted_can_be_brought_back_until_the_trash_is_emptied(visit, page, gofer, rows):
    gofer.call("complete_task", {"task_ids": [7]})
    visit.sign_in("tasks")
    visit.press("Delete chore 499")
    visit.press("Delete chore 500")
    visit.press("Approve", visit.card)
    expect(rows.first).to_have_text("chore 498")

    visit.main.get_by_role("link", name="Completed").click()
    expect(visit.main).to_contain_text("Done: Today")
    page.get_by_role("checkbox", name="chore 7").click()
    expect(visit.main).not_to_contain_text("Done: Today")
    visit.main.get_by_role("link", name="Trash").click()
    visit.press("Restore chore 499")
    expect(rows).to_have_text(["chore 500"])
    visit.press("Empty the trash")
    visit.press("Approve", visit.card)
    expect(visit.main).to_contain_text("The trash is empty")
    assert len(gofer.tasks(status="pending")) == 499


def test_a_tick_that_must_be_approved_shows_once_it_is(visit, page, gofer):
    gofer.ask_before("update", True)
    visit.sign_in("tasks")
    page.get_by_role("checkbox", name="chore 499").click()
    visit.press("Approve", visit.card)
    expect(page.get_by_role("checkbox", name="chore 499")).to_be_checked()
    assert gofer.task(499).status == "completed"


def test_the_shopping_list_works_with_one_thumb(visit, page, gofer, rows):
    visit.sign_in("tasks")
    page.get_by_role("link", name="Shopping").click()
    assert page.get_by_label("New item").bounding_box()["y"] > 667 * 0.75
    enter(page, "New item", "milk, eggs, bread")
    expect(rows).to_have_text(["bread", "eggs", "milk"])
    enter(page, "New item", "Milk")
    expect(visit.toast).to_contain_text("already")

    places = [row.bounding_box() for row in page.locator(".task").all()]
    for place in places[:2]:
        assert place["height"] >= 48
        page.mouse.click(place["x"] + place["width"] - 20, place["y"] + place["height"] / 2)
    expect(page.locator(".task.completed .title")).to_have_text(["bread", "eggs"])
    assert [row.bounding_box() for row in page.locator(".task").all()] == places

    page.reload()
    expect(rows).to_have_text(["milk"])
    page.get_by_text("Ticked off earlier").click()
    page.get_by_role("checkbox", name="eggs").click()
    expect(page.locator(".task.pending .title")).to_have_text(["milk", "eggs"])
    assert [(task.title, task.tags) for task in gofer.tasks(status="pending", after=500)] == [
        ("milk", ["shopping"]),
        ("eggs", ["shopping"]),
    ]


def test_a_list_is_made_and_renamed(visit, page, gofer, rows):
    visit.sign_in("tasks/lists")
    expect(page.get_by_role("link", name="Work")).to_contain_text("100 open")
    visit.press("New list")
    visit.submit("Open the list", name="Books / films & 100%")
    enter(page, "New item", "Dune")
    visit.press("Rename")
    visit.submit("Rename", name="evenings")
    expect(page.get_by_role("heading", level=1)).to_have_text("Evenings")
    expect(rows).to_have_text(["Dune"])
    assert gofer.task(501).tags == ["evenings"]


def test_a_reminder_is_snoozed_comes_again_and_is_done(visit, page, gofer, clock):
    gofer.call("add_task", {"title": "take the pills", "due_date": "2027-01-13", "due_time": "11:00"})
    gofer.tick()
    gofer.mark_read()
    visit.sign_in("today")
    notices, due = (page.get_by_role("region", name=name) for name in ("Notices", "Due"))
    expect(due).to_contain_text("Today, 11:00 am")
    clock.set("2027-01-13T11:00")
    gofer.tick()
    visit.press("Snooze", notices)
    visit.press("For 1 hour", visit.dialog)
    expect(notices).to_contain_text("You are up to date.")

    clock.set("2027-01-13T12:00")
    gofer.tick()
    visit.press("Done", notices)
    expect(notices).to_contain_text("You are up to date.")
    expect(due).to_contain_text("Nothing is due today.")
    assert gofer.task(501).status == "completed"


def test_done_puts_away_a_timer_that_has_completed_itself(visit, gofer, clock):
    gofer.tick()
    gofer.mark_read()
    gofer.chat("set a timer for 5 minutes")
    clock.advance(minutes=5)
    gofer.tick()
    visit.sign_in("today")
    visit.press("Done")
    expect(visit.main).to_contain_text("You are up to date.")


@pytest.mark.parametrize("view", ["today", "tasks"])
def test_a_view_left_open_follows_the_day_past_midnight(visit, page, gofer, clock, view):
    gofer.call("add_task", {"title": "pay the rent", "due_date": "2027-01-13"})
    visit.sign_in(view)
    row = page.locator(".task", has_text="pay the rent")
    expect(row).to_contain_text("Today")
    clock.set("2027-01-14T00:01")
    expect(row).to_contain_text("Overdue: Yesterday")


def test_the_rarer_views_are_under_more(visit, page):
    visit.sign_in()
    bar = page.get_by_role("navigation", name="Views")
    assert min(link.bounding_box()["width"] for link in bar.get_by_role("link").all()) >= 48
    bar.get_by_role("link", name="More").click()
    visit.main.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Settings")
