import { LimitError } from "../base/errors.js";

type Check = (value: unknown, depth: number) => boolean;

let verdicts: Map<Check, Map<unknown, boolean>> | undefined;

/**
 * Calls a check that is recursive, or costly and shared, at most once for each value, so that no
 * schema is exponential. A value that is not yet known to be JSON is being met for the first time.
 */
export function once(check: Check, value: unknown, depth: number): boolean {
  if (depth >= 0) return check(value, depth);
  let own = (verdicts ??= new Map<Check, Map<unknown, boolean>>()).get(check);
  if (own === undefined) verdicts.set(check, (own = new Map<unknown, boolean>()));
  let verdict = own.get(value);
  if (verdict === undefined) own.set(value, (verdict = check(value, depth)));
  return verdict;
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
    verdicts = undefined;
  }
}
