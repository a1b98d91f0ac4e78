"""The tool that makes a task of a received mail."""

from typing import Annotated

from gofer.actions.tool import Context, Done, Input, Preview
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Line, Text
from gofer.schemas import AuditEntry
from tools.mail.inbox import selector
from tools.mail.inbox.selector import MailIds, MailTool, say
from tools.mail.mailbox import OPENING_BYTES
from tools.tasks.add import AddTask, NewTask
from tools.tasks.base import ChangedTasks
from tools.tasks.fields import Clock, Day, Level

ADD = AddTask()


class MailTask(Input):
    mail_ids: MailIds
    title: Annotated[Line | None, Slot("title")] = None
    description: Text | None = None
    priority: Annotated[Level, Slot("priority")] = "medium"
    due_date: Annotated[Day | None, ADD.slots["due_date"]] = None
    due_time: Annotated[Clock | None, ADD.slots["due_time"]] = None


def _as_new(args: MailTask) -> NewTask:
    return ADD.parse(args.model_dump(exclude={"mail_ids"}, exclude_none=True))


class MailToTask(MailTool[MailTask, ChangedTasks]):
    """Add a task whose note links to a received mail. Its title is the mail's subject unless one is given."""

    name = "mail.make_task"
    purpose = say("purpose_task")
    input = MailTask
    output = ChangedTasks
    category = "create"
    risk = ADD.risk
    editable = ADD.editable
    reversible = True
    takes_the_newest = False

    def finalise(self, args: MailTask, context: Context) -> MailTask:
        if args.title and selector.linked_message_id(args.description or ""):
            return args
        mail = selector.fetch_mail(args.mail_ids[0], context, OPENING_BYTES)
        subject, arrived = selector.subject_of(mail), mail.arrived.astimezone(context.now.tzinfo)
        source = say(
            "note", sender=mail.content.sender, subject=subject, at=arrived, link=selector.link_to(mail)
        ).strip()
        note = args.description or ""
        return args.model_copy(
            update={
                "title": args.title or subject,
                "description": note if source in note else f"{note}\n{source}".strip(),
            }
        )

    def preview(self, args: MailTask, context: Context) -> Preview:
        return ADD.preview(_as_new(args), context)

    def run(self, args: MailTask, context: Context) -> Done[ChangedTasks]:
        return ADD.run(_as_new(args), context)

    def holds(self, args: MailTask, output: ChangedTasks, context: Context) -> bool:
        return ADD.holds(_as_new(args), output, context)

    def shows(self, args: MailTask, output: ChangedTasks, context: Context) -> Shown:
        return ADD.shows(_as_new(args), output, context)

    def report(self, args: MailTask, output: ChangedTasks, context: Context) -> str:
        return f"{ADD.report(_as_new(args), output, context)} {say('noted')}"

    def undo(self, entry: AuditEntry, context: Context) -> str:
        return ADD.undo(entry, context)
