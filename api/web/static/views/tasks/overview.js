/** The lists and the projects. A list is a tag, and a project is a task with steps. */

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { capital } from "../../core/words.js";
import { button } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { icon } from "../../components/icons.js";
import { section } from "../../components/page.js";
import { loaded, nothing } from "../../components/states.js";
import { listAddress, progressBar, progressText } from "./row.js";

const MOST_SHORTCUTS = 6;

/** The shopping list comes first, and is there before anything is on it. */
function withShopping(lists) {
  const shopping = lists.filter((list) => list.shopping);
  return [...(shopping.length ? shopping : [{ name: "shopping", open: 0, shopping: true }]), ...lists.filter((list) => !list.shopping)];
}

export function shortcuts() {
  function draw({ lists }) {
    const [first, ...others] = withShopping(lists);
    const chosen = [first, ...others.filter(({ open }) => open).sort((a, b) => b.open - a.open)].slice(0, MOST_SHORTCUTS);
    const link = ({ name, open, shopping }) =>
      h("a.button", { href: listAddress(name), key: name }, shopping && icon("basket"), capital(name), open > 0 && [" ", h("span.hint", open)]);
    return h("nav.shortcuts", { "aria-label": "Lists" }, chosen.map(link));
  }
  const place = loaded(() => get("task-lists"), draw);
  place.classList.add("shortcuts-place");
  return place;
}

function newList() {
  const submit = (_, { name }) => (name ?? "").trim().toLowerCase().replace(/^#+/, "");
  const fields = [{ name: "name", required: true, hint: "The list is kept once something is on it." }];
  ask({ title: "New list", fields, action: "Open the list", submit, then: (name) => name && (location.hash = listAddress(name)) });
}

export function overview() {
  const line = (href, symbol, title, after) => h("li", h("a.row", { href, key: href }, icon(symbol), h("span.text", title), after, icon("forward")));
  const list = ({ name, open, shopping }) =>
    line(listAddress(name), shopping ? "basket" : "list", capital(name), h("span.hint", open ? `${open} open` : "Nothing open"));
  const project = (task) => line(`#/tasks/${task.id}`, "tasks", [task.title, h("span.steps.hint", progressBar(task), progressText(task))]);
  const draw = ({ lists, projects }) => [
    section(
      { title: "Lists", actions: button("New list", newList, { look: "quiet", symbol: "plus", key: "new-list" }) },
      h("ul.rows.menu", withShopping(lists).map(list)),
    ),
    section(
      { title: "Projects" },
      projects.length ? h("ul.rows.menu", projects.map(project)) : nothing("A task with steps is a project. Edit a task to add some."),
    ),
  ];
  return loaded(() => get("task-lists"), draw);
}
