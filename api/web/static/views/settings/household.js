/** The owner's list of who uses this Gofer, and the links that sign them in. */

import { post } from "../../core/api.js";
import { drawing, h } from "../../core/dom.js";
import { me } from "../../core/session.js";
import { whenText } from "../../core/time.js";
import { badge, button, copyField } from "../../components/controls.js";
import { ask, dialog } from "../../components/dialog.js";
import { listing } from "../../components/listing.js";
import { row, section } from "../../components/page.js";
import { empty } from "../../components/states.js";

/** In modules. A scanner needs this much blank around the code. */
const MARGIN = 4;

function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const stroke = (y) => (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`;
  const attributes = { class: "qr", role: "img", "aria-label": "QR code of the link", viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}` };
  const outline = rows.flatMap((modules, y) => [...modules.matchAll(/1+/g)].map(stroke(y))).join("");
  return drawing(outline, attributes);
}

export function household() {
  if (!me.owner) return empty("person", "Only the owner can add people", "Ask whoever runs this Gofer for a link.");
  const page = location.origin + location.pathname;

  function reveal({ user, url, expires_at: ends, qr, obstacle }) {
    const who = user === me.user ? "you" : user;
    dialog(user === me.user ? "Your sign-in link" : `Sign-in link for ${user}`, (close) => [
      qr ? h("p.lead", `Scan it with the phone's camera. The phone must be able to reach ${new URL(url).host}.`) : h("p.reason", obstacle),
      qr && qrCode(qr),
      copyField("Link", url),
      h("p.hint", `It works once, until ${whenText(ends)}. Whoever opens it is signed in as ${who}.`),
      button("Done", () => (close(), list.refresh()), { look: "primary", autofocus: true }),
    ]);
    return list.reload();
  }

  function member({ user, owner, tokens, invited }) {
    const name = (owner && me.name) || user;
    const invite = async () => reveal(await post("members/links", { name: user, page }));
    return row({
      before: h("span.emblem", { "aria-hidden": true }, [...name][0].toUpperCase()),
      title: [name, " ", owner && badge("You", "fine")],
      details: [tokens > 0 && "Signed in", invited ? "Link not opened yet" : !tokens && "Not signed in"],
      after: button("Show link", invite, { "aria-label": `Show link for ${name}`, key: `link-${user}` }),
    });
  }

  const add = () =>
    ask({
      title: "Add a member",
      lead: "They get tasks, a calendar and conversations of their own. Their mail, texts and calls go out from this Gofer's accounts.",
      fields: [{ name: "name", required: true }],
      action: "Add and show link",
      submit: (_, { name }) => post("members", { name: name ?? "", page }),
      then: reveal,
    });

  const list = listing({ path: "members", row: member, none: () => null });
  const actions = button("Add a member", add, { look: "quiet", symbol: "plus" });
  const hint = h("p.hint.beyond", "A link signs in one phone or browser. Show your own to add a phone of yours.");
  return section({ title: "Members", actions }, list, hint);
}
