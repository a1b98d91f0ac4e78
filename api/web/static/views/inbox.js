/** Everything that awaits approval, from any conversation, rule or program. */

import { all, callTool } from "../core/api.js";
import { onChange } from "../core/changes.js";
import { focus, h } from "../core/dom.js";
import { approvalCard, guardClicks, isDeciding } from "../components/approval.js";
import { button } from "../components/controls.js";
import { icon } from "../components/icons.js";
import { report, reportOutcome } from "../components/outcome.js";
import { page } from "../components/page.js";
import { empty, loaded } from "../components/states.js";
import { announce, toast } from "../components/toast.js";
import { scheduledMail } from "./scheduled-mail.js";

export function inbox({ signal }) {
  // Cards are kept between reloads, so that an edit in progress survives the arrival of another.
  let cards = new Map();
  // An action that was approved here and failed stays on show, until it is tried again or dismissed.
  const failures = new Map();

  function failure({ id, thread, tool, args, summary, detail }) {
    function dismiss() {
      failures.delete(id);
      return list.reload();
    }
    async function retry() {
      const turn = await callTool(tool, args, thread);
      await dismiss();
      if (turn.approval) focus(cards.get(turn.approval.id)?.firstChild ?? list);
      else report(turn);
    }
    const buttons = h("div.actions", button("Try again", retry, { look: "primary" }), button("Dismiss", dismiss));
    const title = h("p.envelope-title", summary.split("\n")[0]);
    const top = h("div.envelope-top", h("span.eyebrow", icon("alert"), "This failed"));
    return h("li", h("div.envelope.settled", { "data-state": "failed" }, top, title, h("div.envelope-foot", h("p.fault", detail), buttons)));
  }

  function card(approval) {
    async function decided(turn) {
      const record = await own.check();
      if (record?.state === "failed") {
        failures.set(approval.id, failure(record));
        announce(record.detail);
      } else if (turn.approval) toast(turn.response.split(turn.approval.summary)[0].trim() || "One more needs your approval.");
      else report(turn);
      await list.reload();
    }
    const extra = h("a.button.quiet", { href: `#/chat/${encodeURIComponent(approval.thread)}` }, "Open conversation");
    const own = approvalCard(approval, { decided, extra });
    return h("li", own);
  }

  function draw(approvals) {
    const before = cards;
    cards = new Map(approvals.map((approval) => [approval.id, before.get(approval.id) ?? card(approval)]));
    for (const [id, { firstChild: gone }] of before) {
      if (cards.has(id) || gone.matches(".settled") || isDeciding(gone)) continue;
      guardClicks(list);
      gone.check().then((record) => record && !signal.aborted && reportOutcome(record));
    }
    if (cards.size || failures.size) return h("ul.envelopes", [...failures.values(), ...cards.values()]);
    return empty("inbox", "Nothing is waiting", "Mail, calls, invitations and bigger changes stop here for your yes.");
  }

  const list = loaded(() => all("approvals"), draw);
  onChange(["approvals"], signal, list.refresh, () => isDeciding(list));
  return page({ title: "Inbox", lead: "Nothing here runs until you approve it." }, list, scheduledMail(signal));
}
