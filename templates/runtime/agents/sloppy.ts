// Reads JSON whose syntax is sloppy, by the same rules as Go's sdk/envelope.

import { ARRAY, OBJECT } from "../engine/kinds.js";
import { isAmong, skipSpace } from "../replies/candidates.js";
import { Draft, containerOf, type Entry, type FixKind } from "./fixes.js";
import { anyQuote, bareKeyEnd, readQuoted } from "./quotes.js";

/** The deepest nesting that is mended. */
export const mostMendedDepth = 64;

export const numberLiteral = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

const literalValues: Record<string, boolean | null> = { true: true, false: false, null: null, True: true, False: false, None: null };

/** Reads one value, and looks at each character a bounded number of times. Its methods give undefined at a fault. */
export class SloppyReader {
  readonly #text: string;
  /** After a fault, the start of the token that has it. */
  position: number;
  /** How far it has looked. After a fault, the end of the text says that this was cut off. */
  reached = 0;
  /** The brackets that are open. */
  depth = 0;
  /** It has passed a comma or a colon, so the text is hardly prose. */
  isSure = false;
  isMended = false;

  constructor(text: string, position: number) {
    this.#text = text;
    this.position = position;
  }

  /** Reads a value that fills the text. */
  whole(): Draft | undefined {
    const fixes: FixKind[] = [];
    this.#peek(fixes);
    const draft = this.value();
    return draft && this.#peek(fixes) === undefined ? draft.with(...fixes) : undefined;
  }

  value(): Draft | undefined {
    const first = this.#text[this.position];
    if (first === "{" || first === "[") return this.#container(first === "{" ? OBJECT : ARRAY);
    const draft = isAmong(first, anyQuote) ? this.#string() : this.#word();
    this.isMended ||= draft !== undefined && draft.fixes.length > 0;
    return draft;
  }

  #note(fixes: FixKind[], kind: FixKind): void {
    this.isMended = true;
    if (!fixes.includes(kind)) fixes.push(kind);
  }

  /** Passes white space and comments, and returns what comes next. */
  #peek(fixes: FixKind[]): string | undefined {
    const s = this.#text;
    for (;;) {
      const i = skipSpace(s, this.position);
      this.position = this.reached = i;
      const isBlock = s.startsWith("/*", i);
      if (!isBlock && !s.startsWith("//", i) && s[i] !== "#") return s[i];
      const end = isBlock ? s.indexOf("*/", i + 2) : s.indexOf("\n", i);
      if (end < 0 && isBlock) {
        this.reached = s.length;
        return s[i];
      }
      this.position = end < 0 ? s.length : end + (isBlock ? 2 : 1);
      this.#note(fixes, "comment");
    }
  }

  #string(): Draft | undefined {
    const { text, end, fixes } = readQuoted(this.#text, this.position);
    this.reached = end;
    if (text === undefined) return undefined;
    this.position = end;
    return new Draft(text, fixes);
  }

  #word(): Draft | undefined {
    let end = this.position;
    while (/[\w+.-]/.test(this.#text.charAt(end))) end++;
    this.reached = Math.max(this.reached, end);
    const word = this.#text.slice(this.position, end);
    const isLiteral = Object.hasOwn(literalValues, word);
    if (!isLiteral && !numberLiteral.test(word)) return undefined;
    this.position = end;
    return isLiteral ? new Draft(literalValues[word], word < "a" ? ["literal"] : []) : new Draft(Number(word));
  }

  #container(kind: number): Draft | undefined {
    if (++this.depth > mostMendedDepth) return undefined;
    this.position++;
    const entries = new Map<string, Entry>();
    const fixes: FixKind[] = [];
    let last: Draft | undefined;
    for (;;) {
      let commas = 0;
      for (; this.#peek(fixes) === ","; this.position++) commas++;
      this.isSure ||= commas > 0 && last !== undefined;
      const closes = this.#text[this.position] === (kind === OBJECT ? "}" : "]");
      const needsComma = last !== undefined && !closes;
      // Python would join "a" "b", and 1 000 may be one number.
      const mayBeOneItem = kind === ARRAY && last !== undefined && !(last.kind & (ARRAY | OBJECT));
      if (needsComma && commas === 0 && mayBeOneItem) return undefined;
      if (commas !== (needsComma ? 1 : 0)) this.#note(fixes, "comma");
      if (closes) break;
      const entry = kind === OBJECT ? this.#member(fixes) : this.#item(entries.size);
      if (!entry || entries.has(entry.key)) return undefined;
      entries.set(entry.key, entry);
      last = entry.draft;
    }
    this.position++;
    this.depth--;
    return containerOf(kind, [...entries.values()], fixes);
  }

  #item(position: number): Entry | undefined {
    const draft = this.value();
    return draft && { key: String(position), draft, fixes: [] };
  }

  #member(fixes: FixKind[]): Entry | undefined {
    const name = isAmong(this.#text[this.position], anyQuote) ? this.#string() : this.#bareKey();
    if (!name || this.#peek(fixes) !== ":") return undefined;
    this.isSure = true;
    this.isMended ||= name.fixes.length > 0;
    this.position++;
    this.#peek(fixes);
    const draft = this.value();
    return draft && { key: name.value as string, draft, fixes: name.fixes };
  }

  #bareKey(): Draft | undefined {
    const start = this.position;
    this.position = bareKeyEnd(this.#text, start);
    return this.position > start ? new Draft(this.#text.slice(start, this.position), ["bare key"]) : undefined;
  }
}
