/** When Gofer asks, how far its rules may go, and when it keeps quiet. */

import { get, patch } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { h } from "../../core/dom.js";
import { clockText } from "../../core/time.js";
import { badge, button, select, toggle } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { row, section } from "../../components/page.js";
import { loaded } from "../../components/states.js";
import { showError, toast } from "../../components/toast.js";
import { CATEGORIES } from "../history/vocabulary.js";

export const LEVELS = [
  ["advise", "Only tell me"],
  ["suggest", "Ask me first"],
  ["draft", "Draft it"],
  ["execute", "Do it"],
];

const ASKABLE = {
  create: "New tasks, events and memories",
  update: "Edits, and ticking tasks off",
  delete: "Events, memories and urgent tasks ask in any case",
  draft: "Messages kept for later",
  query: "Even reading your own lists",
};
const LIMITABLE = ["create", "update", "delete", "external"];

export function autonomy({ signal }) {
  let current;
  const save = (path, change) => patch(path, change).then(() => toast("Saved."));

  function asking([category, examples]) {
    const { words } = CATEGORIES[category];
    const set = (asks) => save("settings/require_approval_for", { category, asks });
    const checked = current.require_approval_for.includes(category);
    const after = toggle("switch", { checked, "aria-label": `Ask before ${words.toLowerCase()}`, key: category }, set);
    return row({ title: words, details: [examples], after });
  }

  function level(title, details, options, value, set) {
    // Drawn again either way: the home's own settings may hold the level lower than was chosen.
    const onchange = ({ target: { value: chosen } }) => set(chosen).catch(showError).then(place.reload);
    return row({ title, details, after: select(options, { value, onchange, "aria-label": title, key: title }) });
  }

  function limit(category) {
    const options = [["", "No further limit"], ...LEVELS];
    const set = (chosen) => save("settings/autonomy", { category, level: chosen || null });
    return level(CATEGORIES[category].words, [], options, current.autonomy[category] ?? "", set);
  }

  function quiet() {
    const hours = current.quiet_hours;
    const [from, until] = hours ?? current.usual_quiet_hours;
    const set = (value) => save("settings", { quiet_hours: value });
    const edit = () =>
      ask({
        title: "Quiet hours",
        fields: Object.entries({ from, until }).map(([name, value]) => ({ name, value, type: "time", required: true })),
        action: "Save",
        submit: (_, values) => set([values.from, values.until]),
        then: place.reload,
      });
    const flip = (on) => set(on ? [from, until] : null).then(place.reload);
    return row({
      title: hours ? `From ${clockText(from)} until ${clockText(until)}` : "Off",
      details: [!hours && `Switch on for ${clockText(from)} until ${clockText(until)}`],
      after: [
        hours && button("Change", edit, { look: "quiet", key: "hours" }),
        toggle("switch", { checked: Boolean(hours), "aria-label": "Quiet hours", key: "quiet" }, flip),
      ],
    });
  }

  function draw(settings) {
    current = settings;
    const outside = { title: "Reaching others", details: ["Mail, texts, calls, invitations and listings"] };
    const most = (chosen) => save("settings", { max_autonomy: chosen });
    return [
      section(
        { title: "Ask me before", lead: "Whether the request comes from you, a rule or a program." },
        h("ul.rows", row({ ...outside, after: badge("Always", "fine") }), Object.entries(ASKABLE).map(asking)),
      ),
      section(
        { title: "How far rules may go", lead: "A rule keeps to the lowest of its own level and these." },
        h("ul.rows", level("Any rule, at most", [], LEVELS, settings.max_autonomy, most), LIMITABLE.map(limit)),
      ),
      section({ title: "Quiet hours", lead: "Notices wait until they are over." }, h("ul.rows", quiet())),
    ];
  }

  const place = loaded(() => get("settings"), draw);
  onChange(["settings"], signal, place.reload, () => place.querySelector("[aria-busy]"));
  return place;
}
