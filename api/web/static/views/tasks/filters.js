/** The search box, the filters and the order of a list of tasks. */

import { h, newId } from "../../core/dom.js";
import { readStored, writeStored } from "../../core/storage.js";
import { addDays, today } from "../../core/time.js";
import { select } from "../../components/controls.js";
import { icon } from "../../components/icons.js";
import { searchBox } from "../../components/search.js";
import { PRIORITIES } from "./form.js";

const ORDERS = [["newest", "Newest first"], ["added", "Oldest first"], ["due_date", "By due date"], ["priority", "By priority"], ["title", "By title"]];
const DUE = {
  "": ["Any date", () => ({})],
  past: ["Before today", () => ({ due_to: addDays(today(), -1) })],
  today: ["Today", () => ({ due_from: today(), due_to: today() })],
  week: ["Next 7 days", () => ({ due_from: today(), due_to: addDays(today(), 6) })],
  none: ["No date", () => ({ undated: true })],
};

/** `changed` runs after each change. A fixed `order` leaves the search box alone. */
export function filters(changed, order) {
  const finder = searchBox("Search tasks", changed);
  const due = select(Object.entries(DUE).map(([value, [name]]) => [value, name]), { "aria-label": "Due", onchange: changed });
  const priority = select([["", "Any priority"], ...PRIORITIES], { "aria-label": "Priority", onchange: changed });
  function sort() {
    writeStored("task-order", sorting.value);
    changed();
  }
  const [chosen] = ORDERS.find(([name]) => name === readStored("task-order")) ?? ORDERS[0];
  const sorting = select(ORDERS, { "aria-label": "Order", value: chosen, onchange: sort });
  const choices = h("div.task-filters", { id: newId() }, due, priority, sorting);
  const unfold = () => (more.ariaExpanded = String(more.ariaExpanded === "false"));
  const more = h("button.button.unfold", { "aria-expanded": false, "aria-controls": choices.id, onclick: unfold }, "Filter", icon("down"));

  const bar = h("div.toolbar.task-tools", { role: "search" }, finder, !order && [more, choices]);
  bar.narrows = () => Boolean(finder.query() || due.value || priority.value);
  bar.query = () => ({
    query: finder.query(),
    priority: priority.value,
    order: order ?? sorting.value,
    folded: !bar.narrows(),
    ...DUE[due.value][1](),
  });
  return bar;
}
