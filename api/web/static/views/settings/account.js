/** The user, this browser, their tokens, and their data. */

import { download, get, patch, post, remove } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { h } from "../../core/dom.js";
import { me } from "../../core/session.js";
import { today, whenText } from "../../core/time.js";
import { badge, button, copyField, iconButton } from "../../components/controls.js";
import { ask, dialog } from "../../components/dialog.js";
import { listing } from "../../components/listing.js";
import { row, section } from "../../components/page.js";
import { loaded, nothing } from "../../components/states.js";
import { themeSwitch } from "../../components/theme.js";
import { importing } from "./import.js";

const EXPORTS = [
  ["json", "Everything", "A file that gofer import reads back"],
  ["ics", "Calendar", "iCalendar, for other calendar programs"],
  ["csv", "Tasks", "CSV, for a spreadsheet"],
];

function exported([format, title, note]) {
  const save = () => download("export", { format }, `gofer-${today()}.${format}`);
  return row({ title, details: [note], after: iconButton("download", `Download ${title.toLowerCase()}`, save) });
}

function tokens(signal) {
  function token({ id, name, created_at: made, expires_at: ends, parent }) {
    const title = name || "Unnamed";
    const lead = `“${title}” will stop working at once, and so will whatever was signed in with it.`;
    const submit = () => remove(`tokens/${id}`);
    const revoke = () => ask({ title: "Revoke this token?", lead, action: "Revoke", submit, then: list.reload });
    return row({
      title,
      details: [`Made ${whenText(made)}`, ends && `Expires ${whenText(ends)}`, parent && "Signed in with another token"],
      after: id === me.token.id ? badge("This browser", "fine") : iconButton("trash", `Revoke ${title}`, revoke),
    });
  }

  function reveal({ token: secret }) {
    dialog("Your new token", (close) => [
      h("p.lead", "Copy it now: it is shown only once. Whoever has it can act as you."),
      copyField("Token", secret),
      button("Done", close, { look: "primary" }),
    ]);
    return list.reload();
  }

  const add = () =>
    ask({
      title: "New token",
      fields: [{ name: "name", required: true, hint: "Which program or device is it for?" }],
      action: "Make token",
      submit: (_, values) => post("tokens", values),
      then: reveal,
    });

  const list = listing({ path: "tokens", row: token, none: () => nothing("No tokens.") });
  onChange(["tokens"], signal, list.refresh);
  const actions = button("New token", add, { look: "quiet", symbol: "plus" });
  return section({ title: "Browsers and tokens", actions }, list);
}

function timeZone() {
  const spaced = (zone) => zone.replaceAll("_", " ");
  const zones = [...new Set([me.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const options = [["", "The home's default"], ...zones.map((zone) => [zone, spaced(zone)])];
  const shown = h("span", spaced(me.timezone));
  const change = () =>
    ask({
      title: "Time zone",
      lead: "Tasks keep their time of day, and events keep their moment.",
      fields: [{ name: "timezone", label: "Time zone", type: "select", value: me.timezone, options }],
      action: "Save",
      submit: (_, values) => patch("settings", values),
      then({ timezone }) {
        me.timezone = timezone;
        shown.textContent = spaced(timezone);
      },
    });
  const after = button("Change", change, { look: "quiet" });
  return row({ title: "Time zone", details: [shown], after });
}

function signature(signal) {
  function draw({ signature: value }) {
    const edit = () =>
      ask({
        title: "Signature",
        lead: "It goes under each mail, and is on the card that you approve. Leave it empty for none.",
        fields: [{ name: "signature", type: "textarea", value }],
        action: "Save",
        submit: (_, values) => patch("settings", values),
        then: place.reload,
      });
    const after = button("Edit", edit, { look: "quiet", key: "signature" });
    return h("ul.rows", row({ title: "Signature", details: [h("span.letter", value || "None")], after }));
  }
  const place = loaded(() => get("settings"), draw);
  onChange(["settings"], signal, place.refresh);
  return section({ title: "Mail" }, place);
}

export function account({ signal, leave }) {
  const you = row({ title: `Signed in as ${me.name ?? me.user}`, after: button("Sign out", leave) });
  return [
    section({ title: "You" }, h("ul.rows", you, timeZone(), row({ title: "Theme", after: themeSwitch(signal) }))),
    signature(signal),
    tokens(signal),
    importing(),
    section({ title: "Take your data with you" }, h("ul.rows", EXPORTS.map(exported))),
  ];
}
