import pytest

from gofer import GoferError
from tests.support.labelled import tell
from tests.support.scenes import MAIL, ask_to_mail, outcomes, recipients


@pytest.fixture
def ann(gofer):
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com", "relation": "My Sister"})


def test_saving_someone_again_adds_to_what_is_known_and_can_be_undone(chat, gofer, ann):
    chat.call("people.save", name="ann lee", phone="(202) 555-0147")
    assert [(one.email, one.phone, one.relation) for one in gofer.people()] == [
        ("ann@example.com", "+12025550147", "sister")
    ]
    chat.call("undo")
    assert [(one.name, one.phone) for one in gofer.people()] == [("Ann Lee", None)]


def test_a_bad_address_or_number_is_not_saved(chat, gofer):
    with pytest.raises(GoferError, match="email"):
        chat.call("people.save", name="Ann", email="ann@")
    assert outcomes(chat.call("people.save", name="Ann", phone="12")) == ["failed"]
    assert gofer.people() == []


def test_an_id_too_large_to_store_is_refused(chat):
    with pytest.raises(GoferError):
        chat.call("people.save", name="Ann", person_ids=[10**30])


def test_an_address_can_be_told_in_words(chat, gofer):
    chat("Priya's email is priya@example.com")
    assert [(one.name, one.email) for one in gofer.people()] == [("Priya", "priya@example.com")]


def test_someone_is_found_by_name_or_relation_and_the_approval_request_holds_the_address(gofer, ann):
    for name in ("ann", "Ann Lee", "my sister", "my sis"):
        approval = ask_to_mail(gofer, to=[name])
        assert approval.args["to"] == ["ann@example.com"]
        assert "Ann Lee <ann@example.com>" in approval.summary


def test_a_similar_name_is_someone_else(gofer, ann):
    for name in ("Anna", "Ann Smith", "my brother"):
        assert gofer.call("send_email", MAIL | {"to": [name]}).status == "needs_input", name


def test_two_people_with_one_name_are_a_choice(chat, ann):
    chat.call("people.save", name="Ann Roy", email="roy@example.com")
    assert chat.call("send_email", **MAIL | {"to": ["Ann"]}).status == "needs_input"
    assert chat("the second one").approval.args["to"] == ["roy@example.com"]


def test_a_namesake_without_an_address_still_makes_gofer_ask(chat, ann):
    chat.call("people.save", name="Ann Roy", relation="boss")
    assert chat.call("send_email", **MAIL | {"to": ["Ann"]}).status == "needs_input"


def test_an_unknown_recipient_is_asked_for_and_saved_only_on_a_second_yes(chat, gofer, mailbox):
    assert chat.call("send_email", **MAIL | {"to": ["Zoe"]}).status == "needs_input"
    assert chat("zoe@example.com").status == "needs_approval"
    chat("yes")
    assert gofer.people() == []
    chat("yes")
    assert [(one.name, one.email) for one in gofer.people()] == [("Zoe", "zoe@example.com")]
    assert recipients(mailbox) == [["zoe@example.com"]]


def test_a_number_or_a_place_that_cannot_be_read_loses_nothing_else(chat, gofer):
    turn = chat.call("people.save", name="Alf", email="alf@example.com", phone="555 01", timezone="Mordor")
    assert [(one.email, one.phone, one.timezone) for one in gofer.people()] == [("alf@example.com", None, None)]
    assert "555 01" in turn.response
    assert "Mordor" in turn.response


@pytest.mark.parametrize("whose", ["{relation: mia's tutor}", "{person: Mia}'s {relation: tutor}"])
def test_someones_tutor_is_not_that_someone(chat, gofer, whose):
    tell(chat, f"people.save: {whose} is {{person: Mr Vance}}, {{email: vance@example.com}}")
    assert [(one.name, one.relation) for one in gofer.people()] == [("Mr Vance", "Mia's tutor")]
    assert chat.call("send_email", to=["Mia"], body="Hello").status == "needs_input"
    reply = tell(chat, "query_context: {person: Mia's tutor}'s {field: email}?").response
    assert reply.startswith("Mr Vance's email address is vance@example.com.")


def test_a_contact_is_renamed_by_name_later_on(chat, gofer):
    chat.call("people.save", name="Perth", email="jo@example.com")
    chat.call("add_task", title="buy string")
    tell(chat, "people.save: rename {person: Perth} to {name: Jo Tan}")
    assert [(one.name, one.email) for one in gofer.people()] == [("Jo Tan", "jo@example.com")]


def test_a_relation_to_someone_else_keeps_its_owner(chat, gofer):
    tell(chat, "people.save: save {person: Ida Moss}, she's {relation: Mum}'s {relation: carer}")
    assert [one.relation for one in gofer.people()] == ["Mum's carer"]


def test_news_before_a_detail_is_kept_and_says_whose_the_detail_is(chat, gofer):
    chat("My friend Lena Ortiz has my ladder. Her number is 202-555-0164.")
    chat("My cousin Raj is vegan, his email is raj@example.com")
    assert {one.name: one.email for one in gofer.people()} == {"Lena Ortiz": None, "Raj": "raj@example.com"}
    assert "My friend Lena Ortiz has my ladder" in [one.content for one in gofer.memories()]
