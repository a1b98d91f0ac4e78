/** What Gofer knows about the user. Each thing can be removed. */

import { page, tabs } from "../../components/page.js";
import { lessons } from "./lessons.js";
import { memories } from "./memories.js";
import { people } from "./people.js";

const TABS = [
  ["#/knows", "Memories", memories],
  ["#/knows/people", "People", people],
  ["#/knows/learned", "Learned", lessons],
];

export function memory({ part }) {
  const [current, , view] = TABS.find(([href]) => href === `#/knows/${part}`) ?? TABS[0];
  const heading = { title: "What Gofer knows", lead: "All of it is yours to read, and to remove." };
  return page(heading, tabs("What Gofer knows", TABS, current), view());
}
