// Prints, as JSON, the times of isT and of Ajv in each round, and the sizes of the bundles.
//
// Usage: node race.js ROUNDS TURN_MILLISECONDS

import { readFileSync, readdirSync } from "node:fs";
import { ajvStandalone, compiled, generated, roots } from "./contenders.js";

const [rounds, turn] = process.argv.slice(2).map(Number);
const guards = await import(`data:text/javascript,${encodeURIComponent(generated("is", false))}`);
const ajv = Object.fromEntries(Object.keys(roots).map((name) => [name, compiled(name)]));

/** Returns the nanoseconds of CPU time that a call takes. Every contender is called from here, so none is inlined. */
function timed(check, documents, calls) {
  const start = process.cpuUsage();
  for (let i = 0; i < calls; i++) {
    if (!check(documents[i % documents.length])) throw new Error("a valid payload was refused");
  }
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1000) / calls;
}

function callsPerTurn(check, documents) {
  let calls = 1;
  while (timed(check, documents, calls) * calls < turn * 2e6) calls *= 2;
  return Math.ceil((turn * 1e6) / timed(check, documents, calls));
}

const folder = new URL("../payloads/", import.meta.url);
const races = readdirSync(folder).map((file) => file.replace(/\.json$/, "")).sort().map((name) => {
  const [envelope] = name.split("-");
  const text = readFileSync(new URL(`${name}.json`, folder), "utf8");
  return { name, checks: [guards[`is${roots[envelope]}`], ajv[envelope]], documents: Array.from({ length: 8 }, () => JSON.parse(text)) };
});

// Each contender meets every payload before any is measured, as it would in a server.
for (const { checks, documents } of races) for (const check of checks) callsPerTurn(check, documents);

const payloads = races.map(({ name, checks, documents }) => {
  const calls = checks.map((check) => callsPerTurn(check, documents));
  const times = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const i of round % 2 === 0 ? [0, 1] : [1, 0]) times[i].push(timed(checks[i], documents, calls[i]));
  }
  return { name, ours: times[0], ajv: times[1] };
});

const bytes = {
  ours: Buffer.byteLength(generated("validate", true)),
  ajv: Buffer.byteLength(ajvStandalone()),
  guards: Buffer.byteLength(generated("is", true)),
  oneGuard: Buffer.byteLength(generated("is", true, ["deliverable"])),
};
console.log(JSON.stringify({ node: process.version, payloads, bytes }));
