"""Settles each clause about tasks by the user's data, and tells a new task what its pronoun stands for."""

from dataclasses import dataclass, replace
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.entities import with_role
from gofer.dialogue.state import Dialogue
from gofer.memory import replies
from gofer.memory.terms import content_words
from gofer.nlu import titles
from gofer.nlu.check import CHANGING, say
from gofer.nlu.grammars import syntax
from gofer.nlu.open_tasks import OpenTasks
from gofer.nlu.parse import Clause, Parse, Span
from gofer.nlu.spans import has_role, unmarked
from gofer.nlu.task_lists import TaskLists
from gofer.nlu.titles import titles_of


@dataclass
class NewTasks:
    dialogue: Dialogue
    context: Context
    remarks: list[str]

    def settled(self, parsed: Parse) -> Parse:
        adder, changer = self._tool(None), self._tool("update")
        if not (adder and changer):
            return parsed
        lists, tasks = TaskLists(self.dialogue, self.context, adder), OpenTasks(self.context, adder, changer)
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            intent, is_placed = clause.guesses[0].intent, all(span.start is not None for span in clause.spans)
            tool = self.context.tools.get(intent)
            if is_placed and tool and tool.verb in CHANGING and tool.nouns == changer.nouns:
                clause = tasks.about_its_task(tasks.without_chat(clause), tool)
            if is_placed and tool and (tool.reads_only or (tool.verb is None and tool.slot_for("title"))):
                *report, clause = tasks.with_its_report(clause)
                clauses += report
            if is_placed and tool and tool.reads_only and tool.slot_for("parent"):
                is_being_made = any(has_role(one, "tag") for one in clauses) and has_role(clause, "tag")
                clauses.append(clause if is_being_made else lists.about_shopping(clause))
            elif is_placed and (change := tasks.in_doubt(clause)):
                clauses.append(change)
            elif is_placed and intent == changer.name:
                clauses.append(tasks.with_its_target(clause))
            elif is_placed and intent == adder.name:
                clause = titles.trimmed(titles.split(lists.with_its_place(clause)))
                *project, clause = lists.with_its_project(clause)
                clause = titles.trimmed(titles.split(clause)) if project else lists.as_shopping(clause)
                clauses += [*project, tasks.as_a_change(clause) or self._explained(clause, clauses)]
            else:
                clauses.append(clause)
        return replace(parsed, clauses=tuple(clauses))

    def _tool(self, verb: str | None) -> Tool[Any, Any] | None:
        tools = (tool for tool in self.context.tools.values() if tool.verb == verb)
        return next((tool for tool in tools if tool.slot_for("parent") and not tool.reads_only), None)

    def _explained(self, clause: Clause, earlier: list[Clause]) -> Clause:
        """ "Chase him" means nothing next week, so what said who he is becomes its note."""
        found = titles_of(clause)
        if len(found) != 1 or has_role(clause, "description") or not (pronoun := syntax.leaned_on(found[0].text)):
            return clause
        tools = self.context.tools
        told = [one.text for one in earlier[-1:] if (tool := tools.get(one.guesses[0].intent)) and tool.keeps_facts]
        lead = syntax.before_last_break(clause.text[: found[0].start or 0])
        told += [lead] if len(content_words(unmarked(clause, 0, len(lead)))) > 1 else []
        told += [span.text for span in clause.spans if span.role == "when" and syntax.has_a_possessive(span.text)]
        note = next(iter(told[::-1]), "") or ("" if pronoun in ("it", "them") else self._last_named())
        if not (note := note.strip(" ,;:.")):
            return clause
        self.remarks.append(say("kept_to_explain", words=note))
        return replace(clause, spans=(*clause.spans, Span("description", note, start=len(clause.text))))

    def _last_named(self) -> str:
        """The one person whom the request just before was about."""
        last, focus = self.dialogue.just_ended, self.dialogue.focus
        if not last:
            return ""
        if len(people := with_role(last.draft.heard, "person")) == 1:
            return people[0].text if people[0].reference and people[0].reference.by_name else ""
        facts = [one.label for one in focus.mentioned if one.kind == replies.KIND]
        is_a_fact = len(facts) == 1 and with_role(last.draft.heard, "fact")
        fact = self.context.parser.statement(facts[0]) if is_a_fact else None
        subject = fact.subject or " ".join(fact.lead[:1]) if fact else ""
        return subject if content_words(subject) else ""
