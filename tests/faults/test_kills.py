"""A request is killed at each of its moments in turn. Then the user carries on, the client retries, or nobody does."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from operator import methodcaller

import pytest

from tests.api.telegram.conftest import Server
from tests.faults.killing import NODES, is_killed, poll_telegram, send_scheduled_mail
from tests.gofer.flows.scenes import teach
from tests.support.calendar_servers import radicale_server
from tests.support.google_calendar import google_calendar
from tests.support.mcp_board import Board
from tests.support.scenes import MAIL, ask_to_mail, titles
from tests.support.scripted_model import ScriptedModel, calls, says
from tests.support.telegram_server import telegram_server
from tests.support.web_service import Reply, web_service

AROUND_THE_TOOL = ("execute", "writeback")


@dataclass
class Scene:
    request: tuple
    """A method of Assistant, and its arguments."""
    effects: dict[str, Callable[[], int]]
    """By tool, how often its effect can be seen."""
    unsure: bool = False
    """Whether some moment must leave Gofer unable to tell."""


def approving(turn):
    assert turn.approval, turn.response
    return "decide", turn.approval.id, "approve"


def added(gofer, title):
    return lambda: titles(gofer).count(title)


def mailed(mailbox, name):
    return lambda: sum(name in mail["subject"] for mail in mailbox.mails)


@pytest.fixture
def read(gofer):
    def scene(name):
        def answers():
            return sum("oat milk" in message.content for message in gofer.messages(name))

        return Scene(("call", "search_tasks", {"query": "milk"}, name), {"search_tasks": answers})

    gofer.call("add_task", {"title": "oat milk"})
    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def local_change(gofer):
    return gofer, lambda name: Scene(("chat", f'add a task "{name}"', name), {"add_task": added(gofer, name)}), NODES


@pytest.fixture
def many_things(gofer):
    def scene(name):
        daily = {"title": name, "due_date": "2027-01-13", "recurrence": "daily"}
        made = [gofer.call("add_task", daily | {"title": f"{name} {part}"}) for part in "ab"]
        ids = [turn.actions[0].result["tasks"][0]["id"] for turn in made]

        def rounds():
            first, second = (titles(gofer).count(f"{name} {part}") - 1 for part in "ab")
            assert first == second
            return first

        return Scene(approving(gofer.call("complete_task", {"task_ids": ids}, name)), {"complete_task": rounds})

    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def forgetting(gofer):
    def scene(name):
        secret = f"my locker code is zq{name}zq"
        gofer.call("memory.store", {"content": secret}, name)
        asked = gofer.call("memory.forget", {"query": "everything"}, name)

        def gone():
            kept = [*gofer.memories(), *gofer.messages(name), *gofer.audit(thread=name), gofer.last_turn(name)]
            if any(secret in memory.content for memory in gofer.memories()):
                return 0
            assert f"zq{name}zq" not in str(kept)
            return 1

        return Scene(approving(asked), {"memory.forget": gone})

    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def undo(gofer):
    def scene(name):
        for title in (f"{name} older", f"{name} newer"):
            gofer.call("add_task", {"title": title}, name)
        return Scene(("call", "undo", {}, name), {"undo": lambda: 2 - sum(f"{name} " in one for one in titles(gofer))})

    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def mail(gofer, mailbox):
    def scene(name):
        ask_to_mail(gofer, name, subject=name)
        return Scene(("chat", "yes", name), {"send_email": mailed(mailbox, name)}, unsure=True)

    return gofer, scene, NODES


@pytest.fixture
def scheduling(gofer):
    def scene(name):
        def waiting():
            with gofer._services.database.open("me") as records:
                return sum(mail.args["subject"] == name for mail in records.outbox.all())

        asked = gofer.call("send_email", MAIL | {"subject": name, "send_at": "2027-02-01T08:00"}, name)
        return Scene(approving(asked), {"send_email": waiting})

    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def slack(open_gofer):
    def scene(name):
        posts = {"send_slack": lambda: sum(name.encode() in request.body for request in service.requests)}
        return Scene(approving(gofer.call("send_slack", {"text": name}, name)), posts, unsure=True)

    with web_service(lambda _: Reply(200, "ok")) as service:
        gofer = open_gofer(slack_webhook_url=f"{service.url}/services/T0/B0/hook")
        yield gofer, scene, ()


@pytest.fixture
def invitation(open_gofer, mailbox):
    def scene(name):
        def most():
            saved, invited = sum(name in text for text in server.events().values()), mailed(mailbox, name)()
            assert invited <= saved
            return saved

        event = {"title": name, "start": "2027-01-14T15:00", "attendees": ["ann@example.com"]}
        asked = gofer.call("calendar.create_event", event, name)
        return Scene(approving(asked), {"calendar.create_event": most}, unsure=True)

    with radicale_server() as server:
        gofer = open_gofer(caldav_url=server.url)
        yield gofer, scene, ()


@pytest.fixture
def google(open_gofer, mailbox):
    def scene(name):
        def saved():
            count = sum(event["summary"] == name for event in server.events.values())
            assert (server.mails.count(("invite", f"{name}@example.com")), mailbox.mails) == (count, [])
            assert [event.title for event in gofer.events(*day)].count(name) == count
            return count

        event = {"title": name, "start": "2027-01-14T15:00", "attendees": [f"{name}@example.com"]}
        asked = gofer.call("calendar.create_event", event, name)
        return Scene(approving(asked), {"calendar.create_event": saved}, unsure=True)

    with google_calendar() as server:
        server.connect(gofer := open_gofer(**server.settings()))
        day = (gofer.now(), gofer.now() + timedelta(days=2))
        yield gofer, scene, ()


@pytest.fixture
def mcp_tool(open_gofer, tmp_path):
    def scene(name):
        posts = {"board.post": lambda: board.noted("args").count({"text": name})}
        return Scene(approving(gofer.call("board.post", {"text": name}, name)), posts, unsure=True)

    with Board(tmp_path).over_http() as board:
        gofer = open_gofer(mcp_servers={"board": board.config})
        yield gofer, scene, ()


@pytest.fixture
def plan(gofer):
    def scene(name):
        steps = [
            {"id": "make", "tool": "add_task", "args": {"title": name}},
            {"id": "tick", "tool": "complete_task", "args": {"task_ids": ["{make.tasks.0.id}"]}},
        ]
        effects = {"add_task": added(gofer, name), "complete_task": lambda: titles(gofer, "completed").count(name)}
        return Scene(("pursue", "add it and tick it off", steps, name), effects)

    return gofer, scene, ("plan", *AROUND_THE_TOOL)


@pytest.fixture
def flow(gofer, home, mailbox):
    teach(
        home,
        f"""
        - {{step: tell, type: action, call: send_email, on_error: note,
            args: {{to: {MAIL["to"]}, subject: "{{session.time}}", body: Watered.}}}}
        - {{step: note, type: action, call: add_task, args: {{title: "watered {{session.time}}"}}}}
        """,
    )

    def scene(name):
        time = f"{gofer.now():%H:%M}"
        effects = {"send_email": mailed(mailbox, time), "add_task": added(gofer, f"watered {time}")}
        return Scene(approving(gofer.chat("water the plants", name)), effects, unsure=True)

    return gofer, scene, AROUND_THE_TOOL


@pytest.fixture
def llm_loop(open_gofer, mailbox):
    """The model writes a mail, and once that has gone, adds a task. It keeps no count, as a real one would not."""

    def scene(name):
        script = [calls(("send_email", MAIL | {"subject": name})), calls(("add_task", {"title": name})), says("")]
        model.improvise = lambda call: script[len(call.results)]
        assert gofer.chat("sort this out for me", name).approval
        effects = {"send_email": mailed(mailbox, name), "add_task": added(gofer, name)}
        return Scene(("chat", "yes", name), effects, unsure=True)

    with ScriptedModel() as model:
        gofer = open_gofer(model="main", model_base_url=model.url, always_use_model=True)
        yield gofer, scene, ("plan",)


KINDS = [
    "read", "local_change", "many_things", "forgetting", "undo", "mail", "scheduling", "slack", "invitation", "google",
    "mcp_tool", "plan", "flow", "llm_loop",
]  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_each_effect_happens_once_or_is_reported_unknown(request, clock, kind):
    gofer, set_up, nodes = request.getfixturevalue(kind)
    seen = set()
    for moment, retried in ((moment, retried) for moment in itertools.count() for retried in (False, True)):
        clock.advance(minutes=1)
        scene = set_up(thread := f"trial{moment:02}{'r' if retried else 'c'}")
        attempt = methodcaller(*scene.request, key=thread if retried else None)
        if not is_killed(gofer, attempt, moment, nodes):
            break
        if retried:
            assert attempt(gofer) == attempt(gofer)
        else:
            gofer.call("calendar.list_events", {}, thread)
        told = " ".join(message.content for message in gofer.messages(thread))
        for tool, count in scene.effects.items():
            statuses = [entry.status for entry in gofer.audit(thread=thread) if entry.tool == tool]
            outcome = (*statuses, count())
            untouched = [] if retried else [(0,)]
            assert outcome in [("completed", 1), ("unknown", 0), ("unknown", 1), *untouched], (thread, tool, told)
            seen.add(outcome)
        assert told.count("can't tell") == sum(entry.status == "unknown" for entry in gofer.audit(thread=thread))
    assert moment >= 2
    assert seen & {("unknown", 0), ("unknown", 1)} == ({("unknown", 0), ("unknown", 1)} if scene.unsure else set())


def test_what_nobody_returns_to_is_settled_by_the_rules_and_told_in_a_notice(gofer, mailbox, clock):
    for moment in itertools.count():
        name = f"trial{moment}"
        approval = ask_to_mail(gofer, name, subject=name)
        if not is_killed(gofer, methodcaller("decide", approval.id, "approve"), moment, ("plan",)):
            break
    assert gofer.tick() == []
    clock.advance(minutes=10)
    told = {notice.thread: notice.text for notice in gofer.tick()}
    ends = [(gofer.audit(thread=f"trial{n}")[0].status, mailed(mailbox, f"trial{n}")()) for n in range(3)]
    assert ends == [("completed", 1), ("unknown", 0), ("unknown", 1)]
    assert ["can't tell" in told[f"trial{n}"] for n in range(3)] == [False, True, True]
    clock.advance(minutes=10)
    assert gofer.tick() == []


def test_a_doubtful_send_is_told_of_even_if_the_turn_that_found_it_was_killed_too(gofer, clock):
    approval = ask_to_mail(gofer, "twice", subject="twice")
    assert is_killed(gofer, methodcaller("decide", approval.id, "approve"), 1, ("plan",))
    assert is_killed(gofer, methodcaller("call", "list_tasks", {}, "twice"), 0, ("plan",))
    assert gofer.audit(thread="twice")[0].status == "unknown"
    clock.advance(minutes=10)
    assert ["can't tell" in notice.text for notice in gofer.tick()] == [True]


def test_a_scheduled_mail_goes_at_most_once_and_is_told_of_once_whichever_write_is_the_last(gofer, mailbox, clock):
    ends = set()
    for moment in itertools.count():
        name = f"trial{moment:02}"
        asked = gofer.call("send_email", MAIL | {"subject": name, "send_at": clock() + timedelta(minutes=1)})
        gofer.decide(asked.approval.id, "approve")
        clock.advance(minutes=1)
        if not is_killed(gofer, send_scheduled_mail, moment, (), every_write=True):
            break
        for _ in range(2):
            gofer.tick()
            clock.advance(minutes=10)
        _, sent = [entry for entry in gofer.audit() if entry.input["subject"] == name]
        ends.add((sent.status, mailed(mailbox, name)()))
        told = [notice.text for notice in gofer.notices() if notice.rule in ("scheduled_mail", "trouble")]
        assert (len(told), "can't tell" in told[0]) == (moment + 1, sent.status == "unknown")
    assert ends == {("completed", 1), ("unknown", 0), ("unknown", 1)}


def test_a_telegram_update_acts_once_and_is_answered_once_whichever_write_is_the_last(open_gofer):
    with telegram_server() as telegram:
        server = Server(gofer := open_gofer(**telegram.settings), telegram)
        phone, at_the_kill = server.pair(telegram.phone()), set()
        for moment in itertools.count():
            server.step()  # confirms the last update
            update = phone.send(f'add a task "{(name := f"trial{moment:02}")}"')
            if not is_killed(gofer, poll_telegram, moment, (), every_write=True):
                break
            assert telegram.updates == [update]
            at_the_kill.add(added(gofer, name)())
            server.restart()
            server.step()
            assert (added(gofer, name)(), len(phone.received), name in phone.last["text"]) == (1, moment + 2, True)
    assert at_the_kill == {0, 1}


def test_a_rules_action_is_never_repeated_and_its_notice_says_that_it_was_cut_off(gofer, clock):
    rule = {"name": "noon", "trigger": "time_based", "at": "12:00", "autonomy": "execute"}
    gofer.add_rule(rule | {"tool": "add_task", "args": {"title": "log {today}"}})
    ran = []
    for moment in itertools.count():
        clock.set(f"{(day := f'2027-01-{13 + moment}')}T12:00")
        if not is_killed(gofer, methodcaller("tick"), moment, ("plan", *AROUND_THE_TOOL)):
            break
        clock.advance(minutes=10)
        gofer.tick()
        ran.append(titles(gofer).count(f"log {day}"))
    assert set(ran) == {0, 1}
    assert sum("cut off" in notice.text for notice in gofer.notices()) == len(ran)


def retries(gofer, set_up, nodes=("plan", "execute")):
    """For each moment, the thread and the Turn that a retry gets. `set_up` returns the request for a thread."""
    for moment in itertools.count():
        attempt = methodcaller(*set_up(thread := f"trial{moment:02}"), key=thread)
        if not is_killed(gofer, attempt, moment, nodes):
            assert moment >= 2
            return
        yield thread, attempt(gofer)


def test_a_retried_plan_waits_at_its_approval_with_each_step_once(gofer, mailbox):
    def set_up(name):
        make = {"id": "make", "tool": "add_task", "args": {"title": name}}
        tell = {"id": "tell", "tool": "send_email", "args": MAIL | {"subject": name}, "depends_on": ["make"]}
        return "pursue", "add and tell", [make, tell], name

    for name, turn in retries(gofer, set_up):
        assert gofer.decide(turn.approval.id, "approve").status == "done"
        assert (added(gofer, name)(), mailed(mailbox, name)()) == (1, 1)


def test_a_retried_deletion_does_not_look_for_something_else_to_delete(gofer):
    def set_up(name):
        gofer.call("add_task", {"title": "zebra"})
        return "call", "delete_task", {"title_match": "zebra"}, name

    for title in ("zebra food", "zebra crossing"):
        gofer.call("add_task", {"title": title})
    for _, turn in retries(gofer, set_up, ("execute",)):
        assert (turn.status, titles(gofer)) == ("done", ["zebra food", "zebra crossing"])


def test_a_retried_answer_to_a_flow_is_not_asked_for_again(gofer, home):
    ask = "[{step: ask, type: collect, slot: n}, {step: do, type: action, call: add_task, args: {title: '{n} cans'}}]"
    teach(home, ask, slots="{n: {type: number, prompt: 'How many cans?'}}")
    answers = retries(gofer, lambda name: ("chat", "3", gofer.chat("water the plants", name).thread), ("execute",))
    for done, (_, turn) in enumerate(answers, 1):
        assert (turn.status, titles(gofer)) == ("done", ["3 cans"] * done)


def test_a_retried_edit_is_not_called_outdated(gofer):
    edits = retries(gofer, lambda name: ("decide", ask_to_mail(gofer, name).id, "edit", {"subject": name}), ("plan",))
    assert next(edits)[1].response == "I've sent 'trial00' to ann@example.com."
