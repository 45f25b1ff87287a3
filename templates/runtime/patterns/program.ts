import { inSet } from "./bounds.js";

// An instruction is four numbers: one of these, then a, b and c.

/** Succeed. */
export const MATCH = 0;
/** Read a character of set a, moving by b (1 or -1). */
export const READ = 1;
/** Go to a, and failing that to b. */
export const SPLIT = 2;
/** Go to a. */
export const JUMP = 3;
/** Be at the kind of place a, where set b holds the word characters or line terminators. */
export const ASSERT = 4;
/** Count in register a, which takes b values; lazy if c is 1. A LOOP follows. */
export const ENTER = 5;
/** Repeat from a to b times (no bound if b is negative), then go to c. */
export const LOOP = 6;
/** Count a turn of the LOOP at a. */
export const AGAIN = 7;
/** Drop the count, which took a values. */
export const LEAVE = 8;
/** Keep the position in register a. */
export const SAVE = 9;
/** Unset the registers from a up to b. */
export const CLEAR = 10;
/** Match the code up to its MATCH (or not, if b is 1), then go to a. */
export const LOOK = 11;
/** Read the text between registers a and a + 1, moving by b; in any case if c is 1. */
export const CAPTURE = 12;

/** Decides an ASSERT between two characters, which are negative at the ends of the text. */
export function holds(place: number, set: readonly number[], before: number, after: number): boolean {
  if (place > 3) return (inSet(set, before) !== inSet(set, after)) === (place === 4); // \b, \B
  const neighbour = place % 2 === 0 ? before : after; // ^, $, then the same under (?m:)
  return neighbour < 0 || (place > 1 && inSet(set, neighbour));
}
