/** An assumption, with controls to confirm or correct it. */

import { get, post } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { purposeOf, subjectOf } from "../../core/tools.js";
import { percent } from "../../core/words.js";
import { badge, button } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { rowContent } from "../../components/page.js";
import { announce } from "../../components/toast.js";

/** "It lasts 60 minutes" means little without the event. Until the entry has come, the tool's name will do. */
function occasion({ tool, entry }) {
  const words = h("span", purposeOf(tool));
  const extend = (subject) => subject && words.append(`: ${subject}`);
  get(`audit/${encodeURIComponent(entry)}`).then(subjectOf).then(extend, () => {});
  return words;
}

export function assumptionRow(assumption, { alone = false } = {}) {
  const about = alone && occasion(assumption);
  const element = h("li.assumption");
  const verify = (correction) => post(`assumptions/${encodeURIComponent(assumption.id)}`, { correction });

  function checked(result) {
    draw(result);
    announce(result.verified ? "Confirmed." : "Corrected.");
  }

  const confirm = () => verify(null).then(checked);
  const correct = () =>
    ask({
      title: "What was true?",
      lead: `${assumption.statement} Correcting this teaches Gofer; it does not change what was done.`,
      fields: [{ name: "correction", required: true }],
      action: "Save correction",
      submit: ({ correction }) => verify(correction ?? ""),
      then: checked,
    });

  function draw({ statement, evidence, confidence, verified, correction }) {
    const buttons = [button("That's right", confirm), button("Not quite", correct, { look: "quiet" })];
    const verdict = verified ? badge("Confirmed", "fine") : badge("Corrected");
    const details = [about, `${percent(confidence)} sure`, evidence.join(" ")];
    const after = verified === null ? buttons : verdict;
    const line = rowContent({ title: statement, details: correction ? [`You said: ${correction}`] : details, after });
    fill(element, line);
  }

  draw(assumption);
  return element;
}
