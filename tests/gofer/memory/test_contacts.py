"""Facts and lessons about a contact follow the contact."""

import pytest

from tests.support.scenes import MAIL, ask_to_mail
from tests.support.snapshots import copied


@pytest.fixture(autouse=True)
@copied
def ann(gofer):
    gofer.call("people.save", {"name": "Ann", "email": "ann@example.com", "relation": "manager"})


def facts(gofer, workspace=None):
    return sorted(memory.content for memory in gofer.memories(workspace=workspace, type="semantic"))


def statements(gofer):
    return [
        lesson.statement for lesson in gofer.lessons(tentative=True) if lesson.kind in ("relation", "choice", "copy")
    ]


def edit(chat, **details):
    return chat.call("people.save", **{"name": "Ann", "person_ids": [1]} | details)


def remove(chat):
    chat.gofer.decide(chat.call("people.remove", person_ids=[1]).approval.id, "approve")


def reaches(gofer, said):
    approval = gofer.call("send_email", MAIL | {"to": [said]}).approval
    return approval and approval.args["to"]


@pytest.mark.parametrize("change", [{"clear": ["relation"]}, {"relation": "friend"}, None])
def test_a_relation_that_ends_is_no_fact_in_any_workspace_until_that_is_undone(chat, gofer, change):
    gofer.call("memory.store", {"content": "Ann is my manager"}, workspace="office")
    edit(chat, **change) if change else remove(chat)
    assert reaches(gofer, "my manager") is None
    assert "my manager is Ann" not in facts(gofer)
    assert facts(gofer, "office") == []
    chat.call("undo")
    assert reaches(gofer, "my manager") == ["ann@example.com"]
    assert (facts(gofer), facts(gofer, "office")) == (["my manager is Ann"], ["Ann is my manager"])


def test_facts_take_the_new_name_and_an_undo_takes_it_back_even_from_those_told_since(chat, gofer):
    told = ["Ann Arbor is in Michigan", "Ann's cat is Tibbs", "my dentist is Ann"]
    for content in told:
        gofer.call("memory.store", {"content": content})
    edit(chat, name="Hannah")
    assert facts(gofer) == [told[0], "Hannah's cat is Tibbs", "my dentist is Hannah", "my manager is Hannah"]
    assert "Hannah" in gofer.chat("who is my manager?").response
    assert reaches(gofer, "my dentist") == ["ann@example.com"]
    gofer.call("memory.store", {"content": "Hannah likes tea"}, "elsewhere")
    chat.call("undo")
    assert facts(gofer) == sorted([*told, "Ann likes tea", "my manager is Ann"])


def test_a_fact_that_may_be_about_a_namesake_keeps_its_words(chat, gofer):
    gofer.call("people.save", {"name": "Ann", "email": "a@x.example", "relation": "sister"})
    gofer.call("memory.store", {"content": "Ann likes tea"})
    edit(chat, name="Hannah")
    assert facts(gofer) == ["Ann likes tea", "my manager is Hannah", "my sister is Ann"]


def test_denying_a_relation_takes_it_from_the_contact(chat, gofer):
    chat.call("memory.store", content="Ann is no longer my manager")
    assert reaches(gofer, "my manager") is None
    chat.call("undo")
    assert (gofer.people()[0].relation, facts(gofer)) == ("manager", ["my manager is Ann"])


def test_what_people_are_to_one_another_follows_a_rename_and_a_removal(chat, gofer):
    gofer.call("people.save", {"name": "Tom", "email": "tom@example.com"})
    gofer.call("people.relate", {"name": "Tom", "whose": "Ann", "relation": "husband"})
    edit(chat, name="Hannah")
    assert (reaches(gofer, "Hannah's husband"), reaches(gofer, "Tom's wife")) == (
        ["tom@example.com"],
        ["ann@example.com"],
    )
    remove(chat)
    assert statements(gofer) == []
    chat.call("undo")
    assert statements(gofer) == ["Tom is Hannah's husband."]
    chat.call("undo")
    assert statements(gofer) == ["Tom is Ann's husband."]


def test_a_choice_follows_the_address_and_goes_with_the_name(chat, gofer):
    gofer.call("people.save", {"name": "Ann Roy", "email": "roy@example.com"})
    for _ in range(2):
        chat.call("send_email", **MAIL | {"to": ["Ann"]})
        gofer.decide(chat("the first one").approval.id, "approve")
    edit(chat, email="new@example.com")
    assert reaches(gofer, "Ann") == ["new@example.com"]
    edit(chat, name="Hannah")
    assert statements(gofer) == []
    chat.call("undo")
    assert statements(gofer) == ["By 'Ann' you usually mean Ann (new@example.com)."]


def test_a_learned_copy_goes_to_the_new_address_and_not_to_someone_removed(chat, gofer):
    for _ in range(2):
        gofer.decide(ask_to_mail(gofer, to=["bob@example.com"]).id, "edit", {"cc": ["ann@example.com"]})
    edit(chat, email="new@example.com")
    assert gofer.chat("email bob@example.com saying hello").approval.args["cc"] == ["new@example.com"]
    remove(chat)
    assert statements(gofer) == []
