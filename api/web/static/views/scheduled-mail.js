/** Mail that is approved and waits for its time. The section is there only while there is some. */

import { all, remove } from "../core/api.js";
import { onChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { whenText } from "../core/time.js";
import { button } from "../components/controls.js";
import { dialog } from "../components/dialog.js";
import { change } from "../components/outcome.js";
import { row, section } from "../components/page.js";
import { loaded } from "../components/states.js";

export function scheduledMail(signal) {
  function mail({ id, args, summary, send_at: at }) {
    const [heading] = summary.split("\n");
    const read = () => dialog(heading, (close) => [h("p.letter", summary.slice(heading.length).trim()), button("Close", close)]);
    const withdraw = () => change(place, list.reload, () => remove(`outbox/${id}`));
    const after = [button("Read", read, { look: "quiet", key: `read ${id}` }), button("Withdraw", withdraw, { key: id })];
    return row({ title: args.subject, details: [heading, whenText(at)], after });
  }

  const heading = { title: "Scheduled mail", lead: "You have approved these. Each goes at its time, unless you withdraw it." };
  const list = loaded(() => all("outbox"), (mails) => mails.length > 0 && section(heading, h("ul.rows", mails.map(mail))));
  const place = h("div", list);
  onChange(["things", "notices"], signal, list.refresh);
  return place;
}
