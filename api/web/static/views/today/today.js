/** One day: its events, its tasks, and the notices that have come. */

import { get } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { h } from "../../core/dom.js";
import { addDays, dateText, nearName, today as thisDay } from "../../core/time.js";
import { icon } from "../../components/icons.js";
import { page, section } from "../../components/page.js";
import { loaded, nothing } from "../../components/states.js";
import { birthdayRow, eventRow, newEvent } from "../calendar/events.js";
import { fetchTasks, taskLists } from "../tasks/list.js";
import { quickAdd } from "../tasks/quick-add.js";
import { notices } from "./notices.js";

function dayLinks(day) {
  const step = (by, name, symbol) =>
    h("a.icon-only", { href: `#/today/${addDays(day, by)}`, "aria-label": name, title: name, key: name }, icon(symbol));
  const back = day !== thisDay() && h("a.button.quiet", { href: "#/today" }, "Today");
  const links = [back, step(-1, "Previous day", "back"), step(1, "Next day", "forward")];
  return h("nav.actions.days", { "aria-label": "Days" }, links);
}

/** Only the agenda knows the later rounds of a task that repeats. */
async function withRounds(query, most) {
  const [{ items, total }, { due }] = await Promise.all([fetchTasks(query, most), get("agenda", { day: query.due_to })]);
  const rounds = due.filter((task) => task.recurrence && !items.some(({ id }) => id === task.id));
  const all = [...items, ...rounds].sort((a, b) => (a.due_time ?? "24").localeCompare(b.due_time ?? "24"));
  return { items: all, total: total + rounds.length };
}

function dueTasks(day, view) {
  const dated = (range) => () => ({ status: "pending", order: "due_date", ...range });
  const query = dated({ due_from: day, due_to: day });
  if (day !== thisDay()) return section({ title: "Due" }, view.list({ query, source: withRounds, none: () => nothing("Nothing is due.") }));
  // Apart, so that a backlog cannot crowd out what is due today.
  const backlog = view.list({ query: dated({ due_to: addDays(day, -1) }), none: () => null, size: 10 });
  return section(
    { title: "Due" },
    view.list({ query, none: () => nothing("Nothing is due today.") }),
    h("div.overdue", h("h3.eyebrow", "From earlier days"), backlog),
  );
}

function otherTasks(day, view) {
  const query = () => ({ status: "pending", due_from: addDays(day, 1), undated: true, folded: true, order: "newest" });
  const list = view.list({ query, none: () => nothing("No other open tasks."), size: 10 });
  const actions = h("a.button.quiet", { href: "#/tasks" }, "All tasks", icon("forward"));
  return section({ title: "Other tasks", actions }, quickAdd({ added: list.pin, refresh: view.refresh }), list);
}

export function today({ part, signal }) {
  const day = /^\d{4}-\d\d-\d\d$/.test(part) && Date.parse(part) ? part : thisDay();
  const isToday = day === thisDay();
  const slot = h("div.slot");

  function draw({ birthdays, events, totals, warnings = [] }) {
    const rows = [...birthdays.map(birthdayRow), ...events.map((event) => eventRow(event, day, refresh))];
    const more = totals.events - events.length;
    const rest = more > 0 && `And ${more} more. Ask Gofer to “show my calendar for ${dateText(day)}”.`;
    return section(
      { title: "Schedule", actions: newEvent(day, slot, refresh) },
      rows.length ? h("ul.rows", rows) : nothing("Nothing on the calendar."),
      [rest, ...warnings].map((note) => note && h("p.hint.beyond", note)),
    );
  }

  const agenda = loaded(() => get("agenda", { day }), draw);
  const refresh = () => agenda.reload();
  const view = taskLists(signal);

  /** The tab may have been left open overnight, or while events changed elsewhere. */
  function catchUp() {
    if (isToday && day !== thisDay()) dispatchEvent(new HashChangeEvent("hashchange"));
    else agenda.refresh();
  }

  const inUse = () => document.querySelector("dialog, .envelope:not(.settled), main [aria-busy]");
  onChange(["things", "day"], signal, catchUp, inUse);
  const name = nearName(day);
  return page(
    { title: name ?? dateText(day), lead: name && dateText(day), actions: dayLinks(day) },
    isToday && notices(signal),
    slot,
    agenda,
    dueTasks(day, view),
    isToday && otherTasks(day, view),
  );
}
