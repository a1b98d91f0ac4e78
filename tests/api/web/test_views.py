import json
from datetime import time

from playwright.sync_api import expect

from tests.api.web.visit import MAIL


def test_today_shows_the_day_in_the_users_zone_and_keeps_its_tasks(visit, page, gofer):
    gofer.call("calendar.create_event", {"title": "Dentist", "start": "2027-01-13T15:00"})
    gofer.call("add_task", {"title": "pay rent", "due_date": "2027-01-12"})
    visit.sign_in("today")
    expect(visit.main).to_contain_text("Wednesday 13 January")
    expect(page.get_by_role("region", name="Schedule")).to_contain_text("3:00 pm")
    expect(page.get_by_role("region", name="Due")).to_contain_text("Overdue: Yesterday")

    tick, overdue = page.get_by_role("checkbox", name="pay rent"), page.get_by_text("Overdue: Yesterday")
    tick.click()
    expect(overdue).to_have_count(0)
    assert gofer.tasks()[0].status == "completed"
    tick.click()
    expect(overdue).to_be_visible()
    assert gofer.tasks()[0].status == "pending"

    page.get_by_label("New task").fill("buy milk")
    visit.press("Add")
    visit.press("Edit buy milk")
    visit.submit("Save", due_date="2027-01-14", tags="shop, food")
    expect(page.get_by_role("region", name="Other tasks")).to_contain_text("Tomorrow")
    visit.press("Delete buy milk")
    visit.press("Undo", visit.toast)
    expect(visit.button("Edit buy milk")).to_be_visible()
    assert gofer.tasks()[1].tags == ["shop", "food"]


def test_an_invitation_is_approved_in_place_and_edited_in_the_users_zone(visit, page, mailbox):
    visit.sign_in("today")
    visit.press("New event")
    visit.submit("Add event", title="Review", start="2027-01-13T16:00", attendees="ann@example.com")
    visit.press("Edit", visit.card)
    expect(visit.card.get_by_label("End")).to_have_value("2027-01-13T17:00")
    visit.card.get_by_label("End").fill("2027-01-13T16:30")
    visit.press("Approve with these changes")
    expect(page.locator(".event .when")).to_contain_text("4:30 pm")
    assert [mail["to"] for mail in mailbox.mails] == [["ann@example.com"]]


def test_a_notice_arrives_without_a_reload_and_can_be_marked_read(visit, page, gofer, clock):
    gofer.call("add_task", {"title": "take the pills", "due_date": "2027-01-13", "due_time": "11:00"})
    gofer.tick()
    gofer.mark_read()
    visit.sign_in("today")
    clock.advance(hours=1)
    gofer.tick()
    visit.come_back()
    expect(page.get_by_role("link", name="Today, 1 unread notice")).to_be_visible()
    expect(page.get_by_role("region", name="Notices")).to_contain_text("take the pills")
    visit.press("Mark as read")
    expect(visit.main).to_contain_text("You are up to date.")
    assert gofer.notices(unread=True) == []


def test_a_double_click_sends_one_mail_even_if_the_next_card_slides_under_it(visit, page, gofer, mailbox, clock):
    for name in ("ann", "bo"):
        gofer.call("send_email", {"to": f"{name}@example.com", "body": "Hello"})
        clock.advance(minutes=1)
    decisions = []
    page.route("**/approvals/*", lambda route: decisions.append(route.request.post_data_json) or route.continue_())
    visit.sign_in("inbox")
    visit.button("Approve").first.dblclick()
    expect(visit.card).to_have_count(1)
    expect(page.locator(".envelope")).to_have_count(1)
    visit.button("Approve").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    visit.press("Reject")
    expect(visit.main).to_contain_text("Nothing is waiting")
    assert [*filter(None, decisions)] == [{"decision": "approve"}, {"decision": "reject"}]
    assert [mail["to"] for mail in mailbox.mails] == [["ann@example.com"]]


def test_history_says_why_shows_the_change_takes_verdicts_and_undoes(visit, page, gofer, chat):
    chat("remind me to call the dentist Friday at 3")
    chat("make it urgent")
    visit.sign_in("history")
    visit.main.get_by_role("button", name="Change a task").click()
    expect(visit.main).to_contain_text("You had said 'make it urgent'")
    expect(page.get_by_role("row", name="Priority").get_by_role("cell")).to_have_text(["medium", "high"])
    assert "{" not in visit.main.inner_text()
    visit.press("That's right")
    expect(visit.main).to_contain_text("Confirmed")
    visit.press("Undo")
    expect(visit.main.get_by_role("button", name="Undone")).to_be_visible()
    assert gofer.tasks()[0].priority == "medium"

    page.get_by_label("Kind").select_option("create")
    expect(page.locator(".entry")).to_have_count(1)
    with page.expect_download() as download:
        visit.press("Export")
    exported = [json.loads(line)["id"] for line in download.value.path().read_text().splitlines()]
    assert exported == [entry.id for entry in gofer.audit()]

    page.get_by_role("link", name="Assumptions to check").click()
    expect(visit.main).to_contain_text("Add a task: call the dentist")
    visit.press("Not quite")
    visit.submit("Save correction", correction="The Friday after")
    expect(visit.main).to_contain_text("You said: The Friday after")
    assert [entry.assumptions[0].verified for entry in gofer.audit()[:2]] == [False, True]


def test_history_shows_a_moved_event_as_fields_and_not_as_icalendar(visit, page, gofer):
    series = {"title": "Swim; then tea", "start": "2027-01-14T18:00", "recurrence": "weekly"}
    gofer.call("calendar.create_event", series)
    gofer.call("calendar.update_event", {"event_ids": ["1"], "scope": "series", "start": "2027-01-14T19:30"})
    visit.sign_in("history")
    visit.main.get_by_role("button", name="Change an event").click()
    times = page.get_by_role("row", name="Start").get_by_role("cell")
    expect(times).to_have_text(["Thu 14 Jan, 6:00 pm", "Thu 14 Jan, 7:30 pm"])
    visit.main.get_by_role("button", name="Add an event").click()
    expect(page.locator("div.difference")).to_contain_text("TitleSwim; then tea")
    expect(page.locator("div.difference")).to_contain_text("Every week")
    assert "VEVENT" not in visit.main.inner_text()


def test_a_memory_a_person_and_a_lesson_can_each_be_removed(visit, page, gofer):
    gofer.call("memory.store", {"content": "The spare key is in the shed"})
    gofer.call("people.save", {"name": "Ann Lee", "email": "lee@example.com"})
    gofer.decide(gofer.chat(MAIL).approval.id, "edit", {"cc": ["bo@example.com"]})
    [lesson] = gofer.lessons(tentative=True)
    visit.sign_in("knows")
    page.get_by_role("searchbox").fill("spare key")
    expect(page.get_by_role("heading", name="Facts")).to_have_count(0)
    visit.main.get_by_role("button", name="Forget: The spare key").click()
    expect(visit.card).to_contain_text("The spare key is in the shed")
    expect(visit.button("Edit")).to_have_count(0)
    assert len(gofer.memories(type="semantic")) == 1
    visit.press("Approve")
    expect(visit.main).to_contain_text("Nothing about that")

    visit.open("knows/people")
    visit.press("Remove Ann Lee")
    visit.press("Approve")
    expect(visit.main).to_contain_text("Nobody yet")

    visit.open("knows/learned")
    page.get_by_role("radio", name="All it has noticed").check()
    visit.press(f"Forget: {lesson.statement}")
    visit.submit("Forget")
    expect(visit.main).to_contain_text("Nothing learned yet")
    assert (gofer.memories(type="semantic"), gofer.people(), gofer.lessons(tentative=True)) == ([], [], [])


def test_settings_take_effect(visit, page, gofer):
    gofer.call("add_task", {"title": "buy milk"})
    visit.sign_in("settings")
    page.get_by_role("switch", name="Ask before changing").click()
    page.get_by_role("switch", name="Ask before deleting").click()
    page.get_by_role("switch", name="Quiet hours").click()
    expect(visit.main).to_contain_text("From 10:00 pm until 7:00 am")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_label("Any rule, at most").select_option("advise")
    chosen = gofer.preferences()
    assert (set(chosen.require_approval_for), chosen.max_autonomy) == ({"update", "delete"}, "advise")
    assert chosen.quiet_hours == (time(22), time(7))

    visit.open("today")
    page.get_by_role("checkbox", name="buy milk").click()
    expect(visit.card).to_contain_text("buy milk")
    expect(page.get_by_role("checkbox", name="buy milk")).not_to_be_checked()

    visit.open("settings/rules")
    page.get_by_role("switch", name="Briefing").click()
    visit.press("New rule")
    visit.submit("Add rule", name="bin day", notice="Put the bins out.", at="19:00", days="tue")
    expect(visit.main).to_contain_text("Tue at 7:00 pm")
    assert [rule.name for rule in gofer.rules() if not rule.enabled] == ["briefing"]


def test_the_theme_follows_the_system_until_one_is_chosen(visit, page):
    paper = "getComputedStyle(document.body).backgroundColor"
    visit.sign_in()
    light = page.evaluate(paper)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) != light
    page.get_by_role("radio", name="Light").check()
    page.reload()
    assert page.evaluate(paper) == light


def test_a_lost_connection_is_shown_and_the_view_recovers_by_itself(visit, page):
    visit.sign_in()
    page.context.set_offline(True)
    visit.open("inbox")
    expect(visit.main).to_contain_text("That didn't load")
    expect(page.locator(".offline")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    expect(visit.main).to_contain_text("Nothing is waiting")
    expect(page.locator(".offline")).to_be_empty()


def test_a_user_chooses_their_time_zone(visit, gofer):
    gofer.call("calendar.create_event", {"title": "review", "start": "2027-01-13T12:00"})
    visit.sign_in("settings/account")
    visit.press("Change")
    visit.dialog.get_by_role("combobox").select_option("America/Los_Angeles")
    visit.press("Save", visit.dialog)
    expect(visit.dialog).to_have_count(0)
    expect(visit.main).to_contain_text("America/Los Angeles")
    assert gofer.preferences().timezone == "America/Los_Angeles"
    visit.open("today")
    expect(visit.main.get_by_role("listitem").filter(has_text="review")).to_contain_text("9:00 am")
