"""The Python API. Each method is a short read, or delegates to `runner.py` or to a module beside it."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, Literal, ParamSpec, Self, TypeVar
from uuid import uuid4

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import StateSnapshot
from pydantic_core import to_jsonable_python

from gofer.actions import requests
from gofer.actions.decisions import record_expired
from gofer.actions.tool import Context
from gofer.background import repeating
from gofer.memory.search import matches, search
from gofer.nlu.models import Progress
from gofer.preferences import ask_before, choose, limit_rules
from gofer.rules import Notification, Rule
from gofer.schemas import (
    Approval,
    AuditAssumption,
    AuditEntry,
    AuditStatus,
    Autonomy,
    Card,
    Category,
    Decision,
    Event,
    ExportFormat,
    ImportFormat,
    ImportReport,
    Integration,
    Invitation,
    Lesson,
    LogEntry,
    Member,
    Memory,
    MemoryType,
    Message,
    Person,
    PlanStep,
    Rating,
    Recollection,
    Reversal,
    ScheduledMail,
    Task,
    Thread,
    Token,
    ToolCard,
    Turn,
)
from gofer.services import Clock, open_services
from gofer.settings import Preferences, load_settings
from gofer.store.database import Records
from gofer.store.ledger import Order, OrderBy
from gofer.store.versions import versions
from graph import audit, cards, direct_calls, import_export, integrations, notices, task_queries, threads, transcripts
from graph.accounts import Accounts
from graph.arguments import check_log_query, checked, checked_replying_to, checked_text, checked_workspace, require
from graph.async_api import Workers, awaitable, run_to_completion
from graph.direct_calls import Outcome
from graph.members import Members
from graph.messengers.pairing import Messenger
from graph.proactive.scheduler import Scheduler
from graph.results import attach_results
from graph.runner import DrawableGraph, Runner, Watch
from graph.tokens import Tokens
from graph.tool_cards import tool_cards
from nodes.state import Input, Request, State
from tools.calendar.period import EventDetails, Period, details, period
from tools.calendar.repository import EventRepository
from tools.calendar.timing import span
from tools.day.agenda import Agenda, Day
from tools.history.explain import explain_entry
from tools.history.undo import Undo, reversal
from tools.log.entries import entries
from tools.mail.scheduled import scheduled_mail
from tools.people.details import read_details
from tools.registry import load_tools
from tools.rules import repository as rules

P = ParamSpec("P")
T = TypeVar("T")


class Assistant:
    """Gofer over one home. Safe to use from several threads, and several processes may share a home.

    Keywords override the settings. `clock` returns an aware datetime, and `progress(done, total)` is called during
    the first download of the encoder.
    """

    # Opening and closing

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        clock: Clock | None = None,
        progress: Progress | None = None,
        **settings: Any,
    ) -> None:
        self.settings = load_settings(home=home, **settings)
        self._tools = load_tools(self.settings)
        self._services = services = open_services(self.settings, self._tools, clock, progress)
        self._runner = Runner(services)
        self._checkpoints = self._runner.checkpoints
        self._scheduler = Scheduler(services, self._runner.run)
        self._tokens = Tokens(services)
        self._members = Members(services, self._tokens)
        self.accounts = Accounts(services)
        """Connects, lists and disconnects users' mail and calendar accounts."""
        self._workers = Workers()

    def warm_up(self) -> None:
        """Loads the embedded model now, downloading its encoder if needed, rather than on the first message."""
        self._services.models.embedded()

    def close(self) -> None:
        """Waits for running async calls, then closes the tools and the databases."""
        self._workers.close()
        self.accounts.close()
        self._tools.close()
        self._services.models.close()
        self._checkpoints.close()
        self._services.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # Turns: each runs the graph

    def chat(
        self,
        message: str,
        thread: str | None = None,
        *,
        user: str = "me",
        workspace: str | None = None,
        replying_to: str | None = None,
        choice: str | None = None,
        key: str | None = None,
        watch: Watch | None = None,
    ) -> Turn:
        """Sends a message and returns the reply.

        `replying_to` is the approval that a "yes" answers: by default the one now shown, and none if it is empty.
        `choice` picks one of a Turn's choices by id; the message is then only stored. A retry with the same `key`
        returns the first attempt's Turn. `watch` is called as each stage begins.
        """
        shown = checked_replying_to(replying_to)
        request = Request(message=requests.message(message), replying_to=shown, workspace=checked_workspace(workspace))
        request.choice = None if choice is None else checked("choice", choice)
        return self._runner.run(request, thread, user, key, watch)

    def converse(
        self,
        messages: Sequence[tuple[str, str]],
        *,
        client: str,
        conversation: str | None = None,
        retry: bool = False,
        user: str = "me",
        key: str | None = None,
    ) -> Turn:
        """Answers the user's newest message in a transcript of (role, text) pairs, for a `client` that keeps no ids.

        The rest only finds the thread, the approval that was shown, and whether this was answered before.
        """
        with self._context(user) as context:
            placed = transcripts.place(messages, client, conversation, key, retry, context)
        return self.chat(**placed._asdict(), user=user)

    def call(
        self,
        tool: str,
        args: Mapping[str, Any] | None = None,
        thread: str | None = None,
        *,
        user: str = "me",
        workspace: str | None = None,
        key: str | None = None,
    ) -> Turn:
        """Runs one tool through the approval gate. A wrong argument raises GoferError; a missing one is asked for."""
        args = {} if args is None else args
        requests.call(tool, args, self._services.tools)
        request = Request(tool=tool, args=to_jsonable_python(dict(args)), workspace=checked_workspace(workspace))
        return self._runner.run(request, thread, user, key)

    def pursue(
        self,
        goal: str,
        steps: Sequence[PlanStep | Mapping[str, Any]],
        thread: str | None = None,
        *,
        all_or_nothing: bool = False,
        user: str = "me",
        workspace: str | None = None,
        key: str | None = None,
    ) -> Turn:
        """Runs a plan, each step through the approval gate. An invalid plan raises GoferError, and nothing runs."""
        plan = {"goal": goal, "steps": steps, "all_or_nothing": all_or_nothing}
        requests.plan(plan, self._services.tools)
        return self._runner.run(
            Request(plan=to_jsonable_python(plan), workspace=checked_workspace(workspace)), thread, user, key
        )

    def decide(
        self,
        approval_id: str,
        decision: Decision,
        args: Mapping[str, Any] | None = None,
        *,
        user: str = "me",
        key: str | None = None,
    ) -> Turn:
        """Approves or rejects an approval request, or edits it, which approves it with the changed fields."""
        with self._records(user) as records:
            asked = require(records.approvals.get(str(approval_id)), "approval", approval_id)
        with self._context(user, asked.thread) as context:
            requests.decision(asked.id, decision, args, context)
        changes = to_jsonable_python(dict(args)) if args else None
        return self._runner.run(Request(approval=asked.id, decision=decision, args=changes), asked.thread, user, key)

    def undo(self, entry_id: str, thread: str | None = None, *, user: str = "me", key: str | None = None) -> Turn:
        """Reverses one audit entry, of any thread and age, through the approval gate."""
        entry = self.audit_entry(entry_id, user=user)
        return self._runner.run(Request(tool=Undo.name, args={"entries": [entry.id]}), thread, user, key)

    def errand(self, tool: str, args: dict[str, Any], *, origin: str, user: str = "me") -> Outcome:
        """Runs one tool for a program that cannot answer questions, on a new thread named after `origin`.

        Only an approval is left open. One already pending for the same action is returned instead of a second.
        """
        return direct_calls.run(partial(self.call, tool, args, user=user), origin, user, self._services, self._runner)

    def once(self, key: str | None, request: object, act: Callable[[], Any], *, user: str = "me") -> Any:
        """Calls `act` once per `key` and `request`, and returns its result as JSON data, also on a retry."""
        return self._runner.once(key, request, act, user)

    # Threads and approvals

    def approvals(self, *, user: str = "me") -> list[Approval]:
        """Lists the pending approvals, oldest first."""
        return cards.pending(user, self._services)

    def card(self, approval_id: str, *, user: str = "me") -> Card:
        """Returns an approval, pending or not, with its outcome."""
        return cards.card(approval_id, user, self._services)

    def approval_form(self, approval_id: str, *, user: str = "me") -> dict[str, Any]:
        """Returns the fields of an approval that a person can edit, with the values that they would get."""
        return cards.form(approval_id, user, self._services)

    def threads(
        self, *, user: str = "me", before: tuple[datetime, str] | None = None, limit: int | None = None
    ) -> list[Thread]:
        """Lists the threads that the user has typed in, latest first. `before` is a thread's `updated_at` and `id`."""
        with self._records(user) as records:
            return records.threads.recent(self._services.now(), before, limit)

    def thread(self, thread: str, *, user: str = "me") -> Thread:
        """Returns one thread's summary."""
        with self._records(user) as records:
            return require(records.threads.described(checked("thread", thread), self._services.now()), "thread", thread)

    def rename_thread(self, thread: str, title: str | None, *, user: str = "me") -> Thread:
        """Gives a thread a title of up to 80 characters. With none, it goes by its first message again."""
        threads.rename(thread, title, user, self._services)
        return self.thread(thread, user=user)

    def delete_thread(self, thread: str, *, user: str = "me") -> None:
        """Deletes a thread's messages and checkpoints, and withdraws its open approvals. The audit trail stays."""
        threads.delete(thread, user, self._services, self._runner)

    def last_thread(self, *, user: str = "me") -> str | None:
        """Returns the id of the thread that the user last typed in."""
        with self._records(user) as records:
            return records.threads.latest()

    def last_turn(self, thread: str, *, user: str = "me") -> Turn | None:
        """Returns a thread's last turn, without its approval if that has since been decided or has expired."""
        return threads.last_turn(self.state(thread, user=user).values, user, self._services)

    def messages(
        self, thread: str, *, user: str = "me", offset: int = 0, limit: int | None = None, results: bool = False
    ) -> list[Message]:
        """Lists a thread's messages, oldest first. With `results`, each reply has what it changed or listed."""
        messages = threads.messages(thread, offset, limit, user, self._services)
        if results:
            with self._context(user, thread) as context:
                attach_results(messages, context)
        return messages

    def versions(self, *, user: str = "me") -> dict[str, str]:
        """Returns a version for each topic, which changes whenever data in that topic does."""
        with self._context(user) as context:
            return versions(context.records.connection, user, context.now) | {"day": str(context.now.date())}

    # Tasks, calendar and people: read here, changed by tools

    def now(self, *, user: str = "me") -> datetime:
        """Returns the current time in the user's zone."""
        return self._services.now().astimezone(self._services.settings_for(checked("user", user)).zone)

    def tasks(
        self,
        *,
        user: str = "me",
        status: Literal["pending", "completed"] | None = None,
        after: int = 0,
        limit: int | None = None,
    ) -> list[Task]:
        """Lists the tasks outside the trash, in the order added. `after` is a task's id."""
        with self._records(user) as records:
            return records.tasks.all(status=status, after=after, limit=limit)

    def task(self, task_id: int, *, user: str = "me") -> Task:
        """Returns one task, which may be in the trash."""
        with self._records(user) as records:
            return require(records.tasks.get(task_id), "task", task_id)

    def find_tasks(
        self,
        query: task_queries.TaskQuery | Mapping[str, Any],
        *,
        user: str = "me",
        after: int = 0,
        offset: int = 0,
        limit: int = 100,
    ) -> task_queries.FoundTasks:
        """Filters, sorts and counts tasks, with no turn and no audit entry. `after` is a task's id."""
        with self._records(user) as records:
            return task_queries.find(task_queries.checked_query(query), after, offset, limit, records.tasks)

    def task_lists(self, *, user: str = "me") -> task_queries.TaskLists:
        """Returns the lists with their counts, and the projects with their progress."""
        with self._records(user) as records:
            return task_queries.overview(records.tasks)

    def read_task(self, line: str, *, user: str = "me") -> task_queries.TaskReading:
        """Says what tasks a line such as "call Ann friday at 3" stands for, and adds nothing."""
        line, model = checked_text("line", line), self._services.models.embedded()
        with self._context(user) as context:
            return task_queries.read(line, model, context)

    def events(self, start: date, end: date, *, user: str = "me") -> list[Event]:
        """Lists the occurrences that overlap a period. A time with no zone is in the user's; a date is a whole day."""
        with self._context(user) as context:
            return EventRepository(context).between(*span(start, end, context.settings.zone))

    def calendar(self, start: date, end: date, *, user: str = "me") -> Period:
        """Returns the events and birthdays of up to 62 days, with warnings about calendars that could not be read."""
        with self._context(user) as context:
            return period(start, end, context)

    def event(self, event_id: str, *, user: str = "me") -> EventDetails:
        """Returns one event, or the next occurrence of a series."""
        with self._context(user) as context:
            repository = EventRepository(context)
            return details(require(repository.target(event_id), "event", event_id), repository)

    def agenda(self, day: date | None = None, *, user: str = "me") -> Day:
        """Returns a day's events and tasks, like the tool `agenda` but with no turn and no audit entry."""
        with self._context(user) as context:
            return Agenda().run(Agenda().parse({"start": day}), context).output

    def outbox(self, *, user: str = "me") -> list[ScheduledMail]:
        """Lists the mail that is approved and waits for its time, soonest first."""
        with self._context(user) as context:
            return scheduled_mail(context)

    def people(self, *, user: str = "me") -> list[Person]:
        """Lists the user's contacts."""
        with self._records(user) as records:
            return records.people.all()

    def person(self, person_id: int, *, user: str = "me") -> Person:
        """Returns one contact."""
        with self._records(user) as records:
            return require(records.people.get(person_id), "person", person_id)

    def read_details(self, details: Mapping[str, Any], *, user: str = "me") -> dict[str, Any]:
        """Reads a contact's `birthday` ("22 April") and `timezone` ("Lisbon") into what `people.save` stores."""
        with self._context(user) as context:
            return read_details(details, context)

    # Memory: read here, stored and forgotten by tools

    def memories(
        self,
        *,
        user: str = "me",
        workspace: str | None = None,
        type: MemoryType | None = None,
        after: int | None = None,
        limit: int | None = None,
    ) -> list[Memory]:
        """Lists memories, newest first. `after` is the id of the last one on the previous page."""
        with self._records(user) as records:
            return records.memories.page(checked_workspace(workspace) or "", type, after, limit)

    def memory(self, memory_id: int, *, user: str = "me") -> Memory:
        """Returns one memory."""
        with self._records(user) as records:
            return require(records.memories.current([memory_id]), "memory", memory_id)[0]

    def search_memories(
        self,
        query: str,
        *,
        user: str = "me",
        workspace: str | None = None,
        type: MemoryType | None = None,
        limit: int = 10,
        matching: bool = False,
    ) -> list[Recollection]:
        """Ranks memories like the tool `memory.recall`, but with no turn and no audit entry.

        With `matching`, those that have nothing to do with the query are left out.
        """
        with self._context(user, workspace=checked_workspace(workspace)) as context:
            return (matches if matching else search)(query, context, max(limit, 0), kind=type)

    def log(
        self,
        deed: str | None = None,
        *,
        start: date | None = None,
        end: date | None = None,
        user: str = "me",
        workspace: str | None = None,
    ) -> list[LogEntry]:
        """Lists what was done from one day to another, both included, latest first: completions and reports.

        With `deed`, only what matches those words. It reads the latest 1,000 of each kind.
        """
        check_log_query(deed, start, end)
        with self._context(user, workspace=checked_workspace(workspace)) as context:
            return entries(context, deed, start, end)

    def workspaces(self, *, user: str = "me") -> list[str]:
        """Lists the workspaces that hold a memory."""
        with self._records(user) as records:
            return [workspace for workspace in records.memories.workspaces() if workspace]

    # Audit trail

    def audit(
        self,
        *,
        user: str = "me",
        thread: str | None = None,
        tools: Sequence[str] | None = None,
        categories: Sequence[Category] | None = None,
        statuses: Sequence[AuditStatus] | None = None,
        entity_types: Sequence[str] | None = None,
        start: datetime | None = None,
        end: datetime | None = None,
        min_confidence: float | None = None,
        words: str | None = None,
        order_by: OrderBy = "recorded",
        order: Order = "asc",
        after: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[AuditEntry]:
        """Lists audit entries, oldest first by default.

        `after` is the id of the entry to continue from. `start` is included and `end` is not. A time with no zone is
        in the user's. Each of `words` must start a word of what was said, asked for or changed.
        """
        filters = {"words": words, "thread": thread, "tools": tools, "categories": categories, "statuses": statuses}
        bounds = {"entity_types": entity_types, "start": start, "end": end, "min_confidence": min_confidence}
        query = audit.checked_query(
            **filters, **bounds, order_by=order_by, order=order, after=after, offset=offset, limit=limit
        )
        with self._audit_context(user) as context:
            return audit.search(query, context)

    def audit_entry(self, entry_id: str, *, user: str = "me") -> AuditEntry:
        """Returns one audit entry."""
        with self._audit_context(user) as context:
            return audit.entry_by_id(entry_id, context)

    def chain(self, entry_id: str, *, user: str = "me") -> list[AuditEntry]:
        """Lists, in order, the steps of an entry's request and whatever corrected, repeated or undid them."""
        with self._audit_context(user) as context:
            return context.records.audit.chain(checked("entry", entry_id))

    def explain(self, entry_id: str, *, user: str = "me") -> str:
        """Explains in words why an action was taken."""
        with self._audit_context(user) as context:
            return explain_entry(audit.entry_by_id(entry_id, context), context)

    def reversal(self, entry_id: str, *, user: str = "me") -> Reversal:
        """Says whether an entry can be undone now, and what that would do or what prevents it."""
        with self._audit_context(user) as context:
            return reversal(audit.entry_by_id(entry_id, context), context)

    def export_audit(self, *, user: str = "me") -> Iterator[str]:
        """Yields the audit trail as JSON Lines, oldest first, each with its line break."""
        return audit.export(partial(self.audit, user=user))

    # Feedback and learning

    def assumptions(self, entry_id: str, *, user: str = "me") -> list[AuditAssumption]:
        """Lists the assumptions behind one audit entry."""
        return audit.assumptions_of(self.audit_entry(entry_id, user=user))

    def unverified_assumptions(
        self, *, user: str = "me", after: str | None = None, limit: int | None = None
    ) -> list[AuditAssumption]:
        """Lists the unchecked assumptions of actions that had an effect, newest first. `after` is one's id."""
        with self._audit_context(user) as context:
            return audit.unverified_assumptions(after, limit, context)

    def confirm_assumption(self, assumption_id: str, *, user: str = "me") -> AuditAssumption:
        """Records that an assumption was right."""
        with self._context(user) as context:
            return audit.verify(assumption_id, None, context)

    def correct_assumption(self, assumption_id: str, correction: str, *, user: str = "me") -> AuditAssumption:
        """Records what was true instead, and drops any lesson behind the assumption. The action is not undone."""
        with self._context(user) as context:
            return audit.verify(assumption_id, checked_text("correction", correction), context)

    def rate(self, turn_or_entry: str, rating: Rating, comment: str | None = None, *, user: str = "me") -> None:
        """Rates one action by its audit entry's id, or a reply and all its actions by the Turn's id."""
        with self._context(user) as context:
            audit.rate(turn_or_entry, rating, comment, context)

    def lessons(
        self, *, user: str = "me", tentative: bool = False, after: int = 0, limit: int | None = None
    ) -> list[Lesson]:
        """Lists the lessons in use, oldest first; with `tentative`, also unconfirmed ones. `after` is one's id."""
        with self._records(user) as records:
            return [lesson.public() for lesson in records.lessons.all(tentative=tentative, after=after, limit=limit)]

    def forget_lesson(self, lesson_id: int, *, user: str = "me") -> None:
        """Permanently deletes a lesson and its evidence."""
        with self._records(user) as records:
            require(isinstance(lesson_id, int) and records.lessons.get(lesson_id), "lesson", lesson_id)
            records.lessons.erase(lesson_id)

    # Proactive rules and notices

    def tick(self) -> list[Notification]:
        """Runs every user's rules once, delivers waiting notices, and returns the new ones."""
        return self._scheduler.tick()

    @contextmanager
    def ticking(self, after_each: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Ticks in the background, at once and then every `tick_seconds`, until the `with` block ends.

        Timers and alarms ring between the ticks too, on time.
        """

        def tick() -> None:
            self.tick()
            after_each()

        with repeating(tick, self.settings.tick_seconds), self._scheduler.ringing():
            yield

    def notices(
        self, *, user: str = "me", unread: bool = False, before: int | None = None, limit: int | None = None
    ) -> list[Notification]:
        """Lists notices, newest first. `before` is a notice's id."""
        return notices.newest(unread, before, limit, user, self._services)

    def mark_read(self, notice_id: int | None = None, *, read: bool = True, user: str = "me") -> int:
        """Marks one notice, or with no id all of them, and returns how many changed."""
        return notices.mark(notice_id, read, user, self._services)

    def rules(self, *, user: str = "me", after: str = "", limit: int | None = None) -> list[Rule]:
        """Lists the rules by name, including built-in and disabled ones. `after` is a rule's name."""
        with self._context(user) as context:
            found, _ = rules.rules_of(context)
        return [found[name] for name in sorted(found) if name > after][:limit]

    def rule_faults(self, *, user: str = "me") -> list[str]:
        """Lists the errors for which rules are being ignored."""
        with self._context(user) as context:
            return rules.rules_of(context)[1]

    def add_rule(self, rule: Rule | Mapping[str, Any], *, user: str = "me") -> Rule:
        """Adds a rule of the user's own."""
        with self._context(user) as context:
            return rules.add(rule, context)

    def change_rule(self, name: str, changes: Mapping[str, Any], *, user: str = "me") -> Rule:
        """Changes fields of any rule, built-in ones too. `{"enabled": False}` switches it off."""
        with self._context(user) as context:
            return rules.change(name, changes, context)

    def remove_rule(self, name: str, *, user: str = "me") -> None:
        """Removes a rule, or resets one that is built in or in rules.yaml."""
        with self._context(user) as context:
            rules.remove(name, context)

    # Tools, integrations and preferences

    def tools(self, *, user: str = "me") -> list[ToolCard]:
        """Lists the tools, with their schemas and the settings that they lack."""
        return tool_cards(self._tools, self._services.settings_for(checked("user", user)))

    def integrations(self, *, user: str = "me") -> list[Integration]:
        """Lists the integrations, and whether each is set up and worked when it was last used."""
        with self._context(user) as context:
            return integrations.list_integrations(context)

    def try_integration(self, name: str, *, user: str = "me") -> Integration:
        """Contacts the service of an integration that `can_be_tried`, and sends nothing to anyone."""
        with self._context(user) as context:
            return integrations.check(name, context)

    def preferences(self, *, user: str = "me") -> Preferences:
        """Returns the user's effective preferences: their own, limited by the home's settings."""
        with self._context(user) as context:
            return Preferences.model_construct(**context.preferences.model_dump(include=set(Preferences.model_fields)))

    def change_preferences(self, changes: Mapping[str, Any], *, user: str = "me") -> Preferences:
        """Changes the given preferences, and returns the effective ones."""
        with self._context(user) as context:
            choose(changes, context.settings, context.records)
        return self.preferences(user=user)

    def ask_before(self, category: Category, asks: bool, *, user: str = "me") -> Preferences:
        """Adds one category to `require_approval_for`, or removes it."""
        with self._context(user) as context:
            ask_before(category, asks, context.settings, context.records)
        return self.preferences(user=user)

    def limit_rules(self, category: Category, level: Autonomy | None, *, user: str = "me") -> Preferences:
        """Sets one category's entry in `autonomy`, or with None removes it."""
        with self._context(user) as context:
            limit_rules(category, level, context.settings, context.records)
        return self.preferences(user=user)

    # Import, export and backup

    def import_file(
        self,
        path: str | Path,
        *,
        user: str = "me",
        dry_run: bool = False,
        format: ImportFormat | None = None,
        progress: Callable[[int, int], None] | None = None,
        content: bytes | None = None,
    ) -> ImportReport:
        """Adds the items of a file that the user lacks, and updates those that it has changed since its last import.

        It sends nothing, is safe to repeat, and `undo(report.entry)` takes it back. With no `format`, it is detected
        from the content. `progress(done, total)` counts the entries read. With `content`, `path` is only a name.
        """
        # A thread with a bare random id, like that of a direct `call`, is one that "undo" finds from any conversation.
        with self._context(user, uuid4().hex) as context:
            locks = self._services.locks
            return import_export.import_file(Path(path), content, format, dry_run, progress, context, locks)

    def export(self, format: ExportFormat = "json", *, user: str = "me") -> Iterator[str]:
        """Returns the pieces of one file: all data as JSON, events and tasks as ICS, or tasks as CSV.

        The data is read, and any error raised, before this returns.
        """
        with self._context(user) as context:
            return import_export.export(format, context)

    def backup(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Copies the whole home, with every user's data, to one private file. Others may keep writing meanwhile."""
        from gofer.backup.create import back_up

        back_up(self.settings, Path(path), self._services.now(), overwrite=overwrite)

    # Tokens for the HTTP API

    def issue_token(
        self,
        *,
        user: str = "me",
        name: str = "unnamed",
        lifetime: timedelta | None = None,
        key: str | None = None,
        link: bool = False,
    ) -> str:
        """Returns a new token's secret. A retry with the same `key` replaces it. A `link` is used up by `sign_in`."""
        return self._tokens.issue(user, name, lifetime, key, link)

    def sign_in(self, secret: str, *, name: str = "unnamed", key: str | None = None) -> str:
        """Returns a device's own token, which replaces a link, or else is revoked with the token it came from."""
        return self._tokens.sign_in(secret, name, key)

    def token(self, secret: str) -> Token | None:
        """Looks up a token by its secret. Returns None if it is unknown, revoked or expired."""
        return self._tokens.find(secret)

    def user_of(self, token: str) -> str | None:
        """Returns the user that a token's secret belongs to, or None."""
        return found.user if (found := self.token(token)) else None

    def tokens(self, *, user: str = "me") -> list[Token]:
        """Lists the valid tokens, oldest first."""
        return self._tokens.valid(user)

    def revoke_token(self, token_id: str, *, user: str = "me") -> None:
        """Revokes a token, and those that were signed in with it."""
        self._tokens.revoke(token_id, user)

    # The household

    def user_named(self, name: str) -> str:
        """Returns the user that a person means by a typed name: "Sam" is "sam", unless there is also a "Sam"."""
        return self._members.named(name)

    def members(self, *, user: str = "me") -> list[Member]:
        """Lists the home's users, the owner first. For the owner only, as are `add_member` and `invite`."""
        return self._members.members(user)

    def add_member(self, name: str, *, user: str = "me") -> Invitation:
        """Invites a new user. A name that is taken, in any letter case, raises GoferError."""
        return self._members.add(name, user)

    def invite(self, name: str, *, user: str = "me") -> Invitation:
        """Returns a new invitation for a member, which replaces an unused one."""
        return self._members.invite(name, user)

    # Messengers

    def messenger(self, name: str) -> Messenger:
        """Returns the pairing codes and paired chats of one account at a messenger, for that messenger's adapter."""
        return Messenger(name, self._services)

    # Inspecting the graph

    @property
    def graph(self) -> CompiledStateGraph[State, None, Input, State]:
        """The compiled graph with its checkpointer. Using it takes no lock and checks no ownership of a thread."""
        graph = self._runner.graph.copy()
        graph.__class__ = DrawableGraph
        return graph

    def state(self, thread: str, *, user: str = "me") -> StateSnapshot:
        """Returns a thread's newest checkpoint: `values`, the `next` node, and any `interrupts`."""
        return self._runner.state(thread, user)

    def checkpoints(self, thread: str, *, user: str = "me") -> list[StateSnapshot]:
        """Lists a thread's retained checkpoints, newest first."""
        return self._runner.history(thread, user)

    # asyncio: each `aname` runs `name` on a worker thread

    achat = awaitable(chat)
    acall = awaitable(call)
    apursue = awaitable(pursue)
    adecide = awaitable(decide)
    aundo = awaitable(undo)
    atick = awaitable(tick)
    awarm_up = awaitable(warm_up)

    aapprovals = awaitable(approvals)
    amessages = awaitable(messages)
    athreads = awaitable(threads)
    alast_thread = awaitable(last_thread)
    atasks = awaitable(tasks)
    aevents = awaitable(events)
    aagenda = awaitable(agenda)
    apeople = awaitable(people)
    alog = awaitable(log)
    amemories = awaitable(memories)
    asearch_memories = awaitable(search_memories)
    aaudit = awaitable(audit)
    aexplain = awaitable(explain)
    anotices = awaitable(notices)
    astate = awaitable(state)
    acheckpoints = awaitable(checkpoints)

    @classmethod
    async def aopen(cls: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs the constructor on a thread, since it may wait for a lock, upgrade the database or start a server."""
        return await asyncio.to_thread(cls, *args, **kwargs)

    async def aclose(self) -> None:
        """Runs `close` on a thread."""
        await run_to_completion(asyncio.get_running_loop().run_in_executor(None, self.close))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.aclose()

    # Access to one user's data

    def _records(self, user: str) -> AbstractContextManager[Records]:
        return self._services.database.open(checked("user", user))

    def _context(self, user: str, thread: str = "", workspace: str | None = None) -> AbstractContextManager[Context]:
        return self._services.context(checked("user", user), thread, workspace=workspace)

    @contextmanager
    def _audit_context(self, user: str) -> Iterator[Context]:
        """Opens a context after recording expired approvals in the audit trail."""
        with self._context(user) as context:
            record_expired(context)
            yield context
