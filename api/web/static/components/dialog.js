/** Modal dialogs. The browser keeps the focus inside one, and hands it back afterwards. */

import { h, newId } from "../core/dom.js";
import { form } from "./form.js";

/** `content(close)` gives what goes below the title. */
export function dialog(title, content) {
  const id = newId();
  const box = h("dialog", { "aria-labelledby": id, onclose: () => box.remove() }, h("h2", { id }, title));
  box.append(...[content(() => box.close())].flat().filter(Boolean));
  document.body.append(box);
  box.showModal();
}

/** A form in a dialog, which closes once `submit` has succeeded. `then` gets the result, with the focus back. */
export function ask({ title, lead, fields = [], action, submit, then }) {
  dialog(title, (close) => {
    async function finish(changed, values) {
      const result = await submit(changed, values);
      close();
      await then?.(result);
    }
    return [lead && h("p.lead", lead), form(fields, { action, submit: finish, cancel: close })];
  });
}
