"""Turns replies and notices into posts, and a post into what the chat should show now."""

from dataclasses import dataclass

from gofer.catalogue import Catalogue
from gofer.errors import NotFoundError
from gofer.rules import Notification
from gofer.schemas import Approval, Turn
from gofer.services import Services
from gofer.store.chats import Approving, Choosing, Controls, Keeping, Post, Reminding, Ticking
from gofer.store.database import Records
from graph import cards
from graph.messengers.text import length, shortened, split
from graph.messengers.transport import Button, View
from graph.proactive.delivery import task_of
from tools.reminders.due_times import wall_due

say = Catalogue(__file__)

OUTCOME_ROOM = 500
"""Left free in a message with buttons, for the line that later says what happened."""
LONGEST_LABEL = 60
MOST_TICKS = 50
SNOOZES = (10, 60)
LISTS = {"list_tasks": ("tasks",), "search_tasks": ("tasks",), "agenda": ("overdue", "due")}
"""Where in each tool's result the tasks are that can be ticked off."""
UNSETTLED = ("pending", "approved", "running")


@dataclass(frozen=True)
class Composer:
    services: Services
    longest: int

    def plain(self, text: str, controls: Controls | None = None, thread: str | None = None) -> list[Post]:
        """One post, or several if the text is long. The last has the buttons."""
        parts = list(split(text, self.longest - OUTCOME_ROOM if controls else self.longest))
        posts = [Post(text=part, thread=thread) for part in parts]
        if posts:
            posts[-1].controls = controls
        return posts

    def reply(self, turn: Turn) -> list[Post]:
        listed = [
            task["id"]
            for action in turn.actions
            if action.status == "completed"
            for section in LISTS.get(action.tool, ())
            for task in action.result[section]
            if task["status"] == "pending" and not task["deleted_at"]
        ]
        ticks = Ticking(tasks=list(dict.fromkeys(listed))[:MOST_TICKS]) if listed else None
        if turn.approval:
            return [*self.plain(_before(turn.approval.summary, turn.response), ticks), *self.card(turn.approval)]
        thread = turn.thread if turn.choices or turn.status == "needs_input" else None
        if not turn.choices:
            return self.plain(turn.response, ticks, thread)
        told, _, question = turn.response.rpartition("\n\n") if ticks else ("", "", turn.response)
        return [*self.plain(told, ticks), *self.plain(question, Choosing(choices=turn.choices), thread)]

    def card(self, approval: Approval) -> list[Post]:
        """Content that is too long for the card goes before it, whole."""
        content = [] if self._fits(approval.summary) else self.plain(approval.summary)
        return [*content, Post(controls=Approving(approval=approval.id), thread=approval.thread)]

    def notice(self, notice: Notification, records: Records) -> list[Post]:
        if notice.approval and (asked := records.approvals.get(notice.approval)):
            posts = [*self.plain(_before(asked.summary, notice.text)), *self.card(asked.public())]
        elif notice.subject:
            task = task_of(notice.subject, records)
            posts = self.plain(notice.text, Reminding(subject=notice.subject, due=task and wall_due(task)))
        else:
            posts = self.plain(notice.text)
        return [post.model_copy(update={"notice": notice.id}) for post in posts]

    def view(self, post: Post, records: Records) -> tuple[View, bool]:
        """Returns what the post shows now, and whether that may still change."""

        def button(label: str, verb: str, argument: object = "") -> Button:
            return Button(shortened(label, LONGEST_LABEL), f"{post.id}:{verb}:{argument}")

        controls, outcome, rows = post.controls, post.outcome, list[list[Button]]()
        if isinstance(controls, Approving):
            text, state = self._card_text(controls.approval, records)
            decisions = [button(say(verb), verb, controls.approval) for verb in ("approve", "reject")]
            return View(text, [decisions] if state == "pending" else []), state in UNSETTLED
        if isinstance(controls, Reminding) and outcome is None:
            outcome = reminder_outcome(controls, records)
        if outcome is not None:
            return View(self._joined(post.text, outcome)), False
        if isinstance(controls, Choosing):
            rows = [[button(choice.label, "choose", choice.id)] for choice in controls.choices]
        elif isinstance(controls, Ticking):
            found = {task.id: task for task in records.tasks.among(controls.tasks) if not task.deleted_at}
            for task in (found[number] for number in controls.tasks if number in found):
                verb = "tick" if task.is_open else "untick"
                rows.append([button(say(verb, title=task.title), verb, task.id)])
        elif isinstance(controls, Reminding):
            can_be_done = (about := task_of(controls.subject, records)) and about.is_open
            rows = [[button(say("done"), "done")]] if can_be_done else []
            rows.append([button(say(f"snooze_{minutes}"), "snooze", minutes) for minutes in SNOOZES])
        elif isinstance(controls, Keeping):
            rows = [[button(say("keep"), "keep")]]
        return View(post.text, rows), controls is not None

    def _card_text(self, approval: str, records: Records) -> tuple[str, str]:
        try:
            card = cards.card(approval, records.user, self.services)
        except NotFoundError:
            return say("card_gone"), "gone"
        heading = shortened(card.summary.partition("\n")[0], OUTCOME_ROOM)
        content = card.summary if self._fits(card.summary) else say("card_edited" if card.edited else "card_above")
        content = content if content == card.summary else f"{heading}\n{content}"
        return self._joined(content, f"{card.outcome}. {card.detail or ''}"), card.state

    def _fits(self, summary: str) -> bool:
        return length(summary) <= self.longest - OUTCOME_ROOM

    def _joined(self, text: str, outcome: str) -> str:
        return f"{text}\n\n{shortened(outcome, OUTCOME_ROOM - 2)}".strip()


def reminder_outcome(reminder: Reminding, records: Records) -> str | None:
    """What has become of a reminder's task, if it can no longer be answered."""
    if not reminder.subject.startswith("task:"):
        return None
    task = task_of(reminder.subject, records)
    if not task or task.deleted_at:
        return say("task_deleted")
    if not (task.is_open or task.has_rung):
        return say("task_done")
    return say("task_moved") if wall_due(task) != reminder.due else None


def _before(summary: str, text: str) -> str:
    return text.rpartition(summary)[0] if summary in text else text
