/** The messages of a conversation, as the server has them. Only the newest reply has choices and a plan. */

import { arrange, fill, focus, h } from "../../core/dom.js";
import { dayOf, dayText, momentText, today } from "../../core/time.js";
import { approvalCard } from "../../components/approval.js";
import { button } from "../../components/controls.js";
import { planSteps } from "../../components/plan.js";
import { rating } from "../../components/rating.js";
import { replyText } from "./results.js";

const said = (text, at) =>
  h("div.said", h("span.unseen", "You said:"), h("p.bubble", { title: at && momentText(at) }, text));

function reply(content, turn, rated) {
  const face = h("img", { src: "static/gofer.svg", alt: "" });
  const body = h("div.reply-body", content);
  return h("div.reply", h("span.unseen", "Gofer said:"), face, body, turn && rating(turn, rated));
}

/** A reply holds its approval's summary, which the card shows instead, and then the question. */
function around({ content, card }) {
  const at = card ? content.lastIndexOf(card.shown) : -1;
  if (at < 0) return [content];
  return [content.slice(0, at).trim(), content.slice(at + card.shown.length).trim()];
}

/** Caches the results of `make` between renders, and drops those that a render did not use. */
function renderCache() {
  let [before, now] = [new Map(), new Map()];
  const cached = (key, make) => now.set(key, now.get(key) ?? before.get(key) ?? make()).get(key);
  cached.next = () => ([before, now] = [now, new Map()]);
  return cached;
}

export function transcript({ choose, decided, refresh }) {
  const element = h("div.log", { role: "group", "aria-label": "Messages" });
  /** `onShow` is the id of the approval that a typed answer is about, or "". `length` is the thread's. */
  const log = { element, onShow: "", length: 0 };
  const cached = renderCache();
  /** Elements that the server does not have: unsent or failed messages, and the progress indicator. */
  const transient = new Set();

  function drop(stale) {
    if (stale.contains(document.activeElement)) focus(stale.parentElement);
    transient.delete(stale);
    stale.remove();
  }

  function append(part) {
    transient.add(element.appendChild(part));
    return part;
  }

  function ending({ id, plan, choices }) {
    const buttons = () => choices.map((choice) => button(choice.label, () => choose(choice)));
    const group = () => h("div.actions.choices", { role: "group", "aria-label": "Choices" }, buttons());
    return {
      steps: plan?.steps.length > 1 && cached(JSON.stringify(plan), () => planSteps(plan)),
      choices: choices.length > 0 && cached(`choices ${id}`, group),
    };
  }

  /** An approval that was shown more than once has its card at the last place. */
  function answer(message, place, holdsCard, turn) {
    const [text, question] = around(message);
    const { steps, choices } = turn ? ending(turn) : {};
    const whole = cached(`reply ${place}`, () => reply([], message.turn, message.rating));
    const card = holdsCard && cached(message.card.id, () => approvalCard(message.card, { decided, question }));
    if (card) card.update(message.card);
    const pointer = () => h("p.hint", `${message.card.shown.split("\n")[0]} (shown again below)`);
    arrange(whole.querySelector(".reply-body"), [
      (text || message.results.length > 0) && cached(`text ${place}`, () => replyText(refresh)).show(text, message.results),
      steps,
      card || (message.card && cached(`pointer ${place}`, pointer)),
      choices,
    ]);
    return whole;
  }

  /** Once decided, a card is still what a late "no" is about, until the user or a new question has moved on. */
  function awaited(messages, turn) {
    if (turn?.status === "needs_input" || turn?.choices.length) return "";
    return messages.findLast(({ role, card }) => role === "user" || card)?.card?.id ?? "";
  }

  /** `first` is the first message's place in the thread. What is unchanged is not touched, so an edit goes on. */
  log.show = (messages, first, turn) => {
    const last = messages.at(-1);
    const current = turn && last?.turn === turn.id ? turn : null;
    const holders = new Map(messages.map((message) => [message.card?.id, message]));
    let day = today();
    cached.next();
    const parts = messages.flatMap((message, index) => {
      const { role, content, card, created_at: at } = message;
      const [place, isNewDay] = [first + index, dayOf(at) !== day];
      day = dayOf(at);
      const mark = isNewDay && cached(`day ${place} ${today()}`, () => h("p.eyebrow.day-mark", dayText(day, "long")));
      if (role === "user") return [mark, cached(`said ${place} ${content}`, () => said(content, at))];
      return [mark, answer(message, place, card && holders.get(card.id) === message, message === last && current)];
    });
    for (const part of transient) if (part.isAmong?.(messages, first)) drop(part);
    arrange(element, [parts, [...transient]]);
    Object.assign(log, { onShow: awaited(messages, current), length: first + messages.length });
  };

  /**
   * Shows a message that the server does not have yet. `from()` is the thread's length when it was sent, if it has been.
   * `arrived()` is called if it turns up in the thread although its answer was lost.
   */
  log.say = (text, from, arrived) => {
    const message = append(said(text));
    message.classList.add("fresh");
    let delivered = false;
    message.isAmong = (messages, first) => {
      const since = from() === undefined ? [] : messages.slice(Math.max(from() - first, 0));
      const found = since.some((one) => one.role === "user" && one.content === text);
      if (found && !delivered) arrived();
      return found || delivered;
    };
    function note(words, ...buttons) {
      message.querySelectorAll(".unsent").forEach(drop);
      if (buttons.length) message.append(h("div.actions.unsent", words && h("p", { role: "alert" }, words), buttons));
    }
    return { note, sent: () => (delivered = true), remove: () => drop(message) };
  };

  log.working = () => {
    const words = h("span", "Reading your message");
    const steps = h("div");
    const draft = h("p.so-far");
    const place = append(reply([draft, h("p.working", h("i"), h("i"), h("i"), words), steps]));
    function show({ node, text, plan, answer }) {
      // What an LLM says before a step is not its answer.
      if (answer || node === "approval") draft.textContent = answer;
      if (text) words.textContent = text;
      if (plan?.steps.length > 1) fill(steps, planSteps(plan));
    }
    return { show, end: () => drop(place) };
  };

  return log;
}
