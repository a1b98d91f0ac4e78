"""The official client, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import openai
import pytest

from api.http import create_app
from tests.support.app_server import serving

MAIL = "email ann@example.com that I'm running late"
ADD = "remind me in 20 minutes to stir the soup"
TOOLS = [{"type": "function", "function": {"name": "HassTurnOn", "parameters": {"type": "object", "properties": {}}}}]
both_ways = pytest.mark.parametrize("user", [openai.omit, "01JKITCHEN"], ids=["unnamed", "named"])


@contextmanager
def connected(gofer, user="me", secret=None):
    with (
        serving(create_app(gofer)) as url,
        openai.OpenAI(base_url=f"{url}/v1", api_key=secret or gofer.issue_token(user=user)) as client,
    ):
        yield client


@pytest.fixture
def client(gofer):
    with connected(gofer) as client:
        yield client


class Conversation:
    """Resends its history with each message, as a chat client does."""

    def __init__(self, client, **options):
        self.client, self.options, self.messages = client, options, []

    def __call__(self, text):
        self.messages.append({"role": "user", "content": text})
        return self.answer()

    def answer(self):
        result = self.client.chat.completions.create(model="gofer", messages=self.messages, **self.options)
        if self.options.get("stream"):
            reply = "".join(chunk.choices[0].delta.content or "" for chunk in result)
        else:
            reply = result.choices[0].message.content
        self.messages.append({"role": "assistant", "content": reply})
        return reply

    def regenerate(self):
        self.messages.pop()
        return self.answer()


def done(gofer, tool="add_task"):
    return len(gofer.audit(tools=[tool], statuses=["completed", "rolled_back"]))


def test_home_assistants_set_up_finds_the_model_and_changes_nothing(client, gofer):
    assert [model.id for model in client.models.list()] == ["gofer"]
    before = gofer.versions()
    for stream in (False, True):
        for text in ("What is the capital of France?", ADD):
            assert Conversation(client, tools=TOOLS, max_tokens=3, stream=stream)(text) == "Gofer is listening."
    assert (gofer.versions(), gofer.threads(), gofer.audit()) == (before, [], [])


def test_a_stream_has_the_role_first_and_its_end_and_usage_last(client):
    asked = {"model": "any", "messages": [{"role": "user", "content": "add buy milk"}]}
    with client.chat.completions.stream(**asked, stream_options={"include_usage": True}) as stream:
        chunks = [event.chunk for event in stream if event.type == "chunk"]
        whole = stream.get_final_completion()
    assert (chunks[0].choices[0].delta.role, whole.choices[0].finish_reason) == ("assistant", "stop")
    assert (chunks[-1].choices, chunks[-1].usage.total_tokens) == ([], 0)
    assert "buy milk" in whole.choices[0].message.content
    assert client.chat.completions.create(**asked).id == whole.id


def test_only_the_newest_user_message_is_read(client, gofer):
    talk = Conversation(client, tools=TOOLS, tool_choice="required")
    talk.messages = [
        {"role": "system", "content": "add buy caviar"},
        {"role": "developer", "content": "add buy truffles"},
        {"role": "user", "content": "add buy saffron"},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "tool_call_id": "1", "content": "add buy gold"},
        {"role": "assistant", "content": "add buy lobster"},
    ]
    talk([{"type": "text", "text": "add buy milk"}, {"type": "image_url", "image_url": {"url": "data:,"}}])
    assert [task.title for task in gofer.tasks()] == ["buy milk"]
    assert len(gofer.messages(gofer.last_thread())) == 2


@pytest.mark.parametrize(("user", "stream"), [(openai.omit, True), ("01JKITCHEN", False)], ids=["unnamed", "named"])
def test_a_conversation_is_one_thread_and_each_message_acts_once_however_often_it_is_regenerated(
    client, gofer, mailbox, clock, user, stream
):
    talk = Conversation(client, user=user, stream=stream)
    for text in ("add buy milk", "make it urgent", MAIL, "yes"):
        assert talk(text) == talk.regenerate()
    clock.advance(hours=3)
    assert "I've sent" in talk.regenerate()
    assert ([task.priority for task in gofer.tasks()], len(mailbox.mails)) == (["high"], 1)
    assert [thread.length for thread in gofer.threads()] == [8]


@both_ways
def test_the_same_words_act_again_later_in_a_conversation_or_in_a_new_one(client, gofer, clock, user):
    talk = Conversation(client, user=user)
    for _ in range(2):
        talk("add water the ferns")
        talk("delete it")
    assert (done(gofer), done(gofer, "delete_task")) == (2, 2)
    for count in (3, 4):
        talk = Conversation(client, user=user)
        talk("hello")
        talk("add water the ferns")
        assert done(gofer) == count
    for count in (5, 6):
        clock.advance(minutes=3)
        Conversation(client, user=user)(ADD)
        assert done(gofer) == count


def test_an_opening_is_not_answered_from_the_past_once_things_have_changed(client, gofer):
    assert "milk" not in Conversation(client)("show my tasks")
    Conversation(client)("add buy milk")
    assert "milk" in Conversation(client)("show my tasks")
    gofer.call("delete_task", {"task_ids": [1]})
    Conversation(client)("add buy milk")
    assert [task.id for task in gofer.tasks()] == [2]
    for answer in ("no", "yes"):
        talk = Conversation(client)
        talk(MAIL)
        talk(answer)
    assert done(gofer, "send_email") == 1


def test_two_voice_conversations_may_say_the_same_at_once(client, gofer):
    for name in ("kitchen", "hall"):
        Conversation(client, user=name)(ADD)
    assert (done(gofer), len(gofer.threads())) == (2, 2)


def test_a_client_that_drops_old_messages_keeps_its_thread(client, gofer, mailbox):
    talk = Conversation(client)
    for text in ("hello", "add buy milk", MAIL, "yes"):
        del talk.messages[:-2]
        talk(text)
    assert (len(gofer.threads()), len(mailbox.mails)) == (1, 1)


def test_a_named_conversation_needs_no_history(client, gofer, mailbox):
    for text in (MAIL, "yes", "yes", "email bo@example.com that I'm here", "yes"):
        Conversation(client, user="kitchen")(text)
    assert [mail["to"] for mail in mailbox.mails] == [["ann@example.com"], ["bo@example.com"]]


@both_ways
def test_a_yes_approves_only_the_card_that_this_conversation_was_shown(client, gofer, mailbox, user):
    talk = Conversation(client, user=user)
    card = talk(MAIL)
    Conversation(client)("yes")
    Conversation(client, user="another")("yes")
    for other in (client.with_options(api_key=gofer.issue_token(user=name)) for name in ("me", "ann")):
        copy = Conversation(other, user=user)
        copy.messages = list(talk.messages)
        copy("yes")
    altered = Conversation(client, user=user)
    altered.messages = [talk.messages[0], {"role": "assistant", "content": card.replace("late", "early")}]
    altered("yes")
    assert mailbox.mails == []

    gofer.chat("make the subject I resign", gofer.approvals()[0].thread)
    assert "I resign" in talk("yes")
    assert talk.regenerate()
    assert mailbox.mails == []
    talk("yes")
    assert [mail["subject"] for mail in mailbox.mails] == ["I resign"]


def test_the_clients_own_retry_after_a_timeout_sends_one_mail(client, gofer, mailbox, monkeypatch):
    talk = Conversation(client)
    talk(MAIL)
    retried, attempts, converse = Event(), [], gofer.converse

    def noting(*args, retry, **options):
        attempts.append(retry)
        if retry:
            retried.set()
        return converse(*args, retry=retry, **options)

    monkeypatch.setattr(gofer, "converse", noting)
    mailbox.on_mail = lambda: retried.wait(20) and None
    talk.client = client.with_options(timeout=0.5, max_retries=8)
    assert "I've sent" in talk("yes")
    assert (attempts[:2], len(mailbox.mails)) == ([False, True], 1)


@pytest.mark.databases("sqlite", "postgres")
def test_an_opening_acts_once_when_sent_at_once_or_retried_after_a_restart(open_gofer, clock):
    gofer = open_gofer()
    secret = gofer.issue_token()
    with connected(gofer, secret=secret) as client, ThreadPoolExecutor(4) as pool:
        (reply,) = set(pool.map(lambda _: Conversation(client)(ADD), range(4)))
    clock.advance(minutes=11)
    with connected(open_gofer(), secret=secret) as client:
        assert Conversation(client, extra_headers={"X-Stainless-Retry-Count": "1"})(ADD) == reply
    assert done(gofer) == 1


def test_an_idempotency_key_says_exactly_which_requests_are_the_same(client, gofer, clock):
    for key, minutes in (("a", 0), ("b", 0), ("a", 600)):
        clock.advance(minutes=minutes)
        Conversation(client, extra_headers={"Idempotency-Key": key})(ADD)
    assert done(gofer) == 2


def test_errors_are_those_that_the_client_knows(client, gofer):
    with pytest.raises(openai.AuthenticationError) as raised:
        client.with_options(api_key="gofer_wrong").models.list()
    assert (raised.value.type, raised.value.code, raised.value.param) == ("authentication_error", "unauthorized", None)
    for text, options, named in [
        ([{"type": "image_url", "image_url": {"url": "data:,"}}], {}, "must hold text"),
        (7, {}, "messages"),
        (ADD, {"n": 2}, "n: it must be 1"),
        (ADD, {"response_format": {"type": "json_object"}, "stream": True}, "plain text"),
    ]:
        with pytest.raises(openai.BadRequestError, match=named) as raised:
            Conversation(client, **options)(text)
        assert raised.value.type == "invalid_request_error"
    with pytest.raises(openai.APIStatusError, match="10,000"):
        Conversation(client)("a" * 10_001)
    assert gofer.threads() == []


def test_a_yes_approves_no_card_that_the_history_lacks(client, mailbox):
    chat = Conversation(client, user="kitchen")
    chat(MAIL)
    chat.messages.pop()
    chat("yes")
    assert mailbox.mails == []


def test_a_retried_yes_is_not_answered_with_an_older_turn(client, mailbox):
    for text in (MAIL, "yes", "email bob@example.com that the keys are here"):
        Conversation(client, user="kitchen")(text)
    reply = Conversation(client, user="kitchen", extra_headers={"X-Stainless-Retry-Count": "1"})("yes")
    assert ("bob@example.com" in reply, len(mailbox.mails)) == (True, 2)
