import { all, patch, post, remove } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { today } from "../../core/time.js";
import { capital } from "../../core/words.js";
import { button, iconButton, select } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { given } from "../../components/form.js";
import { accepted, change, follow } from "../../components/outcome.js";
import { row } from "../../components/page.js";
import { searchBox } from "../../components/search.js";
import { empty, loaded } from "../../components/states.js";

const FIELDS = [
  { name: "name", required: true },
  { name: "email", type: "email" },
  { name: "phone", type: "tel" },
  { name: "relation", placeholder: "sister, manager, dentist" },
  { name: "birthday", placeholder: "22 April, or 22 April 1990" },
  { name: "timezone", label: "Time zone", placeholder: "Lisbon, or Europe/Lisbon" },
];

const SHOWN_AT_ONCE = 50;

const byName = (one, other) => one.name.localeCompare(other.name);
/** Whoever has no `key` comes last. */
const by = (key) => (one, other) => !key(one) - !key(other) || key(one)?.localeCompare(key(other)) || byName(one, other);
const nextBirthday = ({ birthday }) => birthday && Number(birthday.slice(-5) < today().slice(5)) + birthday.slice(-5);
const ORDERS = {
  name: ["By name", byName],
  relation: ["By relation", by(({ relation }) => relation)],
  birthday: ["Next birthday", by(nextBirthday)],
  added: ["Newest first", (one, other) => other.id - one.id],
};

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function matches(query, { name, relation, email, phone }) {
  const text = plain([name, relation, email, phone].join(" "));
  return plain(query).split(/\s+/).every((word) => text.includes(word));
}

const initials = (name) => name.split(/\s+/, 2).map((word) => [...word][0]).join("").toUpperCase();

function dayOfBirth(birthday) {
  const shown = { day: "numeric", month: "long", year: birthday.length > 5 ? "numeric" : undefined, timeZone: "UTC" };
  return new Date(`2000-${birthday}`.slice(-10)).toLocaleDateString("en-GB", shown);
}

export function people() {
  let everyone = null;
  let most = SHOWN_AT_ONCE;
  const slot = h("div.slot");

  function person(one) {
    const path = `people/${one.id}`;
    const shown = { ...one, birthday: one.birthday && dayOfBirth(one.birthday) };
    async function save(changed) {
      return Object.keys(changed).length > 0 && accepted(await patch(path, changed));
    }
    const edit = () =>
      ask({
        title: "Edit person",
        fields: FIELDS.map((field) => ({ ...field, value: shown[field.name] })),
        action: "Save",
        submit: save,
        then: (turn) => turn && follow(turn, element, list.reload),
      });
    const discard = () => change(element, list.reload, () => remove(path));
    const element = row({
      before: h("span.emblem.fine", { "aria-hidden": true }, initials(one.name)),
      title: one.name,
      details: [one.relation && capital(one.relation), one.email, one.phone, shown.birthday && `Born ${shown.birthday}`, one.timezone?.replaceAll("_", " ")],
      after: [
        iconButton("edit", `Edit ${one.name}`, edit, { key: `edit-${one.id}` }),
        iconButton("trash", `Remove ${one.name}`, discard, { key: `remove-${one.id}` }),
      ],
    });
    return element;
  }

  const add = () =>
    ask({
      title: "Add a person",
      fields: FIELDS,
      action: "Save",
      submit: async (_, values) => accepted(await post("people", given(values))),
      then: (turn) => follow(turn, slot, list.reload),
    });

  function draw() {
    if (!everyone.length) return empty("person", "Nobody yet", "Tell Gofer “Ann's email is ann@example.com”.");
    const found = everyone.filter((one) => matches(finder.query(), one)).sort(ORDERS[order.value][1]);
    if (!found.length) return empty("search", "Nobody like that", "Try a name, a relation, an address or a number.");
    const more = button("Show more", () => show(most + SHOWN_AT_ONCE), { look: "quiet", key: "more" });
    return [h("ul.rows", found.slice(0, most).map(person)), h("div.more", found.length > most && more)];
  }

  function show(count = SHOWN_AT_ONCE) {
    most = count;
    if (everyone) fill(list, draw());
  }

  const finder = searchBox("Search people", () => show());
  const orders = Object.entries(ORDERS).map(([value, [words]]) => [value, words]);
  const order = select(orders, { "aria-label": "Order", onchange: () => show() });
  const list = loaded(() => all("people"), (fetched) => {
    everyone = fetched;
    return draw();
  });
  return [h("div.toolbar.filters", finder, order, button("Add", add, { symbol: "plus" })), slot, list];
}
