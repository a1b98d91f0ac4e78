"""The learning.list and learning.forget tools."""

from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field

from gofer import matching
from gofer.actions.tool import Context, Done, Input, Preview, Tool, change, roll_back
from gofer.catalogue import Catalogue
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.schemas import AuditEntry, Lesson

say = Catalogue(__file__)

KIND = "lesson"
MOST_LISTED = 50


class LessonList(BaseModel):
    lessons: list[Lesson]


class ListLessons(Tool[Input, LessonList]):
    """List what the assistant has learned from the user's corrections, choices, habits and ratings."""

    name = "learning.list"
    purpose = say("purpose_list")
    example = say("example_list")
    input = Input
    output = LessonList
    category = "query"
    reads_only = True

    def run(self, args: Input, context: Context) -> Done[LessonList]:
        return Done(LessonList(lessons=[lesson.public() for lesson in context.records.lessons.all()[-MOST_LISTED:]]))

    def report(self, args: Input, output: LessonList, context: Context) -> str:
        lines = [f"{number}. {lesson.statement}" for number, lesson in enumerate(output.lessons, 1)]
        return say("listed", lines="\n".join(lines)) if lines else say("none")

    def shows(self, args: Input, output: LessonList, context: Context) -> Shown:
        return Shown(listed=dict(enumerate(map(_item, output.lessons), 1)))


class LessonSelection(Input):
    lesson_ids: Annotated[
        Listed[Annotated[int, Field(ge=0, lt=2**31)]],
        Field(min_length=1, validation_alias=AliasChoices("lesson_ids", "lesson_id"), description="which lesson"),
        Slot("target", say("ask_which"), "which", finds=True),
    ]


class ForgetLessons(Tool[LessonSelection, LessonList]):
    """Remove something that the assistant has learned, so that it stops acting on it."""

    name = "learning.forget"
    purpose = say("purpose_forget")
    input = LessonSelection
    output = LessonList
    category = "delete"
    reversible = True

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        reference, lessons = lookup.reference, context.records.lessons.all(tentative=lookup.reference.everything)
        if reference.by_name:
            lessons = matching.best(reference.text, lessons, lambda lesson: lesson.statement)
        elif reference.pronoun:
            lessons = sorted(lessons, key=lambda lesson: lesson.updated_at)[-1:]
        elif not reference.everything:
            shown = {line: item for line, item in focus.listed.items() if item.kind == KIND}
            listed = shown or dict(enumerate(map(_item, lessons[-MOST_LISTED:]), 1))
            meant = Focus(listed=listed, group=list(listed.values())).follow(reference, KIND).ids
            lessons = [lesson for lesson in lessons if lesson.id in meant and _item(lesson) in listed.values()]
        items = [_item(lesson) for lesson in lessons]
        return Found(items=items, together=bool(items) and not reference.by_name, excuse=say("no_such_lesson"))

    def finalise(self, args: LessonSelection, context: Context) -> LessonSelection:
        if not (lessons := context.records.lessons.among(args.lesson_ids)):
            raise ToolError(say("no_such_lesson"), "not_found")
        return LessonSelection(lesson_ids=[lesson.id for lesson in lessons])

    def preview(self, args: LessonSelection, context: Context) -> Preview:
        lessons = context.records.lessons.among(args.lesson_ids)
        lines = [f"• {lesson.statement}" for lesson in lessons if lesson.active]
        lines += [say("tentative", count=len(lessons) - len(lines))] if len(lines) < len(lessons) else []
        return Preview("\n".join([say("preview_forget"), *lines]), things=len(lessons))

    def run(self, args: LessonSelection, context: Context) -> Done[LessonList]:
        lessons = context.records.lessons.among(args.lesson_ids)
        for lesson in lessons:
            context.records.lessons.erase(lesson.id)
        changes = [change(KIND, lesson.id, lesson, None) for lesson in lessons]
        return Done(LessonList(lessons=[lesson.public() for lesson in lessons]), changes)

    def holds(self, args: LessonSelection, output: LessonList, context: Context) -> bool:
        return not context.records.lessons.among(args.lesson_ids)

    def report(self, args: LessonSelection, output: LessonList, context: Context) -> str:
        return say("forgot", count=len(output.lessons), statement=output.lessons[0].statement)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        lessons = context.records.lessons
        for was in [lessons.model.model_validate(one.before) for one in entry.changes]:
            if begun_again := lessons.about(was.kind, was.subject):
                lessons.erase(begun_again.id)
        roll_back(entry.changes, lessons, "statement")
        return say("undid_forget")


def _item(lesson: Lesson) -> Item:
    return Item(kind=KIND, id=lesson.id, label=lesson.statement)
