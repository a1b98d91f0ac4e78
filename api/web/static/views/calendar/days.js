/** The calendar on a phone, where seven columns hold no words: a table to pick a day from, and lists of days. */

import { h } from "../../core/dom.js";
import { addDays, dateText, dayOf, nearName, today, wallClock } from "../../core/time.js";
import { count } from "../../core/words.js";
import { iconButton } from "../../components/controls.js";
import { section } from "../../components/page.js";
import { addEvent, usualStart } from "./editor.js";
import { birthdayRow, eventRow } from "./events.js";

const MOST_DOTS = 3;

function on(day, { events, birthdays }) {
  const covers = ({ start, end }) => dayOf(start) === day || (dayOf(start) < day && wallClock(end) > `${day}T00:00`);
  return { events: events.filter(covers), birthdays: birthdays.filter((one) => one.day === day) };
}

export function daysFrom(first, last) {
  return first > last ? [] : [first, ...daysFrom(addDays(first, 1), last)];
}

export function dayList(day, period, slot, refresh) {
  const { events, birthdays } = on(day, period);
  const rows = [...birthdays.map(birthdayRow), ...events.map((event) => eventRow(event, day, refresh, slot))];
  const add = () => addEvent({ start: usualStart(day) }, slot, refresh);
  const title = [dateText(day), nearName(day) && h("span.hint", ` ${nearName(day)}`)];
  const actions = iconButton("plus", `New event on ${dateText(day)}`, add, { key: `add-${day}` });
  const element = section({ title, actions }, rows.length ? h("ul.rows", rows) : h("p.hint", "Nothing on the calendar."));
  element.classList.add("cal-day");
  element.classList.toggle("cal-free", !rows.length);
  return element;
}

/** `days` are whole weeks. */
export function dayTable(days, chosen, period, choose) {
  function cell(day) {
    const { events, birthdays } = on(day, period);
    const dots = [...birthdays.map(() => h("i.cal-birthday")), ...events.map(() => h("i"))];
    const attributes = {
      "aria-label": `${dateText(day)}, ${dots.length ? count(dots.length, "event") : "nothing"}`,
      "aria-pressed": day === chosen,
      "aria-current": day === today() && "date",
      key: day,
      onclick: () => choose(day),
    };
    const look = day.slice(0, 7) === chosen.slice(0, 7) || days.length === 7 ? "" : "cal-other";
    return h("td", h(`button.${look}`, attributes, Number(day.slice(8)), h("span.cal-dots", dots.slice(0, MOST_DOTS))));
  }
  const names = days.slice(0, 7).map((day) => h("th", { scope: "col" }, dateText(day, "short").slice(0, 3)));
  const weeks = Array.from({ length: days.length / 7 }, (_, at) => h("tr", days.slice(at * 7, at * 7 + 7).map(cell)));
  return h("table.cal-month", h("thead", h("tr", names)), h("tbody", weeks));
}
