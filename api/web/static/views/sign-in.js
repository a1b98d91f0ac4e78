import { h } from "../core/dom.js";
import { resume, tokenIn } from "../core/session.js";
import { form } from "../components/form.js";

export function signIn(reason, enter) {
  async function submit({ link }) {
    const outcome = await resume(tokenIn(link ?? ""));
    if (!outcome.signedIn) throw new Error(outcome.reason ?? "Paste the whole link, or the token at its end.");
    enter();
  }
  const field = { name: "link", label: "Link or token", type: "password", required: true };
  return h(
    "main.sign-in",
    h("img", { src: "static/gofer.svg", alt: "" }),
    h("h1", "Sign in to Gofer"),
    reason && h("p.reason", { role: "alert" }, reason),
    h("p.lead", "Open the link that ", h("code", "gofer serve"), " printed. For a new one, run this on its machine:"),
    h("p.command", h("code", "gofer token me --link")),
    h("p.hint", "If someone else runs this Gofer, ask them for a link."),
    form([field], { action: "Sign in", submit }),
  );
}
