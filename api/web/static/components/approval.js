/** The card that shows an approval request: exactly what will run, its three buttons, and its outcome. */

import { get, post } from "../core/api.js";
import { fill, focus, h, newId, once } from "../core/dom.js";
import { whenText } from "../core/time.js";
import { poll } from "../core/waiting.js";
import { capital } from "../core/words.js";
import { approvalForm, canEdit } from "./approval-form.js";
import { badge, button } from "./controls.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

const RISK_TONES = { medium: "warm", high: "warm", critical: "hot" };
const SYMBOLS = { completed: "check", failed: "alert", unknown: "alert", approved: "clock", running: "clock" };
const CLICK_GUARD_MS = 700;

/** Shown verbatim, since it is exactly what will be sent. */
function content(lines) {
  const gap = lines.indexOf("");
  const headed = gap > 0 && lines.slice(0, gap).every((line) => /^[A-Z][a-z]+: /.test(line));
  const header = (line) => h("p", h("span.hint", line.slice(0, line.indexOf(" "))), line.slice(line.indexOf(" ")));
  const body = lines.slice(headed ? gap + 1 : 0).join("\n").replace(/^\n/, "");
  return [headed && h("div.headers", lines.slice(0, gap).map(header)), body && h("p.exact", body)];
}

/** Whether a decision made in `place` still awaits its answer. */
export const isDeciding = (place) =>
  place.matches(".envelope[aria-busy]") || Boolean(place.querySelector(".envelope[aria-busy], .envelope [aria-busy]"));

/** After cards have moved by themselves, a press that was meant for one must not land on another. */
export function guardClicks(place) {
  place.classList.add("shifting");
  clearTimeout(place.clickGuard);
  place.clickGuard = setTimeout(() => place.classList.remove("shifting"), CLICK_GUARD_MS);
}

/**
 * `decided(turn)` is called with the outcome. `question` is what Gofer asked along with it, and `extra` goes beside
 * the buttons. The card's `update(record)` takes the answer of GET /v1/approvals/{id}, and `check()` fetches it.
 */
export function approvalCard(approval, { decided, question, extra }) {
  const [heading, ...lines] = approval.summary.split("\n");
  const id = newId();
  const top = h("div.envelope-top");
  const body = h("div.envelope-body");
  const foot = h("div.envelope-foot");
  const attributes = { role: "group", "aria-labelledby": id, key: `approval-${approval.id}` };
  const title = h("p.envelope-title", { id }, heading);
  const card = h("div.envelope", attributes, top, title, body, foot);
  const editing = button("Edit", edit, { key: "edit", hidden: true });
  let settledAs = null;

  async function decide(decision, args) {
    const turn = await post(`approvals/${approval.id}`, { decision, args });
    // The press may have come too late, so it says nothing of what happened.
    await card.check();
    await decided(turn);
    poll();
  }

  function show() {
    const answer = (decision) => () => once(card, () => decide(decision));
    fill(body, content(lines));
    const buttons = h(
      "div.actions",
      button("Approve", answer("approve"), { look: "primary", symbol: "check" }),
      editing,
      button("Reject", answer("reject")),
      extra,
    );
    fill(foot, question && h("p.question", question), buttons);
  }

  function stopEditing() {
    show();
    focus(editing);
  }

  async function edit() {
    const submit = (changed) => (Object.keys(changed).length ? decide("edit", changed) : decide("approve"));
    const form = await approvalForm(approval, { action: "Approve with these changes", submit, cancel: stopEditing });
    if (card.ariaBusy || card.matches(".settled")) return;
    if (!form) return toast("This one can't be edited here. Reject it, and ask again.", "alert");
    fill(body, form);
    fill(foot);
    body.querySelector("input, textarea, select").focus();
  }

  card.update = (record) => {
    const { state, outcome, detail, summary } = record;
    if (state === "pending" || settledAs === state + summary) return record;
    settledAs = state + summary;
    const [first, ...rest] = summary.split("\n");
    if (card.contains(document.activeElement)) focus(card);
    card.classList.add("settled");
    card.dataset.state = state;
    title.textContent = first;
    fill(top, h("span.eyebrow", icon(SYMBOLS[state] ?? "minus"), outcome));
    fill(body, content(rest));
    // A failure has a reply that says why. A step that was cut off may have none yet.
    fill(foot, state === "unknown" && h("p.question", detail));
    return record;
  };

  card.check = () => get(`approvals/${approval.id}`).then(card.update, () => null);

  fill(
    top,
    h("span.eyebrow", icon("mail"), "Needs your approval"),
    badge(`${capital(approval.risk)} risk`, RISK_TONES[approval.risk]),
    h("span.expiry", `Expires ${whenText(approval.expires_at)}`),
  );
  show();
  canEdit(approval).then((can) => (editing.hidden = !can), () => (editing.hidden = false));
  return card;
}
