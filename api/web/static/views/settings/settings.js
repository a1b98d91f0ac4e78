import { me } from "../../core/session.js";
import { page, tabs } from "../../components/page.js";
import { account } from "./account.js";
import { autonomy } from "./autonomy.js";
import { household } from "./household.js";
import { integrations } from "./integrations.js";
import { rules } from "./rules.js";

const TABS = [
  ["#/settings", "Autonomy", autonomy],
  ["#/settings/rules", "Rules", rules],
  ["#/settings/integrations", "Integrations", integrations],
  ["#/settings/household", "Household", household],
  ["#/settings/account", "Account", account],
];

export function settings(visit) {
  const [current, , view] = TABS.find(([href]) => href === `#/settings/${visit.part}`) ?? TABS[0];
  const offered = TABS.filter(([, , one]) => one !== household || me.owner);
  return page({ title: "Settings" }, tabs("Settings", offered, current), view(visit));
}
