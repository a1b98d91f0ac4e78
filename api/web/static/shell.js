/** The frame around the views: navigation, badges, and which view the address asks for. */

import { connection } from "./core/api.js";
import { keepListening } from "./core/changes.js";
import { fill, focus, h } from "./core/dom.js";
import { me, signOut } from "./core/session.js";
import { keepCurrent, waiting } from "./core/waiting.js";
import { count } from "./core/words.js";
import { button, iconButton } from "./components/controls.js";
import { icon } from "./components/icons.js";
import { page } from "./components/page.js";
import { themeSwitch } from "./components/theme.js";
import { announce } from "./components/toast.js";
import { calendar } from "./views/calendar/calendar.js";
import { chat } from "./views/chat/chat.js";
import { recentThreads, threads } from "./views/chat/threads.js";
import { history } from "./views/history/history.js";
import { inbox } from "./views/inbox.js";
import { memory } from "./views/memory/memory.js";
import { settings } from "./views/settings/settings.js";
import { tasks } from "./views/tasks/tasks.js";
import { today } from "./views/today/today.js";

/** A phone's bar has no room for the `rare` views, so there they are listed under More. */
const VIEWS = {
  chat: { view: chat, title: "Chat", symbol: "chat" },
  today: { view: today, title: "Today", symbol: "sun", counts: "notices", noun: "unread notice" },
  tasks: { view: tasks, title: "Tasks", symbol: "tasks" },
  calendar: { view: calendar, title: "Calendar", symbol: "calendar" },
  inbox: { view: inbox, title: "Inbox", symbol: "inbox", counts: "approvals", noun: "waiting approval" },
  history: { view: history, title: "History", symbol: "clock", rare: true },
  knows: { view: memory, title: "Memory", symbol: "knows", rare: true },
  settings: { view: settings, title: "Settings", symbol: "settings", rare: true },
  more: { view: more, title: "More", symbol: "more" },
  threads: { view: threads, title: "Conversations", under: "chat" },
};

function more() {
  const line = ([name, { title, symbol }]) => h("li", h("a.row", { href: `#/${name}` }, icon(symbol), h("span.text", title), icon("forward")));
  return page({ title: "More" }, h("ul.rows.menu", Object.entries(VIEWS).filter(([, { rare }]) => rare).map(line)));
}

function navLink([name, { title, symbol, counts, noun, rare }], signal) {
  const tally = h(`span.tally.${counts}`, { hidden: true, "aria-hidden": true });
  const link = h("a", { href: `#/${name}`, "data-view": name }, icon(symbol), h("span", title), " ", counts && tally);
  link.classList.toggle("rare", Boolean(rare));
  let known = null;
  function update() {
    const { items, next } = waiting[counts];
    tally.hidden = !items.length;
    tally.textContent = next ? "99+" : items.length;
    link.ariaLabel = items.length ? `${title}, ${count(items.length, noun)}` : null;
    if (known !== null && items.length > known) announce(link.ariaLabel);
    known = items.length;
  }
  if (counts) waiting.addEventListener("change", update, { signal });
  return link;
}

function offlineBanner(signal, reconnect) {
  const banner = h("div.offline", { role: "status" });
  const words = h("p", "Gofer can't be reached. This page keeps trying.");
  const notice = [icon("alert"), words, button("Try now", reconnect, { look: "quiet" })];
  connection.addEventListener("lost", () => banner.firstChild || fill(banner, notice), { signal });
  connection.addEventListener("found", () => banner.replaceChildren(), { signal });
  return banner;
}

export function shell(app, signal, signedOut) {
  const links = Object.entries(VIEWS).filter(([, { symbol }]) => symbol).map((entry) => navLink(entry, signal));
  const main = h("main");
  const leave = () => signOut().then(signedOut);
  const name = me.name ?? me.user;
  const side = h(
    "header.side",
    h("a.brand", { href: "#/chat/new" }, h("img", { src: "static/gofer.svg", alt: "" }), "Gofer"),
    h("nav.views", { "aria-label": "Views" }, links),
    recentThreads(signal),
    h("div.account", h("span.who", name), themeSwitch(signal), iconButton("out", "Sign out", leave)),
  );
  const skip = h("button.button.skip", { onclick: () => focus(main) }, "Skip to the content");
  fill(app, h("div.shell", skip, side, h("div.stage", offlineBanner(signal, keepListening(signal)), main)));

  let visit = new AbortController();
  let current = VIEWS.chat;
  function entitle() {
    const number = waiting.approvals?.items.length;
    document.title = `${number ? `(${number}) ` : ""}${current.title} · Gofer`;
  }

  function route(event) {
    const [, asked, encoded] = location.hash.split("/");
    // Unlike decodeURIComponent, this does not throw at a mistyped address.
    const part = encoded ? new URLSearchParams(`part=${encoded}`).get("part") : undefined;
    const view = Object.hasOwn(VIEWS, asked) ? asked : "chat";
    const stays = current === VIEWS[view] && main.contains(document.activeElement);
    current = VIEWS[view];
    visit.abort();
    visit = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    for (const link of links) link.ariaCurrent = link.dataset.view === (current.under ?? view) ? "page" : null;
    fill(main, current.view({ part, signal: visit.signal, leave }));
    main.scrollTop = 0;
    entitle();
    // On a phone, focus in the message box would cover the page with the keyboard.
    const box = matchMedia("(pointer: fine)").matches && main.querySelector(".composer textarea");
    if (box) box.focus();
    else if (event && (!stays || document.activeElement === main)) focus(main.querySelector("h1"));
  }

  signal.addEventListener("abort", () => visit.abort());
  addEventListener("hashchange", route, { signal });
  waiting.addEventListener("change", entitle, { signal });
  keepCurrent(signal);
  route();
}
