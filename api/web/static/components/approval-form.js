/** The form that edits an approval. Its tool says which fields a person may change, and what they would become. */

import { get } from "../core/api.js";
import { toolCard } from "../core/tools.js";
import { eventForm, guestChanges } from "./event-form.js";
import { fieldsOf, form } from "./form.js";

const EVENT_TOOLS = ["calendar.create_event", "calendar.update_event"];
const ALIKE = ["title", "description", "location", "priority", "due_date", "due_time"];

/** A change to several things has a form only if it gives them all the same value. */
export async function canEdit({ tool, args }) {
  const { editable = [] } = await toolCard(tool);
  const isBulk = (args.event_ids ?? args.task_ids ?? []).length > 1;
  return editable.some((name) => !isBulk || (ALIKE.includes(name) && args[name]));
}

/** To a tool that changes something, null means "leave it", and `clear` names what is emptied. */
function withCleared(changed, held, schema) {
  const clearable = schema.properties.clear?.items?.enum ?? [];
  const touched = clearable.filter((name) => name in changed);
  if (!touched.length) return changed;
  const kept = (held.clear ?? []).filter((name) => !touched.includes(name));
  return { ...changed, clear: [...kept, ...touched.filter((name) => changed[name] === null)] };
}

/** Null if nothing in it can be typed. `submit` gets the changed arguments. */
export async function approvalForm({ id, tool, args }, { submit, ...options }) {
  const [{ input }, values] = await Promise.all([toolCard(tool), get(`approvals/${id}/form`)]);
  function send(typed, whole) {
    // A rule that the request itself sets would pull a new start back to its own weekday.
    const setsRule = typed.start && whole.recurrence && (args.recurrence || args.when?.recurrence);
    const changed = setsRule ? { ...typed, recurrence: whole.recurrence } : typed;
    const { attendees, ...others } = changed;
    const differ = attendees && tool === "calendar.update_event" && guestChanges(values.attendees, attendees, args);
    return submit(withCleared(differ ? { ...others, ...differ } : changed, args, input));
  }
  if (EVENT_TOOLS.includes(tool) && values.start) {
    return eventForm({ ...values, timezone: args.timezone }, { ...options, submit: send });
  }
  const properties = Object.fromEntries(Object.keys(values).map((name) => [name, input.properties[name]]));
  const fields = fieldsOf({ ...input, properties }, values);
  return fields.length ? form(fields, { ...options, submit: send }) : null;
}
