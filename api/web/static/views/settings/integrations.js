/** What each outside service is for, whether it works, and what setting it up takes. */

import { all, post } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { whenText } from "../../core/time.js";
import { badge, button } from "../../components/controls.js";
import { rowContent, section } from "../../components/page.js";
import { loaded } from "../../components/states.js";
import { announce } from "../../components/toast.js";
import { accounts } from "./accounts.js";
import { telegram } from "./telegram.js";

const STATES = { untried: ["Not checked"], working: ["Working", "fine"], failing: ["Not working", "hot"] };

function inUse(integration) {
  const element = h("li.integration");

  async function tryIt() {
    const result = await post("integrations/trial", { name: integration.name });
    draw(result);
    announce(`${result.name}: ${STATES[result.state][0]}`);
  }

  function draw({ name, purpose, state, used_at: at, trouble, can_be_tried: triable }) {
    const after = triable && button("Try it", tryIt, { key: "try", "aria-label": `Try it: ${name}` });
    const line = rowContent({ title: [`${name} `, badge(...STATES[state])], details: [purpose, at && `As of ${whenText(at)}`], after });
    fill(element, line, trouble && h("p.fault", trouble));
  }

  draw(integration);
  return element;
}

function available({ name, purpose, wants, needs }) {
  const settings = h("p.settings", needs.map((setting) => h("code", setting)));
  const how = h("details", h("summary", "What it needs"), h("p", wants), h("p.hint", "They go in:"), settings);
  return h("li.integration", rowContent({ title: name, details: [purpose] }), how);
}

export function integrations({ signal }) {
  const lead = "For your own mail and calendar, connect an account above. The rest, whoever runs Gofer adds to its settings.";
  const group = (heading, rows) => rows.length > 0 && section(heading, h("ul.rows", rows));
  const others = loaded(() => all("integrations"), (found) => [
    found.some(({ name, ready }) => name === "Telegram" && ready) && telegram(signal),
    group({ title: "In use" }, found.filter(({ ready }) => ready).map(inUse)),
    group({ title: "Not set up", lead }, found.filter(({ ready }) => !ready).map(available)),
  ]);
  return [accounts(signal, others.refresh), others];
}
