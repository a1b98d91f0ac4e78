/** The list of conversations: in the sidebar, and as a view of its own on a phone. */

import { patch, remove } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { h } from "../../core/dom.js";
import { momentText } from "../../core/time.js";
import { badge, button, iconButton } from "../../components/controls.js";
import { ask, dialog } from "../../components/dialog.js";
import { form } from "../../components/form.js";
import { icon } from "../../components/icons.js";
import { listing } from "../../components/listing.js";
import { page } from "../../components/page.js";
import { empty } from "../../components/states.js";
import { toast } from "../../components/toast.js";

const changes = new EventTarget();
let open;

/** Says which thread is open, if any, and that the list may be out of date. */
export function threadChanged(id) {
  open = id;
  changes.dispatchEvent(new Event(id ? "opened" : "closed"));
}

const addressOf = (thread) => `#/chat/${encodeURIComponent(thread.id)}`;
const titleOf = (thread) => thread.title || "Untitled";

function confirmDeletion(thread, deleted) {
  const waiting = thread.waiting ? " What waits for approval in it will not be done." : "";
  ask({
    title: "Delete this conversation?",
    lead: `The messages of “${titleOf(thread)}” will be gone for good.${waiting} What Gofer did stays done, and stays in History with the words that asked for it.`,
    action: "Delete",
    submit: () => remove(`threads/${encodeURIComponent(thread.id)}`),
    then() {
      toast("The conversation is deleted.");
      return deleted();
    },
  });
}

/** Opens the dialog that renames a thread, or leads to deleting it. */
export function manage(thread, renamed, deleted) {
  dialog("Conversation", (close) => {
    async function submit(changed) {
      if ("title" in changed) await patch(`threads/${encodeURIComponent(thread.id)}`, changed);
      close();
      await renamed();
    }
    const field = { name: "title", label: "Name", value: thread.title, hint: "With no name, it goes by its first message." };
    const whole = form([field], { action: "Rename", submit, cancel: close });
    const discard = () => (close(), confirmDeletion(thread, deleted));
    whole.querySelector(".actions").append(button("Delete", discard, { look: "quiet.apart", symbol: "trash" }));
    whole.classList.add("thread-form");
    return whole;
  });
}

export function recentThreads(signal) {
  function row(thread) {
    const href = addressOf(thread);
    const pip = thread.waiting && h("span.pip", { role: "img", "aria-label": "needs approval" });
    const attributes = { href, key: href, title: thread.title, "aria-current": thread.id === open };
    return h("li", h("a", attributes, h("span.clipped", titleOf(thread)), pip));
  }
  const list = listing({ path: "threads", row, look: "", none: () => h("p.hint", "None yet") });
  const unmark = () => list.querySelector("[aria-current=true]")?.removeAttribute("aria-current");
  changes.addEventListener("opened", list.reload, { signal });
  changes.addEventListener("closed", unmark, { signal });
  onChange(["messages", "approvals"], signal, list.refresh);
  const name = "New conversation";
  const start = h("a.icon-only", { href: "#/chat/new", "aria-label": name, title: name }, icon("edit"));
  const head = h("div.recent-head", h("span.eyebrow", "Conversations"), start);
  return h("nav.recent", { "aria-label": "Conversations" }, head, list);
}

export function threads({ signal }) {
  function row(thread) {
    const when = thread.updated_at && h("p.meta", momentText(thread.updated_at));
    const text = h("div.text", h("p.clipped", titleOf(thread)), when);
    const link = h("a.row", { href: addressOf(thread) }, text, thread.waiting && badge("Needs approval", "warm"));
    const choose = () => manage(thread, list.reload, list.reload);
    return h("li.thread", link, iconButton("more", `Rename or delete ${titleOf(thread)}`, choose, { key: thread.id }));
  }
  const none = () => empty("chat", "No conversations yet", "Start one, and it will be listed here.");
  const actions = h("a.button", { href: "#/chat/new" }, icon("plus"), "New");
  const list = listing({ path: "threads", row, none });
  onChange(["messages", "approvals"], signal, list.refresh);
  return page({ title: "Conversations", actions }, list);
}
