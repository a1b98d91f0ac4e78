import pytest


def titles(gofer):
    return [task.title for task in gofer.tasks()]


def test_a_request_that_was_passed_over_is_offered_and_not_acted_on(chat, gofer):
    turn = chat("the gate code is 5512 now. what's on tomorrow")
    assert "5512" in turn.response
    chat("yes")
    assert any("5512" in memory.content for memory in gofer.memories())


@pytest.mark.parametrize(
    "message", ["what a morning, remind me to post the form at 4", "remind me to post the form at 4, thanks so much"]
)
def test_chat_beside_a_request_is_not_mentioned(chat, gofer, message):
    assert chat(message).response.endswith("(ID 1).")
    assert titles(gofer) == ["post the form"]


def test_two_sentences_that_were_read_as_one_are_both_done(chat, gofer):
    turn = chat("I have to sharpen the shears. anyway what's on my packing list")
    assert (turn.intents, titles(gofer)) == (["add_task", "list_tasks"], ["sharpen the shears"])
