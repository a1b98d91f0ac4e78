/** The user's chats in Telegram, and the code that pairs another. */

import { get, post, remove } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { h } from "../../core/dom.js";
import { whenText } from "../../core/time.js";
import { button, copyField, iconButton } from "../../components/controls.js";
import { ask, dialog } from "../../components/dialog.js";
import { listing } from "../../components/listing.js";
import { row, section } from "../../components/page.js";
import { nothing } from "../../components/states.js";

export function telegram(signal) {
  let whenPaired = () => {};

  function chat({ id, name, paired_at: at }) {
    const title = name || "Unnamed";
    const lead = `Gofer will no longer read or write to “${title}”. The conversation stays here.`;
    const submit = () => remove(`telegram/chats/${id}`);
    const unpair = () => ask({ title: "Unpair this chat?", lead, action: "Unpair", submit, then: list.reload });
    return row({ title, details: [`Paired ${whenText(at)}`], after: iconButton("trash", `Unpair ${title}`, unpair) });
  }

  async function pair() {
    const known = (await get("telegram/chats")).items.map(({ id }) => id);
    const { code, bot, link } = await post("telegram/codes");
    dialog("Pair a chat", (close) => {
      whenPaired = (chats) => chats.some(({ id }) => !known.includes(id)) && close();
      const to = bot ? `@${bot}` : "your bot";
      const open = link && h("a.button.primary", { href: link, target: "_blank", rel: "noreferrer" }, "Open Telegram");
      return [
        h("p.lead", `Send this code to ${to} in a private chat. It works once, for ten minutes. Whoever sends it can act as you.`),
        copyField("Pairing code", code),
        h("div.actions", open, button("Close", close)),
      ];
    });
  }

  function amend(chats) {
    whenPaired(chats);
    return chats;
  }

  const list = listing({ path: "telegram/chats", row: chat, amend, none: () => nothing("No chat is paired.") });
  onChange(["tokens"], signal, list.refresh);
  const actions = button("Pair a chat", pair, { look: "quiet", symbol: "plus" });
  return section({ title: "Telegram", lead: "A paired chat gets your reminders, and can approve.", actions }, list);
}
