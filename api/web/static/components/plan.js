/** The steps of a request that has several. */

import { h } from "../core/dom.js";
import { gist, purposeOf } from "../core/tools.js";
import { capital } from "../core/words.js";
import { icon } from "./icons.js";

const STATES = {
  pending: ["To do"],
  waiting: ["Waiting for you", "clock"],
  completed: ["Done", "check"],
  failed: ["Failed", "close"],
  skipped: ["Skipped", "minus"],
  unknown: ["Outcome unknown", "alert"],
  rolled_back: ["Undone", "undo"],
};

function step({ subgoal, tool, args, status, trouble }, place) {
  const [words, symbol] = STATES[status];
  const about = status === "failed" ? trouble : gist(args);
  return h(
    `li.${status}`,
    h("span.dot", symbol ? icon(symbol) : place + 1),
    h("span.text", subgoal ? capital(subgoal) : purposeOf(tool), about && h("span.hint", ` ${about}`)),
    h("span.state", words),
  );
}

export function planSteps({ id, steps }) {
  const done = steps.filter(({ status }) => status === "completed").length;
  const title = h("p.eyebrow", `Plan · ${done} of ${steps.length} done`);
  return h("div.plan", { key: id }, title, h("ol", { "aria-label": "Plan" }, steps.map(step)));
}
