/** What an empty conversation shows. */

import { h } from "../../core/dom.js";
import { me } from "../../core/session.js";
import { hourNow } from "../../core/time.js";
import { icon } from "../../components/icons.js";

const SUGGESTIONS = [
  ["check", "Remind me to call the dentist Friday at 3"],
  ["mail", "Email ann@example.com that I'm running late"],
  ["sun", "What's on today?"],
  ["spark", "What can you do?"],
  ["calendar", "Schedule a haircut tomorrow at 4"],
  ["knows", "Remember that the spare key is in the shed"],
];

export function welcome(send) {
  const hour = hourNow();
  const time = hour < 4 || hour >= 18 ? "evening" : hour < 12 ? "morning" : "afternoon";
  const suggestion = ([symbol, text]) => h("li", h("button", { onclick: () => send(text) }, icon(symbol), text));
  return h(
    "div.welcome",
    h("img", { src: "static/gofer.svg", alt: "" }),
    h("h2", `Good ${time}${me.name && me.name !== me.user ? `, ${me.name.split(" ")[0]}` : ""}.`),
    h("p.lead", "I keep your tasks and calendar, send your mail, and remember things. Say it in your own words."),
    h("ul", { "aria-label": "Things to try" }, SUGGESTIONS.map(suggestion)),
  );
}
