import { inSet, unpack, type Matcher } from "./bounds.js";

/**
 * Matches repeated classes from the start of the text, and up to its end if `end` is set. No run
 * ever has to give a character back. A negative max is no bound.
 */
export function runsMatcher(end: boolean, ...packed: [set: string, min: number, max: number][]): Matcher {
  const runs = packed.map(([set, min, max]) => ({ set: unpack(set), min, max }));
  return {
    test(text) {
      let i = 0;
      for (const { set, min, max } of runs) {
        let count = 0;
        for (; i < text.length && count !== max; count++) {
          const c = text.codePointAt(i)!;
          if (!inSet(set, c)) break;
          i += c > 0xffff ? 2 : 1;
        }
        if (count < min) return false;
      }
      return !end || i === text.length;
    },
  };
}
