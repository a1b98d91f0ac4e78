import { whenSignedOut } from "./core/api.js";
import { fill } from "./core/dom.js";
import { resume, takeLink } from "./core/session.js";
import { failure } from "./components/states.js";
import { shell } from "./shell.js";
import { signIn } from "./views/sign-in.js";

const app = document.getElementById("app");
let visit = new AbortController();

function leave() {
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  document.getElementById("toasts").replaceChildren();
  document.title = "Gofer";
}

function showSignIn(reason) {
  leave();
  fill(app, signIn(reason, showShell));
  app.querySelector("input").focus();
}

function showShell() {
  leave();
  shell(app, visit.signal, () => showSignIn("You are signed out."));
}

async function start(link) {
  try {
    const outcome = await resume(link);
    if (outcome.signedIn) showShell();
    else showSignIn(outcome.reason);
  } catch (error) {
    leave();
    fill(app, failure(error, () => start(link)));
  }
}

whenSignedOut(() => showSignIn("This browser's sign-in has ended."));
// A link opened in a tab that already shows the page changes only the fragment, and loads nothing.
addEventListener("hashchange", () => {
  const link = takeLink();
  if (link) start(link);
});
start(takeLink());
