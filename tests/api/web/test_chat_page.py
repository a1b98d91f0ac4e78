from playwright.sync_api import expect

from tests.api.web.visit import MAIL

NOTE_PROGRESS = """() => {
    window.progress = [];
    const note = ({ target, addedNodes }) => target.closest(".working") && progress.push(addedNodes[0].textContent);
    window.noting = new MutationObserver((changes) => changes.forEach(note));
    noting.observe(document.body, { childList: true, subtree: true });
}"""


def test_a_link_leads_to_an_approved_mail(visit, page, mailbox, gofer):
    visit.sign_in()
    assert "token" not in page.url
    assert len(gofer.tokens()) == 2

    visit.press("Email ann@example.com that I'm running late")
    for fact in ("ann@example.com", "Subject: I'm running late", "High risk", "Expires tomorrow, 10:00 am"):
        expect(visit.card).to_contain_text(fact)
    expect(page.get_by_role("link", name="Inbox, 1 waiting approval")).to_be_visible()
    assert mailbox.mails == []

    visit.press("Approve")
    expect(visit.main).to_contain_text("I've sent")
    expect(page.locator("#spoken")).to_contain_text("I've sent")
    expect(page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()
    assert [(mail["to"], mail["body"]) for mail in mailbox.mails] == [(["ann@example.com"], "I'm running late")]


def test_a_wrong_edit_keeps_the_form_and_a_right_one_is_what_goes_out(visit, mailbox):
    visit.sign_in()
    visit.say(MAIL)
    visit.press("Edit")
    visit.card.get_by_label("Message").fill("Ten minutes.\nSorry!")
    visit.card.get_by_label("Cc").fill("not an address")
    visit.press("Approve with these changes")
    expect(visit.card.get_by_label("Cc")).to_have_accessible_description("'not an address' is not an email address.")
    assert mailbox.mails == []

    visit.card.get_by_label("Cc").fill("bo@example.com")
    visit.press("Approve with these changes")
    expect(visit.main).to_contain_text("I've sent")
    [mail] = mailbox.mails
    assert (mail["to"], mail["body"]) == (["ann@example.com", "bo@example.com"], "Ten minutes.\nSorry!")


def test_a_typed_yes_cannot_send_the_original_while_an_edit_is_on_screen(visit, page, mailbox):
    visit.sign_in()
    visit.say(MAIL)
    visit.press("Edit")
    visit.card.get_by_label("To", exact=True).fill("bo@example.com")
    visit.box.fill("yes")
    visit.box.press("Enter")
    expect(page.get_by_text("You are editing the card above")).to_be_visible()
    visit.press("Approve with these changes")
    expect(visit.main).to_contain_text("I've sent")
    assert [mail["to"] for mail in mailbox.mails] == [["bo@example.com"]]
    expect(page.locator(".envelope.settled")).to_contain_text("bo@example.com")
    expect(page.locator(".envelope.settled")).not_to_contain_text("ann@example.com")


def test_a_card_survives_a_reload_and_can_then_be_rejected(visit, page, mailbox, gofer):
    visit.sign_in()
    visit.say(MAIL)
    page.reload()
    expect(visit.card).to_contain_text("I'm running late")
    visit.press("Reject")
    expect(visit.main).to_contain_text("I won't send")
    expect(visit.button("Approve")).to_have_count(0)
    assert (mailbox.mails, gofer.approvals()) == ([], [])


def test_a_typed_yes_approves_only_the_card_that_was_on_show_as_it_was_typed(visit, page, mailbox, gofer):
    visit.sign_in()
    visit.say(MAIL)
    visit.box.fill("yes")
    gofer.chat("send it to bo@example.com instead", gofer.last_thread())
    expect(visit.card).to_contain_text("bo@example.com")
    visit.say("yes")
    expect(visit.card).to_contain_text("bo@example.com")
    assert mailbox.mails == []
    visit.say("yes")
    assert [mail["to"] for mail in mailbox.mails] == [["bo@example.com"]]


def test_choices_are_buttons_and_a_plan_shows_its_progress_and_its_steps(visit, page, gofer):
    for title in ("call the bank", "call the plumber"):
        gofer.call("add_task", {"title": title})
    visit.sign_in()
    visit.say("delete the call task")
    choices = page.get_by_role("group", name="Choices")
    choices.get_by_role("button", name="call the plumber").click()
    expect(choices).to_have_count(0)
    assert [task.title for task in gofer.tasks()] == ["call the bank"]

    page.evaluate(NOTE_PROGRESS)
    visit.say("add pay rent then email ann@example.com that the rent is paid")
    assert len(set(page.evaluate("noting.disconnect(), progress"))) > 1
    states = page.get_by_role("list", name="Plan").locator(".state")
    expect(states).to_have_text(["Done", "Waiting for you"])
    visit.press("Approve")
    expect(states).to_have_text(["Done", "Done"])


def test_a_message_whose_answer_was_lost_is_not_done_twice(visit, page, gofer):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    visit.sign_in()
    page.route("**/v1/chat/stream", lose_the_answer, times=1)
    visit.box.fill("add buy milk")
    visit.box.press("Enter")
    visit.press("Try again")
    expect(visit.main).to_contain_text("I've added 'buy milk'")
    assert (len(gofer.tasks()), len(gofer.threads())) == (1, 1)


def test_an_old_conversation_opens_at_its_end_and_can_be_rated(visit, page, gofer):
    thread = gofer.chat("add the first thing").thread
    for number in range(50):
        gofer.call("add_task", {"title": f"thing {number}"}, thread)
    visit.sign_in()
    visit.box.fill("half a thought")
    page.get_by_role("link", name="add the first thing").click()
    expect(visit.main.get_by_text("I've added 'thing 49'")).to_be_in_viewport()
    visit.button("This was wrong").last.click()
    visit.submit("Save note", comment="Not that one")
    expect(visit.dialog).to_have_count(0)
    assert gofer.messages(thread)[-1].comment == "Not that one"

    visit.press("Earlier messages")
    expect(page.locator(".bubble").first).to_have_text("add the first thing")
    page.get_by_role("link", name="New conversation").click()
    expect(visit.box).to_have_value("half a thought")


def test_the_keyboard_alone_gets_a_mail_edited_and_sent_and_a_task_ticked(visit, page, mailbox, gofer):
    gofer.call("add_task", {"title": "water the plants", "due_date": "2027-01-13"})
    visit.sign_in()
    page.keyboard.type(f"{MAIL}\n")
    visit.tab_to(visit.button("Edit"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(visit.card.get_by_label("To", exact=True)).to_be_focused()
    page.keyboard.press("Escape")
    expect(visit.button("Edit")).to_be_focused()
    page.keyboard.press("Enter")
    visit.tab_to(visit.card.get_by_label("Subject"))
    page.keyboard.type("Late\n")
    expect(visit.box).to_be_focused()
    expect(visit.main).to_contain_text("I've sent")
    assert [mail["subject"] for mail in mailbox.mails] == ["Late"]

    visit.tab_to(page.get_by_role("link", name="Today"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1, name="Today")).to_be_focused()
    tick = page.get_by_role("checkbox", name="water the plants")
    visit.tab_to(tick)
    drawn_first = tick.element_handle()
    page.keyboard.press("Space")
    drawn_first.wait_for_element_state("hidden")
    expect(tick).to_be_focused()
    assert gofer.tasks()[0].status == "completed"
