// Finds where sloppy documents start and end in a reply, by the same rules as Go's sdk/envelope.

import { documentEnd, goesOn, isAmong, isScalar, opensDocument, skipSpace, type Bounds, type Finder } from "../replies/candidates.js";
import { anyQuote, isBareKeyAt } from "./quotes.js";
import { SloppyReader } from "./sloppy.js";

/** Returns a finder for one text. It knows a bracket within single quotes or a comment from one that counts. */
export function sloppyFinder(): Finder {
  // No text is read twice in vain, which keeps the work linear.
  let reached = 0;
  function bounds(s: string, i: number): Bounds | undefined {
    if (!isAmong(s[i], "{[")) return undefined;
    const opens = opensDocument(s, i);
    const mayOpen = opens || isAmong(s[skipSpace(s, i + 1)], `${anyQuote}#,`);
    if (!mayOpen || i < reached) return opens ? documentEnd(s, i) : undefined;
    const reader = new SloppyReader(s, i);
    const isRead = reader.value() !== undefined;
    reached = reader.reached;
    const stop = reader.position;
    if (isRead) {
      const next = skipSpace(s, stop);
      const bareMemberFollows = reader.isMended && s[next] === "," && isBareKeyAt(s, skipSpace(s, next + 1));
      return goesOn(s, stop) || bareMemberFollows ? documentEnd(s, stop, 1) : [stop, false];
    }
    if (!reader.isSure) return opens ? documentEnd(s, i) : undefined;
    if (reached === s.length) return [s.length, true, true];
    const counted = documentEnd(s, i);
    return counted[0] > stop ? counted : documentEnd(s, stop, reader.depth);
  }
  return { bounds, isScalar: (text) => isScalar(text) || (!/[[{]/.test(text) && new SloppyReader(text, 0).whole() !== undefined) };
}

/** Returns, for one text, the function that steps over a sloppy document, whose strings may hold tags such as <think>. */
export function sloppySkipper(): (s: string, i: number) => number {
  let reached = 0;
  return (s, i) => {
    if (i < reached || !isAmong(s[i], "{[")) return i + 1;
    const reader = new SloppyReader(s, i);
    const isRead = reader.value() !== undefined;
    reached = reader.reached;
    return isRead ? reader.position : i + 1;
  };
}
