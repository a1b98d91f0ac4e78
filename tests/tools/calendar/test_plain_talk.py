"""Short, everyday conversations about events."""

import pytest

from tests.support.labelled import tell

NEW, CHANGE, CANCEL, LIST = (
    f"calendar.{name}: " for name in ("create_event", "update_event", "delete_event", "list_events")
)
RETREAT = NEW + "{title: retreat} {when: from 6 April to 8 April}"
JUDO = NEW + "{title: judo} {when: every Tuesday and Thursday at 5pm}"
OPERA, SUPPER = NEW + "{title: opera} {when: Monday at 7pm}", NEW + "{title: supper} {when: Monday at 5pm}"
WITH_IDA = NEW + "{title: squash} with {person: Ida} {when: Monday at 5pm}"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([RETREAT, CHANGE + "move the {target: retreat} {when: to the 20th}"], "Tuesday 20 April to Thursday 22 April"),
        ([RETREAT, CHANGE + "extend our {target: retreat} to {when: the 12th}"], "Tuesday 6 April to Monday 12 April"),
        ([RETREAT, CHANGE + "move the {target: retreat} to {when: 20 January}"], "Wednesday 20 January to"),
        ([OPERA, CHANGE + "{when: Friday at 6} is free, so move the {target: opera} to {when: then}"], "Friday 15"),
        ([JUDO, CANCEL + "drop {target: judo} {when: on Thursdays}", "yes: yes"], "repeats every Tuesday."),
        ([JUDO, CANCEL + "no {target: judo} {when: Tuesday or Thursday}"], "Cancel 2 events"),
        ([JUDO, NEW + "{title: no judo} {when: 1 March to 5 March}"], "Cancel 2 events"),
        ([JUDO, NEW + "{title: no water} {when: 1 March to 5 March}"], "I've put 'no water'"),
        ([JUDO, OPERA, CANCEL + "cancel the {target: Monday one}"], "Cancel the event 'opera'"),
        ([JUDO, LIST + "when is {target: judo}"], "After that: Tuesday 19 January, Thursday 21 January and"),
        ([NEW + "{title: MOT} {when: 9 February at 8am}", LIST + "what is ahead"], "MOT"),
        ([OPERA, SUPPER, LIST + "what comes before the {target: opera}"], "1. supper"),
        ([SUPPER, WITH_IDA, "calendar.check_availability: any overlaps"], "clashes with"),
        ([WITH_IDA, "correct: {without: Ida} is out", "yes: yes"], "Cancel the event 'squash'"),
        ([NEW + "hold {when: Monday morning} for {title: marking}"], "9:00 am to 12:00 pm"),
        ([NEW + "{title: marking} {when: Monday morning}"], "9:00 am to 10:00 am"),
        ([NEW + "our twins have {title: a recital} {when: Monday at 4}"], "'our twins have a recital'"),
        ([NEW + "we have {title: a recital} {when: Monday at 4}"], "'a recital'"),
        ([NEW + "{title: tea} at {location: Bo's} {when: Monday at 4}, {location: 3 Elm Row}"], "at Bo's, 3 Elm Row"),
        ([RETREAT, "correct: shorten it to {when: the 7th}"], "Tuesday 6 April to Wednesday 7 April"),
        ([JUDO, CANCEL + "drop {when: Thursday's} {target: judo} but leave {when: Tuesday's}"], "didn't follow 'Tues"),
        ([JUDO, CANCEL + "drop {when: Thursday's} {target: judo} and {when: Tuesday's}"], "Cancel 2 events"),
        ([JUDO, CANCEL + "drop {when: Thursday's} {target: judo} on {when: the 21st}"], "Cancel the event 'judo'"),
        ([OPERA, CHANGE + "reschedule the {target: opera} to {when: end at 9pm}"], "7:00 pm to 9:00 pm"),
        ([WITH_IDA, "correct: with {person: Ada} rather than {old: Ida}"], "to 'squash with Ada'"),
        ([NEW + "{title: choir} {when: every Monday at 7pm until 6 May}", LIST + "{target: choir}?"], "Monday 3 May"),
        ([NEW + "an appointment {when: Monday at 4}"], "I've put 'appointment'"),
        ([OPERA, RETREAT, LIST + "what is ahead"], "Further ahead: retreat"),
        ([OPERA, "agenda: what is ahead"], "Further ahead: opera"),
        ([OPERA, SUPPER, LIST + "what comes next", "likewise: and after it"], "1. opera"),
        ([OPERA, NEW + "{title: ballet} {when: on Tuesday at the same hour}"], "Tuesday 19 January, 7:00 pm"),
        ([OPERA, NEW + "add another {when: on Friday}"], "'opera' on your calendar: Friday 15 January, 7:00 pm"),
        ([NEW + "block {when: Monday at 4}", NEW + "{title: tea} {when: Friday at 3}"], "Back to your request"),
        (["calendar.check_availability: time {when: next week}?", "answer: my third slot, as a nap"], "'nap' on your"),
    ],
)
def test_the_reply_to_the_last_line(chat, lines, expected):
    assert expected in [tell(chat, line) for line in lines][-1].response
