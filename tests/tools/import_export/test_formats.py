import json
from datetime import date, time

import pytest

from gofer import GoferError
from tests.tools.import_export.scenes import YEAR, calendar, dues, event, sample, titles

FORMATS = {
    "calendar.ics": "ics",
    "contacts.vcf": "vcard",
    "todo.txt": "todotxt",
    "todoist.csv": "todoist",
    "taskwarrior.json": "taskwarrior",
    "tasks.csv": "csv",
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: ("\n" + text.replace("\n", " \n") if "VCARD" not in text else text + "\n\n").encode(),
}


def held(gofer, user):
    return gofer.tasks(user=user), gofer.people(user=user), gofer.events(*YEAR, user=user)


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_is_known_by_its_content_and_gives_the_same_however_it_was_saved(gofer, bring, name):
    clean = bring(sample(name))
    assert clean.format == FORMATS[name]
    assert clean.added
    for way, saved in SAVED.items():
        bring(saved(sample(name)), user=way)
        assert held(gofer, way) == held(gofer, "me"), way


def test_each_occurrence_is_in_its_place_and_no_guest_hears_of_it(gofer, bring, mailbox):
    bring(sample("calendar.ics"))
    gofer.tick()
    assert [(f"{one.start:%d %H:%M}", one.title) for one in gofer.events(*YEAR)] == [
        ("02 14:00", "Choir at the café"),
        ("12 00:00", "Book fair"),
        ("16 15:00", "Choir at the café"),
        ("24 14:00", "Choir, dress rehearsal"),
    ]
    assert (mailbox.mails, gofer.approvals()) == ([], [])


def test_a_todo_is_due_in_the_users_zone(gofer, bring):
    bring(sample("calendar.ics"))
    (task,) = gofer.tasks()
    assert (task.due_date, task.due_time, task.priority) == (date(2027, 3, 1), time(12), "high")
    assert (task.description, task.tags) == ("Two copies\nStapled", ["music", "errands"])


def test_a_damaged_event_is_repaired_or_reported_with_its_line_and_the_rest_comes_in(gofer, bring):
    start = "DTSTART:20270301T100000"
    report = bring(
        calendar(
            event("no start"),
            event("bad start", "DTSTART:soon"),
            event("bad end", start, "DTEND:later"),
            event("backwards", start, "DTEND:20270301T090000"),
            event("unclosed", start).removesuffix("\nEND:VEVENT"),
            event("martian", "DTSTART;TZID=Olympus Mons:20270301T100000"),
            event("never", start, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"),
            event("restless", start, "RRULE:FREQ=SECONDLY"),
            event("off", start, "STATUS:CANCELLED"),
            event("wrapped", "DESCRIPTION:one", "and two", start),
            event("sound", start),
        )
    )
    assert [(one.place, one.title) for one in report.skipped][:2] == [("line 2", "no start"), ("line 6", "bad start")]
    assert titles(report.skipped)[2:] == ["restless", "off"]
    repaired = ["bad end", "backwards", "unclosed", "martian", "never", "wrapped"]
    assert titles(report.repaired) == repaired
    assert sorted(titles(gofer.events(*YEAR))) == sorted([*repaired, "sound"])


def test_of_two_versions_of_an_event_the_newer_is_taken(gofer, bring):
    old, new = event("x", "DTSTART:20270301T100000"), event("x", "DTSTART:20270601T100000", "SEQUENCE:2")
    assert len(bring(calendar(old, new)).skipped) == 1
    assert [one.start.month for one in gofer.events(*YEAR)] == [6]


def test_calendars_that_were_joined_or_cut_off_still_come_in(gofer, bring):
    first, second = (calendar(event(name, "DTSTART:20270301T100000")) for name in "ab")
    report = bring(first + second.removesuffix("END:VCALENDAR"))
    assert titles(gofer.events(*YEAR)) == ["a", "b"]
    assert "cut off" in report.notes[0]


def test_a_todo_with_a_bad_date_comes_in_without_it(gofer, bring):
    report = bring(calendar("BEGIN:VTODO\nUID:1\nSUMMARY:Sweep\nDUE:someday\nPRIORITY:top\nEND:VTODO"))
    assert [(task.title, task.description) for task in gofer.tasks()] == [("Sweep", "Priority: top\nDue: someday")]
    assert len(report.repaired) == 2


def test_every_version_of_vcard_gives_a_name_and_the_preferred_way_to_reach_it(gofer, bring):
    report = bring(sample("contacts.vcf").replace("Ji=\n", "Ji=  \n"))
    assert [(one.name, one.email, one.phone) for one in gofer.people()] == [
        ("Jiří Dvořák", None, "+12025550101"),
        ("Renée Okafor, MD", "renee@example.com", None),
        ("Tomas Berg", None, "+442079460958"),
    ]
    assert [(one.place, "old@example.com" in one.reason) for one in report.repaired] == [("line 8", True)]


def test_a_card_is_read_in_the_charset_that_it_names(gofer, bring):
    bring("BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=KOI8-R:Ольга\nEND:VCARD".encode("koi8-r"))
    assert gofer.people()[0].name == "Ольга"


def test_a_known_person_gains_details_and_a_namesake_stays_apart(gofer, bring):
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com"})
    card = "BEGIN:VCARD\nFN:Ann Lee\nEMAIL:{}\nTEL:+12025550102\nEND:VCARD\n".format
    bring(card("other@example.com") + card("ann@example.com"))
    assert [(one.email, one.phone) for one in gofer.people()] == [
        ("ann@example.com", "+12025550102"),
        ("other@example.com", "+12025550102"),
    ]


def test_the_marks_of_todotxt_become_fields(gofer, bring):
    bring(sample("todo.txt"))
    assert [(task.title, task.priority, task.tags, task.status) for task in gofer.tasks()] == [
        ("Ring the plumber", "high", ["house", "phone"], "pending"),
        ("Take the +bike to René", "low", ["bike"], "pending"),
        ("Post the parcel", "medium", ["town"], "completed"),
        ("Pay the window cleaner", "medium", [], "pending"),
        ("Read https://example.com/a at 10:30", "medium", [], "pending"),
    ]
    _, _, parcel, cleaner, _ = gofer.tasks()
    assert (parcel.created_at.date(), parcel.completed_at.date()) == (date(2026, 12, 20), date(2027, 1, 5))
    assert (cleaner.due_date, cleaner.recurrence) == (date(2027, 1, 31), "FREQ=MONTHLY;BYMONTHDAY=-1")


def test_todoist_keeps_its_sections_comments_subtasks_and_zone(gofer, bring):
    bring(sample("todoist.csv"))
    roses, shears, bins, _ = gofer.tasks()
    assert (roses.title, roses.priority, roses.tags) == ("Prune the roses", "high", ["outside", "garden"])
    assert roses.description == "Before the frost\nBorrow Zoë's shears"
    assert (shears.parent_id, shears.description, shears.tags) == (roses.id, None, ["garden", "outside"])
    assert (bins.parent_id, bins.recurrence) == (None, "FREQ=WEEKLY;BYDAY=MO")
    assert dues(gofer) == ["2027-02-20", "2027-02-19 12:00:00", "2027-01-18", "2027-03-15"]


def test_taskwarrior_gives_the_same_as_an_array_and_by_line_and_repeats_a_series_once(gofer, bring):
    report = bring(sample("taskwarrior.json"))
    bring("\n".join(map(json.dumps, json.loads(sample("taskwarrior.json")))), user="lines")
    assert gofer.tasks(user="lines") == gofer.tasks()
    assert [(one.place, one.title) for one in report.skipped] == [("entry 3", "Learn the tuba")]
    assert [task.recurrence for task in gofer.tasks()] == [None, None, None, "FREQ=WEEKLY"]
    assert dues(gofer) == ["2027-02-20", "None", "2027-01-04 18:00:00", "2027-01-11 18:00:00"]


def test_a_taskwarrior_series_with_no_open_round_goes_on_after_its_last(gofer, bring):
    bring(json.dumps(json.loads(sample("taskwarrior.json"))[3:5]))
    assert [(str(task.due_date), task.is_open) for task in gofer.tasks()] == [
        ("2027-01-11", True),
        ("2027-01-04", False),
    ]


def test_a_broken_line_of_taskwarrior_costs_only_itself(bring):
    report = bring(sample("taskwarrior.json").replace('"File the return"', '"File the'))
    assert (report.added, report.skipped[0].place) == ({"tasks": 3}, "line 3")


def test_a_file_that_cannot_be_read_is_refused_with_the_cause(gofer, bring):
    for content, cause in [
        (" \n", "is empty"),
        (b"PK\x03\x04" + bytes(50), "save the sheet as CSV"),
        (b"\x89PNG\r\n" + bytes(range(256)) * 2 + bytes(50) + b"x", "not a text file"),
        ("<!DOCTYPE html><p>Sign in", "login page"),
        ('{"name": "x"}', "not an export of Gofer, Taskwarrior or Google Tasks"),
        ("milk\neggs\n", "--format todotxt"),
        ("Name,Title,Email,Notes\nAnn,Dr,ann@example.com,\n", "table of people"),
        ('title,due\nsweep,\n"mop,\ndust,\n', "line 3 is never closed"),
    ]:
        with pytest.raises(GoferError, match=cause):
            bring(content)
    assert gofer.audit() == []


def test_a_named_format_overrules_the_content(gofer, bring):
    bring("milk\neggs\n", format="todotxt")
    assert titles(gofer.tasks()) == ["milk", "eggs"]
    with pytest.raises(GoferError, match="BEGIN:VCARD"):
        bring(sample("calendar.ics"), format="vcard")


def test_an_alarm_lends_a_todo_no_words_and_the_report_says_that_it_was_not_taken(gofer, bring):
    alarm = "BEGIN:VALARM\nDESCRIPTION:Reminder\nTRIGGER:-PT5M\nEND:VALARM"
    report = bring(calendar(f"BEGIN:VTODO\nUID:1\n{alarm}\nSUMMARY:Sweep\nEND:VTODO"))
    assert [(task.title, task.description) for task in gofer.tasks()] == [("Sweep", None)]
    assert "alarms" in report.notes[0]


def test_a_todo_is_read_in_a_zone_that_only_its_file_defines_and_its_rule_follows_its_day(gofer, bring):
    zone = "BEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0900\nTZOFFSETTO:+0900\nEND:STANDARD"
    todo = "SUMMARY:a\\, b\\\\n\nCATEGORIES:x\\,y,z\nDUE;TZID=Far East:20270302T080000\nRRULE:FREQ=WEEKLY;BYDAY=TU"
    bring(calendar(f"BEGIN:VTIMEZONE\nTZID:Far East\n{zone}\nEND:VTIMEZONE", f"BEGIN:VTODO\nUID:1\n{todo}\nEND:VTODO"))
    (task,) = gofer.tasks()
    assert (task.title, task.tags, task.recurrence) == ("a, b\\n", ["x,y", "z"], "FREQ=WEEKLY;BYDAY=MO")
    assert dues(gofer) == ["2027-03-01 18:00:00"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("title", ["Café", "set it to 20°C", "ÀÉÎÕÜ ½ ±", "pay Zoë €5"])
def test_a_short_file_is_read_rightly_in_each_encoding(gofer, bring, title, encoding):
    bring(f"title,due\r\n{title},\r\n".encode(encoding))
    assert [task.title for task in gofer.tasks()] == [title]


def test_a_cards_birthday_and_zone_are_kept_and_exported(gofer, bring):
    days = [":19850412", ":--0229", ";X-APPLE-OMIT-YEAR=1604:1604-07-01", ":1990-01-02T00:00:00Z", ":circa 1800"]
    cards = [f"BEGIN:VCARD\nFN:P{n}\nBDAY{day}\nTZ:Asia/Tokyo\nEND:VCARD\n" for n, day in enumerate(days)]
    assert len(bring("".join(cards)).repaired) == 1
    assert [one.birthday for one in gofer.people()] == ["1985-04-12", "02-29", "07-01", "1990-01-02", None]
    bring("".join(gofer.export()), user="bob")
    assert gofer.people(user="bob") == gofer.people()
    assert gofer.people()[0].timezone == "Asia/Tokyo"


@pytest.mark.parametrize(
    "text",
    [
        "Descale rec:2w due:2027-02-01\nRent rec:+2w due:2027-02-01",
        "TYPE,CONTENT,PRIORITY,INDENT,DATE\ntask,Descale,4,1,every! 2 weeks\ntask,Rent,4,1,every 2 weeks",
    ],
)
def test_a_repetition_that_counts_from_completion_still_does(gofer, bring, text):
    assert not bring(text).repaired
    assert [(task.title, task.after_completion) for task in gofer.tasks()] == [("Descale", True), ("Rent", False)]
