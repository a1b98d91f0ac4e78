from tests.conftest import on_both_databases


def results(chat, place=-1, user="me"):
    return chat.gofer.messages(chat.thread, results=True, user=user)[place].results


def test_a_change_has_its_thing_as_it_is_now_and_says_whether_it_was_undone(gofer, chat):
    chat("add buy milk")
    renamed = gofer.call("update_task", {"task_id": 1, "title": "buy oat milk"})
    [result] = results(chat)
    assert [(one.title, one.task.title) for one in result.things] == [("buy milk", "buy oat milk")]
    assert (result.undo, gofer.messages(chat.thread)[-1].results) == ("offered", [])

    gofer.call("undo", thread=renamed.thread)
    gofer.undo(result.entry)
    [result] = results(chat)
    assert (result.undo, result.things[0].task) == ("done", None)


@on_both_databases
def test_a_listing_has_its_numbered_events_and_tasks_through_later_changes(gofer, chat):
    chat.call("calendar.create_event", title="yoga", start="2027-01-14T19:00", recurrence="weekly")
    chat.call("add_task", title="pay rent", due_date="2027-01-14")
    chat("what's on tomorrow?")
    gofer.call("update_task", {"task_id": 1, "title": "pay the rent"})
    [result] = results(chat)
    event, task = result.things
    assert (result.undo, event.number, event.event.start.day) == (None, 1, 14)
    assert (task.number, task.task.title) == (2, "pay the rent")

    gofer.call("calendar.update_event", {"event_ids": [event.id], "title": "hot yoga"})
    assert results(chat)[0].things[0].event.title == "hot yoga"
    gofer.decide(gofer.call("calendar.delete_event", {"event_ids": [event.id]}).approval.id, "approve")
    event, _ = results(chat)[0].things
    assert (event.title, event.event) == ("yoga", None)


def test_any_change_that_can_be_undone_is_offered_and_nothing_else_is(chat):
    chat("remember that the spare key is in the shed")
    assert [(one.undo, one.things) for one in results(chat)] == [("offered", [])]
    for message in ("email ann@example.com that I'm late", "yes", "delete the task walk the dog"):
        chat(message)
        assert results(chat) == []


def test_a_change_to_many_things_is_reported_by_the_reply_to_its_approval_and_cut_short(gofer, chat):
    for number in range(12):
        gofer.call("add_task", {"title": f"thing {number}"})
    gofer.decide(chat.call("delete_task", task_ids=list(range(1, 13))).approval.id, "approve")
    [result] = results(chat)
    assert (results(chat, -2), len(result.things), result.more) == ([], 10, 2)
    assert all(one.task.deleted_at for one in result.things)


def test_an_imported_listing_never_leads_to_another_task_with_the_same_id(gofer, chat, tmp_path):
    chat("add buy milk")
    chat("show my tasks")
    gofer.call("add_task", {"title": "her own"}, user="ann")
    (file := tmp_path / "all.json").write_text("".join(gofer.export()))
    gofer.import_file(file, user="ann")
    replies = gofer.messages(gofer.last_thread(user="ann"), user="ann", results=True)
    assert [one.task.title for reply in replies for result in reply.results for one in result.things] == ["buy milk"]
