import { inSet, unpack, type Matcher } from "./bounds.js";
import { LimitError } from "../base/errors.js";
import { AGAIN, ASSERT, ENTER, JUMP, LEAVE, LOOP, MATCH, READ, SPLIT, holds } from "./program.js";

// As in Go. Only a pattern that keeps hundreds of paths open at once, such as a.{9999}b, can run out.
const BASE_STEPS = 50_000_000;
const STEPS_PER_CHARACTER = 1000;

/**
 * Follows every path through a program at once, in time linear in the text. A thread is two
 * numbers: an instruction, and counts with a digit for each counted loop around it.
 */
export function nfaMatcher(code: readonly number[], packedSets: readonly string[], anchored: boolean, units: boolean): Matcher {
  const sets = packedSets.map(unpack);
  const slots: number[] = []; // where the marks of each instruction start
  let size = 0;
  for (let at = 0, width = 1; at < code.length; at += 4) {
    slots.push(size);
    size += width;
    if (code[at] === ENTER) width *= code[at + 2]!;
    if (code[at] === LEAVE) width /= code[at + 1]!;
  }
  let marks: Float64Array | undefined; // the round in which each thread was last seen
  let round = 0;
  let steps = 0;

  /** Empties pending, and adds to moved the threads that read `after`. True means a match. */
  function advance(pending: number[], moved: number[], before: number, after: number): boolean {
    const seen = (marks ??= new Float64Array(size));
    round++;
    while (pending.length > 0) {
      const counts = pending.pop()!;
      const pc = pending.pop()!;
      if (seen[slots[pc]! + counts] === round) continue;
      seen[slots[pc]! + counts] = round;
      steps++;
      const a = code[pc * 4 + 1]!;
      const b = code[pc * 4 + 2]!;
      switch (code[pc * 4]) {
        case MATCH:
          return true;
        case READ:
          steps++;
          if (inSet(sets[a]!, after)) moved.push(pc + 1, counts);
          break;
        case SPLIT:
          pending.push(b, counts, a, counts);
          break;
        case JUMP:
          pending.push(a, counts);
          break;
        case ASSERT:
          if (holds(a, sets[b]!, before, after)) pending.push(pc + 1, counts);
          break;
        case ENTER:
          pending.push(pc + 1, counts * b);
          break;
        case LOOP: {
          const count = counts % code[pc * 4 - 2]!;
          if (count >= a) pending.push(code[pc * 4 + 3]!, counts);
          if (count !== b) pending.push(pc + 1, counts);
          break;
        }
        case AGAIN: {
          // A loop without a bound stops counting at its minimum.
          const values = code[a * 4 - 2]!;
          pending.push(a, counts % values < values - 1 ? counts + 1 : counts);
          break;
        }
        case LEAVE:
          pending.push(pc + 1, Math.floor(counts / a));
          break;
        default:
          pending.push(pc + 1, counts);
      }
    }
    return false;
  }

  return {
    test(text) {
      let budget = BASE_STEPS;
      steps = 0;
      let pending = [0, 0];
      let moved: number[] = [];
      for (let i = 0, before = -1; ; i += before > 0xffff ? 2 : 1) {
        const after = i >= text.length ? -1 : units ? text.charCodeAt(i) : text.codePointAt(i)!;
        if (advance(pending, moved, before, after)) return true;
        if (!anchored) moved.push(0, 0);
        if (after < 0 || moved.length === 0) return false;
        if (steps > (budget += STEPS_PER_CHARACTER)) throw new LimitError("pattern steps", budget);
        [pending, moved, before] = [moved, pending, after];
      }
    },
  };
}
