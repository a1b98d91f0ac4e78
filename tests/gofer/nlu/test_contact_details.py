import pytest

from tests.support.labelled import tell

EVENT = "calendar.create_event: book {title: a survey} "


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (EVENT + "{when: Friday at 3 202-555-0147}", "3:00 pm to 4:00 pm.\nI had no place for '202-555-0147'"),
        (EVENT + "{when: Friday at 3}, {description: +44 20 7946 0958}", "'+44 20 7946 0958', so I've kept"),
        (
            EVENT + "{when: Friday at 230} w {person: Ida}",
            "Friday 15 January, 2:30 pm to 3:30 pm.",
        ),
    ],
)
def test_a_phone_number_stays_whole(chat, line, expected):
    assert expected in tell(chat, line).response
