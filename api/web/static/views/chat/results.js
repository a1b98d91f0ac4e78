/** A reply's text with what it changed or listed: tasks and events as they are now, and Undo beside each change. */

import { undoEntry } from "../../core/api.js";
import { fill, h, once } from "../../core/dom.js";
import { dayOf, dayText, momentText, timeText, today } from "../../core/time.js";
import { capital } from "../../core/words.js";
import { badge, button } from "../../components/controls.js";
import { icon } from "../../components/icons.js";
import { change, follow } from "../../components/outcome.js";
import { row } from "../../components/page.js";
import { prose } from "../../components/prose.js";
import { showError } from "../../components/toast.js";
import { openEvent } from "../calendar/editor.js";
import { repeatFact } from "../calendar/events.js";
import { editTask } from "../tasks/form.js";
import { facts, tickBox } from "../tasks/row.js";

const NUMBERED = /^( *)(\d+)\. (.*)/;

const emblem = (symbol) => h("span.mark", icon(symbol));

function eventTime({ start, end, all_day: allDay }) {
  const last = dayOf(allDay ? Date.parse(end) - 1 : end);
  const until = last === dayOf(start) ? !allDay && timeText(end) : allDay ? dayText(last) : momentText(end);
  return [allDay ? dayText(dayOf(start)) : momentText(start), until].filter(Boolean).join(" to ");
}

/** The text as prose, but for its numbered lines that are among `things`: each run of those is a list of rows. */
function interleaved(text, things, draw) {
  const left = new Set(things);
  const runs = [];
  for (const line of text.split("\n")) {
    const [, indent, number, rest] = line.match(NUMBERED) ?? [];
    const thing = rest && [...left].find((one) => one.number === Number(number) && rest.startsWith(one.title));
    left.delete(thing);
    if (runs.at(-1)?.isList !== Boolean(thing)) runs.push({ isList: Boolean(thing), parts: [] });
    runs.at(-1).parts.push(thing ? draw(thing) : line);
    if (thing && indent) runs.at(-1).parts.at(-1).classList.add("step");
  }
  if (left.size) runs.push({ isList: true, parts: [...left].map(draw) });
  const block = ({ isList, parts }) => (isList ? h("ul.rows.things", parts) : parts.join("").trim() && prose(parts.join("\n")));
  return runs.map(block);
}

/** Its `show(text, results)` draws only what differs. `refresh` fetches the conversation again. */
export function replyText(refresh) {
  const content = h("div.told");
  /** Holds the card of a change that needs approval, apart from what is redrawn. */
  const slot = h("div.slot");
  const then = (turn) => follow(turn, slot, refresh);
  let drawn;

  function thingRow({ kind, id, title, number, task, event }, entry = "") {
    const key = `${entry} ${kind} ${id}`;
    const opener = (name, open) =>
      h("button.opens", { "aria-label": `Open ${name}`, key: `open ${key}`, onclick: ({ target }) => once(target, open).catch(showError) }, name);
    let element;
    if (task && !task.deleted_at) {
      const box = tickBox(task, { "aria-label": task.title, key: `tick ${key}` }, then, refresh);
      element = row({ before: box, title: opener(task.title, () => editTask(task, then)), details: facts(task) });
      element.classList.add("task", task.status);
    } else if (event) {
      const details = [eventTime(event), event.location, repeatFact(event)];
      element = row({ before: emblem("calendar"), title: opener(event.title, () => openEvent(event, slot, refresh)), details });
    } else {
      const fate = task ? "In the trash" : kind === "task" ? "No longer on your list" : "No longer on your calendar";
      element = row({ before: emblem(task ? "trash" : "minus"), title: task?.title ?? title, details: [fate] });
      element.classList.add("gone");
    }
    // The next message may say "number 2".
    if (number) element.firstChild.append(h("span.hint.number", number));
    return element;
  }

  function undoButton({ entry, summary, undo }) {
    const takeBack = () => change(slot, refresh, () => undoEntry(entry));
    const named = { look: "quiet", symbol: "undo", "aria-label": `Undo: ${summary}`, key: `undo ${entry}` };
    return undo === "done" ? badge("Undone") : undo && button("Undo", takeBack, named);
  }

  function changeRow(result) {
    const { entry, summary, things, more } = result;
    const aside = (words) => row({ title: h("span.hint", words) });
    const what = things.length ? things.map((thing) => thingRow(thing, entry)) : aside(capital(summary));
    return h("li.change", h("ul", what, more > 0 && aside(`and ${more} more`)), undoButton(result));
  }

  function changeList(changes) {
    // The reply has just said what a lone change was.
    if (changes.length === 1 && !changes[0].things.length) return h("div.change.lone", undoButton(changes[0]));
    return changes.length > 0 && h("ul.rows.things", changes.map(changeRow));
  }

  const whole = h("div", content, slot);
  whole.show = (text, results) => {
    const wanted = JSON.stringify([text, results, today()]);
    if (wanted === drawn) return whole;
    drawn = wanted;
    const changes = results.filter(({ changed }) => changed);
    const listed = results.filter(({ changed }) => !changed).flatMap(({ things }) => things);
    fill(content, interleaved(text, listed, (thing) => thingRow(thing)), changeList(changes));
    return whole;
  };
  return whole;
}
