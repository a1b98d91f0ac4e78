"""Runs the real graph on random commands, in place of a model's output."""

import random
from collections import Counter

import pytest

from gofer.dialogue.commands import Ask, Cancel, Choose, Fill, No, Start, Yes
from gofer.dialogue.draft import Draft
from gofer.nlu.grammars import references
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.schemas import Rationale

FLOW = """
flows:
  invite:
    description: send an invitation
    slots:
      guest: {type: email}
      seats: {type: integer, min: 1, max: 9}
    process:
      - {step: who, type: collect, slot: guest, on_cancel: bye}
      - {step: note, type: action, call: add_task, args: {title: "invite {guest}"}}
      - {step: size, type: collect, slot: seats}
      - {step: pick, type: branch, when: [{condition: "seats > 4", then: mail}, {else: continue}]}
      - {step: sure, type: confirm, message: "{seats} for {guest}?", on_no: size}
      - {step: mail, type: action, call: send_email, args: {to: "{guest}", body: "{seats} seats"}, on_error: sure}
      - {step: bye, type: say, message: Bye}
"""
WORDS = {
    "person": ["ann@example.com", "bob@example.com", "Ann", "Zora", "her"],
    "also": ["cleo@example.com"],
    "without": ["ann@example.com"],
    "body": ["one", "two", "yes, send it"],
    "subject": ["alpha", "beta"],
    "title": ["oil the gate", "oil the hinge"],
    "target": ["oil", "it", "all", "2", "them", "nothing like this"],
    "priority": ["high"],
    "when": ["tomorrow at 3", "February 30", "every Monday at 9"],
    "@guest": ["dan@example.com", "not an address"],
    "@seats": ["2", "7", "12"],
}
JOBS = [
    "send_email", "send_email", "invite", "invite", "add_task", "delete_task", "complete_task", "update_task",
    "list_tasks", "undo", "calendar.create_event", "calendar.delete_event", "calendar.check_availability",
]  # fmt: skip
TURNS = 60


class Storm:
    def __init__(self, seed):
        self.random, self.script, self.consented = random.Random(seed), None, False

    def read(self, text, work, history, jobs, context, models):
        present = context.present
        commands = self.script or [self.command(jobs, present) for _ in range(self.random.choice([1, 1, 1, 2, 3]))]
        self.consented, work.commands = Yes(consent=True) in commands, commands

    def mentions(self, count, present):
        spans = [Span(role, self.random.choice(WORDS[role])) for role in self.random.sample(list(WORDS), count)]
        return [parse(span, present) for span in spans]

    def start(self, jobs, present):
        job = jobs[self.random.choice(JOBS)]
        draft = job.draft({}) if job.name == "invite" else Draft(job=job.name)
        job.fill(draft, self.mentions(self.random.choice([0, 7, 10]), present), present)
        return Start(candidates=[draft], grounds=Rationale(confidence=self.random.choice([1, 1, 1, 0.5])))

    def command(self, jobs, present):
        pick = self.random.choice
        kind = pick(["slot_value", "slot_value", "correction", "modification"])
        return pick(
            [
                *[self.start(jobs, present)] * 3,
                *[Fill(mentions=self.mentions(pick([1, 6]), present), kind=kind, to_caller=pick([False, True]))] * 3,
                *[Yes(consent=True)] * 3,
                Yes(),
                No(wrong_one=pick([False, True])),
                Cancel(everything=pick([False, False, True])),
                Choose(reference=references.read(pick(["1", "all", "9", "oil"]))),
                Ask(topic=pick(["why", "unclear", "thanks", "unsupported"])),
            ]
        )


@pytest.mark.parametrize("seed", range(5))
def test_nothing_gated_runs_without_consent_to_its_arguments_and_no_thread_sticks(
    seed, open_gofer, home, clock, mailbox, monkeypatch, caplog
):
    storm = Storm(seed)
    monkeypatch.setattr("nodes.understand.read", storm.read)
    gofer = open_gofer()
    (home / "flows").mkdir()
    (home / "flows" / "invite.yaml").write_text(FLOW)
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com"})
    seen, consents, shown = {}, {}, None

    for _ in range(TURNS):
        move = storm.random.random()
        if move < 0.03:
            clock.advance(hours=25)
        elif move < 0.06:
            gofer = open_gofer()
        if move > 0.85 and seen:
            approval, decision = storm.random.choice(list(seen.values())), storm.random.choice(["approve", "reject"])
            turn = gofer.decide(approval.id, decision)
            consents |= {approval.id: approval} if decision == "approve" else {}
        else:
            turn = gofer.chat("anything", "thread")
            consents |= {shown.id: shown} if shown and storm.consented else {}
        assert turn.response
        shown = turn.approval
        assert (turn.status == "needs_approval") == bool(shown)
        seen |= {shown.id: shown} if shown else {}

        ran = [entry for entry in gofer.audit() if entry.status in ("completed", "rolled_back")]
        gated = [entry for entry in ran if entry.approval or entry.outside or len(entry.input.get("task_ids", ())) > 1]
        assert all(entry.approval in consents for entry in gated)
        assert all(
            (entry.tool, entry.input) == (consents[entry.approval].tool, consents[entry.approval].args)
            for entry in gated
        )
        assert max(Counter(entry.approval for entry in gated).values(), default=1) == 1
        sent = [(entry.input["to"], entry.input["body"]) for entry in gated if entry.tool == "send_email"]
        assert [(mail["to"], mail["body"]) for mail in mailbox.mails if not mail["message"].is_multipart()] == sent
        assert sum(mail["message"].is_multipart() for mail in mailbox.mails) <= 2 * (len(gated) - len(sent))

    storm.script = [Cancel(everything=True)]
    assert "done" in [gofer.chat("stop", "thread").status for _ in range(2)]
    assert gofer.approvals() == []
    assert gofer.call("add_task", {"title": "still here"}, "thread").status == "done"
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
