import { LimitError } from "../base/errors.js";
import { isJson, known } from "../base/json.js";

type Check = (value: unknown, depth: number) => boolean;

interface Verdict {
  check: Check;
  depth: number;
  valid: boolean;
}

/** The number of calls above which a verdict is remembered. No check of a value then costs more than this twice. */
const rememberedCalls = 32;

/**
 * Each branch of a union that is tried may go through all that lies below, to see that it is JSON. From this
 * depth on that is done once, beforehand, so that the cost does not grow with the square of the depth.
 */
const deep = 16;

let calls = 0;
let verdicts: Map<unknown, Verdict[]> | undefined;

/** Calls a check that is recursive, or costly and shared, so that no schema is exponential. */
export function once(check: Check, value: unknown, depth: number): boolean {
  if (depth >= deep && !isJson(value, depth)) return false;
  return onceAt(check, value, depth >= deep || depth < 0 ? known : depth);
}

/** Is once for a check that skips what its schema does not describe, and so gains nothing from a walk beforehand. */
export function onceAt(check: Check, value: unknown, at: number): boolean {
  const before = ++calls;
  const earlier = verdicts === undefined ? undefined : recall(verdicts.get(value), check, at);
  if (earlier !== undefined) return earlier;
  const valid = check(value, at);
  if (calls - before > rememberedCalls) {
    remember(value, { check, depth: at, valid });
    calls = before;
  }
  return valid;
}

function recall(ofValue: Verdict[] | undefined, check: Check, depth: number): boolean | undefined {
  return ofValue?.find((verdict) => verdict.check === check && verdict.depth === depth)?.valid;
}

function remember(value: unknown, verdict: Verdict): void {
  verdicts ??= new Map<unknown, Verdict[]>();
  const ofValue = verdicts.get(value);
  if (ofValue === undefined) verdicts.set(value, [verdict]);
  else ofValue.push(verdict);
}

/** Runs a check that uses once, and then forgets its verdicts, since the value may change. */
export function run(check: Check, value: unknown): boolean {
  try {
    return check(value, 0);
  } catch (error) {
    // Firefox has a class of its own for a full stack.
    const overflow = error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
    throw overflow ? new LimitError("call stack", 0) : error;
  } finally {
    calls = 0;
    verdicts = undefined;
  }
}
