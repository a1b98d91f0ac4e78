/** The box that adds tasks. The server reads the line as it is typed, and what is shown of that is what gets added. */

import { get, post } from "../../core/api.js";
import { fill, h, newId } from "../../core/dom.js";
import { button, iconButton } from "../../components/controls.js";
import { given } from "../../components/form.js";
import { accepted, follow } from "../../components/outcome.js";
import { announce, showError, toast } from "../../components/toast.js";
import { newTask } from "./form.js";
import { facts } from "./row.js";

const EXAMPLE = "Add: call Ann friday at 3";
const PAUSE = 200;
const LONGEST_READ = 1000;
const READ = ["title", "due_date", "due_time", "due_fold", "recurrence", "after_completion", "remind_again", "priority", "tags"];

const asTyped = (line) => ({ tasks: [{ title: line, priority: "medium", tags: [] }] });

function described(tasks) {
  const details = facts(tasks[0]).filter(Boolean).map((fact) => h("span", fact));
  return h("p.meta", tasks.map(({ title }) => h("strong", title)), details);
}

/** `where()` gives the fields that put a task in the list on show. `added` gets each new task. */
export function quickAdd({ added, refresh, where = () => ({}), name = "New task", placeholder = EXAMPLE }) {
  const reading = h("div.reading", { id: newId(), "aria-live": "polite" });
  const attributes = { type: "text", placeholder, "aria-label": name, "aria-describedby": reading.id };
  const input = h("input", { ...attributes, autocomplete: "off", enterkeyhint: "enter", oninput });
  const slot = h("div.slot");
  const typed = () => input.value.trim().replace(/\s+/g, " ");
  let latest = null;
  let queue = Promise.resolve();
  let timer;

  function read(line) {
    if (latest?.line !== line) {
      const answer = line.length > LONGEST_READ ? Promise.resolve(asTyped(line)) : get("task-reading", { line });
      const own = (latest = { line, answer });
      answer.catch(() => latest === own && (latest = null));
    }
    return latest.answer;
  }

  function keepWords() {
    latest = { line: typed(), answer: Promise.resolve(asTyped(typed())) };
    fill(reading, h("p.hint", "It will be added as you typed it."));
    input.focus();
  }

  async function preview() {
    const line = typed();
    const answer = read(line);
    const { tasks, problem } = await answer;
    if (line !== typed() || latest?.answer !== answer) return;
    if (!problem && tasks[0].title === line) return fill(reading);
    fill(reading, problem ? h("p.late", problem) : described(tasks), button("Keep as typed", keepWords, { look: "quiet" }));
  }

  function oninput() {
    clearTimeout(timer);
    if (typed()) timer = setTimeout(() => typed() && preview().catch(() => fill(reading)), PAUSE);
    else fill(reading);
  }

  function bodyOf(task) {
    const { tags = [], ...place } = where();
    const fields = Object.fromEntries(READ.map((field) => [field, task[field] ?? null]));
    return { ...given(fields), ...place, tags: [...new Set([...tags, ...task.tags])] };
  }

  async function settle(turn) {
    if (turn.approval) return follow(turn, slot, refresh);
    announce(turn.response);
    await added(turn.actions[0].result.tasks[0]);
  }

  function clear() {
    [input.value, latest] = ["", null];
    oninput();
  }

  /** The box is free for the next line at once. One that could not be added comes back to it. */
  async function add(line, answer) {
    let found;
    let done = 0;
    try {
      found = await answer;
      for (const task of found.tasks) {
        await post("tasks", bodyOf(task)).then(accepted).then(settle, unlessThere);
        done += 1;
      }
      if (found.problem) giveBack(line, found, found.problem);
    } catch (error) {
      const rest = found && { tasks: found.tasks.slice(done) };
      showError(error);
      giveBack(done ? rest.tasks.map(({ title }) => title).join(", ") : line, rest, error.message);
    }
  }

  /** With its reading, so that a second try is the same request, which cannot run twice. */
  function giveBack(line, found, why) {
    if (typed()) return toast(`“${line}” was not added. ${why}`, "alert");
    input.value = line;
    latest = found && { line, answer: Promise.resolve(found) };
    oninput();
  }

  const unlessThere = (error) => (error.status === 409 ? toast(error.message) : Promise.reject(error));

  function onsubmit(event) {
    event.preventDefault();
    const line = typed();
    if (!line) return;
    const answer = read(line);
    clear();
    input.focus();
    queue = queue.then(() => add(line, answer));
  }

  async function openForm() {
    const line = typed();
    const { tasks } = line ? await read(line) : asTyped(line);
    const body = bodyOf((tasks.length === 1 ? tasks : asTyped(line).tasks)[0]);
    newTask(body, { parent_id: body.parent_id, remind_again: body.remind_again }, (turn) => {
      clear();
      return settle(turn);
    });
  }

  const line = h("form", { onsubmit }, input, iconButton("settings", "Add with details", openForm), h("button.button.primary", { type: "submit" }, "Add"));
  return h("div.quick-add", line, reading, slot);
}
