/** Who is signed in. A link is traded, once, for a token that belongs to this browser. */

import { remove, request, useToken } from "./api.js";
import { readStored, writeStored } from "./storage.js";

const BAD_LINK = "That link or token is not valid. A link works once, within a day.";
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = { Android: "Android", iPhone: "iPhone", iPad: "iPad", Windows: "Windows", Mac: "Mac", Linux: "Linux" };

/** The answer of GET /v1/me. */
export let me = null;
let skew = 0;
const forgetters = [];

/** By the server's clock, which is the one that expires approvals and ends the day. */
export const now = () => Date.now() + skew;

/** For when the server's day is not this page's: its midnight came a moment sooner, or a clock or the zone changed. */
export async function resetClock() {
  const { now: time, timezone } = await request("GET", "me");
  skew = Date.parse(time) - Date.now();
  me.timezone = timezone;
}

export const tokenIn = (text) => text.trim().replace(/^.*#token=/s, "");

/** Takes the token out of the address, so that it is not bookmarked, shared or left in the back button. */
export function takeLink() {
  if (!location.hash.startsWith("#token=")) return null;
  const token = tokenIn(location.hash);
  history.replaceState(null, "", location.pathname);
  return token;
}

async function holderOf(token) {
  if (!token || !/^[!-~]+$/.test(token)) return null;
  try {
    return await request("GET", "me", { token });
  } catch (error) {
    if (error.status === 401) return null;
    throw error;
  }
}

function deviceName() {
  const among = (names) => Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  return [among(BROWSERS) ?? "A browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}

/** Signs in with the link's token if there is one, and otherwise with the stored one. */
export async function resume(link) {
  useToken(null);
  let token = readStored("token");
  const [known, invited] = await Promise.all([holderOf(token), holderOf(link)]);
  me = known;
  if (invited && invited.user !== known?.user) {
    // Nothing will hold the other user's token any more, and it would never expire.
    if (known) await request("DELETE", `tokens/${known.token.id}`, { token });
    ({ token } = await request("POST", "tokens", { token: link, body: { name: deviceName(), sign_in: true } }));
    me = await holderOf(token);
  } else if (invited?.token.link) {
    // It is not needed, but it has been opened, and must not work from the browser's history.
    await request("DELETE", `tokens/${invited.token.id}`, { token: link });
  }
  if (me) skew = Date.parse(me.now) - Date.now();
  writeStored("token", me && token);
  useToken(me && token);
  return { signedIn: Boolean(me), reason: link ? BAD_LINK : token && "This browser's sign-in has ended." };
}

/** For a module that keeps something of the user's in memory. */
export const onSignOut = (forget) => forgetters.push(forget);

export async function signOut() {
  await remove(`tokens/${me.token.id}`);
  writeStored("token", null);
  writeStored("outbox", null);
  for (const forget of forgetters) forget();
  useToken(null);
}
