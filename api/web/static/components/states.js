/** Loading, empty and error states. */

import { connection } from "../core/api.js";
import { fill, h, redraw } from "../core/dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

export const loading = () => h("div.loading", { role: "img", "aria-label": "Loading" }, h("i"), h("i"), h("i"));

export const nothing = (words) => h("p.nothing", words);

export function empty(symbol, title, hint) {
  return h("div.empty", h("span.emblem", icon(symbol)), h("p.title", title), hint && h("p", hint));
}

export function failure(error, retry) {
  if (error.status === undefined) reportError(error);
  const place = empty("alert", "That didn't load", error.message);
  place.role = "alert";
  place.append(button("Try again", retry));
  if (error.status === 0) connection.addEventListener("found", () => place.isConnected && retry(), { once: true });
  return place;
}

/**
 * A place that shows `draw(await fetch())`. Its `reload` keeps the old content until the new has come.
 * Its `refresh` is for changes that the user did not ask to see: it draws only what differs, and keeps quiet on failure.
 */
export function loaded(fetch, draw) {
  const place = h("div.place", loading());
  let latest = 0;
  let drawn = null;
  let asked = false;
  async function load() {
    const mine = ++latest;
    try {
      const data = await fetch();
      if (mine !== latest) return;
      const text = JSON.stringify(data);
      if (asked || text !== drawn) redraw(place, () => draw(data));
      [drawn, asked] = [text, false];
    } catch (error) {
      if (mine !== latest || !asked) return;
      fill(place, failure(error, place.reload));
    }
  }
  place.refresh = load;
  place.reload = () => {
    asked = true;
    return load();
  };
  place.reload();
  return place;
}
