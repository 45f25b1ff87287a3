import { boundsUpTo, unpack, type Matcher } from "./bounds.js";

/**
 * Matches by table. The tables hold a number in each character, counted from "0". `classes` covers
 * ASCII, then each range between the bounds. `next` is indexed by class * states + state; class 0 is
 * the end of the text, state 0 is certain failure and state 1 is certain success. With `units`, a
 * surrogate pair is two characters.
 */
export function dfaMatcher(states: number, start: number, classes: string, packedBounds: string, next: string, units = false): Matcher {
  const bounds = unpack(packedBounds);
  const columns = new Uint16Array(classes.length).map((_, i) => (classes.charCodeAt(i) - 48) * states);
  const table = new Uint8Array(next.length).map((_, i) => next.charCodeAt(i) - 48);
  return {
    test(text) {
      let state = start;
      for (let i = 0; i < text.length && state > 1; i++) {
        let c = text.charCodeAt(i);
        if (c > 127) {
          if (!units && (c = text.codePointAt(i)!) > 0xffff) i++;
          c = 128 + boundsUpTo(bounds, c);
        }
        state = table[columns[c]! + state]!;
      }
      return table[state] === 1;
    },
  };
}
