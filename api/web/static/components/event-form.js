/** The form of an event, for the calendar and for an approval card. Times are wall-clock text, with no offset. */

import { addDays, dayOf } from "../core/time.js";
import { REPEATS, repeatText } from "../core/words.js";
import { form } from "./form.js";

const WEEKDAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];
const [MONTHLY_BY_WEEKDAY, IN_WORDS] = ["weekday", "words"];
const EVENT_REPEATS = [...REPEATS.slice(0, -1), [MONTHLY_BY_WEEKDAY, ""], REPEATS.at(-1), [IN_WORDS, "Something else…"]];

const instant = (text) => Date.parse(text.length > 10 ? `${text}Z` : text);
const shifted = (text, by) => new Date(instant(text) + by).toISOString().slice(0, text.length);
const weekdayOf = (day) => WEEKDAYS[new Date(day).getUTCDay()];

/** An event's fields as the tools take them: an all-day event has dates, and its end is its last day. */
export function argumentsOf(event) {
  const [first, after] = [event.start, event.end].map((moment) => moment.slice(0, 10));
  return event.all_day ? { ...event, start: first, end: addDays(after, -1) } : event;
}

/** The guests to add and to remove. `planned` holds those that a waiting change already names. */
export function guestChanges(before, after, planned = {}) {
  const without = (some, others) => some.filter((one) => !others.includes(one));
  const [added, removed] = [without(after, before), without(before, after)];
  return {
    add_attendees: [...without(planned.add_attendees ?? [], removed), ...added],
    remove_attendees: [...without(planned.remove_attendees ?? [], added), ...removed],
  };
}

/** As `repeatText`, but never an RRULE. */
export function repeatWords(rule, otherwise) {
  return EVENT_REPEATS.find(([choice]) => choice === rule)?.[1] ?? (repeatText(rule) === rule ? otherwise : repeatText(rule));
}

function parseRule(rule) {
  const [bound = "", ...digits] = rule?.match(/;UNTIL=(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\dZ|T\d+)?/) ?? [];
  const day = digits.slice(0, 3).join("-");
  const pattern = rule?.replace(bound, "") ?? "";
  // A weekly series on one day follows its start, as the plain choice does.
  const choice = pattern.replace(/^(FREQ=WEEKLY.*);BYDAY=\w\w(?=;|$)/, "$1");
  return { pattern, choice, until: digits[3] ? dayOf(`${day}T${digits[3]}:${digits[4]}Z`) : day };
}

function patternOf(choice, day) {
  const place = Math.ceil(day.slice(8) / 7);
  if (choice === MONTHLY_BY_WEEKDAY) return `FREQ=MONTHLY;BYDAY=${place > 4 ? -1 : place}${weekdayOf(day)}`;
  return choice.startsWith("FREQ=WEEKLY") && !choice.includes("BYDAY") ? `${choice};BYDAY=${weekdayOf(day)}` : choice;
}

function fieldsFor(event, held) {
  const moment = (name) => ({
    name,
    type: event.all_day ? "date" : "datetime-local",
    value: event[name]?.slice(0, 16),
    required: name === "start" || Boolean(event.end),
    hint: name === "start" && event.timezone && `By the clock in ${event.timezone.replaceAll("_", " ")}.`,
  });
  const isOffered = EVENT_REPEATS.some(([choice]) => choice === held.choice);
  const options = isOffered ? EVENT_REPEATS : [[held.choice, repeatWords(held.pattern, "As it does now")], ...EVENT_REPEATS];
  const guests = "Addresses, separated by commas. You approve any mail to them first.";
  return [
    { name: "title", value: event.title, required: true },
    { name: "all_day", type: "checkbox", value: event.all_day },
    moment("start"),
    moment("end"),
    { name: "repeat", label: "Repeats", type: "select", options, value: held.choice },
    { name: "until", label: "Last day", type: "date", value: held.until },
    { name: "recurrence", label: "How often", hint: "Such as “every Tuesday and Thursday until June”." },
    { name: "location", value: event.location },
    { name: "attendees", type: "list", value: event.attendees, hint: guests, sentAs: ["add_attendees"] },
    { name: "description", type: "textarea", value: event.description },
  ];
}

/**
 * `submit(changed, values)` gets the fields as the tools name them. An `event` with no `recurrence` key is one
 * occurrence, which cannot repeat. `scope` is the picker of a series, which is told what a change of rule leaves open.
 */
export function eventForm(event, { action, submit, cancel, scope }) {
  const held = parseRule(event.recurrence);
  const whole = form(fieldsFor(event, held), { action, cancel, submit: send });
  const { all_day: allDay, start, end, repeat, until, recurrence: words } = whole.elements;
  const day = () => start.value.slice(0, 10);
  const keepsPattern = () => repeat.value === held.choice && day() === event.start.slice(0, 10);
  const keepsRule = () => repeat.value === held.choice && until.value === held.until;
  let [lastStart, hours] = [start.value, ["09:00", "10:00"]];

  function rule() {
    if (!repeat.value || repeat.value === IN_WORDS) return repeat.value ? words.value : null;
    const pattern = keepsPattern() ? held.pattern : patternOf(repeat.value, day());
    return until.value ? `${pattern.replace(/;COUNT=\d+/, "")};UNTIL=${until.value.replaceAll("-", "")}` : pattern;
  }

  function send(changed, values) {
    const timing = { start: values.start, end: values.end, all_day: values.all_day };
    const isMoved = Object.keys(timing).some((name) => name in changed);
    const plain = ({ repeat: _, until: __, recurrence: ___, ...others }) => others;
    const differing = { ...plain(changed), ...(isMoved && timing), ...(!keepsRule() && { recurrence: rule() }) };
    return submit(differing, { ...plain(values), recurrence: rule() });
  }

  function switchAllDay() {
    if (allDay.checked) hours = [start, end].map(({ value }, at) => value.slice(11) || hours[at]);
    [start, end].forEach((input, at) => {
      const date = input.value.slice(0, 10);
      input.type = allDay.checked ? "date" : "datetime-local";
      input.value = !date || allDay.checked ? date : `${date}T${hours[at]}`;
    });
    lastStart = start.value;
  }

  function keepLength() {
    if (!start.value) return;
    if (lastStart && end.value) end.value = shifted(end.value, instant(start.value) - instant(lastStart));
    lastStart = start.value;
  }

  function adapt() {
    const show = (input, shown) => {
      input.closest(".field").hidden = !shown;
      input.disabled = !shown;
    };
    show(repeat, "recurrence" in event);
    show(until, repeat.value && repeat.value !== IN_WORDS);
    show(words, repeat.value === IN_WORDS);
    words.required = true;
    until.setCustomValidity(!keepsRule() && until.value && until.value < day() ? "It is before the start." : "");
    if (start.value) {
      repeat.querySelector(`[value=${MONTHLY_BY_WEEKDAY}]`).text = repeatText(patternOf(MONTHLY_BY_WEEKDAY, day()));
    }
    // A new pattern begins at this occurrence, so on the whole series it would drop the earlier ones.
    scope?.allow(keepsRule() ? null : keepsPattern() ? "series" : "following");
  }

  allDay.addEventListener("input", switchAllDay);
  start.addEventListener("input", keepLength);
  whole.addEventListener("input", adapt);
  whole.classList.add("event-form");
  whole.elements.description.rows = 2;
  if (scope) words.closest(".field").after(scope);
  adapt();
  return whole;
}
