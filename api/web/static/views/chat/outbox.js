/** Messages that Gofer has not answered yet. They outlast a reload, and go out in the order typed. */

import { converse, newKey } from "../../core/api.js";
import { me } from "../../core/session.js";
import { readStored, writeStored } from "../../core/storage.js";
import { button } from "../../components/controls.js";

/** Sending such a message again cannot help. */
const REFUSALS = [400, 413, 422];
const UNANSWERED = "Gofer hasn't answered this.";

const stored = () => JSON.parse(readStored("outbox") ?? "[]");
const others = (key) => stored().filter((one) => one.key !== key);
const erase = ({ key }) => writeStored("outbox", JSON.stringify(others(key)));
const store = (entry) => writeStored("outbox", JSON.stringify([...others(entry.key), entry].sort((a, b) => a.at - b.at)));

/**
 * The outbox of one conversation, drawn in `log`. `answered(turn, before)` shows a reply, `refused(message, error)`
 * takes a message back, and `moved()` follows any other change to what is drawn.
 */
export function outbox(thread, { log, signal, answered, refused, moved }) {
  /** From each entry, oldest first, to its bubble. An entry's `from` is the thread's length when it was first sent. */
  const queue = new Map();
  const box = { busy: false };
  let trouble = UNANSWERED;

  function forget(entry) {
    queue.delete(entry);
    erase(entry);
  }

  function discard(entry) {
    queue.get(entry).remove();
    forget(entry);
    explain();
  }

  function explain() {
    const last = [...queue.keys()].at(-1);
    for (const [entry, bubble] of queue) {
      const named = { look: "quiet", "aria-label": `Discard “${entry.body.message.slice(0, 60)}”` };
      const drop = button("Discard", () => discard(entry), named);
      if (box.busy) bubble.note();
      else if (entry === last) bubble.note(trouble, drop, button("Try again", flush));
      else bubble.note("", drop);
    }
  }

  function show(entry) {
    function arrived() {
      forget(entry);
      explain();
    }
    queue.set(entry, log.say(entry.body.message, () => entry.from, arrived));
  }

  async function deliver(entry) {
    entry.from ??= log.length;
    store(entry);
    const progress = log.working();
    moved();
    try {
      const turn = await converse(entry.body, progress.show, entry.key);
      queue.get(entry)?.sent();
      forget(entry);
      if (!thread) box.moveTo(turn.thread);
      await answered(turn, progress.end);
      return true;
    } catch (error) {
      const isRefused = REFUSALS.includes(error.status) && !signal.aborted;
      trouble = isRefused ? UNANSWERED : error.message;
      if (isRefused) {
        progress.end();
        discard(entry);
        refused(entry.body.message, error);
      }
      return false;
    } finally {
      progress.end();
    }
  }

  async function flush() {
    if (box.busy) return;
    box.busy = true;
    explain();
    for (const entry of queue.keys()) if (signal.aborted || !(await deliver(entry))) break;
    box.busy = false;
    explain();
    if (queue.size) moved();
  }

  /** Typing the last unanswered message again only tries it again. */
  box.send = (body) => {
    if ([...queue.keys()].at(-1)?.body.message !== body.message) {
      const entry = { user: me.user, key: newKey(), at: Date.now(), body: { ...body, thread } };
      store(entry);
      show(entry);
    }
    flush();
  };

  box.moveTo = (id) => {
    thread = id;
    for (const entry of queue.keys()) store(Object.assign(entry, { body: { ...entry.body, thread } }));
  };

  stored().filter(({ user, body }) => user === me.user && body.thread === thread).forEach(show);
  explain();
  return box;
}
