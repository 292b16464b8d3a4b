// Polls status.json and shows it. Every value goes in through textContent, so that names stay text.

import { Chart } from "./chart.js";
import { bytes, count, duration, plural, rate } from "./format.js";

const POLL_MILLIS = 1000;
// Longer than the process waits for a server that hangs.
const TIMEOUT_MILLIS = 6000;
const LAGGING_SECONDS = 10;

// For each state: its tone, its name, and how the verdict says it.
const STATES = {
  streaming: ["good", "Streaming"],
  snapshot: ["good", "Copying tables"],
  starting: ["warn", "Starting", "is starting"],
  lagging: ["warn", "Lagging", "is lagging"],
  stalled: ["warn", "Stalled", "is stalled"],
  retrying: ["warn", "Retrying", "is retrying its destination"],
  server_stalled: ["bad", "Server stalled", "follows a server that has stalled"],
  reconnecting: ["bad", "Reconnecting", "has lost its server"],
  failed: ["bad", "Failed", "has failed"],
  stopped: ["", "Stopped"],
};

// The metrics that have a line of their own. Those that are not named here or in ELSEWHERE are a sink's own gauges.
const FACTS = {
  bytes: ["Bytes delivered", bytes],
  in_flight_bytes: ["In flight", bytes],
  delivery_seconds: ["Delivery time", duration],
  checkpoint_age_seconds: ["Checkpoint age", (seconds) => duration(Math.floor(seconds))],
  retries: ["Retries", count],
  reconnects: ["Reconnects", count],
};
const ELSEWHERE = /^(rows|transactions|connected|lag_(seconds|transactions)|snapshot_table.*|tables_(waiting|copying|following))$/;

const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Leaves unchanged text alone, so that a position can be selected and a screen reader does not repeat itself. */
function write(parent, selector, text = "") {
  const element = parent.querySelector(selector);
  if (element.textContent !== text) element.textContent = text;
}

class Card {
  constructor(kind) {
    this.kind = kind;
    this.element = fromTemplate(kind);
  }

  showBasics(name, type, tone, state, position) {
    this.element.className = `${this.kind} ${tone}`;
    write(this.element, ".name", name);
    write(this.element, ".type", type);
    write(this.element, ".state", state);
    write(this.element, ".gtids", position ? position.gtids : "unknown");
    write(this.element, ".file", position?.file);
  }
}

class ServerCard extends Card {
  constructor() {
    super("server");
  }

  show({ address, version, position, error }) {
    this.showBasics(address, version, position ? "good" : "bad", position ? "Reachable" : "No answer", position);
    write(this.element, ".error", error);
  }
}

class SinkCard extends Card {
  #throughput;
  #lag;
  #before;

  constructor({ name }) {
    super("sink");
    this.name = name;
    this.#throughput = new Chart(this.element.querySelector(".throughput"), `throughput ${name}`, rate);
    this.#lag = new Chart(this.element.querySelector(".lag"), `lag ${name}`, duration, [60, 3600, 86400]);
  }

  show(sink, time) {
    const [tone, state] = STATES[stateOf(sink)];
    this.showBasics(sink.name, sink.type, tone, state, sink.position);
    this.#showThroughput(sink.metrics, time);
    this.#showLag(sink.metrics, time);
    this.#showFacts(sink.metrics);
    this.#showSnapshot(sink);
    this.#showTables(sink);
    this.#showError(sink);
  }

  #showThroughput({ rows, transactions }, time) {
    const total = rows ?? transactions;
    const before = this.#before;
    // A sink that a reload has restarted counts from nothing.
    const perSecond = before && time > before.time && total >= before.total ? (total - before.total) / (time - before.time) : undefined;
    this.#before = { total, time };
    this.#throughput.add(time, perSecond);
    write(this.element, ".throughput .label", rows === undefined ? "GTIDs announced" : "Rows delivered");
    write(this.element, ".throughput strong", rate(perSecond));
    write(this.element, ".throughput small", `${count(total)} so far`);
  }

  #showLag({ lag_seconds: seconds, lag_transactions: behind }, time) {
    this.#lag.add(time, seconds);
    write(this.element, ".lag strong", duration(seconds));
    write(this.element, ".lag small", behind === undefined ? "no transaction count" : plural(behind, "transaction"));
  }

  #showFacts(metrics) {
    const own = Object.keys(metrics).filter((name) => !Object.hasOwn(FACTS, name) && !ELSEWHERE.test(name));
    const names = [...own, ...Object.keys(FACTS).filter((name) => name in metrics)];
    this.element.querySelector(".facts").replaceChildren(...names.map((name) => fact(name, metrics[name])));
  }

  #showSnapshot({ snapshotTable, metrics }) {
    const { snapshot_tables_left: left, snapshot_table_rows: rows, snapshot_table_estimated_rows: estimate } = metrics;
    this.element.querySelector(".snapshot").hidden = !left;
    if (left) {
      const share = `${count(rows)} of about ${plural(Math.max(rows, estimate), "row")}`;
      write(this.element, ".snapshot .copying", `${snapshotTable}: ${share}, ${plural(left, "table")} left`);
      this.element.querySelector("progress").value = rows / Math.max(1, rows, estimate);
    }
  }

  #showTables({ tables, metrics }) {
    this.element.querySelector(".tables").hidden = tables.length === 0;
    const counts = ["copying", "waiting", "following"].map((state) => [metrics[`tables_${state}`], state]).filter(([n]) => n);
    const total = counts.reduce((sum, [n]) => sum + n, 0);
    const shown = total > tables.length ? ` (${tables.length} shown)` : "";
    write(this.element, ".tables summary", `Tables: ${counts.map(([n, state]) => `${count(n)} ${state}`).join(", ")}${shown}`);
    const body = this.element.querySelector("tbody");
    while (body.rows.length > tables.length) body.deleteRow(-1);
    tables.forEach((table, i) => {
      const row = body.rows[i] ?? body.appendChild(fromTemplate("table"));
      row.className = table.state;
      write(row, ".table", table.name);
      write(row, ".phase", table.state);
      write(row, ".copied", count(table.copiedRows));
      write(row, ".changes", count(table.changes));
      write(row, ".behind", duration(table.lagSeconds));
    });
  }

  #showError({ lastError, state }) {
    const error = this.element.querySelector(".error");
    error.hidden = !lastError;
    if (lastError) {
      error.classList.toggle("current", ["retrying", "server_stalled", "reconnecting", "failed"].includes(state));
      error.title = lastError.time;
      write(error, ".when", `Last error, ${lastError.ageSeconds ? `${duration(lastError.ageSeconds)} ago` : "just now"}:`);
      write(error, ".text", lastError.text);
    }
  }
}

function fact(name, value) {
  const words = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const [label, format] = Object.hasOwn(FACTS, name) ? FACTS[name] : [words, count];
  const pair = document.createElement("div");
  pair.appendChild(document.createElement("dt")).textContent = label;
  pair.appendChild(document.createElement("dd")).textContent = format(value);
  return pair;
}

function stateOf({ state, metrics }) {
  return STATES[state][0] === "good" && metrics.lag_seconds >= LAGGING_SECONDS ? "lagging" : state;
}

function showVerdict(tone, headline, detail) {
  byId("verdict").className = tone;
  write(document, "#headline", headline);
  write(document, "#detail", detail);
  document.title = `${headline} · Tailrace`;
}

function judge({ servers, sinks }) {
  const faults = [
    ...servers.filter(({ position }) => !position).map(({ address }) => ["bad", `${address} does not answer`]),
    ...sinks.flatMap((sink) => {
      const [tone, , phrase] = STATES[stateOf(sink)];
      return phrase ? [[tone, `${sink.name} ${phrase}`]] : [];
    }),
  ];
  if (faults.length === 0) {
    showVerdict("good", "All is well", `${plural(sinks.length, "sink")} running, with no lag over ${LAGGING_SECONDS} s.`);
    return;
  }
  const bad = faults.some(([tone]) => tone === "bad");
  const detail = `${faults.map(([, text]) => text).join("; ")}.`;
  showVerdict(bad ? "bad" : "warn", bad ? "Something is broken" : "Needs attention", detail);
}

const cards = { servers: [], sinks: [] };
let started;
let answeredAt;

function showCards(id, items, Kind, time) {
  // A reload may add, remove or rename sinks.
  if (cards[id].length !== items.length || items.some((item, i) => item.name !== cards[id][i].name)) {
    cards[id] = items.map((item) => new Kind(item));
    byId(id).replaceChildren(...cards[id].map((card) => card.element));
  }
  items.forEach((item, i) => cards[id][i].show(item, time));
}

function show(status) {
  // A new process counts from nothing, and may have other sinks.
  if (status.started !== started) cards.sinks = [];
  started = status.started;
  answeredAt = new Date();
  showCards("servers", status.servers, ServerCard);
  showCards("sinks", status.sinks, SinkCard, Date.parse(status.started) / 1000 + status.uptimeSeconds);
  write(document, "#process", `${status.version} · up ${duration(Math.floor(status.uptimeSeconds))}`);
  Object.assign(document.querySelector("main"), { hidden: false, className: "" });
  judge(status);
}

function showSilence() {
  const since = answeredAt ? `What follows is from ${answeredAt.toLocaleTimeString()}. ` : "";
  showVerdict("bad", "Tailrace is not answering", `${since}This page keeps trying.`);
  write(document, "#process");
  document.querySelector("main").className = "stale";
}

async function ask() {
  try {
    const response = await fetch("status.json", { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

async function poll() {
  // Each question may reach the server, so a page that nobody sees asks none.
  const status = document.hidden ? null : await ask();
  setTimeout(poll, POLL_MILLIS);
  if (status) show(status);
  else if (status === undefined) showSilence();
  else document.title = "Tailrace";
}

poll();
