/** The calendar: a week or a month around one day, which the address names. */

import { get } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { arrange, fill, h } from "../../core/dom.js";
import { readStored, writeStored } from "../../core/storage.js";
import { addDays, today } from "../../core/time.js";
import { button, segments } from "../../components/controls.js";
import { icon } from "../../components/icons.js";
import { failure, loading } from "../../components/states.js";
import { showError } from "../../components/toast.js";
import { dayList, daysFrom, dayTable } from "./days.js";
import { addEvent, moveEvent, openEvent, usualStart } from "./editor.js";

const SPANS = [["week", "Week"], ["month", "Month"]];
const [EARLIEST, LATEST] = ["1900-01-01", "2999-12-31"];
const PHONE = matchMedia("(max-width: 760px)");

const isDay = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && text >= EARLIEST && text <= LATEST && Date.parse(text) && addDays(text, 0) === text;
const monday = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
const monthStart = (day, by = 0) => new Date(Date.UTC(day.slice(0, 4), day.slice(5, 7) - 1 + by)).toISOString().slice(0, 10);

/** Whole weeks, as the first and the last day. */
function rangeOf(span, day) {
  const [first, last] = span === "week" ? [day, day] : [monthStart(day), addDays(monthStart(day, 1), -1)];
  return [monday(first), addDays(monday(last), 6)];
}

function titleOf(span, day) {
  const format = (options) => new Intl.DateTimeFormat("en-GB", { ...options, year: "numeric", timeZone: "UTC" });
  if (span === "month") return format({ month: "long" }).format(new Date(day));
  return format({ day: "numeric", month: "short" }).formatRange(...rangeOf(span, day).map((one) => new Date(one)));
}

export function calendar({ part, signal }) {
  let day = isDay(part) ? part : today();
  let span = readStored("calendar") === "month" ? "month" : "week";
  let [grid, latest, drawn] = [null, 0, null];
  const title = h("h1", { "aria-live": "polite" });
  const picker = h("input", { type: "date", min: EARLIEST, max: LATEST, "aria-label": "Go to a date" });
  const [slot, notes, body] = [h("div.slot"), h("div.cal-notes"), h("div.cal-body.place", loading())];
  const [canvas, lists] = [h("div.cal-grid"), h("div.place")];

  const actions = {
    add(timing) {
      const isPlainDay = timing.all_day && !timing.end && span === "month";
      addEvent(isPlainDay ? { start: usualStart(timing.start) } : timing, slot, refresh);
    },
    open: (event) => openEvent(event, slot, refresh).catch(showError),
    move: (event, timing) => moveEvent(event, timing, slot, refresh).catch(showError),
    more(chosen) {
      spans.querySelector("[value=week]").checked = true;
      go(chosen, "week");
    },
  };

  function draw(period, library) {
    const unshown = period.total - period.events.length;
    const cut = unshown > 0 && `The last ${unshown} events of these days are not shown. Look at a shorter time.`;
    fill(notes, [...period.warnings, cut].map((text) => text && h("p.hint", text)));
    arrange(body, [library ? canvas : lists]);
    if (library) return (grid ??= library.grid(canvas, actions)).show(span, day, period);
    const days = daysFrom(...rangeOf(span, day));
    const listed = span === "week" ? days.filter((one) => one >= day) : [day];
    fill(lists, dayTable(days, day, period, go), listed.map((one) => dayList(one, period, slot, refresh)));
  }

  /** A failure is shown unless the same days are on show already. */
  async function refresh() {
    const [mine, wanted, [start, end]] = [++latest, `${span} ${day} ${PHONE.matches}`, rangeOf(span, day)];
    try {
      // The library is large, and a phone does without it.
      const [period, library] = await Promise.all([get("calendar", { start, end }), !PHONE.matches && import("./grid.js")]);
      const state = `${wanted} ${today()} ${JSON.stringify(period)}`;
      if (mine !== latest || signal.aborted || state === drawn) return;
      draw(period, library);
      drawn = state;
    } catch (error) {
      if (mine !== latest || drawn?.startsWith(wanted)) return;
      drawn = null;
      arrange(body, [failure(error, refresh)]);
    }
  }

  function go(toDay, toSpan = span) {
    if (!isDay(toDay)) return;
    [day, span] = [toDay, toSpan];
    writeStored("calendar", span);
    history.replaceState(null, "", `#/calendar/${day}`);
    show();
  }

  function show() {
    title.textContent = titleOf(span, day);
    if (picker.value !== day) picker.value = day;
    refresh();
  }

  function step(by, name, symbol) {
    const onclick = () => go(span === "week" ? addDays(monday(day), 7 * by) : monthStart(day, by));
    return h("button.icon-only", { "aria-label": name, title: name, onclick }, icon(symbol));
  }

  const spans = segments("Span", SPANS, span, (chosen) => go(day, chosen));
  const add = () => addEvent({ start: usualStart(day) }, slot, refresh);
  const steps = [step(-1, "Earlier", "back"), button("Today", () => go(today()), { look: "quiet" }), step(1, "Later", "forward")];
  picker.addEventListener("change", () => go(picker.value));
  PHONE.addEventListener("change", refresh, { signal });
  signal.addEventListener("abort", () => grid?.destroy());
  onChange(["things", "day"], signal, refresh, () => grid?.isDragging() || document.querySelector("dialog"));
  show();
  return h(
    "div.page.calendar",
    h("header.page-head", title, h("div.actions", button("New event", add, { look: "primary", symbol: "plus" }))),
    h("div.cal-bar", h("div.actions", steps), picker, spans),
    slot,
    notes,
    body,
  );
}
