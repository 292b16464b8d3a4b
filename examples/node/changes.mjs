#!/usr/bin/env node
// Runs a tailrace command and prints each row change: node changes.mjs bin/tailrace run -c tailrace.conf
import { spawn } from "node:child_process";
import { once } from "node:events";

// JSON.parse rounds integers beyond 2^53, such as a large BIGINT, so the long ones become strings first.
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const isUnsafe = (token) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
const parse = (line) => JSON.parse(line.replace(STRING_OR_NUMBER, (token) => (isUnsafe(token) ? `"${token}"` : token)));

/** Yields each event that the command prints, and throws if the command fails. */
async function* changes(program, ...args) {
  const tailrace = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(tailrace, "close");
  try {
    // Only a line feed ends an event: a value may hold other separators, such as U+2028.
    let rest = "";
    for await (const chunk of tailrace.stdout.setEncoding("utf8")) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      yield* lines.map(parse);
    }
    const [status] = await closed;
    if (status !== 0) throw new Error(`${program} exited with status ${status}`);
  } finally {
    tailrace.kill();
  }
}

for await (const event of changes(...process.argv.slice(2))) {
  if ("after" in event) {
    console.log([event.type, event.table, ...Object.values(event.after ?? event.before)].join(" "));
  }
}
