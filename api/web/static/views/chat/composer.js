/** The message box. What was typed in a conversation, and not sent, is kept while the user looks elsewhere. */

import { all } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { onSignOut } from "../../core/session.js";
import { select } from "../../components/controls.js";
import { icon } from "../../components/icons.js";

const drafts = new Map();
onSignOut(() => drafts.clear());

/**
 * `draftKey()` names the conversation. `send(text, about)` returns whether it took the message.
 * `about` is what `onShow()` gave as the typing began: a card that came since is not what the words answer.
 */
export function composer(draftKey, send, onShow) {
  const words = { placeholder: "Tell Gofer what you need", "aria-label": "Message", enterkeyhint: "send" };
  const input = h("textarea", { ...words, rows: 1, value: drafts.get(draftKey())?.text ?? "", oninput, onkeydown });
  const foot = h("div.composer-foot", h("p.hint", "Gofer asks before anything goes out to other people."));
  const fault = h("p.fault", { role: "alert" });
  let workspace = null;

  function fit() {
    input.style.height = "auto";
    input.style.height = `${input.scrollHeight}px`;
  }

  function oninput() {
    const about = drafts.get(draftKey())?.about ?? onShow();
    if (input.value) drafts.set(draftKey(), { text: input.value, about });
    else drafts.delete(draftKey());
    fill(fault);
    fit();
  }

  function onkeydown(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onsubmit(event);
  }

  function onsubmit(event) {
    event.preventDefault();
    if (!input.value.trim() || !send(input.value.trim(), drafts.get(draftKey())?.about)) return;
    input.value = "";
    oninput();
  }

  function offer(names) {
    if (!names.length) return;
    workspace = select([["", "None"], ...names.map((name) => [name, name])], {});
    foot.append(h("label.hint", "Workspace ", workspace));
  }

  // Without the list, the chat still works outside any workspace.
  all("workspaces").then(offer, () => {});
  requestAnimationFrame(fit);
  const submit = h("button.button.primary.send", { type: "submit", "aria-label": "Send" }, icon("send"));
  const whole = h("form.composer", { onsubmit }, fault, h("div.composer-box", input, submit), foot);
  whole.workspace = () => workspace?.value || undefined;
  /** Files what is in the box under the present `draftKey()`. */
  whole.refile = oninput;
  /** Puts a message that was refused back, ahead of anything typed since. */
  whole.takeBack = (text, reason) => {
    input.value = [text, input.value].filter(Boolean).join("\n");
    oninput();
    fill(fault, reason);
  };
  return whole;
}
