/** The form for a task, new or old. */

import { patch, post } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { REPEATS, repeatText } from "../../core/words.js";
import { dialog } from "../../components/dialog.js";
import { form, given } from "../../components/form.js";
import { accepted } from "../../components/outcome.js";

export const PRIORITIES = [["high", "High"], ["medium", "Medium"], ["low", "Low"]];
const OTHER = "other";

function fieldsOf(task) {
  const own = REPEATS.some(([rule]) => rule === (task.recurrence ?? "")) ? [] : [[task.recurrence, repeatText(task.recurrence)]];
  return [
    { name: "title", required: true },
    { name: "due_date", type: "date" },
    { name: "due_time", type: "time" },
    { name: "repeat", label: "Repeats", type: "select", options: [...REPEATS, ...own, [OTHER, "Other…"]], value: task.recurrence },
    { name: "priority", type: "select", options: PRIORITIES, value: task.priority ?? "medium" },
    { name: "recurrence", label: "How often", placeholder: "every other Tuesday", value: "" },
    { name: "after_completion", label: "Count from the day it is done", type: "checkbox" },
    { name: "tags", label: "Lists", type: "list", hint: "Separate them with commas." },
    { name: "description", type: "textarea" },
  ].map((field) => ({ value: task[field.name], ...field }));
}

/** The form's two fields for the repetition become the API's one. */
function withRule({ repeat, recurrence, ...others }, values) {
  if (repeat === undefined && recurrence === undefined) return others;
  return { ...others, recurrence: values.repeat === OTHER ? values.recurrence : values.repeat };
}

function open({ title, task, action, send, then, after }) {
  dialog(title, (close) => {
    async function submit(changed, values) {
      const turn = await send(changed, values);
      close();
      if (turn) await then(turn);
    }
    const whole = form(fieldsOf(task), { action, submit, cancel: close });
    const { repeat, recurrence, after_completion: fromDone } = whole.elements;
    function reveal() {
      recurrence.required = repeat.value === OTHER;
      recurrence.closest(".field").hidden = !recurrence.required;
      fromDone.closest(".field").hidden = !repeat.value;
      if (!repeat.value) fromDone.checked = false;
    }
    repeat.addEventListener("change", reveal);
    reveal();
    whole.classList.add("task-form");
    whole.querySelector(".actions").append(after ?? "");
    return whole;
  });
}

/** `then` gets the Turn. */
export function editTask(task, then) {
  async function send(changed, values) {
    const changes = withRule(changed, values);
    return Object.keys(changes).length > 0 && accepted(await patch(`tasks/${task.id}`, changes));
  }
  const address = `#/tasks/${task.id}`;
  const after = location.hash !== address ? h("a.button.quiet.apart", { href: address }, task.steps ? "Steps" : "Add steps") : null;
  open({ title: "Edit task", task, action: "Save", send, then, after });
}

/** `task` has the values to begin with, and `unseen` those that the form does not show. */
export function newTask(task, unseen, then) {
  const send = async (_, values) => accepted(await post("tasks", { ...unseen, ...given(withRule(values, values)) }));
  open({ title: "New task", task, action: "Add task", send, then });
}
