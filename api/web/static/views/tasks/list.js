/**
 * A list of tasks that keeps still under the thumb. What is ticked or added here holds its place until the list is
 * restarted, whatever the filter and the order say, so that a slip can be taken back and a new task is in sight.
 */

import { get } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { arrange, fill, focus, h } from "../../core/dom.js";
import { today } from "../../core/time.js";
import { button } from "../../components/controls.js";
import { loaded } from "../../components/states.js";
import { isLate, taskRow } from "./row.js";

const LARGEST_PAGE = 1000;
const MOST_HELD = 200;

/** The first `most` tasks of a query, and their `total`. */
export async function fetchTasks(query, most) {
  const items = [];
  let page;
  do {
    page = await get("tasks", { ...query, limit: Math.min(most - items.length, LARGEST_PAGE), cursor: page?.next });
    items.push(...page.items);
  } while (page.next && items.length < most);
  return { items, total: page.total };
}

/** The lists of one view. They refresh together, and `also` with them, after a change here or anywhere else. */
export function taskLists(signal, also = []) {
  const view = { places: [...also], held: new Map(), successors: new Map(), ticking: 0 };
  view.refresh = () => Promise.all(view.places.map((place) => place.refresh()));
  view.release = () => [view.held, view.successors].forEach((map) => map.clear());
  view.list = (options) => taskList(view, options);
  const inUse = () => document.querySelector("dialog, main [aria-busy]");
  let day = today();
  function catchUp() {
    if (day !== today()) view.release();
    day = today();
    view.refresh();
  }
  onChange(["things", "notices", "day"], signal, catchUp, inUse);
  return view;
}

/** `query()` gives the filter, and `none()` what to show for no tasks. `counted` is told the total. */
function taskList(view, { query, none, source = fetchTasks, counted, size = 30, atEnd = false, ...where }) {
  const { held, successors } = view;
  const list = h("ul.rows.tasks");
  const foot = h("div.more");
  let most = size;
  let shown = [];
  let rows = new Map();

  function hold(id) {
    held.set(id, place);
    if (held.size > MOST_HELD) held.delete(held.keys().next().value);
  }

  async function tick(task, send) {
    hold(task.id);
    view.ticking += 1;
    try {
      const turn = await send();
      const [next] = turn.actions[0]?.result?.next_occurrences ?? [];
      if (next) successors.set(task.id, next);
      else successors.delete(task.id);
      return turn;
    } finally {
      view.ticking -= 1;
    }
  }

  async function fetch() {
    const ids = [...held.keys()].filter((id) => held.get(id) === place);
    const [found, own] = await Promise.all([source(query(), most), ids.length && get("tasks", { ids, limit: MOST_HELD })]);
    const kept = new Map((own.items ?? []).map((task) => [task.id, task]));
    for (const id of ids) if (!kept.has(id)) held.delete(id); // deleted meanwhile
    // The next occurrence would push the rows apart, so until it falls due the ticked one tells of it instead.
    const unseen = [...successors].filter(([id, next]) => held.has(id) && !isLate(next)).map(([, next]) => next.id);
    const items = found.items.filter(({ id }) => !held.has(id) && !unseen.includes(id));
    let at = 0;
    for (const id of shown) {
      if (kept.has(id)) items.splice(at, 0, kept.get(id));
      at = items.findIndex((task) => task.id === id) + 1 || at;
    }
    const late = items.map(isLate);
    return { items, late, day: today(), total: found.total, more: found.total - found.items.length, ticking: view.ticking };
  }

  function rowOf(task, day) {
    const next = task.status === "completed" && successors.get(task.id);
    const state = JSON.stringify([task, next, day, isLate(task)]);
    const old = rows.get(task.id);
    if (old && (old.state === state || old.element.querySelector(".envelope:not(.settled)"))) return old;
    const element = taskRow(task, { ...where, next, refresh: view.refresh, tick: (send) => tick(task, send) });
    // A ticked row has less to say, and must not pull the next one up.
    if (old && task.status === "completed") element.firstChild.style.minHeight = `${old.element.firstChild.offsetHeight}px`;
    return { state, element };
  }

  async function showMore() {
    const before = shown.length;
    most += Math.max(size * 3, most);
    await place.reload();
    if (list.children[before]) focus(list.children[before]);
  }

  function draw({ items, day, total, more, ticking }) {
    counted?.(total);
    // While a tick is on its way, its next occurrence may be here before it is known as one.
    const wanted = ticking && rows.size ? items.filter(({ id }) => rows.has(id) || held.has(id)) : items;
    rows = new Map(wanted.map((task) => [task.id, rowOf(task, day)]));
    shown = [...rows.keys()];
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.key;
    arrange(list, [...rows.values()].map(({ element }) => element));
    if (focused) list.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
    fill(foot, more > 0 && button(`Show more (${more.toLocaleString("en")} left)`, showMore, { look: "quiet", key: "more" }));
    return rows.size || more ? [list, foot] : none();
  }

  const place = loaded(fetch, draw);
  view.places.push(place);

  /** Shows a task that was just added. */
  place.pin = async (task) => {
    hold(task.id);
    shown = shown.filter((id) => id !== task.id);
    shown.splice(atEnd ? shown.length : 0, 0, task.id);
    await view.refresh();
    rows.get(task.id)?.element.scrollIntoView({ block: "nearest" });
  };

  /** For a new filter. */
  place.restart = () => {
    view.release();
    most = size;
    return place.reload();
  };
  return place;
}
