/** Events and birthdays as rows of a list. */

import { h } from "../../core/dom.js";
import { now } from "../../core/session.js";
import { dayOf, dayText, timeText } from "../../core/time.js";
import { capital } from "../../core/words.js";
import { button, iconButton } from "../../components/controls.js";
import { repeatWords } from "../../components/event-form.js";
import { icon } from "../../components/icons.js";
import { row } from "../../components/page.js";
import { addEvent, cancelEvent, openEvent, usualStart } from "./editor.js";

export const repeatFact = ({ recurrence }) => recurrence && h("span", icon("repeat"), repeatWords(recurrence, "Repeats"));

/** An approval card goes to `slot`, or else into the row. */
export function eventRow(event, day, refresh, slot) {
  const edge = (moment) => (dayOf(moment) === day ? timeText(moment) : dayText(dayOf(moment)));
  const control = (symbol, verb, work) =>
    iconButton(symbol, `${verb} ${event.title}`, () => work(event, slot ?? element, refresh), {
      key: `${verb}-event-${event.id}-${day}`,
    });
  const element = row({
    before: h("p.when", event.all_day ? "All day" : [edge(event.start), h("span.hint", edge(event.end))]),
    title: event.title,
    details: [
      event.location,
      event.attendees.length > 0 && `With ${event.attendees.join(", ")}`,
      repeatFact(event),
    ],
    after: [control("edit", "Edit", openEvent), control("trash", "Cancel", cancelEvent)],
  });
  element.classList.add("event");
  element.classList.toggle("past", Date.parse(event.end) < now());
  return element;
}

export const birthdayText = ({ name, age }) => `${capital(name)}'s birthday${age ? ` (${age})` : ""}`;

export function birthdayRow(birthday) {
  const element = row({ before: h("p.when", "All day"), title: birthdayText(birthday) });
  element.classList.add("event", "birthday");
  return element;
}

export function newEvent(day, slot, refresh) {
  const open = () => addEvent({ start: usualStart(day) }, slot, refresh);
  return button("New event", open, { look: "quiet", symbol: "plus", key: "new-event" });
}
