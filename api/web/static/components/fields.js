/** Shows data as labelled fields, and a change as the fields that differ. */

import { h } from "../core/dom.js";
import { eventFields } from "../core/icalendar.js";
import { clockText, fullText } from "../core/time.js";
import { label, minutesText, repeatText } from "../core/words.js";

const COLUMNS = ["Field", "Before", "After"];
const BOOKKEEPING = new Set(["id", "uid", "user", "created_at", "updated_at", "versions", "salience"]);
/** Arguments that say which things are meant, or how a time was worded. They tell a person nothing. */
const INTERNAL = /(^|_)(ids|fold)$|^(bare_|part_|shift_months$|or_evening$|keeps_within$|realign$|restart$|entries$)/;
const LENGTH = /^(-?)P(?=T?\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?)?$/;

const isRecord = (value) => typeof value === "object" && value !== null;
const isBlank = (value) => (isRecord(value) ? Object.values(value).every(isBlank) : (value ?? "") === "");
const isInformative = (name, value) =>
  !BOOKKEEPING.has(name) && !INTERNAL.test(name) && !isBlank(value) && value !== false &&
  !(value === 0 && name.startsWith("shift_"));

function plain(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const text = String(value);
  if (/^\d\d:\d\d:\d\d$/.test(text)) return clockText(text);
  if (LENGTH.test(text)) {
    const [, sign, days = 0, hours = 0, minutes = 0] = text.match(LENGTH);
    return sign + minutesText(days * 1440 + hours * 60 + Number(minutes));
  }
  if (/^(RRULE:)?FREQ=\S+$/.test(text)) return repeatText(text);
  return /^\d{4}-\d\d-\d\d(T[\d:.+Z-]+)?$/.test(text) && !Number.isNaN(Date.parse(text)) ? fullText(text) : text;
}

function shown(value) {
  if (!isRecord(value)) return plain(value);
  if (!Array.isArray(value)) return fields(value);
  return value.some(isRecord) ? value.map(shown) : value.map(plain).join(", ");
}

/** Null if there is nothing to show. */
export function fields(record) {
  const filled = Object.entries(record).filter(([name, value]) => isInformative(name, value));
  if (!filled.length) return null;
  return h("dl.fields", filled.map(([name, value]) => [h("dt", label(name)), h("dd", shown(value))]));
}

function readable(kind, thing) {
  if (thing?.ical) return eventFields(thing.ical);
  return kind === "draft" && thing ? { summary: thing.summary } : thing;
}

export function difference(change) {
  const kind = label(change.entity_type);
  const [before, after] = [change.before, change.after].map((thing) => readable(change.entity_type, thing));
  if (!before || !after) {
    return h("div.difference", h("p", `${kind} ${after ? "added" : "removed"}`), fields(before ?? after ?? {}));
  }
  const side = (tag, value) => h("td", isBlank(value) ? h("span.hint", "None") : h(tag, shown(value)));
  const differs = (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]);
  const names = Object.keys({ ...before, ...after }).filter(
    (name) => differs(name) && (isInformative(name, before[name]) || isInformative(name, after[name])),
  );
  const title = after.title ?? after.name;
  const line = (name) =>
    h("tr", h("th", { scope: "row" }, label(name)), side("del", before[name]), side("ins", after[name]));
  return h(
    "table.difference",
    h("caption", `${kind} changed`, title && `: ${title}`),
    names.length > 0 && h("thead", h("tr", COLUMNS.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", names.map(line)),
  );
}
