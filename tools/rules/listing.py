"""The rules.list tool."""

from datetime import time

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import series
from gofer.rules import Rule
from gofer.schemas import Category
from tools.rules.replies import line, quiet, quiet_once, say
from tools.rules.repository import rules_of

USUAL_ORDER = ("reminder", "deadline", "event_prep", "briefing", "weekly_review", "important_email")


class Everything(Input):
    pass


class RulesInForce(BaseModel):
    rules: list[Rule]
    faults: list[str]
    quiet_hours: tuple[time, ...] | None
    require_approval_for: list[Category]


class ListRules(Tool[Everything, RulesInForce]):
    """Show which notices Gofer gives and when, the quiet hours, and what it asks before doing."""

    name = "rules.list"
    purpose = say("purpose_list")
    input = Everything
    output = RulesInForce
    category = "query"
    reads_only = True

    def run(self, args: Everything, context: Context) -> Done[RulesInForce]:
        (rules, faults), chosen = rules_of(context), context.preferences
        ordered = [rules[name] for name in dict.fromkeys([*USUAL_ORDER, *rules])]
        asks = list(chosen.require_approval_for)
        return Done(
            RulesInForce(rules=ordered, faults=faults, quiet_hours=chosen.quiet_hours, require_approval_for=asks)
        )

    def report(self, args: Everything, output: RulesInForce, context: Context) -> str:
        has_mail = context.settings.imap_url
        lines = [
            f"• {line(rule)}"
            + (say("no_mailbox") if rule.name == "important_email" and rule.enabled and not has_mail else "")
            for rule in output.rules
        ]
        more = [say(f"category_{category}") for category in output.require_approval_for if category != "external"]
        asks = " ".join([say("asks_first"), *([say("also_asks", what=series(more))] if more else [])])
        hours = f"{quiet(output.quiet_hours)} {quiet_once(context.preferences.quiet_until, context.now)}".strip()
        return "\n".join([say("rules"), *lines, *output.faults, hours, asks])
