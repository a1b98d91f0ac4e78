/** The user's mail and calendar accounts, and the dialog that connects one. */

import { get, post, remove } from "../../core/api.js";
import { onChange } from "../../core/changes.js";
import { fill, h, newId } from "../../core/dom.js";
import { badge, button, iconButton, segments, select } from "../../components/controls.js";
import { ask, dialog } from "../../components/dialog.js";
import { form, given } from "../../components/form.js";
import { listing } from "../../components/listing.js";
import { rowContent, section } from "../../components/page.js";
import { nothing } from "../../components/states.js";
import { showError, toast } from "../../components/toast.js";

const FIELDS = {
  imap: { label: "Incoming server (IMAP)", placeholder: "imap.example.com" },
  smtp: { label: "Outgoing server (SMTP)", placeholder: "smtp.example.com" },
  username: { label: "User name", hint: "Only if it is not your address." },
  password: { label: "Password", type: "password", required: true },
  client_id: { label: "Client ID", required: true },
  client_secret: { label: "Client secret", type: "password" },
  calendar: { label: "Keep my events in its calendar", type: "checkbox", value: true },
};

const link = (href) => h("a", { href, target: "_blank", rel: "noreferrer" }, href);
const linked = (step) => step.split(/(https:\/\/\S*[^\s.,])/).map((part, at) => (at % 2 ? link(part) : part));
const usesText = (uses) => uses.join(" and ");

/** `changed` is called when an account has come or gone. */
export function accounts(signal, changed) {
  let whenListed = () => {};

  function done({ address, uses }) {
    toast(`${address} is connected, for ${usesText(uses)}.`);
    list.reload();
    changed();
  }

  async function signIn(request, place, close) {
    const before = (await get("accounts")).items.map(({ id }) => id);
    const { url } = await post("accounts/sign-in", request);
    function finish(account) {
      if (!place.isConnected || !place.closest("dialog").open) return;
      close();
      done(account);
    }
    whenListed = ([newest]) => newest && !before.includes(newest.id) && finish(newest);
    const hint = "If the sign-in ends on a page that does not load, copy that page's address and paste it here.";
    const fields = [{ name: "redirect", label: "Address of the last page", required: true, hint }];
    const submit = async (_, values) => finish(await post("accounts/sign-in/redirect", values));
    const open = h("a.button.primary", { href: url, target: "_blank", rel: "noreferrer" }, "Open the sign-in page");
    fill(place, h("div.actions", open), form(fields, { action: "Finish", submit, cancel: close }));
    open.focus();
  }

  function login(guide, way, place, close) {
    const names = [
      ...(guide.needs_servers ? ["imap", "smtp", "username"] : []),
      ...(way.method === "password" ? ["password"] : way.wants),
      ...(way.uses.length > 1 ? ["calendar"] : []),
    ];
    async function submit(_, { calendar, ...values }) {
      const uses = calendar === false ? ["mail"] : way.uses;
      const request = { address: guide.address, provider: guide.provider, uses, ...given(values) };
      if (way.method === "oauth") return signIn(request, place, close);
      const account = await post("accounts", request);
      close();
      done(account);
    }
    const action = way.method === "oauth" ? "Continue" : "Connect";
    return [
      h("p.hint", `For ${usesText(way.uses)}.`),
      way.steps.length > 0 && h("ol", way.steps.map((step) => h("li", linked(step)))),
      form(names.map((name) => ({ name, ...FIELDS[name] })), { action, submit, cancel: close }),
    ];
  }

  function connect(first) {
    dialog(`Connect ${first.address}`, (close) => {
      const place = h("div.connecting");
      function draw(guide) {
        const id = newId();
        const onchange = ({ target }) => guideTo(guide.address, target.value).then(draw, showError);
        const providers = select(Object.entries(guide.providers), { id, key: "provider", value: guide.provider, onchange });
        const rest = h("div.connecting");
        const show = (method) => fill(rest, login(guide, guide.ways.find((way) => way.method === method), place, close));
        const ways = guide.ways.map(({ method, title }) => [method, title]);
        if (ways.length) show(ways[0][0]);
        const choice = ways.length > 1 && segments("How to log in", ways, ways[0][0], show);
        fill(place, h("div.field", h("label", { for: id }, "Provider"), providers), choice, rest);
      }
      draw(first);
      return place;
    });
  }

  const guideTo = (address, provider) => get("accounts/guide", { address, provider });

  function askForAddress() {
    const fields = [{ name: "address", type: "email", label: "Mail address", required: true }];
    ask({ title: "Connect an account", fields, action: "Continue", submit: (_, { address }) => guideTo(address), then: connect });
  }

  function account({ address, provider_name: provider, in_use: uses, trouble }) {
    const outcome = h("div", { role: "status" }, trouble && h("p.fault", trouble));
    async function tryIt() {
      const { items } = await post("accounts/trial", { address });
      const faults = [...new Set(items.map((trial) => trial.trouble).filter(Boolean))];
      fill(outcome, faults.length ? faults.map((fault) => h("p.fault", fault)) : badge("Working", "fine"));
    }
    const lead = `Gofer will erase its login for ${address}. Your mail and events stay with the provider.`;
    const submit = () => remove("accounts", { address });
    const then = () => Promise.all([list.reload(), changed()]);
    const disconnect = () => ask({ title: "Disconnect this account?", lead, action: "Disconnect", submit, then });
    const after = [
      trouble
        ? button("Reconnect", () => guideTo(address).then(connect), { "aria-label": `Reconnect ${address}` })
        : button("Try it", tryIt, { "aria-label": `Try it: ${address}` }),
      iconButton("trash", `Disconnect ${address}`, disconnect),
    ];
    const details = [provider, uses.length ? `For ${usesText(uses)}` : "Not in use"];
    return h("li.integration.connected", rowContent({ title: address, details, after }), outcome);
  }

  function amend(items) {
    whenListed(items);
    return items;
  }

  const list = listing({ path: "accounts", row: account, amend, none: () => nothing("No account is connected.") });
  onChange(["settings"], signal, list.refresh);
  const actions = button("Connect an account", askForAddress, { look: "quiet", symbol: "plus" });
  return section({ title: "Your accounts", lead: "Your own mail and calendar.", actions }, list);
}
