import asyncio
import inspect
import threading
from contextlib import suppress

import anyio
import pytest

from gofer import Assistant, GoferError, NotFoundError
from graph import async_api

MAIL = {"to": ["ann@example.com"], "body": "I am running late."}


class Stall:
    """Holds a turn in the middle of sending its mail."""

    def __init__(self, mailbox):
        self._reached, self.release = threading.Event(), threading.Event()
        mailbox.on_mail = self._hold

    def _hold(self):
        self._reached.set()
        self.release.wait(30)

    async def reached(self):
        assert await asyncio.to_thread(self._reached.wait, 30)


@pytest.fixture
def stall(mailbox):
    stall = Stall(mailbox)
    yield stall
    stall.release.set()


@pytest.fixture
def approval(gofer):
    return gofer.call("send_email", MAIL).approval.id


async def let_others_run():
    for _ in range(20):
        await asyncio.sleep(0)


def test_async_code_can_open_call_read_and_close(home):
    async def main():
        async with await Assistant.aopen(home, timezone="Asia/Tokyo") as gofer:
            await asyncio.gather(*(gofer.acall("add_task", {"title": title}, "one", user="ann") for title in "abc"))
            assert sorted(task.title for task in await gofer.atasks(user="ann")) == ["a", "b", "c"]
            with pytest.raises(NotFoundError):
                await gofer.amessages("one")
        with pytest.raises(GoferError, match="closed"):
            await gofer.atasks()

    asyncio.run(main())


def test_each_async_method_has_the_signature_and_the_help_of_its_sync_method():
    twins = {
        name: twin for name, twin in vars(Assistant).items() if name.startswith("a") and hasattr(twin, "__wrapped__")
    }
    del twins["aopen"]
    assert {"achat", "acall", "adecide", "apursue", "atick"} < set(twins)
    for name, twin in twins.items():
        plain = getattr(Assistant, name[1:])
        assert inspect.iscoroutinefunction(twin)
        assert (inspect.signature(twin), twin.__doc__) == (inspect.signature(plain), plain.__doc__)


def test_the_loop_goes_on_while_a_turn_waits(gofer, approval, stall):
    async def main():
        sending = asyncio.create_task(gofer.adecide(approval, "approve"))
        await stall.reached()
        assert [entry.status for entry in await gofer.aaudit()] == ["pending"]
        stall.release.set()
        assert (await sending).actions[0].status == "completed"

    asyncio.run(main())


def test_a_turn_that_has_begun_is_finished_before_its_cancellation_arrives(gofer, approval, stall):
    async def main():
        sending = asyncio.create_task(gofer.adecide(approval, "approve"))
        await stall.reached()
        for _ in range(2):
            sending.cancel()
            await let_others_run()
            assert not sending.done()
        stall.release.set()
        with pytest.raises(asyncio.CancelledError):
            await sending
        assert [entry.status for entry in gofer.audit()] == ["completed"]

    asyncio.run(main())


def test_a_cancel_scope_of_anyio_also_waits_for_the_turn(gofer, approval, stall):
    async def main():
        async with anyio.create_task_group() as group:
            group.start_soon(gofer.adecide, approval, "approve")
            await stall.reached()
            group.cancel_scope.cancel()
            asyncio.get_running_loop().call_soon(stall.release.set)
        assert [entry.status for entry in gofer.audit()] == ["completed"]

    asyncio.run(main())


def test_a_turn_cancelled_before_it_began_never_runs(gofer, approval, stall, monkeypatch):
    monkeypatch.setattr(async_api, "WORKERS", 1)

    async def main():
        sending = asyncio.create_task(gofer.adecide(approval, "approve"))
        await stall.reached()
        adding = asyncio.create_task(gofer.acall("add_task", {"title": "never"}))
        await let_others_run()
        adding.cancel()
        with suppress(asyncio.CancelledError):
            await adding
        stall.release.set()
        await sending
        assert await gofer.atasks() == []

    asyncio.run(main())


def test_closing_waits_for_the_turns_of_other_tasks(gofer, approval, stall):
    async def main():
        sending = asyncio.create_task(gofer.adecide(approval, "approve"))
        await stall.reached()
        closing = asyncio.create_task(gofer.aclose())
        with suppress(GoferError):
            while True:
                await gofer.atasks()
        stall.release.set()
        await closing
        assert (await sending).actions[0].status == "completed"

    asyncio.run(main())


def test_a_cancelled_call_can_be_repeated_with_its_key_to_learn_what_it_did(gofer, approval, stall, mailbox):
    async def main():
        sending = asyncio.create_task(gofer.adecide(approval, "approve", key="once"))
        await stall.reached()
        sending.cancel()
        stall.release.set()
        await asyncio.wait([sending])
        return await gofer.adecide(approval, "approve", key="once")

    assert ([action.status for action in asyncio.run(main()).actions], len(mailbox.mails)) == (["completed"], 1)
