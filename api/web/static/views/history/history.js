/** The audit trail as a timeline, and the assumptions that nobody has checked. */

import { download } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dayOf, dayText, today } from "../../core/time.js";
import { button, select } from "../../components/controls.js";
import { listing } from "../../components/listing.js";
import { page, tabs } from "../../components/page.js";
import { searchBox } from "../../components/search.js";
import { empty } from "../../components/states.js";
import { assumptionRow } from "./assumption.js";
import { entryRow } from "./entry.js";
import { CATEGORIES, STATUSES } from "./vocabulary.js";

const TABS = [["#/history", "Timeline"], ["#/history/assumptions", "Assumptions to check"]];

function timeline() {
  const opened = new Set();
  const filter = (name, every, known) => {
    const options = [["", every], ...Object.entries(known).map(([value, { words }]) => [value, words])];
    return select(options, { "aria-label": name, onchange: () => list.restart() });
  };
  const finder = searchBox("Search the history", () => list.restart());
  const category = filter("Kind", "Every kind", CATEGORIES);
  const status = filter("Outcome", "Every outcome", STATUSES);
  const list = listing({
    path: "audit",
    query: () => ({ order: "desc", query: finder.query(), category: category.value, status: status.value }),
    row: (entry) => entryRow(entry, opened, list.reload),
    heading: (entry) => dayText(dayOf(entry.timestamp), "long"),
    none: () =>
      finder.query() || category.value || status.value
        ? empty("search", "Nothing like that", "Try other words, or another kind or outcome.")
        : empty("clock", "Nothing has happened yet", "Each thing that Gofer does is recorded here, with its reasons."),
  });
  return [h("div.toolbar.filters", finder, category, status), list];
}

function assumptions() {
  const none = () => empty("check", "Nothing to check", "When Gofer fills in something you left out, it says so here.");
  return listing({ path: "assumptions", row: (one) => assumptionRow(one, { alone: true }), none });
}

export function history({ part }) {
  const checking = part === "assumptions";
  const save = () => download("audit/export", {}, `gofer-history-${today()}.jsonl`);
  return page(
    { title: "History", lead: "What Gofer did, and why.", actions: button("Export", save, { symbol: "download" }) },
    tabs("History", TABS, TABS[Number(checking)][0]),
    checking ? assumptions() : timeline(),
  );
}
