import { remove } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dayOf, dayText } from "../../core/time.js";
import { iconButton, segments } from "../../components/controls.js";
import { ask } from "../../components/dialog.js";
import { listing } from "../../components/listing.js";
import { row } from "../../components/page.js";
import { empty } from "../../components/states.js";
import { toast } from "../../components/toast.js";

export function lessons() {
  let tentative = false;

  function forgotten() {
    toast("Forgotten.");
    return list.reload();
  }

  function lesson({ id, statement, weight, active, updated_at: at }) {
    const submit = () => remove(`lessons/${id}`);
    const forget = () => ask({ title: "Forget this?", lead: statement, action: "Forget", submit, then: forgotten });
    return row({
      title: statement,
      details: [weight === 1 ? "Seen once" : `Seen ${weight} times`, dayText(dayOf(at)), !active && "Not acted on yet"],
      after: iconButton("trash", `Forget: ${statement}`, forget, { key: `forget-${id}` }),
    });
  }

  function show(which) {
    tentative = which === "all";
    list.restart();
  }

  const none = () => empty("spark", "Nothing learned yet", "It takes a few corrections or choices of the same kind.");
  const list = listing({ path: "lessons", query: () => ({ tentative }), row: lesson, none });
  const hint = h("p.hint", "Picked up from your corrections, choices and habits.");
  const scope = segments("Lessons to show", [["used", "In use"], ["all", "All it has noticed"]], "used", show);
  return [h("div.toolbar.filters", hint, scope), list];
}
