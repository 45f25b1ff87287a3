// Prints, as JSON, the times that a stream takes for two texts in each round, and that of the AI SDK for the second.
//
// Usage: node stream.js ROUNDS PIECE_SIZE SMALL_TEXT LARGE_TEXT

import { parsePartialJson } from "ai";
import { bundle } from "./contenders.js";

const [rounds, size] = process.argv.slice(2, 4).map(Number);
const [small, large] = process.argv.slice(4).map((text) => text.match(new RegExp(`.{1,${size}}`, "gs")));
const code = bundle('export { AgentDeliverableSchema, newStream } from "../../sdk/ts/deliverable/index.ts";', false);
const { AgentDeliverableSchema, newStream } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

function ours(pieces) {
  const stream = newStream(AgentDeliverableSchema);
  for (const piece of pieces) {
    stream.write(piece);
    stream.partial();
  }
  stream.close();
}

async function peer(pieces) {
  let text = "";
  for (const piece of pieces) await parsePartialJson((text += piece));
}

/** Returns the microseconds of CPU time that a call takes. */
async function timed(read, pieces, calls) {
  const start = process.cpuUsage();
  for (let i = 0; i < calls; i++) await read(pieces);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / calls;
}

await timed(ours, large, 10);
await timed(peer, small, 1);
const times = { small: [], large: [], peer: [await timed(peer, large, 1)] };
for (let round = 0; round < rounds; round++) {
  times.small.push(await timed(ours, small, 20));
  times.large.push(await timed(ours, large, 2));
}
console.log(JSON.stringify(times));
