/** Buttons and switches. Each ignores a second press while the first is at work, and reports a failure. */

import { h, newId, once } from "../core/dom.js";
import { icon } from "./icons.js";
import { showError } from "./toast.js";

const guarded = (work) => (event) => {
  // By the second half of a double click, another card's Approve may have moved under the pointer.
  if (event.detail > 1) return;
  const control = event.currentTarget;
  once(control, () => work(control)).catch(showError);
};

export function button(text, work, { look = "", symbol, ...attributes } = {}) {
  return h(`button.button.${look}`, { ...attributes, onclick: guarded(work) }, symbol && icon(symbol), text);
}

export function iconButton(symbol, name, work, attributes = {}) {
  const named = { "aria-label": name, title: name };
  return h("button.icon-only", { ...attributes, ...named, onclick: guarded(work) }, icon(symbol));
}

/** A checkbox that goes back if `save` fails. `look` is "switch" or "tick". */
export function toggle(look, attributes, save) {
  async function onclick(event) {
    if (box.ariaBusy) return event.preventDefault();
    const wanted = box.checked;
    await once(box, () => save(wanted)).catch((error) => {
      box.checked = !wanted;
      showError(error);
    });
  }
  const box = h(`input.${look}`, { type: "checkbox", role: look === "switch" && look, ...attributes, onclick });
  return box;
}

/** `options` are pairs of a value and its words. */
export function select(options, attributes) {
  return h("select", attributes, options.map(([value, words]) => h("option", { value }, words)));
}

/** Radio buttons that look like one control. An option is a value, its words and perhaps an icon to stand for them. */
export function segments(name, options, chosen, choose) {
  const group = newId();
  const segment = ([value, words, symbol]) =>
    h(
      "label",
      { title: symbol && words },
      h("input", { type: "radio", name: group, value, checked: value === chosen, onchange: () => choose(value) }),
      symbol && icon(symbol),
      h(symbol ? "span.unseen" : "span", words),
    );
  return h("div.segments", { role: "radiogroup", "aria-label": name }, options.map(segment));
}

/** A read-only field that selects its value, for copying. */
export function copyField(name, value) {
  const selectAll = ({ target }) => target.select();
  return h("input", { type: "text", readonly: true, value, "aria-label": name, onfocus: selectAll, onclick: selectAll });
}

export const badge = (text, tone = "") => h(`span.badge.${tone}`, text);
