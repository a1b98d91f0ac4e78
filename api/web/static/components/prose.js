/** Lays out plain text: its lists become lists and its web addresses links. It reads no markup. */

import { h } from "../core/dom.js";

const ADDRESS = /(https?:\/\/[^\s<>"']*[^\s<>"'.,;:!?)])/;
const ITEM = /^(?:•|(\d{1,6})\.) (.*)/s;

function linked(text) {
  const link = (href) => h("a", { href, target: "_blank", rel: "noopener noreferrer" }, href);
  return text.split(ADDRESS).map((part, place) => (place % 2 ? link(part) : part));
}

export function prose(text) {
  const whole = h("div.prose");
  let block = null;
  for (const line of text.split("\n")) {
    const [item, number, rest] = line.match(ITEM) ?? [];
    const tag = item ? (number ? "ol" : "ul") : "p";
    if (!line.trim()) block = null;
    else if (!item && line.startsWith("  ") && block?.matches("ol, ul")) {
      block.lastChild.append("\n", ...linked(line.trim()));
    } else {
      if (block?.localName !== tag) block = whole.appendChild(h(tag));
      else if (!item) block.append("\n");
      block.append(...(item ? [h("li", { value: number }, linked(rest))] : linked(line)));
    }
  }
  return whole;
}
