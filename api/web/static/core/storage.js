/** Wraps localStorage. Where it refuses storage, values last as long as the tab. */

const fallback = new Map();

export function readStored(name) {
  try {
    return localStorage.getItem(`gofer.${name}`);
  } catch {
    return fallback.get(name) ?? null;
  }
}

export function writeStored(name, value) {
  try {
    if (value === null) localStorage.removeItem(`gofer.${name}`);
    else localStorage.setItem(`gofer.${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
