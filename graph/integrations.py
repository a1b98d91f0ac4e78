"""Describes each integration: what it is for, what it lacks, and whether it works."""

from collections.abc import Callable

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.errors import NotFoundError, ToolError
from gofer.schemas import AuditEntry, Integration
from gofer.settings import variable
from gofer.store.ledger import AuditQuery
from graph.connection_checks import try_mailbox
from tools.mail import smtp

say = Catalogue(__file__)

BY_TOOL = {
    "Mail": "send_email",
    "Calls and texts": "telephony.send_text",
    "Slack": "send_slack",
    "Web search": "search_web",
    "Business search": "telephony.search_candidates",
    "eBay": "marketplace.create_listing",
}
BY_SETTING = {
    "CalDAV": "caldav_url",
    "Calendar subscriptions": "calendar_feeds",
    "Important mail": "imap_url",
    "Telegram": "telegram_token",
    "MCP servers": "mcp_servers",
    "Language model": "model",
}
CHECKS: dict[str, Callable[[Context], None]] = {"Mail": smtp.try_server, "Important mail": try_mailbox}
"""Each contacts its service, sends nothing to anyone, and raises ToolError if it fails."""
OUTAGES = ("connection", "timeout", "permission")
BOUNCES = range(550, 554)
"""SMTP's answers about one recipient or one mail."""
RECENT_USES = 10


def list_integrations(context: Context) -> list[Integration]:
    settings = context.settings
    lacking = {name: context.tools[tool].lacks(settings) for name, tool in BY_TOOL.items()}
    lacking |= {name: [] if getattr(settings, setting) else [setting] for name, setting in BY_SETTING.items()}
    lacking["Push notices"] = [] if settings.channels_of(context.records.user) else ["notify_urls"]
    return [_with_last_use(_integration(name, lack), context) for name, lack in lacking.items()]


def check(name: str, context: Context) -> Integration:
    found = next((one for one in list_integrations(context) if one.name == name and one.can_be_tried), None)
    if not found:
        raise NotFoundError(say("cannot_be_tried", name=name))
    found.state, found.trouble, found.used_at = "working", None, context.now
    try:
        CHECKS[name](context)
    except ToolError as error:
        found.state, found.trouble = "failing", str(error)
    return found


def _integration(name: str, lack: list[str]) -> Integration:
    key = name.lower().replace(" ", "_")
    return Integration(
        name=name,
        ready=not lack,
        needs=[*map(variable, lack)],
        purpose=say(f"for_{key}"),
        wants=say(f"wants_{key}"),
        state="off" if lack else "untried",
        can_be_tried=name in CHECKS and not lack,
    )


def _with_last_use(integration: Integration, context: Context) -> Integration:
    """Sets the state from the tool's last success or outage. Other failures, such as a wrong argument, are ignored."""
    if not (integration.ready and (tool := BY_TOOL.get(integration.name))):
        return integration
    query = AuditQuery(tools=[tool], statuses=["completed", "failed"], order="desc", limit=RECENT_USES)
    for entry in context.records.audit.search(query):
        if entry.status == "completed" or _is_outage(entry):
            integration.state = "working" if entry.status == "completed" else "failing"
            integration.used_at, integration.trouble = entry.timestamp, entry.error_message
            break
    return integration


def _is_outage(entry: AuditEntry) -> bool:
    details = entry.error_details
    return entry.error_type in OUTAGES and "required_role" not in details and details.get("status_code") not in BOUNCES
