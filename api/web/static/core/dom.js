/** Builds elements. Strings always become text nodes, so nothing that a user wrote is ever read as markup. */

const PROPERTIES = new Set(["value", "checked", "hidden"]);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("button.primary", { onclick }, "Send")`. The attributes may be left out; `key` names a control for `fill`. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (tag === "button") element.type = "button";
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  element.append(...present(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name === "key") element.dataset.key = value;
    else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, value);
  }
  return element;
}

/** Replaces the children. Focus goes back to the control with the same key, or else stays in the container. */
export const fill = (container, ...children) => redraw(container, () => children);

/** As `fill`, for a `draw` that takes elements out of the container to use them again. */
export function redraw(container, draw) {
  const held = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...present([draw()]));
  if (held && held !== document.activeElement) {
    const twin = held.dataset.key && container.querySelector(`[data-key="${CSS.escape(held.dataset.key)}"]`);
    focus(held.isConnected ? held : twin || container);
  }
  return container;
}

/** As `fill`, but a child that is there already is left alone, with its focus, its selection and its scrolling. */
export function arrange(container, children) {
  const wanted = new Set(present(children));
  for (const child of [...container.children].filter((one) => !wanted.has(one))) {
    if (child.contains(document.activeElement)) focus(container);
    child.remove();
  }
  [...wanted].forEach((child, at) => {
    if (container.children[at] !== child) container.insertBefore(child, container.children[at] ?? null);
  });
  return container;
}

export function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** Runs `work` unless `element` is still busy with the last. Not `disabled`, which would drop the focus. */
export async function once(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await work();
  } finally {
    element.ariaBusy = null;
  }
}

let lastId = 0;
export const newId = () => `e${++lastId}`;

/** An SVG element with one path. */
export function drawing(path, attributes) {
  const [svg, outline] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.appendChild(outline).setAttribute("d", path);
  return svg;
}
