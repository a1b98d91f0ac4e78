/** The HTTP API. Paths are relative, so the page also works under a proxy's prefix. */

import { capital, label } from "./words.js";

function faultIn(line) {
  const [, field, cause] = /^([a-z_]+): (.*)$/.exec(line) ?? [];
  return field ? { field, cause: capital(cause), text: `${label(field)}: ${cause}` } : { text: line };
}

export class ApiError extends Error {
  /** `status` is 0 if no answer came. A 422 has a line for each wrong field, which `faults` holds apart. */
  constructor(status, message) {
    const faults = status === 422 ? message.split("\n").map(faultIn) : [{ text: message }];
    super(faults.map(({ text }) => text).join("\n"));
    Object.assign(this, { status, faults });
  }
}

export const connection = new EventTarget();

const GATEWAY_FAULTS = [502, 504];
let bearer = null;
let signedOut = () => {};
let unanswered = null;

export function useToken(token) {
  bearer = token;
  unanswered = null;
}

export function whenSignedOut(listener) {
  signedOut = listener;
}

function unreachable() {
  connection.dispatchEvent(new Event("lost"));
  return new ApiError(0, "Gofer can't be reached. Check that it is running, and your connection.");
}

// crypto.randomUUID is missing on plain HTTP, which is how a phone reaches a machine at home.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A change that got no answer may have run. Sent again, it carries the same key, so it cannot run twice. */
function keyFor(request) {
  if (unanswered?.request !== request) unanswered = { request, key: newKey() };
  return unanswered.key;
}

function address(path, query = {}) {
  const given = Object.entries(query)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => (value ?? "") !== "");
  return `v1/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

async function refusal(response) {
  const body = await response.json().catch(() => null);
  return new ApiError(response.status, body?.error?.message ?? `Gofer answered with error ${response.status}.`);
}

const json = (response) => (response.status === 204 ? null : response.json());

export async function request(method, path, { query, body, file, token = bearer, read = json, accept, signal, key } = {}) {
  const url = address(path, query);
  const text = body && JSON.stringify(body);
  const headers = { Authorization: `Bearer ${token}` };
  if (accept) headers.Accept = accept;
  if (text) headers["Content-Type"] = "application/json";
  if (method !== "GET") headers["Idempotency-Key"] = key ?? keyFor(method + url + text);
  const answered = () => {
    if (unanswered?.key === headers["Idempotency-Key"]) unanswered = null;
  };
  try {
    const response = await fetch(url, { method, headers, body: file ?? text, cache: "no-store", signal });
    if (GATEWAY_FAULTS.includes(response.status)) throw new TypeError("only the proxy answered");
    connection.dispatchEvent(new Event("found"));
    if (!response.ok) throw await refusal(response);
    const result = await read(response);
    answered();
    return result;
  } catch (error) {
    if (signal?.aborted) throw error;
    if (!(error instanceof ApiError)) throw unreachable();
    // A turn that broke off may have done part of its work, so its retry keeps the key too.
    if (error.status < 500) answered();
    if (error.status === 401 && bearer && token === bearer) {
      useToken(null);
      signedOut();
    }
    throw error;
  }
}

export const get = (path, query) => request("GET", path, { query });
export const post = (path, body) => request("POST", path, { body });
export const patch = (path, body) => request("PATCH", path, { body });
export const remove = (path, query) => request("DELETE", path, { query });
export const callTool = (tool, args, thread) => post("calls", { tool, args, thread });
export const undoEntry = (id) => post(`audit/${encodeURIComponent(id)}/undo`);

/** Every page of a list that is known to be short, from `query.cursor` if that is given. */
export async function all(path, query) {
  const items = [];
  let cursor = query?.cursor;
  do {
    const page = await get(path, { ...query, limit: 100, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const lines of blocks.map((block) => block.split(/\r?\n/))) {
      const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
      const [name] = field("event:");
      if (name) yield { name: name.trim(), data: JSON.parse(field("data:").join("\n")) };
    }
  }
}

/** Resolves to the Turn. */
export function converse(body, onProgress, key) {
  async function read(response) {
    for await (const { name, data } of events(response)) {
      if (name === "turn") return data;
      if (name === "error") throw new ApiError(500, (data.error ?? data).message);
      if (name === "progress") onProgress(data);
    }
    throw new TypeError("the stream ended early");
  }
  return request("POST", "chat/stream", { body, read, key });
}

/** Gives `onEvent` the data of each event, until the stream ends. An error event says that the token was revoked. */
export function subscribe(path, signal, onEvent) {
  async function read(response) {
    for await (const { name, data } of events(response)) {
      if (name === "error") throw new ApiError(401, data.error.message);
      onEvent(data);
    }
  }
  return request("GET", path, { accept: "text/event-stream", signal, read });
}

/** A plain link would carry no token. */
export async function download(path, query, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await request("GET", path, { query, read: (response) => response.blob() }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
