// Reads a string whose quotes may be wrong, by the same rules as Go's sdk/envelope.

import { isAmong, skipSpace } from "../replies/candidates.js";
import type { FixKind } from "./fixes.js";

/** The characters that may end a string, by the one that starts it. */
const closingQuotes: Record<string, string> = { '"': '"', "'": "'", "“": '“”"', "”": '“”"', "‘": "‘’'", "’": "‘’'" };

export const anyQuote = "\"'“”‘’";

const asciiWord = /[A-Za-z\d]/;
const anyWord = /[A-Za-z\d\u0080-\u2017\u2020-\uffff]/;

/** A string as far as it could be read. It has no text if it has no one reading. */
export interface Quoted {
  text?: string;
  end: number;
  fixes: FixKind[];
}

/**
 * Reads the string that starts at i. A quote within it is text if it is an apostrophe, an inch mark, or one of a pair
 * on one line. So `"the "best" one"` is one string, but `"a "b", "c" d"` might be two, and has no reading.
 */
export function readQuoted(s: string, i: number): Quoted {
  const quotes = closingQuotes[s[i]!]!;
  const fixes = new Set<FixKind>(s[i] === '"' ? [] : ["quotes"]);
  let text = "";
  let isInPair = false;
  for (i++; i < s.length; i++) {
    const c = s[i]!;
    if (c === "\\" && isAmong(s[i + 1], "'“”‘’")) {
      fixes.add("quotes");
      text += s[++i];
    } else if (c === "\\") {
      const [escape] = /^\\(["\\/bfnrt]|u[\da-fA-F]{4})/.exec(s.slice(i, i + 6)) ?? [];
      if (escape === undefined) break;
      text += JSON.parse(`"${escape}"`) as string;
      i += escape.length - 1;
    } else if (c < " ") {
      if (!isAmong(c, "\n\r\t") || isInPair) break;
      fixes.add("line feed");
      text += c;
    } else if (quotes.includes(c)) {
      if (isInPair && mayEndValue(s, i + 1)) break;
      const isMark = isApostrophe(s, i, isInPair) || (!isInPair && isInchMark(s, i));
      if (!isMark && !isInPair && !opensPair(s, i)) return { text, end: i + 1, fixes: [...fixes] };
      if (!isMark) isInPair = !isInPair;
      fixes.add("quotes");
      text += c;
    } else {
      text += c;
    }
  }
  return { end: i, fixes: [] };
}

/** Knows "it's" and, where no pair is open, "the users' files". */
function isApostrophe(s: string, i: number, isInPair: boolean): boolean {
  const next = s[i + 1] === " " && !isInPair ? i + 2 : i + 1;
  return isAmong(s[i], "'’") && anyWord.test(s.charAt(i - 1)) && anyWord.test(s.charAt(next));
}

/** Knows `a 5" nail`. */
function isInchMark(s: string, i: number): boolean {
  return isAmong(s[i - 1], "0123456789") && s[i + 1] === " " && asciiWord.test(s.charAt(i + 2));
}

function opensPair(s: string, i: number): boolean {
  const startsComment = s.startsWith("//", i + 1) || s.startsWith("/*", i + 1);
  const startsText = i + 1 < s.length && !isAmong(s[i + 1], " \t\r\n,:]}") && !startsComment;
  return startsText && !asciiWord.test(s.charAt(i - 1));
}

/** Tells whether what follows a quote, from i on, could follow a string. A comma and a plain word could not. */
function mayEndValue(s: string, i: number): boolean {
  i = skipSpace(s, i);
  if (s[i] !== ",") return i === s.length || isAmong(s[i], ":]}");
  const start = skipSpace(s, i + 1);
  const startsWord = /[A-Za-z]/.test(s.charAt(start));
  return !startsWord || isBareKeyAt(s, start);
}

/** Returns the position after the name without quotes at i. */
export function bareKeyEnd(s: string, i: number): number {
  while (isAmong(s[i], "_$-.") || anyWord.test(s.charAt(i))) i++;
  return i;
}

/** Tells whether a name without quotes, and its colon, stand at i. */
export function isBareKeyAt(s: string, i: number): boolean {
  const end = bareKeyEnd(s, i);
  return end > i && s[skipSpace(s, end)] === ":";
}
