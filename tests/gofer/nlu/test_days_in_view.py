"""Times that lean on the conversation. Today is Wednesday 13 January, and it is ten in the morning."""

import pytest

from tests.support.labelled import tell

EVENT, TASK = "calendar.create_event: book {title: a massage} ", "add_task: remind me to {title: ring the vet} "
FREE = "calendar.check_availability: am I free "


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        # A bare day stays in the week or the month that was spoken of.
        ([EVENT + "{when: next Friday at 2}", "correct: sorry, {when: Thursday}"], "Thursday 21 January, 2:00 pm"),
        ([TASK + "{when: on 9 April}", "correct: make it {when: the 20th}"], "Tuesday 20 April"),
        ([FREE + "{when: next week}", EVENT + "{when: Friday at 3}"], "Friday 22 January, 3:00 pm"),
        ([TASK + "{when: on Monday}", "correct: make it {when: Friday}"], "Friday 15 January"),
        ([TASK + "{when: on 9 April}", "likewise: and to {title: buy hay} {when: by the 20th}"], "20 January"),
        (
            [EVENT + "{when: Friday at 2}", "add_task: I read up on massage, remind me to {title: rest} {when: at 5}"],
            "due today",
        ),
        # A bare hour stays on the day in view.
        ([EVENT + "{when: Friday at 2}", FREE + "{when: before noon}"], "Friday 15 January"),
        (["agenda: what's on {when: Monday}", "likewise: and {when: after 5}"], "Monday 18 January, 5:00 pm"),
        (["agenda: what's on {when: Monday}", FREE + "{when: at 9}"], "Monday 18 January, 9:00 am"),
        ([TASK + "{when: on Friday}", FREE + "{when: at 4}"], "today (Wednesday 13 January), 4:00 pm"),
        ([TASK + "{when: Friday after my exam}", "[value] answer: {value: at 4}"], "Friday 15 January at 4:00 pm"),
        # A changed hour is in the half of the day that people mean.
        ([EVENT + "{when: Friday at 4}", "correct: make it {when: 10}"], "10:00 am"),
        ([EVENT + "{when: Friday at 7pm}", "correct: make it {when: 9}"], "9:00 pm"),
        ([EVENT + "{when: Friday at 7am}", "correct: make it {when: 6:30}"], "6:30 am"),
        ([TASK + "{when: Friday at 6am}", "correct: make it {when: 5:45}"], "5:45 am"),
        (["calendar.create_event: add {title: poker} {when: every Friday at 8}"], "8:00 pm"),
        # One more thing has the time as it was corrected.
        (
            [TASK + "{when: Friday at 3}", "correct: {when: 4:30} sorry", "likewise: and to {title: buy hay}"],
            "Friday 15 January at 4:30 pm",
        ),
        (
            [TASK + "{when: Friday at 3}", "correct: no, {when: Monday}", "likewise: and to {title: buy hay}"],
            "Monday 18 January at 3:00 pm",
        ),
        (
            [TASK + "{when: every Monday at 3}", "likewise: and to {title: buy hay} {when: on Friday}"],
            "due Friday 15 January at 3:00 pm (ID",
        ),
        (
            [EVENT + "{when: Mondays 1 to 4}", "likewise: and {title: chess} {when: Fridays at 2}"],
            "2:00 pm to 3:00 pm, repeats every Friday.",
        ),
        # A later clause counts from an earlier one.
        (
            [
                TASK + "{when: on 2 March}",
                "calendar.create_event+add_task: add {title: a picnic} {when: Sunday at 1} {+: and} remind me "
                "{when: that morning} to {title: bake}",
            ],
            "Sunday 17 January at 9:00 am",
        ),
        # An early reminder may name its hour.
        ([EVENT + "{when: Monday at 11}", "remind_before: tell me {when: the night before}"], "17 January at 8:00 pm"),
        ([EVENT + "{when: Monday at 3}", "remind_before: ping me {when: that morning}"], "18 January at 9:00 am"),
        (
            [EVENT + "{when: Monday at 3}", "remind_before: warn me {when: two days before at 6pm}"],
            "16 January at 6:00 pm",
        ),
        ([TASK + "{when: at 6:45 morning and evening}"], "every day at 6:45 am and 6:45 pm"),
        ([TASK + "{when: morning and night at 8 and 10}"], "every day at 8:00 am and 10:00 pm"),
        (["quiet_hours.set: hush {when: from 9 to 2}"], "9:00 am to 2:00 pm"),
        (["quiet_hours.set: hush {when: from 13h to 15h}"], "1:00 pm to 3:00 pm"),
        ([TASK + "{when: at 5pm for a week}"], "repeats every day until 19 January"),
        (["add_task: put {title: nappies size 4} on the {tag: shopping} list"], "nappies size 4 to your"),
        (["calendar.create_event: add {title: anniversary drinks} {when: Friday at 8}"], "8:00 pm"),
        (["alarm.set: wake me {when: at 5am Wednesday to Sunday}"], "Saturday and Sunday."),
        (
            [
                "timer.set: {when: 5 minutes} for {title: peas}",
                "update_task: give the {target: timer} {longer: an extra 2}",
            ],
            "'peas timer': now due today (Wednesday 13 January) at 10:07 am",
        ),
        ([TASK + "{when: daily at 9 and 4:30}", "correct: only {when: on weekdays}"], "weekday at 9:00 am and 4:30 pm"),
        (["timer.set: {when: 8 minutes} for {title: soft eggs}", "likewise: and {when: 3} for {title: tea}"], "(tea)"),
        (["timer.set: a timer {when: for 16h}"], "16 hours"),
        (["timer.set: a timer for {when: twenty five}"], "25 minutes"),
        (["alarm.set: wake me {when: at 6}", "correct: {when: Monday to Thursday}"], "repeats every Monday"),
        ([TASK + "{when: tonight}", "correct: {when: after 8}"], "already due today (Wednesday 13 January) at 8:00 pm"),
        (
            ["quiet_hours.set: quiet {when: from 1pm to 3pm}", "quiet_hours.set: quiet {when: after 10pm}"],
            "10:00 pm to 7:00 am",
        ),
    ],
)
def test_a_time_is_read_in_the_light_of_the_conversation(chat, lines, expected):
    turns = [tell(chat, line) for line in lines]
    assert expected in turns[-1].response
