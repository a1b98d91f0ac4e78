/** One task as a line of a list, with what can be done to it. */

import { callTool, patch, remove } from "../../core/api.js";
import { h, newId } from "../../core/dom.js";
import { now } from "../../core/session.js";
import { clockText, dayOf, dayText, wallClock } from "../../core/time.js";
import { capital, count, repeatText } from "../../core/words.js";
import { button, iconButton, toggle } from "../../components/controls.js";
import { icon } from "../../components/icons.js";
import { accepted, change, follow, report } from "../../components/outcome.js";
import { row } from "../../components/page.js";
import { announce, toast } from "../../components/toast.js";
import { editTask } from "./form.js";

export const listAddress = (name) => `#/tasks/list:${encodeURIComponent(name)}`;

const dueText = ({ due_date: day, due_time: time }) => [dayText(day), time && clockText(time)].filter(Boolean).join(", ");

export const isLate = ({ due_date: day, due_time: time, status, deleted_at: deleted }) =>
  status === "pending" && !deleted && day !== null && `${day}T${time?.slice(0, 5) ?? "24"}` < wallClock(now());

/** What is said below a task's title. `list` is a tag that goes without saying. */
export const facts = (task, list) => [
  task.due_date && (isLate(task) ? h("span.late", `Overdue: ${dueText(task)}`) : h("span", icon("calendar"), dueText(task))),
  task.recurrence && h("span", icon("repeat"), repeatText(task.recurrence), task.after_completion && ", from when it is done"),
  task.unless_reply_from && h("span", `Unless ${task.unless_reply_from} answers`),
  task.remind_again && h("span", icon("bell"), "Reminds until done"),
  task.priority !== "medium" && h(`span.${task.priority}`, `${capital(task.priority)} priority`),
  ...task.tags.filter((tag) => tag !== list).map((tag) => `#${tag}`),
];

export const progressText = ({ steps, steps_done: done }) => `${done} of ${count(steps, "step")} done`;

export const progressBar = ({ steps, steps_done: done }) => h("progress", { max: steps, value: done, "aria-hidden": true });

/** The checkbox that completes or reopens a task. `ask` gets a Turn that needs approval, and `run` wraps the request. */
export function tickBox(task, attributes, ask, refresh, run = (send) => send()) {
  async function mark(done) {
    const turn = await run(async () => accepted(await patch(`tasks/${task.id}`, { status: done ? "completed" : "pending" })));
    if (turn.approval) {
      box.checked = !done;
      return ask(turn);
    }
    announce(turn.response);
    await refresh();
  }
  const box = toggle("tick", { ...attributes, checked: task.status === "completed" }, mark);
  return box;
}

const restore = (task) => callTool("restore_task", { task_ids: [task.id] });

function trashedRow(task, refresh) {
  const back = () => change(element, refresh, () => restore(task));
  const element = row({
    title: task.title,
    details: [`Deleted: ${dayText(dayOf(task.deleted_at))}`, task.parent_title && `Step of ${task.parent_title}`, facts(task)],
    after: button("Restore", back, { "aria-label": `Restore ${task.title}`, key: `restore-task-${task.id}` }),
  });
  element.classList.add("task");
  return element;
}

/**
 * `tick(send)` runs the request that completes or reopens it. `next` is the occurrence that ticking it made.
 * `list` and `parent` are where it is shown, and are not repeated on it. In a `history` it says when it was done.
 */
export function taskRow(task, { refresh, tick, next, list, parent, history }) {
  if (task.deleted_at) return trashedRow(task, refresh);
  const id = newId();
  const then = (turn) => follow(turn, element, refresh);
  const key = (name) => ({ key: `${name}-task-${task.id}` });

  async function discard() {
    const turn = await change(element, refresh, () => remove(`tasks/${task.id}`));
    const undo = () => restore(task).then(report).then(refresh);
    if (turn?.actions[0]?.status === "completed") toast(turn.response, "check", button("Undo", undo));
  }

  // A project's name opens it, since ticking it would tick every step.
  const showsSteps = task.steps > 0 && task.id !== parent;
  const named = showsSteps ? { "aria-label": task.title } : {};
  const box = tickBox(task, { id, ...named, ...key("tick") }, then, refresh, tick);
  const element = row({
    before: box,
    title: showsSteps ? h("a", { href: `#/tasks/${task.id}` }, task.title) : h("label", { for: id }, task.title),
    details: [
      history && task.completed_at && `Done: ${dayText(task.done_on ?? dayOf(task.completed_at))}`,
      task.parent_title && task.parent_id !== parent && `Step of ${task.parent_title}`,
      next ? h("span", icon("repeat"), `Next: ${dueText(next)}`) : facts(task, list),
      showsSteps && h("a.steps", { href: `#/tasks/${task.id}`, ...key("steps") }, progressBar(task), progressText(task)),
      task.description && h("span.note", task.description),
    ],
    after: [
      iconButton("edit", `Edit ${task.title}`, () => editTask(task, then), key("edit")),
      iconButton("trash", `Delete ${task.title}`, discard, key("delete")),
    ],
  });
  element.classList.add("task", task.status);
  return element;
}
