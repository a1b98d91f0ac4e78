/** Thumbs for a reply or an action. A thumb down counts at once, and then asks what was wrong. */

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { iconButton } from "./controls.js";
import { ask } from "./dialog.js";
import { announce } from "./toast.js";

export function rating(about, chosen) {
  const thumb = (value, name) => iconButton(value, name, () => rate(value), { "aria-pressed": value === chosen });
  const thumbs = { good: thumb("good", "This was right"), bad: thumb("bad", "This was wrong") };

  async function rate(value) {
    await post("feedback", { about, rating: value });
    for (const [name, control] of Object.entries(thumbs)) control.ariaPressed = name === value;
    if (value === "good") return announce("Noted, thank you.");
    ask({
      title: "What was wrong?",
      lead: "Your rating is saved. You can keep a note with it.",
      fields: [{ name: "comment", label: "Note", type: "textarea", required: true }],
      action: "Save note",
      submit: ({ comment }) => post("feedback", { about, rating: value, comment }),
    });
  }

  return h("div.rating", Object.values(thumbs));
}
