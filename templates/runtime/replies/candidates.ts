// Finds what may be JSON documents in a model's reply, by the same rules as Go's sdk/envelope.

/** A stretch of a reply that sets out to be a JSON document, well-formed or not. */
export interface Candidate {
  text: string;
  /** The reply ended inside it. */
  open?: boolean;
  /** It is open, and known to have no fault before its end. */
  cut?: boolean;
  /** It may well be prose, like the "[1]" of a footnote, so its faults are no news. */
  aside?: boolean;
}

/** Where a candidate ends, and its open and cut. */
export type Bounds = [end: number, open: boolean, cut?: boolean];

/** Knows documents by their syntax. */
export interface Finder {
  /** Tells whether a whole text is a string, a number or a literal. */
  isScalar(text: string): boolean;
  /** Gives undefined where no object or array starts at i. It is asked from left to right. */
  bounds(s: string, i: number): Bounds | undefined;
}

function strictFinder(): Finder {
  return { isScalar, bounds: (s, i) => (opensDocument(s, i) ? documentEnd(s, i) : undefined) };
}

const fence = "```";
export const space = " \t\r\n";

/**
 * Yields the outermost candidates. They never overlap, and each look ahead stops at the next bracket,
 * quote or fence, so the work is linear in the reply.
 */
export function* candidates(reply: string, finder = strictFinder()): Generator<Candidate, void> {
  const whole = trim(reply);
  if (finder.isScalar(whole)) return yield { text: whole };
  let fenced = false;
  for (let i = 0; i < reply.length; ) {
    const bounds = finder.bounds(reply, i);
    if (fenceAt(reply, i)) {
      while (reply[i] === "`") i++;
      fenced = !fenced;
      const end = fenced ? reply.indexOf(fence, i) : -1;
      if (end < 0) continue;
      // A string, a number or a literal cannot be told from prose unless it fills a block.
      const body = trim(reply.slice(i, end).replace(/^[^\n]*/, ""));
      if (!finder.isScalar(body)) continue;
      yield { text: body };
      i = end;
    } else if (bounds) {
      const [end, open, cut = false] = bounds;
      const text = reply.slice(i, end);
      const aside = !/[":]/.test(text) && !standsAlone(reply, i, end);
      const isProse = aside && !open && comesNext(text, 1, "]}"); // as in "[]byte" and "- [ ] test"
      if (!isProse) yield { text, open, cut, aside };
      i = !open && text.endsWith("`") ? end - 1 : end; // back to the fence that ended it
    } else {
      i++;
    }
  }
}

export function isScalar(text: string): boolean {
  if (!text.startsWith('"')) return /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/.test(text);
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

// What may share a line with a document without making it prose: backticks, or a tag such as <result>.
const openingMarkup = /^(`+(json)?|<[\w-]+>)?$/;
const closingMarkup = /^(`+|<\/[\w-]+>)?$/;

/**
 * Tells whether the text from start to end has its lines to itself. It looks no further than the
 * brackets of a neighbour, so a long line is not read again for each candidate in it.
 */
function standsAlone(s: string, start: number, end: number): boolean {
  let from = start;
  while (from > 0 && !isAmong(s[from - 1], "\n]}")) from--;
  let to = end;
  while (to < s.length && !isAmong(s[to], "\n[{")) to++;
  const before = s.slice(Math.max(from - 1, 0), start);
  const after = s.slice(end, to + 1);
  return openingMarkup.test(trim(before)) && closingMarkup.test(trim(after));
}

/** Tells whether a code fence is the first thing on its line at i. */
function fenceAt(s: string, i: number): boolean {
  if (!s.startsWith(fence, i)) return false;
  while (isAmong(s[i - 1], " \t")) i--;
  return i === 0 || s[i - 1] === "\n";
}

/** Tells a bracket that starts JSON, or an attempt at it, from one in prose, such as "{name}" or "[0, 1)". */
export function opensDocument(s: string, i: number): boolean {
  if (!isAmong(s[i], "{[")) return false;
  const next = skipSpace(s, i + 1);
  if (next === s.length) return i === 0 || isAmong(s[i - 1], space); // not the end of ":-["
  if (s.startsWith("//", next) || s.startsWith("/*", next)) return true;
  return s[i] === "{" ? opensMembers(s, next) : opensItems(s, next);
}

function opensMembers(s: string, i: number): boolean {
  if (isAmong(s[i], "}“") || s.startsWith("...", i)) return true;
  if (isQuote(s[i])) return endsOrHas(s, stringEnd(s, i), ':"'); // the colon may be missing
  const end = wordEnd(s, i);
  return end > i && comesNext(s, end, ":");
}

function opensItems(s: string, i: number): boolean {
  const numeric = isAmong(s[i], "-0123456789");
  while (i < s.length) {
    if (isQuote(s[i])) return endsOrHas(s, stringEnd(s, i), ",]");
    const end = wordEnd(s, i);
    if (end === i) return comesNext(s, i, "{[]");
    i = skipSpace(s, end);
    if (i === s.length) break;
    if (s[i] !== ",") return s[i] === "]";
    i = skipSpace(s, i + 1);
  }
  return numeric;
}

/** Only counts brackets, so that a malformed document keeps all that is inside it. Depth counts those before i. */
export function documentEnd(s: string, i: number, depth = 0): Bounds {
  for (; i < s.length; i = s[i] === '"' ? stringEnd(s, i) : i + 1) {
    // With one backtick the parser names the place, and does not report a cut.
    if (fenceAt(s, i)) return [i + 1, false];
    if (isAmong(s[i], "{[")) depth++;
    if (isAmong(s[i], "}]") && --depth === 0) {
      if (!goesOn(s, i + 1)) return [i + 1, false];
      depth = 1;
    }
  }
  return [s.length, true];
}

/**
 * Tells whether a closing bracket or a further member follows at i. Then the brackets balanced by
 * mistake, and what they enclose is only a part of the document.
 */
export function goesOn(s: string, i: number): boolean {
  if (!comesNext(s, i, ",")) return comesNext(s, i, "}]");
  const key = skipSpace(s, skipSpace(s, i) + 1);
  return isQuote(s[key]) && endsOrHas(s, stringEnd(s, key), ":");
}

/** Returns the position after the string that starts at i, or the end of s. */
export function stringEnd(s: string, i: number): number {
  for (let j = i + 1; j < s.length; j++) {
    if (s[j] === "\\") j++;
    else if (s[j] === s[i]) return j + 1;
  }
  return s.length;
}

/** Returns the position after the number, literal or bare name at i. */
function wordEnd(s: string, i: number): number {
  while (/[\w$+.-]/.test(s.charAt(i))) i++;
  return i;
}

export function isAmong(c: string | undefined, characters: string): boolean {
  return c !== undefined && characters.includes(c);
}

function isQuote(c: string | undefined): boolean {
  return c === '"' || c === "'";
}

export function skipSpace(s: string, i: number): number {
  while (isAmong(s[i], space)) i++;
  return i;
}

/** Takes off only what JSON counts as white space. */
function trim(s: string): string {
  let end = s.length;
  while (isAmong(s[end - 1], space)) end--;
  return s.slice(skipSpace(s, 0), end);
}

/** Tells whether one of the characters comes next after i, white space aside. */
function comesNext(s: string, i: number, characters: string): boolean {
  return isAmong(s[skipSpace(s, i)], characters);
}

function endsOrHas(s: string, i: number, characters: string): boolean {
  return skipSpace(s, i) === s.length || comesNext(s, i, characters);
}
