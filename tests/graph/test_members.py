import pytest

from gofer import ForbiddenError, GoferError, NotFoundError


def standing(gofer):
    return [(one.user, one.owner, one.tokens, one.invited) for one in gofer.members()]


def test_a_member_is_invited_and_then_signed_in_by_a_link_that_works_once(gofer):
    gofer.call("add_task", {"title": "buy milk"}, user="zoe")
    invitation = gofer.add_member("  Sam  Lee ")
    assert standing(gofer) == [("me", True, 0, False), ("Sam Lee", False, 0, True), ("zoe", False, 0, False)]
    assert gofer.user_of(gofer.sign_in(invitation.token)) == "Sam Lee"
    assert (gofer.user_of(invitation.token), standing(gofer)[1]) == (None, ("Sam Lee", False, 1, False))


def test_a_new_link_replaces_an_unused_one_and_signs_no_device_out(gofer):
    phone = gofer.sign_in(gofer.add_member("Sam").token)
    first, second = gofer.invite("sam").token, gofer.invite("SAM").token
    assert [gofer.user_of(secret) for secret in (phone, first, second)] == ["Sam", None, "Sam"]


def test_someone_who_never_opens_the_link_is_no_member_after_a_day(gofer, clock):
    invitation = gofer.add_member("Smaa")
    clock.advance(hours=25)
    assert (gofer.user_of(invitation.token), len(gofer.members())) == (None, 1)
    with pytest.raises(NotFoundError):
        gofer.invite("Smaa")


def test_only_the_owner_sees_adds_and_invites(open_gofer):
    gofer = open_gofer(owner="alex")
    gofer.add_member("Sam", user="alex")
    for user in ("me", "Sam", "Alex"):
        with pytest.raises(ForbiddenError):
            gofer.members(user=user)
        for attempt, name in [(gofer.add_member, "Bo"), (gofer.invite, "alex")]:
            with pytest.raises(ForbiddenError):
                attempt(name, user=user)
    assert [one.user for one in gofer.members(user="alex")] == ["alex", "Sam"]


def test_a_name_that_is_taken_or_malformed_is_refused(gofer):
    gofer.chat("hello", user="sam")
    for name, cause in [
        ("Sam", "already"),
        ("ME", "already"),
        (" ", "1 to 40"),
        ("x" * 41, "1 to 40"),
        ("a\0", "1 to"),
    ]:
        with pytest.raises(GoferError, match=cause):
            gofer.add_member(name)
    assert gofer.tokens(user="sam") == []


def test_a_home_that_holds_two_spellings_keeps_both_whole(gofer):
    for user in ("sam", "Sam"):
        gofer.call("add_task", {"title": f"of {user}"}, user=user)
    for user in ("sam", "Sam"):
        assert [task.title for task in gofer.tasks(user=gofer.user_named(user))] == [f"of {user}"]
        assert gofer.invite(user).user == user
    with pytest.raises(GoferError, match="'Sam' and 'sam'"):
        gofer.user_named("SAM")
    assert gofer.user_named("Bo") == "Bo"
