/** What the rules have told the user. */

import { callTool, get, patch, post } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { fill, focus, h } from "../../core/dom.js";
import { addDays, hourNow, momentText, today, whenText } from "../../core/time.js";
import { poll, waiting } from "../../core/waiting.js";
import { label, minutesText } from "../../core/words.js";
import { button, iconButton, segments } from "../../components/controls.js";
import { dialog } from "../../components/dialog.js";
import { icon } from "../../components/icons.js";
import { listing } from "../../components/listing.js";
import { change, follow } from "../../components/outcome.js";
import { row, section } from "../../components/page.js";
import { prose } from "../../components/prose.js";
import { nothing } from "../../components/states.js";

/** A briefing repeats much of this page, so only its first line shows until it is opened. */
function folded(text) {
  const [first, ...rest] = text.split("\n");
  return rest.length > 1 ? h("details", h("summary", first, icon("down")), prose(rest.join("\n"))) : prose(text);
}

/** A notice's text says that something waits, which may no longer be so. */
function fate(approval) {
  const place = h("span.fate");
  const show = ({ state, outcome }) => fill(place, state === "pending" ? link : outcome);
  const link = h("a", { href: "#/inbox" }, "Open the inbox");
  place.check = () => get(`approvals/${approval}`).then(show, () => {});
  place.check();
  return place;
}

const complete = (task) => patch(`tasks/${task}`, { status: "completed" });

function chooseSnooze(subject, then) {
  const lengths = [10, 60, 180].map((minutes) => [`For ${minutesText(minutes)}`, { minutes }]);
  const morning = `${addDays(today(), hourNow() < 5 ? 0 : 1)}T09:00`;
  dialog("Snooze", (close) => {
    async function snooze(length) {
      close();
      await then(await callTool("snooze", { about: [subject], ...length }));
    }
    const choices = [...lengths, [`Until ${whenText(morning)}`, { until: morning }]];
    return h("div.snoozes", choices.map(([words, length]) => button(words, () => snooze(length))), button("Cancel", close, { look: "quiet" }));
  });
}

export function notices(signal) {
  let unreadOnly = true;
  const refresh = () => Promise.all([list.reload(), poll()]);

  function notice({ id, rule, text, created_at: at, read, approval, subject }) {
    const mark = () => patch(`notices/${id}`, { read: !read }).then(refresh);
    const link = approval && fate(approval);
    const [kind, number] = subject?.split(":") ?? [];
    const answers = !read && !approval && subject && [
      kind === "task" && button("Done", () => change(element, refresh, () => complete(number)).catch(unlessOver), { look: "primary" }),
      button("Snooze", () => chooseSnooze(subject, (turn) => follow(turn, element, refresh))),
    ];
    // A timer has completed itself, so there is only its notice to put away.
    const unlessOver = (error) => ([404, 409].includes(error.status) ? mark() : Promise.reject(error));
    const dismiss = [read ? "undo" : answers ? "close" : "check", `Mark as ${read ? "unread" : "read"}`];
    const element = row({
      before: h(`span.emblem.${read ? "" : "fine"}`, icon("bell")),
      title: folded(text),
      details: [momentText(at), !text.startsWith(label(rule)) && label(rule), link],
      after: [answers, iconButton(...dismiss, mark, { key: `notice-${id}` })],
    });
    element.classList.add("notice");
    return element;
  }

  function show(which) {
    unreadOnly = which === "unread";
    list.restart();
  }

  const list = listing({
    path: "notices",
    query: () => ({ unread: unreadOnly || null }),
    row: notice,
    none: () => nothing(unreadOnly ? "You are up to date." : "Reminders and briefings will appear here."),
    limit: 5,
  });
  const readAll = button("Mark all read", () => post("notices/read").then(refresh), { look: "quiet" });
  function offerReadAll() {
    const needless = !waiting.notices?.items.length;
    if (needless && readAll === document.activeElement) focus(list);
    readAll.hidden = needless;
  }
  offerReadAll();
  waiting.addEventListener("change", offerReadAll, { signal });
  onChange(["notices"], signal, list.refresh);
  onChange(["approvals", "messages"], signal, () => list.querySelectorAll(".fate").forEach((one) => one.check()));
  const actions = [readAll, segments("Notices to show", [["unread", "New"], ["all", "All"]], "unread", show)];
  return section({ title: "Notices", actions }, list);
}
