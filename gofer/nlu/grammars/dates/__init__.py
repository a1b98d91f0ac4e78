"""Dates, times and repetition, from the words that people type."""

from gofer.dates.formatting import spell, spell_time
from gofer.dates.when import Present, Unreadable, When, instant
from gofer.nlu.grammars.dates.lengths import is_an_origin, keeps_the_hour, names_working_days, split_length
from gofer.nlu.grammars.dates.phrase import is_bare_hour, read, read_around_stray_words, read_rule, read_yearly
from gofer.nlu.grammars.dates.trailing import phrases_in, split_trailing, without_aside
from gofer.nlu.grammars.dates.vocabulary import read_place

__all__ = [
    "Present",
    "Unreadable",
    "When",
    "instant",
    "is_an_origin",
    "is_bare_hour",
    "keeps_the_hour",
    "names_working_days",
    "phrases_in",
    "read",
    "read_around_stray_words",
    "read_place",
    "read_rule",
    "read_yearly",
    "spell",
    "spell_time",
    "split_length",
    "split_trailing",
    "without_aside",
]
