// What else a value might mean, by the same rules as Go's sdk/envelope. Whether a reading is valid is not asked here.

import { ANY, ARRAY, BOOLEAN, FRACTION, INTEGER, NULL, NUMBER, OBJECT, STRING } from "../engine/kinds.js";
import { isAmong, skipSpace } from "../replies/candidates.js";
import { demandsOf, type Demands } from "./demands.js";
import { Draft, containerOf, type FixKind } from "./fixes.js";
import { anyQuote } from "./quotes.js";
import { SloppyReader, numberLiteral } from "./sloppy.js";
import { respellings } from "./spelling.js";

/** Returns what a string may stand for: a listed value, a number, a boolean, or the JSON that it holds. */
export function conversions(draft: Draft, { kinds, words }: Demands): Draft[] {
  const text = draft.value;
  if (typeof text !== "string") return [];
  const converted = (value: unknown, kind: FixKind): Draft => new Draft(value, [...draft.fixes, kind]);
  const readings = respellings(words, text).map((word) => converted(word, "enum"));
  if (kinds & NUMBER && isExactNumber(text)) readings.push(converted(Number(text), "number"));
  if (kinds & BOOLEAN && /^(true|false)$/i.test(text)) readings.push(converted(text.length === "true".length, "boolean"));
  const inner = kinds === ANY ? undefined : decodedTwice(draft);
  return inner && inner.kind & kinds ? [...readings, inner] : readings;
}

/** Tells a JSON number that a double holds without rounding. */
function isExactNumber(text: string): boolean {
  const digits = (literal: string): string => /[1-9](?:\d*[1-9])?/.exec(literal.replace(/[eE].*|\./g, ""))?.[0] ?? "";
  return numberLiteral.test(text) && Number.isFinite(Number(text)) && digits(text) === digits(String(Number(text)));
}

/** Returns the object or the array that a string holds, however often that was encoded. */
export function decodedTwice(draft: Draft): Draft | undefined {
  if (draft.kind !== STRING) return undefined;
  let inner: Draft | undefined = draft;
  for (let round = 0; round < 3 && typeof inner?.value === "string"; round++) inner = new SloppyReader(inner.value, 0).whole();
  return inner && inner.kind & (ARRAY | OBJECT) ? inner.with(...draft.fixes, "encoding") : undefined;
}

/** Tells whether a value may be the one item of the list that was asked for. */
export function mayBeItem(draft: Draft, demands: Demands): boolean {
  // An empty value may as well mean an empty list.
  const isEmpty = draft.kind & (ARRAY | OBJECT) ? draft.entries.length === 0 : draft.kind === NULL || draft.value === "";
  if (isEmpty || !(demands.kinds & ARRAY)) return false;
  if (draft.kind === ARRAY) return demands.possible.some(({ items }) => items && (demandsOf(items).kinds & ~NULL) === ARRAY);
  return !admits(demands, draft) && !(draft.kind === STRING && setsOutAsList(draft));
}

/** Tells whether a value is of a kind that is asked for. A fraction in place of an integer is only a wrong number. */
export function admits({ kinds }: Demands, { kind }: Draft): boolean {
  return (kinds & (kind === INTEGER || kind === FRACTION ? NUMBER : kind)) !== 0;
}

/** Tells a string that holds a list, even a broken one, from one like "[WIP] a title". */
function setsOutAsList(draft: Draft): boolean {
  const text = draft.value as string;
  const start = skipSpace(text, 0);
  const startsItems = text[start] === "[" && isAmong(text[skipSpace(text, start + 1)], `${anyQuote}{[`);
  return startsItems || decodedTwice(draft)?.kind === ARRAY;
}

export function listOf(item: Draft): Draft {
  return containerOf(ARRAY, [{ key: "0", draft: item, fixes: [] }], ["list"]);
}
