/** Adds, changes, moves and cancels events. Each takes the `place` for an approval card, and what to `refresh` after. */

import { get, patch, post, remove, undoEntry } from "../../core/api.js";
import { focus, h } from "../../core/dom.js";
import { fullText, hourNow, today } from "../../core/time.js";
import { button } from "../../components/controls.js";
import { dialog } from "../../components/dialog.js";
import { argumentsOf, eventForm, guestChanges } from "../../components/event-form.js";
import { fields } from "../../components/fields.js";
import { form, given } from "../../components/form.js";
import { accepted, follow } from "../../components/outcome.js";
import { toast } from "../../components/toast.js";
import { isOfSeries, scopePicker } from "./scope.js";

const pathOf = ({ id }) => `events/${encodeURIComponent(id)}`;

export function usualStart(day) {
  const hour = day === today() ? Math.min(hourNow() + 1, 23) : 9;
  return `${day}T${String(hour).padStart(2, "0")}:00`;
}

/** A change that ran without asking, such as a slip of the mouse, can be undone from its toast. */
async function conclude(turn, place, refresh) {
  async function undo() {
    const { items: [entry] } = await get("audit", { thread: turn.thread, limit: 1 });
    await follow(await undoEntry(entry.id), place, refresh);
  }
  if (turn.approval || turn.actions[0]?.status !== "completed") return follow(turn, place, refresh);
  toast(turn.response, "check", button("Undo", undo));
  await refresh();
}

/** The dialog stays open, with what was typed, if Gofer refuses. */
async function finish(request, close, place, refresh) {
  const turn = accepted(await request);
  close();
  await conclude(turn, place, refresh);
}

/** `timing` has a start, and perhaps an end and `all_day`. With no end, Gofer takes the user's usual length. */
export function addEvent(timing, place, refresh) {
  dialog("New event", (close) => {
    const submit = (_, values) => finish(post("events", given(values)), close, place, refresh);
    return eventForm({ ...timing, recurrence: null }, { action: "Add event", submit, cancel: close });
  });
}

function showReadOnly(event) {
  const { start, end, all_day, location, attendees, description } = argumentsOf(event);
  dialog(event.title, (close) => [
    fields({ start, end, all_day, location, attendees, description }),
    h("p.hint", "It is on a calendar that Gofer can only read. Change it where it is kept."),
    button("Close", close),
  ]);
}

export async function openEvent({ id }, place, refresh) {
  const event = await get(pathOf({ id }));
  if (event.read_only) return showReadOnly(event);
  const scope = isOfSeries(event) ? scopePicker(event) : null;
  dialog("Edit event", (close) => {
    async function submit({ attendees, ...changed }) {
      const body = { ...changed, ...(attendees && guestChanges(event.attendees, attendees)) };
      if (!Object.keys(body).length) return close();
      return finish(patch(pathOf(event), { ...body, scope: scope?.chosen() }), close, place, refresh);
    }
    const discard = () => finish(remove(pathOf(event), { scope: scope?.chosen() }), close, place, refresh);
    const whole = eventForm(argumentsOf(event), { action: "Save", submit, cancel: close, scope });
    whole.querySelector(".actions").append(button("Delete", discard, { look: "quiet", symbol: "trash" }));
    return whole;
  });
}

/** Sends a change at once, or for a series asks first how far it reaches. */
async function withScope(event, { title, lead, action }, send, place, refresh) {
  if (!isOfSeries(event)) return conclude(await send(), place, refresh);
  const scope = scopePicker(await get(pathOf(event)));
  dialog(title, (close) => {
    const whole = form([], { action, submit: () => finish(send(scope.chosen()), close, place, refresh), cancel: close });
    whole.prepend(scope);
    return [lead && h("p.lead", lead), whole];
  });
}

export function moveEvent(event, timing, place, refresh) {
  const lead = timing.end ? `${fullText(timing.start)} to ${fullText(timing.end)}` : `To ${fullText(timing.start)}`;
  const send = (scope) => patch(pathOf(event), { ...timing, scope });
  return withScope(event, { title: `Move “${event.title}”`, lead, action: "Move" }, send, place, refresh);
}

export function cancelEvent(event, place, refresh) {
  const card = place.querySelector(".envelope:not(.settled)");
  if (card) return focus(card);
  const send = (scope) => remove(pathOf(event), { scope });
  return withScope(event, { title: `Cancel “${event.title}”`, action: "Continue" }, send, place, refresh);
}
