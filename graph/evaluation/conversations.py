"""Plays conversations on given data, in a scratch home with no account, and judges how each step ends."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import yaml
from pydantic import Field, NaiveDatetime, ValidationError
from pydantic_core import to_jsonable_python

from gofer.actions.gate import assess
from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import cause, fault_path
from gofer.nlu.models import Progress, Usage, metered
from gofer.schemas import Approval, Turn
from gofer.services import Services, open_services
from gofer.settings import Settings, Zone
from graph.evaluation.expectations import Expectation, Scene, Strict, Things
from graph.runner import Runner
from nodes.state import Request
from tools.calendar.repository import EventRepository
from tools.registry import FAMILIES

say = Catalogue(__file__)

SHIPPED = Path(__file__).with_name("conversations.yaml")
NO_ACCOUNT = {"smtp_url": "smtp://mail.invalid", "email_from": "me@example.com"}
"""Enough for a mail's card to be shown. Such a card is never approved."""
MOST_CARDS = 20
HORIZON = timedelta(days=400)
Arguments = dict[str, Any]


class Given(Strict):
    """Each item is the arguments of the tool that makes it. `mail` is left waiting on a card."""

    people: list[Arguments] = []
    tasks: list[Arguments] = []
    events: list[Arguments] = []
    memories: list[str] = []
    mail: Arguments | None = None

    def calls(self) -> Iterator[tuple[str, Arguments]]:
        yield from (("people.save", one) for one in self.people)
        yield from (("add_task", one) for one in self.tasks)
        yield from (("calendar.create_event", one) for one in self.events)
        yield from (("memory.store", {"content": one}) for one in self.memories)


class Step(Strict):
    say: str = Field(pattern=r"\S")
    approve: bool = False
    """Approves each card that follows, as long as it stays inside the home."""
    expect: Expectation | None = None


class Conversation(Strict):
    name: str
    kind: str = ""
    given: Given = Given()
    steps: list[Step] = Field(min_length=1)


class Script(Strict):
    now: NaiveDatetime = datetime(2027, 3, 10, 8)
    timezone: Zone = "Europe/London"
    given: Given = Given()
    """What every conversation has, besides its own."""
    conversations: list[Conversation] = Field(min_length=1)


@dataclass(frozen=True)
class Result:
    conversation: Conversation
    faults: list[str]
    replies: list[str]
    usage: Usage


def load_script(path: Path) -> Script:
    try:
        return Script.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except ValidationError as error:
        fault = error.errors()[0]
        raise GoferError(say("bad_script", path=path, place=fault_path(fault) or "it", cause=cause(fault))) from None
    except (yaml.YAMLError, ValueError) as error:  # an impossible date is a ValueError
        raise GoferError(say("unreadable", path=path, cause=error)) from None


@contextmanager
def open_player(script: Script, settings: Settings, progress: Progress | None = None) -> Iterator["Player"]:
    """Of the user's settings, only those of the models are kept. No plug-in, MCP server or flow is loaded."""
    kept = {name: value for name, value in settings if "model" in name or name == "encoder_dir"}
    tools = {tool.name: tool for family in FAMILIES for tool in family.TOOLS}
    with TemporaryDirectory() as home:
        scratch = Settings.model_validate({"home": home, "timezone": script.timezone, **NO_ACCOUNT, **kept})
        services = open_services(scratch, tools, lambda: script.now.replace(tzinfo=scratch.zone), progress)
        with closing(services.database), closing(services.models), closing((runner := Runner(services)).checkpoints):
            yield Player(script, services, runner)


@dataclass(frozen=True)
class Player:
    """Each conversation has a user of its own, so several can be played at once."""

    script: Script
    services: Services
    runner: Runner

    def play(self, conversation: Conversation) -> Result:
        """Raises UnavailableError if the LLM failed, since the embedded model's work would then be scored."""
        user, faults, replies = uuid4().hex, list[str](), []
        card = self._set_up(conversation, user)
        with metered() as usage:
            for step in conversation.steps:
                before = Scene(self._things(user), card)
                turns = self._take(step, card, user)
                if usage.failure:
                    raise usage.failure
                card = turns[-1].approval
                replies.append(reply := "\n".join(turn.response for turn in turns))
                if step.expect:
                    faults += step.expect.faults(before, Scene(self._things(user), card), reply)
        return Result(conversation, faults, replies, usage)

    def _set_up(self, conversation: Conversation, user: str) -> Approval | None:
        mail = conversation.given.mail or self.script.given.mail
        try:
            for tool, args in (*self.script.given.calls(), *conversation.given.calls()):
                turn = self.runner.run(Request(tool=tool, args=to_jsonable_python(args)), "given", user)
                if {action.status for action in turn.actions} != {"completed"}:
                    raise GoferError(turn.response)
            return self.runner.run(Request(tool="send_email", args=mail), "chat", user).approval if mail else None
        except GoferError as error:
            raise GoferError(say("bad_given", name=conversation.name, cause=error)) from None

    def _take(self, step: Step, card: Approval | None, user: str) -> list[Turn]:
        """Plays one step. It never approves a card that acts outside the home, not even by a typed yes."""
        answered = card.id if card and self._stays_inside(card, user) else False
        turns = [self.runner.run(Request(message=step.say, replying_to=answered), "chat", user)]
        while step.approve and len(turns) <= MOST_CARDS and (card := turns[-1].approval):
            if not self._stays_inside(card, user):
                break
            turns.append(self.runner.run(Request(approval=card.id, decision="approve"), "chat", user))
        return turns

    def _stays_inside(self, card: Approval, user: str) -> bool:
        with self.services.context(user, "chat") as context, suppress(GoferError):
            return not assess(card.tool, card.args, context).outside
        return False

    def _things(self, user: str) -> Things:
        with self.services.context(user, "chat") as context:
            tasks = {task.id: task for task in context.records.tasks.all()}
            events = EventRepository(context).between(context.now - HORIZON, context.now + HORIZON)
        things: dict[tuple[str, str], Arguments] = {}
        for task in tasks.values():
            parent = tasks.get(task.parent_id or 0)
            when = "T".join(str(part) for part in (task.due_date, task.due_time) if part)
            things["task", str(task.id)] = dict(task, type="task", when=when, parent=parent and parent.title)
        for event in events:
            times = {"when": event.start.isoformat()[:19], "end": event.end.isoformat()[:19]}
            things["event", event.id] = dict(event, type="event", timed=not event.all_day, **times)
        return things
