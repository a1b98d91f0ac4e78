/**
 * Forms. A field is `{ name, type, label?, value?, options?, required?, hint?, sentAs? }`. What the API says of a field
 * is shown below it: `sentAs` lists the API's names for one that goes by others.
 */

import { fill, h, newId, once } from "../core/dom.js";
import { wallClock } from "../core/time.js";
import { label } from "../core/words.js";
import { select } from "./controls.js";

const LONG = new Set(["body", "content", "description", "message", "signature", "text"]);
const FORMATS = { date: "date", time: "time", "date-time": "datetime-local" };
const NARROW = new Set(["date", "time", "datetime-local", "number", "select"]);

function typeOf(name, forms, value) {
  const has = (type) => forms.some((form) => form.type === type);
  const formats = forms.map((form) => form.format).filter(Boolean);
  if (forms.some((form) => form.enum)) return "select";
  if (has("boolean")) return "checkbox";
  if (has("array")) return forms.some((form) => form.items?.type === "string") ? "list" : null;
  if (formats.length) return formats.includes("date") && value?.length === 10 ? "date" : FORMATS[formats[0]];
  if (has("string")) return LONG.has(name) || String(value).includes("\n") ? "textarea" : "text";
  return has("integer") || has("number") ? "number" : null;
}

/** The fields of a JSON Schema that a person can sensibly type. The others keep their values. */
export function fieldsOf(schema, values) {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    const forms = property.anyOf ?? [property];
    const value = values[name];
    const type = typeOf(name, forms, value);
    const required = schema.required?.includes(name);
    const options = forms.flatMap((form) => form.enum ?? []).map((option) => [option, label(String(option))]);
    if ((value ?? null) === null) options.unshift(["", "Not set"]);
    return type ? [{ name, type, value, required, options }] : [];
  });
}

function control({ type = "text", value, options, required, placeholder }, attributes) {
  const shared = { ...attributes, required, placeholder, value: value ?? "" };
  if (type === "checkbox") return h("input.switch", { ...attributes, type, role: "switch", checked: Boolean(value) });
  if (type === "select") return select(options, shared);
  if (type === "textarea") return h("textarea", { ...shared, rows: 4 });
  if (type === "list") return h("input", { ...shared, type: "text", value: (value ?? []).join(", ") });
  if (type === "datetime-local" && value) shared.value = wallClock(value);
  if (type === "time" && value) shared.value = value.slice(0, 5);
  return h("input", { ...shared, type, step: type === "number" && "any", autocomplete: "off" });
}

function valueOf({ type }, input) {
  if (type === "checkbox") return input.checked;
  if (type === "list") return input.value.split(",").map((part) => part.trim()).filter(Boolean);
  if (!input.value.trim()) return null;
  return type === "number" ? Number(input.value) : input.value;
}

/** `submit(changed, values)` may throw: its message is shown, and what was typed stays. */
export function form(fields, { action, submit, cancel }) {
  const rows = fields.map((field) => {
    const id = newId();
    const hint = field.hint && h("p.hint", { id: `${id}-hint` }, field.hint);
    const wrong = h("p.wrong", { id: `${id}-wrong`, "aria-live": "assertive" });
    const input = control(field, { id, name: field.name, "aria-describedby": [wrong.id, hint?.id].join(" ").trim() });
    const look = field.type === "checkbox" ? "beside" : NARROW.has(field.type) ? "narrow" : "";
    const name = h("label", { for: id }, field.label ?? label(field.name));
    function mark(cause) {
      input.ariaInvalid = cause ? "true" : null;
      fill(wrong, cause);
    }
    const element = h(`div.field.${look}`, { oninput: () => mark() }, name, input, wrong, hint);
    return { field, input, element, mark, first: JSON.stringify(valueOf(field, input)) };
  });
  const valuesOf = (some) => Object.fromEntries(some.map(({ field, input }) => [field.name, valueOf(field, input)]));
  const fault = h("p.fault", { role: "alert" });

  /** A fault goes below its field, or else below the form. */
  function showFaults(error) {
    const visible = rows.filter(({ element }) => element.checkVisibility());
    const rowOf = (name) => visible.find(({ field }) => field.name === name || field.sentAs?.includes(name));
    const faults = error.faults ?? [{ text: error.message }];
    faults.forEach(({ field, cause }) => rowOf(field)?.mark(cause));
    fill(fault, faults.filter(({ field }) => !rowOf(field)).map(({ text }) => text).join(" "));
    whole.querySelector("[aria-invalid]")?.focus();
  }

  function onsubmit(event) {
    event.preventDefault();
    const changed = rows.filter(({ field, input, first }) => JSON.stringify(valueOf(field, input)) !== first);
    fill(fault);
    rows.forEach(({ mark }) => mark());
    once(whole, () => submit(valuesOf(changed), valuesOf(rows))).catch(showFaults);
  }

  function onkeydown(event) {
    if (event.key !== "Escape" || !cancel) return;
    event.preventDefault();
    cancel();
  }

  const buttons = h(
    "div.actions",
    h("button.button.primary", { type: "submit" }, action),
    cancel && h("button.button.quiet", { onclick: cancel, autofocus: !rows.length }, "Cancel"),
  );
  const whole = h("form.form", { onsubmit, onkeydown }, rows.map(({ element }) => element), fault, buttons);
  return whole;
}

/** The values that were filled in. */
export const given = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
