import { all, post, remove } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { dayOf, dayText } from "../../core/time.js";
import { button, iconButton, select } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { given } from "../../components/form.js";
import { listing } from "../../components/listing.js";
import { accepted, change, follow } from "../../components/outcome.js";
import { row, section } from "../../components/page.js";
import { searchBox } from "../../components/search.js";
import { empty, nothing } from "../../components/states.js";

const KINDS = [
  ["semantic", "Facts", "Tell Gofer “remember that the spare key is in the shed”."],
  ["procedural", "Preferences", "Tell Gofer “remember that I prefer morning meetings”."],
  ["episodic", "What happened", "Gofer notes what it did for you, so that you can ask later."],
];

export function memories() {
  let workspace = "";
  const slot = h("div.slot");
  const results = h("div");
  const reload = () => Promise.all([...results.querySelectorAll(".place")].map((list) => list.reload()));
  const picker = h("span", { hidden: true });
  const finder = searchBox("Search memories", show);

  function onchange({ target }) {
    workspace = target.value;
    show();
  }

  function offer(names) {
    const options = [["", "No workspace"], ...names.map((name) => [name, name])];
    fill(picker, select(options, { "aria-label": "Workspace", value: workspace, onchange })).hidden = !names.length;
  }

  // The list below reports a failure, so this need not.
  const findWorkspaces = () => all("workspaces").then(offer, () => {});

  function memory({ id, content, created_at: at }) {
    const forget = () => change(element, reload, () => remove(`memories/${id}`));
    const after = iconButton("trash", `Forget: ${content}`, forget, { key: `forget-${id}` });
    const element = row({ title: content, details: [dayText(dayOf(at))], after });
    return element;
  }

  const add = () =>
    ask({
      title: "Remember something",
      fields: [
        { name: "content", label: "What to remember", type: "textarea", required: true },
        { name: "workspace", value: workspace, hint: "Optional. It keeps this apart from your other memories." },
      ],
      action: "Remember",
      submit: async (_, values) => accepted(await post("memories", given(values))),
      then: (turn) => follow(turn, slot, () => Promise.all([reload(), findWorkspaces()])),
    });

  /** By kind, or the many episodes would bury the few facts. A search ranks all kinds together. */
  function show() {
    const query = finder.query();
    const list = (filter, none) =>
      listing({ path: "memories", query: () => ({ ...filter, workspace }), row: memory, none, limit: 10 });
    const kind = ([type, title, hint]) => section({ title }, list({ type }, () => nothing(hint)));
    const unmatched = () => empty("search", "Nothing about that", "Try other words.");
    fill(results, query ? list({ query, matching: true }, unmatched) : KINDS.map(kind));
  }

  show();
  findWorkspaces();
  return [h("div.toolbar.filters", finder, picker, button("Add", add, { symbol: "plus" })), slot, results];
}
