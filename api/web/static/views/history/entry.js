/** One line of the timeline, which opens to show why, what changed, and whether it can be undone. */

import { callTool, get, undoEntry } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { momentText, timeText } from "../../core/time.js";
import { purposeOf, subjectOf } from "../../core/tools.js";
import { label } from "../../core/words.js";
import { badge, button } from "../../components/controls.js";
import { difference, fields } from "../../components/fields.js";
import { icon } from "../../components/icons.js";
import { change } from "../../components/outcome.js";
import { prose } from "../../components/prose.js";
import { rating } from "../../components/rating.js";
import { loaded } from "../../components/states.js";
import { assumptionRow } from "./assumption.js";
import { CATEGORIES, STATUSES } from "./vocabulary.js";

const MOST_CHANGES = 20;

const block = (title, content) => content && h("div", h("h3.eyebrow", title), content);

function outcomeOf({ status, error_type: cause }) {
  const { words, tone } = STATUSES[status];
  return badge(["rejected", "expired"].includes(cause) ? label(cause) : words, tone);
}

function differences({ changes }) {
  const rest = changes.length - MOST_CHANGES;
  return [changes.slice(0, MOST_CHANGES).map(difference), rest > 0 && h("p.hint", `And ${rest} more, in the export.`)];
}

function related(chain, entry) {
  const link = (one) =>
    h(
      "li",
      { "aria-current": one.id === entry.id },
      purposeOf(one.tool),
      h("span.hint", [subjectOf(one), momentText(one.timestamp)].filter(Boolean).join(" · ")),
      outcomeOf(one),
    );
  return chain.length > 1 && h("ol.chain", chain.map(link));
}

/** The explanation lists the assumptions under a heading, and here they have a block of their own. */
function without(assumptions, explanation) {
  const listed = (line) => assumptions.some(({ statement }) => line?.startsWith(`• ${statement}`));
  const lines = explanation.split("\n");
  return lines.filter((line, at) => !listed(line) && !(line.endsWith(":") && listed(lines[at + 1]))).join("\n");
}

function details(entry, undo, retry) {
  const path = `audit/${encodeURIComponent(entry.id)}`;
  const aspects = ["explanation", "reversal", "assumptions", "chain"];
  const fetch = () => Promise.all(aspects.map((aspect) => get(`${path}/${aspect}`)));
  return loaded(fetch, ([why, reversal, { items: assumptions }, { items: chain }]) => [
    block("Why", prose(without(assumptions, why.text))),
    entry.changes.length ? block("What changed", differences(entry)) : block("The request", fields(entry.input)),
    block("Assumed", assumptions.length > 0 && h("ul.rows", assumptions.map((one) => assumptionRow(one)))),
    block("Related", related(chain, entry)),
    h(
      "div.actions.entry-foot",
      reversal.possible && button("Undo", undo, { symbol: "undo" }),
      entry.status === "failed" && entry.approval && button("Try again", retry),
      h("p.hint", reversal.summary),
      rating(entry.id, entry.rating),
    ),
  ]);
}

/** `opened` holds the ids of the open entries, so that they stay open when `refresh` draws the list again. */
export function entryRow(entry, opened, refresh) {
  const about = subjectOf(entry);
  const tone = entry.status === "completed" && entry.category === "query" ? "" : STATUSES[entry.status].tone;
  const facts = [timeText(entry.timestamp), entry.approved_at && "You approved it"].filter(Boolean);
  const typed = entry.model_used && entry.intent;
  const head = h(
    "button.row",
    { key: `entry-${entry.id}`, onclick: () => show(!opened.has(entry.id)) },
    h(`span.emblem.${tone}`, icon(entry.undid.length ? "undo" : CATEGORIES[entry.category].symbol)),
    h(
      "span.text",
      h("span.title.clipped", h("b", entry.output?.scheduled ? "Schedule a mail" : purposeOf(entry.tool)), about && h("span.about", ` ${about}`)),
      h("span.meta", facts.map((fact) => h("span", fact)), typed && h("span.clipped", `“${typed}”`)),
    ),
    entry.status !== "completed" && outcomeOf(entry),
    icon("down"),
  );
  const element = h("li.entry", head);

  function afterChange() {
    head.focus();
    return refresh();
  }

  const undo = () => change(element, afterChange, () => undoEntry(entry.id));

  async function again() {
    const { tool, args, thread } = await get(`approvals/${entry.approval}`);
    return callTool(tool, args, thread);
  }
  const retry = () => change(element, afterChange, again);

  function show(open) {
    head.ariaExpanded = open;
    opened[open ? "add" : "delete"](entry.id);
    if (open) head.after(details(entry, undo, retry));
    else element.querySelector(".place")?.remove();
  }

  show(opened.has(entry.id));
  return element;
}
