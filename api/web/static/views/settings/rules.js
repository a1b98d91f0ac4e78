import { patch, post, remove } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { clockText } from "../../core/time.js";
import { purposeOf } from "../../core/tools.js";
import { capital, count, label, minutesText } from "../../core/words.js";
import { button, iconButton, toggle } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { listing } from "../../components/listing.js";
import { row } from "../../components/page.js";
import { empty } from "../../components/states.js";
import { toast } from "../../components/toast.js";
import { LEVELS } from "./autonomy.js";

const ORIGINS = { built_in: "Built in", file: "From rules.yaml" };
const CHANGES = { mail: "When mail arrives", task_completed: "When a task is done" };
const WEEK = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const GROUPS = { [WEEK.slice(0, 5)]: "Weekdays", [WEEK.slice(5)]: "Weekends", [WEEK]: "Every day" };
const CLOCK = [
  { name: "at", label: "Time", type: "time", required: true },
  { name: "days", type: "list", placeholder: "Every day", hint: "Such as “weekdays”, “weekends” or “Monday, Thursday”." },
];
const AHEAD = [{ name: "minutes_before", type: "number" }];

function byClock({ at, days, day_of_month: date }) {
  const ordered = WEEK.filter((day) => days.includes(day));
  const named = GROUPS[ordered] ?? ordered.map(capital).join(", ");
  return `${date ? `Day ${date} of each month` : named || "Every day"} at ${clockText(at)}`;
}

const ahead = (minutes, what) => (minutes ? `${minutesText(minutes)} before ${what}` : `When ${what}`);

const TRIGGERS = {
  time_based: { when: byClock, fields: CLOCK },
  pattern_match: { when: byClock, fields: CLOCK },
  deadline_approaching: { when: (rule) => ahead(rule.minutes_before ?? 1440, "a task is due"), fields: AHEAD },
  calendar_event: { when: (rule) => ahead(rule.minutes_before ?? 15, "an event starts"), fields: AHEAD },
  context_change: { when: (rule) => CHANGES[rule.change], fields: [] },
  inferred_need: {
    when: (rule) => `When a task has had no date for ${count(rule.after_days, "day")}`,
    fields: [{ name: "after_days", type: "number", required: true }],
  },
};

function editable(rule) {
  const level = { name: "autonomy", label: "How far it may go", type: "select", options: LEVELS };
  const fields = [
    ...TRIGGERS[rule.trigger].fields.filter(({ name }) => name !== "days" || !rule.day_of_month),
    { name: "notice", label: "What to say", hint: "Leave it empty for Gofer's own summary." },
    ...(rule.tool ? [level] : []),
    { name: "ignore_quiet_hours", label: "Also in quiet hours", type: "checkbox" },
  ];
  return fields.map((field) => ({ ...field, value: rule[field.name] }));
}

export function rules() {
  function saved() {
    toast("Saved.");
    return list.reload();
  }

  function one(rule) {
    const [path, name] = [`rules/${encodeURIComponent(rule.name)}`, label(rule.name)];
    const submit = (changed) => patch(path, changed);
    const edit = () => ask({ title: name, fields: editable(rule), action: "Save", submit, then: saved });
    const discard = () =>
      ask({ title: "Delete this rule?", lead: name, action: "Delete", submit: () => remove(path), then: list.reload });
    const deed = rule.tool ? purposeOf(rule.tool) : rule.notice;
    const flip = (enabled) => submit({ enabled }).then(saved);
    return row({
      title: name,
      details: [TRIGGERS[rule.trigger].when(rule), deed, ORIGINS[rule.origin]],
      after: [
        rule.origin === "own" && iconButton("trash", `Delete ${name}`, discard),
        iconButton("edit", `Edit ${name}`, edit, { key: `edit-${rule.name}` }),
        toggle("switch", { checked: rule.enabled, "aria-label": name, key: `switch-${rule.name}` }, flip),
      ],
    });
  }

  const add = () =>
    ask({
      title: "New rule",
      lead: "A notice at a time of day. Rules that act, or that watch for something, go in rules.yaml.",
      fields: [{ name: "name", required: true }, { name: "notice", label: "What to say", required: true }, ...CLOCK],
      action: "Add rule",
      submit: (_, values) =>
        post("rules", { ...values, name: values.name?.trim() ?? null, trigger: "time_based" }),
      then: saved,
    });

  const list = listing({ path: "rules", row: one, none: () => empty("bell", "No rules"), limit: 100 });
  const hint = h("p.hint", "Rules let Gofer speak up without being asked.");
  return [h("div.toolbar", hint, button("New rule", add, { symbol: "plus" })), list];
}
