"""Decides whether a task or an event gets its new title at once, or the user is asked first."""

from gofer.dates.when import Present
from gofer.dialogue.draft import Draft
from gofer.matching import words
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.grammars.numbers import is_amount
from gofer.nlu.kinds import kind_of_request
from gofer.nlu.parse import Clause, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, parse, unmarked

ALIKE, SAME_KIND = 0.2, 0.35
"""The similarities from which words may replace a whole title, and a part of one."""


def judge(draft: Draft, clause: Clause, held: str, similarity: Similarity, present: Present) -> None:
    """Marks a new title that is in doubt, or that is only for the words named. `held` is the title in focus."""
    titles = [one for one in draft.heard if one.role == "title"]
    spans = [span for span in clause.spans if titles and span.text in titles[-1].text]
    if not (span := max(spans, key=lambda one: (one.role != "target", len(one.text)), default=None)):
        return
    new, before = titles[-1], unmarked(clause, 0, span.start).rstrip(" ,:\"'“")
    said = " ".join(before[len(syntax.before_last_break(before)) :].lower().split()[-8:])
    lead = kind_of_request("leads", said, similarity) if said else "replace"
    targets = [one for one in clause.spans if one.role in ("target", "was", "old") and one is not span]
    old = next((one for one in targets if not references.read(one.text).pronoun), None)
    is_named = new.quoted or lead == "name"
    is_a_figure = not new.quoted and (is_amount(new.text) or bool(parse(Span("when", new.text), present).when))
    is_alone = all(one.role in ("title", "target") for one in draft.heard)
    is_kin = set(words(new.text)) & set(words(held)) or (is_alone and similarity.best(new.text, [held])[0] >= ALIKE)
    is_swapped = lead == "replace" and bool(old or is_kin)
    draft.doubts_title = is_a_figure or len(titles) > 1 or not (is_named or is_swapped)
    if old and not (is_named or clause.text[end_of(old) : span.start].split()[1:] or deeds.opens_with_a_verb(new.text)):
        is_short = new.text.count(" ") <= old.text.count(" ") + 1
        if is_short and similarity.best(old.text, [new.text])[0] >= SAME_KIND:
            draft.rewording = (old.text, new.text)
