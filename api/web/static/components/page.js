/** The frame that every view but the chat shares. */

import { h, newId } from "../core/dom.js";

export function page({ title, lead, actions }, ...content) {
  const heading = h("div", h("h1", title), lead && h("p.lead", lead));
  return h("div.page", h("header.page-head", heading, actions && h("div.actions", actions)), content);
}

export function section({ title, lead, actions }, ...content) {
  const id = newId();
  const heading = h("div", h("h2", { id }, title), lead && h("p.hint", lead));
  const head = h("div.section-head", heading, actions && h("div.actions", actions));
  return h("section", { "aria-labelledby": id }, head, content);
}

/** `links` are pairs of an address and its words. */
export function tabs(name, links, current) {
  const tab = ([href, words]) => h("a", { href, key: href, "aria-current": href === current && "page" }, words);
  return h("nav.tabs", { "aria-label": name }, links.map(tab));
}

/** One line of a list: something before, a title with details below it, and controls after. */
export function rowContent({ before, title, details = [], after }) {
  const facts = details.flat().filter(Boolean).map((fact) => h("span", fact));
  const text = h("div.text", h("div.title", title), facts.length > 0 && h("p.meta", facts));
  return h("div.row", before, text, after && h("div.actions", after));
}

export const row = (content) => h("li", rowContent(content));
