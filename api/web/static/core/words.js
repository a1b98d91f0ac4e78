/** Turns the API's names into words for people. */

const LABELS = {
  args: "Details",
  attendees: "Guests",
  body: "Message",
  calendar_url: "Calendar address",
  completed_at: "Completed",
  deleted_at: "Put in the trash",
  description: "Note",
  image_urls: "Picture addresses",
  recurrence: "Repeats",
};
const UNITS = { DAILY: "day", WEEKLY: "week", MONTHLY: "month", YEARLY: "year" };
const DAYS = { MO: "Mon", TU: "Tue", WE: "Wed", TH: "Thu", FR: "Fri", SA: "Sat", SU: "Sun" };
const PLACES = { 1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", "-1": "last" };

/** The repetitions that a form offers, as pairs of an RRULE and its label. */
export const REPEATS = [
  ["", "Never"],
  ["FREQ=DAILY", "Every day"],
  ["FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "Every weekday"],
  ["FREQ=WEEKLY", "Every week"],
  ["FREQ=WEEKLY;INTERVAL=2", "Every 2 weeks"],
  ["FREQ=MONTHLY", "Every month"],
  ["FREQ=YEARLY", "Every year"],
];

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) => (Object.hasOwn(LABELS, name) ? LABELS[name] : capital(name.replaceAll("_", " ")));
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;

export function minutesText(minutes) {
  if (minutes % 1440 === 0) return count(minutes / 1440, "day");
  return minutes % 60 === 0 ? count(minutes / 60, "hour") : count(minutes, "minute");
}

/** An RRULE in words. One with parts that these words would leave out is returned as it is. */
export function repeatText(rule) {
  const parts = Object.fromEntries(rule.replace("RRULE:", "").split(";").map((part) => part.split("=")));
  const { FREQ, INTERVAL = "1", BYDAY, BYMONTHDAY, COUNT, UNTIL, WKST, ...others } = parts;
  if (!UNITS[FREQ] || Object.keys(others).length) return rule;
  const weekday = (day) => (day.length > 2 ? `the ${PLACES[parseInt(day)]} ` : "") + DAYS[day.slice(-2)];
  const words = [
    INTERVAL === "1" ? `Every ${UNITS[FREQ]}` : `Every ${INTERVAL} ${UNITS[FREQ]}s`,
    BYDAY && `on ${BYDAY.split(",").map(weekday).join(", ")}`,
    BYMONTHDAY && (BYMONTHDAY === "-1" ? "on the last day" : `on day ${BYMONTHDAY}`),
    COUNT && `(${count(Number(COUNT), "time")})`,
    UNTIL && `until ${UNTIL.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3")}`,
  ];
  return words.filter(Boolean).join(" ");
}
