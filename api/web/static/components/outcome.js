/** Every change passes Gofer's gate and comes back as a Turn: done, refused, or waiting for approval. */

import { ApiError } from "../core/api.js";
import { onChange } from "../core/changes.js";
import { focus } from "../core/dom.js";
import { poll } from "../core/waiting.js";
import { approvalCard, isDeciding } from "./approval.js";
import { toast } from "./toast.js";

const wentWrong = (turn) =>
  turn.status === "needs_input" || turn.actions.some(({ status }) => status === "failed" || status === "unknown");

export const report = (turn) => toast(turn.response, wentWrong(turn) ? "alert" : "check");

/** For an approval that left the page without a decision in this tab. */
export function reportOutcome({ summary, outcome, state }) {
  toast(`${summary.split("\n")[0]}: ${outcome}.`, state === "completed" ? "check" : "alert");
}

/** For a form, which should stay open if Gofer refused what it holds. */
export function accepted(turn) {
  if (!turn.approval && wentWrong(turn)) throw new ApiError(422, turn.response);
  return turn;
}

/** Shows the Turn's card at the end of `place`, if it has one. `refresh` runs once it is decided. */
export async function follow(turn, place, refresh) {
  if (!turn.approval) {
    report(turn);
    return refresh();
  }
  const shown = new AbortController();
  function close() {
    shown.abort();
    if (card.contains(document.activeElement)) focus(place);
    card.remove();
  }
  const decided = (next) => follow(next, place, refresh).then(close);
  async function decidedElsewhere() {
    if (!card.isConnected) return shown.abort();
    const record = await card.check();
    if (!record || ["pending", "running"].includes(record.state) || isDeciding(card) || !card.isConnected) return;
    reportOutcome(record);
    close();
    refresh();
  }
  onChange(["approvals", "messages"], shown.signal, decidedElsewhere, () => isDeciding(card));
  const card = approvalCard(turn.approval, { decided });
  place.append(card);
  focus(card);
  card.scrollIntoView({ block: "nearest" });
  poll();
}

/** Sends a change, follows it and returns its Turn, unless a card already waits in `place`. */
export async function change(place, refresh, send) {
  const card = place.querySelector(".envelope:not(.settled)");
  if (card) return focus(card);
  const turn = await send();
  await follow(turn, place, refresh);
  return turn;
}
