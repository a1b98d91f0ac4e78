/** Importing a file: a preview of what it would do, then the import, which can be undone. */

import { newKey, request, undoEntry } from "../../core/api.js";
import { fill, focus, h, once } from "../../core/dom.js";
import { button } from "../../components/controls.js";
import { change } from "../../components/outcome.js";
import { row, section } from "../../components/page.js";

const MEGABYTES = 20;
const MOST_SHOWN = 20;
const LEAD = `From Todoist, TickTick, Google, Outlook, Taskwarrior or Gofer, or any iCalendar, vCard, todo.txt or CSV
  file of up to ${MEGABYTES} MB. You see a preview first.`;
const REMARKS = {
  examples: "New, for example",
  changes: "Updated",
  kept: "Kept as you have them",
  skipped: "Skipped",
  repaired: "Read with changes",
};

function remarks(heading, all) {
  const remark = ({ place, title, reason }) => row({ title: title || place, details: [title && place, reason] });
  const rest = all.length - MOST_SHOWN;
  const rows = h("ul.rows", { "aria-label": heading }, all.slice(0, MOST_SHOWN).map(remark));
  return all.length > 0 && [h("h3.eyebrow", heading), rows, rest > 0 && h("p.hint", `And ${rest} more.`)];
}

const hasEffect = ({ added, updated, notes }) => Object.keys({ ...added, ...updated }).length + notes.length > 0;

export function importing() {
  const place = h("div.import", { role: "status" });
  const clear = () => fill(place);
  const fail = (error) => fill(place, h("p.fault", { role: "alert" }, error.message));

  function show(name, report, ...actions) {
    const lists = Object.entries(REMARKS).map(([field, heading]) => remarks(heading, report[field]));
    const notes = report.notes.slice(0, MOST_SHOWN).map((note) => h("p.hint", note));
    focus(fill(place, h("h3", name), h("p", report.summary), notes, h("div.actions", actions), lists));
    place.scrollIntoView({ block: "nearest" });
  }

  async function preview(chosen) {
    const { name, size } = chosen;
    if (size > MEGABYTES * 1e6) throw new Error(`${name} is over ${MEGABYTES} MB. The command gofer import takes more.`);
    fill(place, h("p.hint", `Reading ${name}…`));
    // Read once, so that what is imported is what was previewed.
    const [file, key] = [await chosen.arrayBuffer(), newKey()];
    const report = await request("POST", "import", { query: { name, dry_run: true }, file, key: newKey() });

    async function run() {
      const done = await request("POST", "import", { query: { name }, file, key });
      const undo = async () => {
        const turn = await change(place, () => {}, () => undoEntry(done.entry));
        if (turn && !turn.approval) fill(place, h("p", turn.response));
      };
      show(name, done, button("Undo", undo, { symbol: "undo" }), button("Close", clear, { look: "quiet" }));
    }

    const proceed = hasEffect(report) && button("Import", run, { look: "primary" });
    show(name, report, proceed, button(proceed ? "Cancel" : "Close", clear, { look: "quiet" }));
  }

  async function onchange() {
    const [chosen] = picker.files;
    if (chosen) await once(choose, () => preview(chosen)).catch(fail);
    picker.value = "";
  }

  const picker = h("input", { type: "file", hidden: true, onchange });
  const choose = button("Choose a file", () => picker.click(), { symbol: "plus" });
  return section({ title: "Import", lead: LEAD }, h("div.actions", choose), picker, place);
}
