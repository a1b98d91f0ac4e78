/** Toast messages. Both containers are ARIA live regions. */

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

const LEAST_SHOWN = 5000;
const PER_CHARACTER = 50;

/** `offer` is a button, such as Undo. */
export function toast(text, tone = "check", offer = null) {
  const dismiss = () => note.matches(":hover, :focus-within") || note.remove();
  const close = h("button.icon-only", { "aria-label": "Dismiss", onclick: () => note.remove() }, icon("close"));
  const note = h(`div.toast.${tone}`, icon(tone), h("p", text), offer, close);
  document.getElementById("toasts").replaceChildren(note);
  if (tone !== "alert") setTimeout(dismiss, LEAST_SHOWN + text.length * PER_CHARACTER);
}

export function showError(error) {
  if (error.status === undefined) reportError(error);
  if (error.status !== 401) toast(error.message, "alert");
}

/** For screen readers alone. */
export function announce(text) {
  document.getElementById("spoken").replaceChildren(h("p", text));
}
