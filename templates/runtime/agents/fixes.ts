import { escapeToken, type Place } from "../engine/document.js";
import { ARRAY, OBJECT, kindOf } from "../engine/kinds.js";

const fixMessages = {
  comma: "mended a stray or missing comma",
  comment: "removed a comment",
  quotes: "mended the quotes",
  "bare key": "put the name in quotes",
  "line feed": "escaped a raw line feed or tab",
  literal: "read Python's literal as JSON's",
  encoding: "decoded JSON that was encoded twice",
  number: "read a string as a number",
  boolean: "read a string as a boolean",
  enum: "respelled the value as the schema lists it",
  key: "respelled the name as the schema lists it",
  list: "put one item into a list",
  null: "left out a null for an optional member",
  limit: "has more fixes than are listed",
};

/** What a fix has mended. */
export type FixKind = keyof typeof fixMessages;

/** One thing that repair has mended. */
export interface Fix {
  /** The JSON pointer of the value in the mended document. A comma or a comment is listed at its object or array. */
  pointer: string;
  kind: FixKind;
  /** What was done, for a person. It never shows a value. */
  message: string;
}

/** A member or an item. Its fixes are those of its name. */
export interface Entry {
  key: string;
  draft: Draft;
  fixes: FixKind[];
}

/** A value with the fixes that led to it. Another reading of it is a new Draft, which shares the parts that stay. */
export class Draft {
  readonly kind: number;
  readonly value: unknown;
  readonly entries: Entry[];
  readonly fixes: FixKind[];
  /** The members that were null, and are left out. */
  readonly dropped: string[];
  #place: Place | undefined;

  constructor(value: unknown, fixes: FixKind[] = [], entries: Entry[] = [], dropped: string[] = []) {
    this.kind = kindOf(value, 0);
    this.value = value;
    this.entries = entries;
    this.fixes = fixes;
    this.dropped = dropped;
  }

  /** Returns the same value with more fixes. */
  with(...fixes: FixKind[]): Draft {
    return new Draft(this.value, [...this.fixes, ...fixes], this.entries, this.dropped);
  }

  /** Returns the value as the engine takes it, which remembers its verdicts on the parts. */
  place(): Place {
    this.#place ??= { value: this.value, kind: this.kind, order: 0, parent: undefined, key: "", children: this.entries.map(({ key, draft }) => ({ ...draft.place(), key })) };
    return this.#place;
  }
}

/** Makes an object or an array. */
export function containerOf(kind: number, entries: Entry[], fixes: FixKind[], dropped: string[] = []): Draft {
  const value = kind === ARRAY ? entries.map(({ draft }) => draft.value) : Object.fromEntries(entries.map(({ key, draft }) => [key, draft.value]));
  return new Draft(value, fixes, entries, dropped);
}

/** Makes the draft of a JSON value, without fixes. */
export function draftOf(value: unknown, depth = 0): Draft {
  const isContainer = (kindOf(value, depth) & (ARRAY | OBJECT)) !== 0;
  const entries = isContainer ? Object.entries(value as object) : [];
  return new Draft(value, [], entries.map(([key, child]) => ({ key, draft: draftOf(child, depth + 1), fixes: [] })));
}

/** Keeps a long key from being repeated in every fix below it. */
const mostPointerLength = 16_777_216;

/** Lists the fixes in document order, and each kind once for a value. */
export function fixesOf(root: Draft): Fix[] {
  const fixes: Fix[] = [];
  let room = mostPointerLength;
  function add(pointer: string, kind: FixKind): void {
    room -= pointer.length;
    if (room >= 0) fixes.push({ pointer, kind, message: fixMessages[kind] });
  }
  function visit(draft: Draft, pointer: string, ofName: FixKind[]): void {
    for (const kind of new Set([...ofName, ...draft.fixes])) add(pointer, kind);
    for (const name of draft.dropped) add(`${pointer}/${escapeToken(name)}`, "null");
    for (const entry of draft.entries) visit(entry.draft, `${pointer}/${escapeToken(entry.key)}`, entry.fixes);
  }
  visit(root, "", []);
  return room < 0 ? [...fixes, { pointer: "", kind: "limit", message: fixMessages.limit }] : fixes;
}
