"""Stores what Gofer has learned about each user."""

from typing import Any

import sqlalchemy as sa

from gofer.schemas import Lesson, LessonKind
from gofer.store.rows import NumberedRows, prepared
from gofer.store.tables import Instant, Key, metadata

lessons = sa.Table(
    "lessons",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("subject", Key, nullable=False),
    sa.Column("value", sa.JSON, nullable=False),
    sa.Column("statement", sa.Text, nullable=False),
    sa.Column("weight", sa.Integer, nullable=False),
    sa.Column("active", sa.Boolean, nullable=False),
    sa.Column("updated_at", Instant, nullable=False),
    sa.Index("lessons_by_subject", "user", "kind", "subject", unique=True),
    sa.Index("lessons_by_recency", "user", "kind", "id"),
)

_LATEST = (
    prepared(lessons, lessons.c.kind == sa.bindparam("kind")).order_by(lessons.c.id.desc()).limit(sa.bindparam("most"))
)


class StoredLesson(Lesson):
    """A lesson with the data that applies it. There is one for each kind and subject."""

    subject: str
    value: dict[str, Any]

    def public(self) -> Lesson:
        return Lesson.model_validate(self.model_dump())


class Lessons(NumberedRows[StoredLesson]):
    table = lessons
    model = StoredLesson

    def about(self, kind: LessonKind, subject: str) -> StoredLesson | None:
        return self._one(kind=kind, subject=subject)

    def in_force(self, subject: str, *kinds: LessonKind) -> list[StoredLesson]:
        return [lesson for kind in sorted(kinds) if (lesson := self.about(kind, subject)) and lesson.active]

    def latest(self, kind: LessonKind, limit: int) -> list[StoredLesson]:
        return self._load(_LATEST, kind=kind, most=limit)

    def all(self, *, tentative: bool = False, after: int = 0, limit: int | None = None) -> list[StoredLesson]:
        wanted = self._query(lessons.c.id > after, sa.true() if tentative else lessons.c.active)
        return self._load(wanted.order_by(lessons.c.id).limit(limit))
