/** A paged list from the API. */

import { get } from "../core/api.js";
import { fill, focus, h } from "../core/dom.js";
import { button } from "./controls.js";
import { loaded } from "./states.js";

/**
 * `row(item)` gives an `li`, and `heading(item)`, if given, the words over its group.
 * `amend(items)` may add to what a load fetched.
 * `query` is a function, since filters change. A reload fetches as many pages as were on show.
 */
export function listing({ path, query = () => ({}), row, heading, none, amend = (items) => items, look = "rows", limit = 30 }) {
  let pages = 1;
  const page = (cursor) => get(path, { ...query(), limit, cursor });

  async function fetchShown() {
    const fetched = [await page()];
    while (fetched.length < pages && fetched.at(-1).next) fetched.push(await page(fetched.at(-1).next));
    return { items: amend(fetched.flatMap(({ items }) => items)), next: fetched.at(-1).next };
  }

  function draw(first) {
    const groups = h("div.groups");
    const foot = h("div.more");
    let list, title;

    function add({ items, next }) {
      const rows = items.map((item) => {
        const element = row(item);
        if (!element) return null;
        if (!list || heading?.(item) !== title) {
          title = heading?.(item);
          list = h(`ul.${look}`);
          groups.append(h("div", title && h("h2.eyebrow", title), list));
        }
        return list.appendChild(element);
      });
      fill(foot, next && button("Show more", () => more(next), { look: "quiet" }));
      return rows.find(Boolean);
    }

    async function more(cursor) {
      const firstNew = add(await page(cursor));
      pages += 1;
      if (firstNew) focus(firstNew);
    }

    return add(first) || first.next ? [groups, foot] : none();
  }

  const place = loaded(fetchShown, draw);
  place.restart = () => {
    pages = 1;
    return place.reload();
  };
  return place;
}
