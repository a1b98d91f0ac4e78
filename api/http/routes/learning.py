"""Routes for lessons, feedback and assumptions."""

from functools import partial

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import USUAL_LIMIT, Cursor, Limit, NumberCursor, Page, page
from api.http.parameters import Body, Key, Name, Number
from gofer import AuditAssumption, Lesson
from gofer.schemas import Rating

router = guarded_router("learning")


class Feedback(Body):
    about: str
    """The id of a turn or of an audit entry."""
    rating: Rating
    comment: str | None = None


class Verdict(Body):
    correction: str | None = None
    """What was true instead. Left out, the assumption is confirmed."""


@router.get("/lessons")
def list_lessons(
    gofer: Gofer, user: User, tentative: bool = False, limit: Limit = USUAL_LIMIT, cursor: NumberCursor = None
) -> Page[Lesson]:
    """What Gofer has learned. With `tentative`, also what it is not yet sure enough of to act on."""
    lessons = gofer.lessons(user=user, tentative=tentative, after=cursor or 0, limit=limit + 1)
    return page(lessons, limit, lambda lesson: lesson.id)


@router.delete("/lessons/{lesson_id}", status_code=204)
def forget_lesson(lesson_id: Number, gofer: Gofer, user: User) -> None:
    gofer.forget_lesson(lesson_id, user=user)


@router.post("/feedback", status_code=204)
def give_feedback(feedback: Feedback, gofer: Gofer, user: User, key: Key = None) -> None:
    """A new rating takes the place of the one before."""
    rate = partial(gofer.rate, feedback.about, feedback.rating, feedback.comment, user=user)
    gofer.once(key, dict(feedback), rate, user=user)


@router.get("/assumptions")
def list_assumptions(
    gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: Cursor = None
) -> Page[AuditAssumption]:
    """Those that the user has neither confirmed nor corrected, newest first."""
    return page(gofer.unverified_assumptions(user=user, after=cursor, limit=limit + 1), limit, lambda one: one.id)


@router.post("/assumptions/{assumption_id}")
def judge_assumption(
    assumption_id: Name, verdict: Verdict, gofer: Gofer, user: User, key: Key = None
) -> AuditAssumption:
    def judge() -> AuditAssumption:
        if verdict.correction is None:
            return gofer.confirm_assumption(assumption_id, user=user)
        return gofer.correct_assumption(assumption_id, verdict.correction, user=user)

    return AuditAssumption.model_validate(gofer.once(key, [assumption_id, verdict.correction], judge, user=user))
