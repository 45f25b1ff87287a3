// Holds repair and tolerant to the parser.

import { isDeepStrictEqual } from "node:util";
import { repair, tolerant } from "../_js/schemart-ts/agent.js";

/** Returns a harness.Reading for each. The value is frozen. */
export function readings(schema, text, value, verdict, attempt, faults) {
  const all = {};
  for (const [name, read] of Object.entries({ repair: () => repair(text, schema), tolerant: () => tolerant(typeof value === "string" ? text : value, schema) })) {
    const result = attempt(read).value;
    const notes = (result?.fixes ?? result?.unknown ?? []).map(({ pointer, kind, keyword }) => `${pointer} ${kind ?? keyword}`);
    all[name] = { accepted: result !== undefined, text: JSON.stringify(result?.value), notes };
    const isUntouched = result !== undefined && notes.length === 0 && isDeepStrictEqual(result.value, value);
    if (verdict === "valid" && !isUntouched) faults.push(`${name} makes ${JSON.stringify(result)} of a valid document`);
  }
  return all;
}
