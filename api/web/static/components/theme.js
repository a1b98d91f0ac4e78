import { writeStored } from "../core/storage.js";
import { segments } from "./controls.js";

const THEMES = [
  ["system", "Follow the system", "screen"],
  ["light", "Light", "sun"],
  ["dark", "Dark", "moon"],
];
const root = document.documentElement;

function choose(theme) {
  root.dataset.theme = theme;
  writeStored("theme", theme);
  root.dispatchEvent(new Event("theme"));
}

export function themeSwitch(signal) {
  const control = segments("Theme", THEMES, root.dataset.theme ?? "system", choose);
  // The sidebar and the settings each have one.
  const agree = () => (control.querySelector(`[value=${root.dataset.theme}]`).checked = true);
  root.addEventListener("theme", agree, { signal });
  return control;
}
