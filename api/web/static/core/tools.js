/** Gofer's tools: what to call them, and what they take. */

import { all } from "./api.js";
import { onSignOut } from "./session.js";
import { label } from "./words.js";

/** Only those whose names do not read well by themselves. */
const PURPOSES = new Map(
  Object.entries({
    add_task: "Add a task",
    agenda: "Show the day",
    "alarm.set": "Set an alarm",
    "calendar.check_availability": "Find free time",
    "calendar.create_event": "Add an event",
    "calendar.delete_event": "Cancel an event",
    "calendar.list_events": "Show the calendar",
    "calendar.update_event": "Change an event",
    complete_task: "Complete a task",
    delete_task: "Delete a task",
    "drafts.delete": "Delete a draft",
    "drafts.list": "List drafts",
    "drafts.save": "Keep a draft",
    "drafts.send": "Open a draft",
    import: "Import a file",
    "learning.forget": "Forget a lesson",
    "learning.list": "List lessons",
    "log.add": "Log something done",
    "log.search": "Search the log",
    "mail.forward": "Forward a mail",
    "mail.list_scheduled": "Show scheduled mail",
    "mail.make_task": "Make a task of a mail",
    "mail.read": "Read a mail",
    "mail.reply": "Reply to a mail",
    "mail.search": "Search mail",
    "mail.withdraw": "Withdraw a mail",
    "marketplace.create_listing": "List for sale",
    "memory.forget": "Forget",
    "memory.list": "List notes",
    "memory.recall": "Recall",
    "memory.store": "Remember",
    "people.relate": "Relate two people",
    "people.remove": "Remove a person",
    "people.save": "Save a person",
    query_context: "Look someone up",
    "quiet_hours.set": "Change quiet hours",
    remind_before: "Set an early reminder",
    "reminders.pause": "Pause a reminder",
    "reminders.resume": "Resume a reminder",
    restore_task: "Restore a task",
    "rules.list": "List notices",
    "rules.update": "Change a notice",
    search_web: "Search the web",
    send_email: "Send an email",
    send_slack: "Post to Slack",
    "telephony.place_call": "Place a call",
    "telephony.search_candidates": "Look for businesses",
    "telephony.send_text": "Send a text",
    "timer.set": "Set a timer",
    "undo.list": "Show what can be undone",
    update_task: "Change a task",
  }),
);
let catalogue = null;
onSignOut(() => (catalogue = null));

export const purposeOf = (name) => PURPOSES.get(name) ?? label(name.replaceAll(".", " "));

/** The argument that best tells one use of a tool from another. */
export function gist(args) {
  const telling = ["title", "subject", "name", "content", "query", "keyword", "text", "body", "to"];
  return telling.map((name) => args[name]).find((value) => value && typeof value === "string");
}

/** What an audit entry is about. */
export const subjectOf = ({ input, changes: [first] }) => gist({ ...first?.before, ...first?.after }) ?? gist(input);

/** An item of GET /v1/tools, which is empty for a tool that Gofer no longer has. */
export async function toolCard(name) {
  catalogue ??= all("tools");
  const tools = await catalogue.catch((error) => {
    catalogue = null;
    throw error;
  });
  return tools.find((tool) => tool.name === name) ?? {};
}
