import asyncio

from fastapi import HTTPException

from api.http import access
from api.http.access import MOST_COMPUTING, Lease, Queues, RateLimit
from gofer.settings import load_settings


def test_few_requests_compute_at_once_and_the_rest_follow_in_order(monkeypatch):
    monkeypatch.setattr(access, "WATCH_SECONDS", 60)
    queues, inside, log = Queues(load_settings()), set(), []

    async def request(user):
        async with queues.place(user, None, slow=True) as waited:
            inside.add(user)
            await asyncio.sleep(0)
            async with queues.place(user, None, slow=False):  # a read does not wait for them
                log.append((user, waited, len(inside) <= MOST_COMPUTING))
            inside.remove(user)

    async def crowd():
        await asyncio.gather(*map(request, "abcdefgh"))

    asyncio.run(crowd())
    assert log == [(user, number >= MOST_COMPUTING, True) for number, user in enumerate("abcdefgh")]


def test_requests_that_wait_for_another_server_let_others_in(monkeypatch):
    monkeypatch.setattr(access, "WATCH_SECONDS", 0.01)
    queues, users = Queues(load_settings()), "abcdefgh"

    async def crowd():
        everyone = asyncio.Barrier(len(users))

        async def request(user):
            async with queues.place(user, None, slow=True):
                return await everyone.wait()

        return await asyncio.gather(*map(request, users))

    assert len(asyncio.run(crowd())) == len(users)


def test_a_request_that_outlasts_its_place_does_not_free_a_second_one(monkeypatch):
    monkeypatch.setattr(access, "WATCH_SECONDS", 0)

    async def outlast():
        queue = asyncio.Semaphore(0)
        lease = Lease(queue)
        await queue.acquire()
        lease.end()
        return queue.locked()

    assert asyncio.run(outlast())


def test_the_count_of_requests_starts_again_after_a_minute(monkeypatch):
    limit = RateLimit(load_settings(max_requests_per_minute=1))

    def wait_at(second):
        monkeypatch.setattr(access, "monotonic", lambda: second)
        try:
            limit.admit("me")
        except HTTPException as refusal:
            return refusal.headers["Retry-After"]

    assert [wait_at(second) for second in (100, 115, 159.5, 160, 161)] == [None, "45", "1", None, "59"]
