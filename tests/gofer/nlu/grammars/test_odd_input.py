"""Input of the kinds that benchmarks/fuzz.py makes. That benchmark is what holds the grammars to a time."""

from datetime import timedelta

import pytest

from gofer.dates.when import Present
from gofer.nlu.grammars import dates, reported, statements, syntax, values
from gofer.nlu.grammars.dates import lengths, phrase, schedules
from gofer.nlu.grammars.dates.parser import Parser

PRESENT = Present.anywhere()
LONG = "until" + " 9:30" * 400


def test_a_turkish_i_or_a_long_s_does_not_make_an_english_word():
    assert statements.in_second_person("İ told mıne about my trip") == "İ told mıne about your trip"
    assert [length for _, length, _ in values.lengths("5 mınutes, ſix days or 2 hours")] == [timedelta(hours=2)]
    assert reported.to_the_reader("call him", "tell hım", is_question=False) == "call him"
    assert reported.to_the_reader("she wıll come", "tell her", is_question=True) == "she wıll come"
    with pytest.raises(values.InvalidValueError):
        values.read("thırteen", "number", [], PRESENT)


def test_a_note_with_a_turkish_i_is_stored_and_recalled(gofer):
    gofer.call("memory.store", {"content": "my room is in wing İ"})
    assert "wing İ" in gofer.call("memory.recall", {"query": "room"}).response


def test_a_short_word_is_its_own_infinitive():
    assert [syntax.infinitive(word) for word in ("", "ed", "zed", "walked")] == ["", "ed", "zed", "walk"]


@pytest.mark.parametrize(
    ("read", "nothing"),
    [
        (phrase.is_bare_hour, False),
        (schedules.read_times, []),
        (schedules.read_quiet_hours, (None, None)),
        (schedules.read_schedule, (None, [], False)),
    ],
)
def test_a_text_too_long_for_a_date_is_not_parsed(read, nothing, monkeypatch):
    monkeypatch.delattr(Parser, "_matches")
    assert read(LONG, PRESENT) == nothing


def test_a_length_is_not_looked_for_in_a_text_too_long_for_a_date(monkeypatch):
    monkeypatch.delattr(lengths, "try_read")
    assert dates.split_length(f"for 5 days {LONG}", PRESENT) == ("", f"for 5 days {LONG}")


def test_long_runs_of_spaces_and_marks_change_no_reading():
    gap = " " * 4000
    text = f"milk{gap}eggs{gap},{gap}jam"
    assert [text[part] for part in syntax.list_items(text)] == [f"milk{gap}eggs", "jam"]
    note = f"the key is under{gap}the mat"
    assert statements.without_orders(f"{note}{gap}thanks", 0, 3) == (0, len(note))
    assert values.moments(f"tomorrow {'#' * 9000}", PRESENT) == [(0, 8)]
    assert values.moments(f"it{' to' * 3000} Friday", PRESENT) == []
