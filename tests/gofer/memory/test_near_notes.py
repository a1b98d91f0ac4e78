"""Notes that answer in other words than the question's, and what a contact has no place for."""

from tests.support.labelled import tell
from tests.support.memory_scenes import store


def asked(chat, question):
    return chat.call("memory.recall", query=question).response


def test_a_guess_may_lack_a_unit_or_a_capitalised_modifier_but_not_an_owner(chat):
    store(chat.gofer, "lent my 50mm to Ines")
    store(chat.gofer, "the wicker egg baskets are in the loft")
    assert "Ines" in asked(chat, "who has my 50?")
    assert "loft" in asked(chat, "where are the Easter wicker egg baskets?")
    assert "loft" not in asked(chat, "where are my neighbour's wicker egg baskets?")


def test_a_later_note_about_the_old_place_comes_first(chat):
    store(chat.gofer, "the spare shed key is under the flowerpot")
    store(chat.gofer, "the spare bike key is under the doormat")
    store(chat.gofer, "I took the spare shed key from the flowerpot and gave it to Ned")
    assert "Ned" in asked(chat, "where is the spare shed key?").splitlines()[1]
    assert "Ned" not in asked(chat, "where is the spare bike key?")


def test_a_search_is_for_its_target(chat):
    store(chat.gofer, "the kiln fires at cone 6")
    assert "cone 6" in tell(chat, "search_tasks: look through my notes for {target: kiln}").response


def test_a_company_is_kept_as_a_note_and_shown_with_the_notes_under_a_first_name(chat):
    tell(chat, "people.save: add {person: Ida Voss}, {person: Voss Legal}, {email: ida@example.com}")
    store(chat.gofer, "Ida prefers mornings")
    store(chat.gofer, "Ida Brandt breeds collies")
    shown = tell(chat, "query_context: what do you have on {person: Ida Voss}?").response
    assert all(part in shown for part in ("ida@example.com", "Voss Legal", "mornings"))
    assert "collies" not in shown


def test_a_full_name_may_be_a_contact_who_has_only_the_first_name(chat):
    chat.call("people.save", name="Ugo", birthday="05-03")
    assert len(tell(chat, "people.save: {person: Ugo Hale} is at {email: ugo@example.com}").choices) == 2
    chat("1")
    assert [(one.name, one.birthday) for one in chat.gofer.people()] == [("Ugo Hale", "05-03")]
