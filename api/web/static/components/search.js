/** A search box. */

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

const TYPING_PAUSE = 200;

/** Calls `search` once typing pauses. The element's `query()` gives what is typed. */
export function searchBox(name, search) {
  let pause;
  function oninput() {
    clearTimeout(pause);
    pause = setTimeout(search, TYPING_PAUSE);
  }
  const input = h("input", { type: "search", placeholder: "Search", "aria-label": name, maxlength: 200, oninput });
  return Object.assign(h("div.search", icon("search"), input), { query: () => input.value.trim() });
}
