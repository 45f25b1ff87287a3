// Runs documents through every entry point of the compiled TypeScript. It reads jobs and writes
// outcomes as package harness declares them.

import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { LimitError, ValidationError } from "../_js/schemart-ts/errors.js";
import { withDefaults } from "../_js/schemart-ts/report.js";
import { readings } from "./lenient.mjs";
import { streamFaults } from "./stream.mjs";
import { replies } from "./wrapper.mjs";

function attempt(parse, text) {
  try {
    return { verdict: "valid", value: parse(text), violations: [] };
  } catch (error) {
    if (error instanceof ValidationError) return { verdict: "invalid", violations: error.violations };
    if (error instanceof SyntaxError) return { verdict: "malformed", error: error.message };
    if (error instanceof LimitError) return { verdict: "limit", error: error.message };
    throw error;
  }
}

function run({ is, validate, parse, schema, all }, text) {
  const { value: parsed, ...outcome } = attempt(parse, text);
  const faults = streamFaults(schema, text, outcome.verdict, parsed, attempt);
  if (outcome.violations === undefined) return { ...outcome, faults };
  // A frozen value shows that nothing changes it.
  const value = JSON.parse(text, (_, part) => Object.freeze(part));
  if (is(value) !== (outcome.verdict === "valid")) faults.push("the guard disagrees with the parser");
  const violations = validate(value);
  if (!isDeepStrictEqual(violations, outcome.violations)) faults.push(`the validator gives ${JSON.stringify(violations)}`);
  if (outcome.verdict === "invalid" && violations.length === 0) faults.push("a ValidationError has no violations");
  if (outcome.verdict === "valid" && !isDeepStrictEqual(parsed, value)) faults.push(`the parser gives ${JSON.stringify(parsed)}`);
  if (outcome.verdict === "valid") outcome.replies = replies(all, value, faults);
  outcome.readings = readings(schema, text, value, outcome.verdict, attempt, faults);
  const filled = attempt((given) => withDefaults(given, schema), value);
  return { ...outcome, faults, filled: filled.verdict, filledText: JSON.stringify(filled.value) };
}

const outcomes = [];
for (const job of await json(process.stdin)) {
  try {
    outcomes.push(run(await import(`../_js/${job.Case}/entry.js`), Buffer.from(job.Text, "base64").toString()));
  } catch (error) {
    outcomes.push({ verdict: "failed", error: error.stack });
  }
}
process.stdout.write(JSON.stringify(outcomes));
