// The charts' samples, which the browser keeps across a reload. Several processes may share an origin behind a proxy.

const KEY = `tailrace 1 ${location.pathname}`;

const stored = load();
const inUse = new Map();

/** The one array of { time, value } for this name. Whatever it holds when the page goes out of sight is kept. */
export function samplesOf(name) {
  if (!inUse.has(name)) inUse.set(name, stored.get(name) ?? []);
  return inUse.get(name);
}

function load() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map(); // The browser allows no storage.
  }
}

function save() {
  try {
    if (inUse.size > 0) localStorage.setItem(KEY, JSON.stringify([...inUse]));
  } catch {
    // Storage is full or forbidden, so the charts start afresh.
  }
}

document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", save);
