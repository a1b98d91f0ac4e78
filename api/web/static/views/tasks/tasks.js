/** The Tasks view: all that is open, the lists, one list, one task with its steps, what is done, and the trash. */

import { callTool, get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { capital, count } from "../../core/words.js";
import { button } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { icon } from "../../components/icons.js";
import { accepted, change, follow } from "../../components/outcome.js";
import { page, section, tabs } from "../../components/page.js";
import { empty, loaded, nothing } from "../../components/states.js";
import { filters } from "./filters.js";
import { taskLists } from "./list.js";
import { overview, shortcuts } from "./overview.js";
import { quickAdd } from "./quick-add.js";
import { listAddress, progressBar, progressText } from "./row.js";

const noMatch = () => empty("search", "No task matches", "Try fewer words, or another filter.");
const back = (href, words) => h("a.up", { href }, icon("back"), h("span.clipped", words));

/** A list with its search box, and the number of its tasks. */
function searchable(view, filter, none, { order, ...options } = {}) {
  const bar = filters(() => list.restart(), order);
  const tally = h("p.hint.found", { role: "status" });
  const words = (total) => (total ? count(total, "task") + (bar.narrows() ? " found" : "") : "");
  const counted = (total) => tally.textContent !== words(total) && fill(tally, words(total));
  const query = () => ({ ...bar.query(), ...filter });
  const list = view.list({ query, none: () => (bar.narrows() ? noMatch() : none()), counted, ...options });
  return { list, parts: [bar, tally, list] };
}

function open(view) {
  const lists = shortcuts();
  view.places.push(lists);
  const none = () => empty("tasks", "Nothing to do", "Add a task here, or tell Gofer in the chat.");
  const { list, parts } = searchable(view, { status: "pending" }, none);
  return [quickAdd({ added: list.pin, refresh: view.refresh }), lists, parts];
}

function lists(view) {
  view.places.push(overview());
  return view.places.at(-1);
}

function completed(view) {
  const none = () => empty("check", "Nothing completed yet", "What you tick off is kept here.");
  return searchable(view, { status: "completed" }, none, { order: "closed", history: true }).parts;
}

function trash(view) {
  const slot = h("div.slot");
  const none = () => empty("trash", "The trash is empty", "A deleted task waits here until you empty it.");
  const [bar, ...rest] = searchable(view, { status: "deleted" }, none, { order: "closed" }).parts;
  const erase = () => change(slot, view.refresh, () => callTool("empty_trash", {}));
  bar.append(button("Empty the trash", erase, { look: "emptier" }));
  return [bar, slot, rest];
}

/** Unticking puts an item back, which is how last week's shopping becomes this week's. */
function tickedOff(view, name) {
  const query = () => ({ status: "completed", tag: name, order: "closed", folded: true });
  const none = () => nothing("Nothing else has been ticked off.");
  const ontoggle = () => fold.children.length === 1 && fold.append(view.list({ query, none, list: name }));
  const fold = h("details.ticked-off", { ontoggle }, h("summary", "Ticked off earlier"));
  return fold;
}

const listNamed = async (name) => (await get("task-lists")).lists.find((one) => one.name === name);

function renameList(name, slot) {
  async function moveOn(turn) {
    if (!(await listNamed(name))) location.replace(listAddress((turn.approval ?? turn.actions[0]).args.name));
  }
  ask({
    title: "Rename the list",
    fields: [{ name: "name", value: name, required: true, hint: "With another list's name, the two are merged." }],
    action: "Rename",
    submit: async (_, values) => accepted(await callTool("lists.rename", { tag: name, ...values })),
    then: (turn) => follow(turn, slot, () => moveOn(turn)),
  });
}

function namedList(view, name) {
  const slot = h("div.slot");
  const none = () => empty("list", "Nothing on this list", "Add one thing, or several with commas between them.");
  const { list, parts } = searchable(view, { status: "pending", tag: name }, none, { list: name, size: 50 });
  let known;
  // By `lists`, an item that is open already is pointed out. For a new name, that might find some other list.
  const where = () => ({ tags: [name], lists: known ? [name] : [] });
  const box = quickAdd({ added: list.pin, refresh: view.refresh, where, name: "New item", placeholder: `Add to ${name}` });
  const manage = (control) => (control.ariaPressed = String(whole.classList.toggle("editing")));
  const actions = [
    button("Rename", () => renameList(name, slot), { look: "quiet.rename", hidden: true }),
    button("Edit", manage, { look: "manage", "aria-pressed": false }),
  ];
  const whole = page({ title: capital(name), actions }, box, slot, parts, tickedOff(view, name));
  function dress(found) {
    known = found;
    actions[0].hidden = !known;
    whole.classList.toggle("shopping", known?.shopping ?? name === "shopping");
  }
  const learn = () => known || listNamed(name).then(dress, () => {});
  view.places.push({ refresh: learn });
  dress();
  learn();
  whole.prepend(back("#/tasks/lists", "Lists"));
  return whole;
}

function oneTask(view, id) {
  const own = view.list({ query: () => ({ ids: [id] }), parent: id, none: () => null });
  const none = () => nothing("No steps yet.");
  const steps = view.list({ query: () => ({ parent_id: id }), none, parent: id, size: 100, atEnd: true });
  const box = quickAdd({ added: steps.pin, refresh: view.refresh, where: () => ({ parent_id: id }), name: "New step", placeholder: "Add a step" });
  const body = section({ title: "Steps" }, h("div.progress"), steps);
  const whole = page({ title: "Task" }, own);
  const up = h("div");
  function draw({ items: [task] }) {
    body.hidden = box.hidden = !task;
    fill(up, task?.parent_title ? back(`#/tasks/${task.parent_id}`, task.parent_title) : back("#/tasks", "Tasks"));
    if (!task) return empty("trash", "This task is not here", "If it was deleted, it can be restored from the trash.");
    fill(whole.querySelector("h1"), task.steps ? "Project" : "Task");
    fill(body.querySelector(".progress"), task.steps > 0 && h("p.steps.hint", progressBar(task), progressText(task)));
    return null;
  }
  view.places.push(loaded(() => get("tasks", { ids: [id] }), draw));
  whole.prepend(up);
  whole.append(view.places.at(-1), body, box);
  whole.classList.add("one-task");
  return whole;
}

const TABS = [
  ["#/tasks", "Open", open],
  ["#/tasks/lists", "Lists", lists],
  ["#/tasks/completed", "Completed", completed],
  ["#/tasks/trash", "Trash", trash],
];

function tabbed(view, part) {
  const [current, , content] = TABS.find(([href]) => href === `#/tasks/${part}`) ?? TABS[0];
  return page({ title: "Tasks" }, tabs("Tasks", TABS, current), content(view));
}

export function tasks({ part = "", signal }) {
  const view = taskLists(signal);
  const name = part.startsWith("list:") && part.slice("list:".length);
  const whole = name ? namedList(view, name) : /^\d{1,9}$/.test(part) ? oneTask(view, Number(part)) : tabbed(view, part);
  whole.classList.add("tasks-page");
  return whole;
}
