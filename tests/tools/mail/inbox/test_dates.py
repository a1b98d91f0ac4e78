"""An event or a task that takes its date from a mail on show."""

from datetime import date, timedelta

import pytest

from tests.support.labelled import tell


def events(gofer):
    found = gofer.events(date(2021, 1, 13), date(2021, 3, 1))
    return [(one.title, f"{one.start:%d %b %H:%M}-{one.end:%H:%M}") for one in found]


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("As agreed on 4 January, we inspect the flat on 2 February from 9 to 11am.", "02 Feb 09:00-11:00"),
        ("Date: 2 February\nTime: 3pm", "02 Feb 15:00-16:00"),
        ("We come tomorrow at 4pm.", "13 Jan 16:00-17:00"),
        ("We could do Monday at 3pm. Otherwise Tuesday at 4pm suits us.", None),
    ],
)
def test_an_event_takes_the_one_date_that_a_mail_gives(chat, gofer, inbox, text, hours):
    inbox.receive("Agent <agent@example.com>", "Inspection", text, ago=timedelta(days=1))
    chat.call("mail.search")
    turn = tell(chat, "calendar.create_event: pencil {target: it} in")
    assert (turn.status, events(gofer)) == (("done", [("Agent: Inspection", hours)]) if hours else ("needs_input", []))


def test_only_a_thing_that_the_mail_speaks_of_takes_its_date(chat, gofer, inbox):
    inbox.receive("Agent <agent@example.com>", "Inspection", "It is on 2 February at 9am.")
    chat.call("mail.search")
    for name in ("an {title: inspection}", "the {title: picnic}"):
        assert tell(chat, f"calendar.create_event: book {name}").status == "needs_input"
        tell(chat, "cancel: never mind")
    tell(chat, "calendar.create_event: book the {title: inspection}")
    assert events(gofer) == [("inspection", "02 Feb 09:00-10:00")]


@pytest.mark.parametrize("said", ["yep and put that in my calendar", "Sure, and add the inspection to my calendar."])
def test_a_yes_with_an_event_from_the_mail_makes_the_event_and_sends_nothing(chat, gofer, inbox, mailbox, said):
    inbox.receive("Agent <agent@example.com>", "Inspection", "It is on 2 February at 9am.")
    chat.call("mail.search")
    tell(chat, "mail.reply: answer {target: it} with {body: that suits}")
    assert chat(said).approval.tool == "mail.reply"
    assert ([hours for _, hours in events(gofer)], mailbox.mails) == (["02 Feb 09:00-10:00"], [])
