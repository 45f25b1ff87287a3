// Holds streams to the parser, for some ways to split a text.

import { isDeepStrictEqual } from "node:util";
import { newStream } from "../_js/schemart-ts/agent.js";

/** Tells whether a value can grow into another, without a change to anything that it shows. */
function leadsTo(partial, final) {
  if (typeof partial === "string") return typeof final === "string" && final.startsWith(partial) && (partial.isWellFormed() || !final.isWellFormed());
  if (typeof partial !== "object" || partial === null) return Object.is(partial, final);
  if (typeof final !== "object" || final === null || Array.isArray(partial) !== Array.isArray(final)) return false;
  return Object.keys(partial).every((key) => Object.hasOwn(final, key) && leadsTo(partial[key], final[key]));
}

export function streamFaults(schema, text, verdict, parsed, attempt) {
  for (const size of [1, 5, 41].map((n) => n + Math.floor(text.length / 200))) {
    const stream = newStream(schema, { maxBytes: Infinity });
    let failed = false;
    for (let i = 0; i < text.length; i += size) {
      const written = attempt((delta) => stream.write(delta), text.slice(i, i + size));
      if (written.error?.includes("duplicate key")) return []; // JSON.parse keeps the last
      failed = written.verdict !== "valid";
      const shown = stream.partial();
      if (verdict !== "valid") continue;
      if (failed) return [`a stream refuses ${text.slice(0, i + size)}: ${JSON.stringify(written)}`];
      if (shown !== undefined && !leadsTo(shown, parsed)) return [`after ${text.slice(0, i + size)} a stream shows ${JSON.stringify(shown)}`];
    }
    const closed = attempt(() => stream.close());
    // A text that is wrong before its syntax breaks down, or before it passes a limit, has both verdicts.
    const failedSooner = failed && verdict !== "valid" && verdict !== "invalid";
    if ((closed.verdict !== verdict && !failedSooner) || !isDeepStrictEqual(closed.value, parsed)) return [`a stream closes with ${JSON.stringify(closed)}`];
    if (verdict !== "valid") continue;
    attempt((delta) => stream.write(delta), " "); // which completes a number at the root
    if (!isDeepStrictEqual(stream.partial(), parsed)) return [`at its end a stream shows ${JSON.stringify(stream.partial())}`];
  }
  return [];
}
