import pytest

from tests.support.labelled import tell

EVENT = "calendar.create_event: book {title: a survey} "


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (EVENT + "{when: Friday at 3 202-555-0147}", "3:00 pm to 4:00 pm.\nI had no place for '202-555-0147'"),
        (EVENT + "{when: Friday at 3}, {description: +44 20 7946 0958}", "'+44 20 7946 0958', so I've kept"),
        (EVENT + "{when: Friday at 3} at {location: 905} w {person: fulton}", "4:00 pm, at 905 w fulton."),
        (EVENT + "{when: Friday at 3}, 12 oak lane", "4:00 pm, at 12 oak lane."),
        (
            EVENT + "{when: Friday at 230} w {person: Ida}",
            "Friday 15 January, 2:30 pm to 3:30 pm.",
        ),
    ],
)
def test_a_phone_number_or_an_address_stays_whole(chat, line, expected):
    assert expected in tell(chat, line).response


def test_a_contact_is_no_street(chat):
    chat.call("people.save", name="Ida Fulton")
    assert "at room 905." in tell(chat, EVENT + "{when: Friday at 3} in {location: room 905} w {person: Ida}").response
