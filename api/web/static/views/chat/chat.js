/** One conversation: it loads the thread, sends messages, follows changes, and keeps the newest in view. */

import { all, get } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { fill, focus, h } from "../../core/dom.js";
import { me, onSignOut } from "../../core/session.js";
import { guardClicks, isDeciding } from "../../components/approval.js";
import { button, iconButton } from "../../components/controls.js";
import { icon } from "../../components/icons.js";
import { failure, loading } from "../../components/states.js";
import { announce, toast } from "../../components/toast.js";
import { composer } from "./composer.js";
import { outbox } from "./outbox.js";
import { manage, threadChanged } from "./threads.js";
import { transcript } from "./transcript.js";
import { welcome } from "./welcome.js";

const PAGE = 50;
const NEAR_THE_END = 120;
const LOOK_AGAIN = 1500;
const UNTITLED = "New conversation";
const lastOpened = new Map();
onSignOut(() => lastOpened.clear());

export function chat({ part, signal }) {
  let thread = part === "new" ? undefined : (part ?? lastOpened.get(me.user));
  let about;
  let opening = false;
  /** The place in the thread of the first message on show. */
  let first = thread ? null : 0;
  let [asked, drawn, timer, unmatched] = [0, 0];
  const title = h("h1.clipped", thread ? "Conversation" : UNTITLED);
  const earlier = h("div.more");
  const log = transcript({ choose: ({ label, id }) => send(label, "", id), decided: receive, refresh: () => sync() });
  const scroll = h("div.scroll", h("div", loading()));
  const unsent = outbox(thread, { log, signal, answered, refused, moved: reveal });
  const busy = () => opening || unsent.busy;
  const options = iconButton("more", "Rename or delete this conversation", () => manage(about, follow, leave), { hidden: true });
  const box = composer(() => `${me.user}/${thread}`, send, () => log.onShow);
  const path = () => `threads/${encodeURIComponent(thread)}`;

  function settleOn(id) {
    thread = id;
    lastOpened.set(me.user, id);
    history.replaceState(null, "", `#/chat/${encodeURIComponent(id ?? "new")}`);
    threadChanged(id);
  }

  function showStart() {
    title.textContent = UNTITLED;
    if (log.element.firstChild) fill(scroll, earlier, log.element);
    else fill(scroll, welcome((message) => send(message)));
  }

  /** The thread has been deleted. What was typed in it, and not sent, goes to a new one. */
  function leave() {
    if (signal.aborted) return;
    unsent.moveTo(undefined);
    settleOn(undefined);
    box.refile();
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** A reply taller than the window is shown from its start. */
  function reveal() {
    scroll.scrollTop = Math.min(scroll.scrollHeight, (log.element.lastChild?.offsetTop ?? 0) - 8);
  }

  async function showEarlier() {
    const below = scroll.scrollHeight - scroll.scrollTop;
    first = Math.max(first - PAGE, 0);
    await sync();
    scroll.scrollTop = scroll.scrollHeight - below;
  }

  /** Draws the thread as the server has it. `answer` is a turn that has just come back, and `before` runs first. */
  async function sync(answer, before) {
    const mine = ++asked;
    about = await get(path()).catch((error) => {
      if (error.status === 404 && !signal.aborted) {
        toast("That conversation has been deleted.");
        leave();
      }
      throw error;
    });
    const from = (first ??= Math.max(about.length - PAGE, 0));
    const messages = await all(`${path()}/messages`, { cursor: from, results: true });
    before?.();
    if (mine < drawn || signal.aborted) return;
    drawn = mine;
    const last = messages.at(-1)?.turn;
    const turn = [about.turn, answer].find((one) => one && one.id === last);
    title.textContent = about.title || "Conversation";
    options.hidden = false;
    if (!log.element.isConnected) fill(scroll, earlier, log.element);
    if (!from) fill(earlier);
    else if (!earlier.firstChild) fill(earlier, button("Earlier messages", showEarlier, { look: "quiet" }));
    log.show(messages, from, turn);
    // No event tells that a process died while it sent, or that a reply's turn was saved a moment after the reply.
    const unsure = messages.some(({ card }) => card?.state === "running") || (!turn && unmatched !== last);
    unmatched = turn ? null : last;
    clearTimeout(timer);
    if (unsure) timer = setTimeout(() => busy() || follow(), LOOK_AGAIN);
  }

  async function load() {
    opening = true;
    try {
      await sync();
      reveal();
    } catch (error) {
      fill(scroll, h("div", failure(error, load)));
    } finally {
      opening = false;
    }
  }

  /** After a change that this tab did not make. Whoever is reading further up, or editing a card, is left there. */
  async function follow() {
    if (!thread || signal.aborted) return;
    const { length } = log;
    const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_THE_END;
    await sync().catch(() => {});
    if (log.length === length || isDeciding(log.element)) return;
    guardClicks(log.element);
    announce(log.element.querySelector(".reply:last-child .reply-body")?.innerText);
    if (atEnd && !log.element.querySelector(".envelope form")) reveal();
  }

  async function receive(turn, before) {
    if (signal.aborted) return;
    const held = log.element.contains(document.activeElement) || document.activeElement === document.body;
    settleOn(turn.thread);
    await sync(turn, before);
    announce(turn.response);
    // Never on a button: a stray Enter must not approve what has only just appeared.
    if (held) focus(matchMedia("(pointer: fine)").matches ? box.querySelector("textarea") : log.element.lastChild);
    reveal();
  }

  /** It has run, so there is nothing to try again. If the thread cannot be fetched, it is drawn once it can. */
  function answered(turn, before) {
    return receive(turn, before).catch(() => toast(turn.response));
  }

  function refused(message, error) {
    box.takeBack(message, error.message);
    if (!thread) showStart();
  }

  /** `approval` is the one that the message answers. False if the message has to wait. */
  function send(message, approval = log.onShow, choice = undefined) {
    if (busy() || log.element.querySelector(".envelope:not(.settled) [aria-busy]")) return false;
    if (log.element.querySelector(".envelope form")) {
      // A yes would approve the original, while the screen shows something else.
      toast("You are editing the card above. Approve your changes there, or cancel the edit.", "alert");
      return false;
    }
    if (!log.element.isConnected) fill(scroll, earlier, log.element);
    if (!thread) title.textContent = message;
    unsent.send({ message, workspace: box.workspace(), replying_to: approval, choice });
    return true;
  }

  onChange(["messages", "approvals", "things", "day"], signal, follow, busy);
  signal.addEventListener("abort", () => threadChanged(undefined));
  settleOn(thread);
  if (thread) load();
  else showStart();
  const link = (look, href, name, symbol) => h(`a.icon-only.${look}`, { href, "aria-label": name }, icon(symbol));
  const head = h(
    "header.chat-head",
    link("to-threads", "#/threads", "Conversations", "list"),
    title,
    options,
    link("to-threads", "#/chat/new", UNTITLED, "edit"),
  );
  return h("div.chat", head, scroll, box);
}
