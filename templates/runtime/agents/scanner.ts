import { LimitError } from "../base/errors.js";
import { codePoints } from "../base/text.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING } from "../engine/kinds.js";
import { Growing } from "./tree.js";

const deepest = 1024;

type Expecting = "value" | "item or end" | "key or end" | "key" | "colon" | "comma or end" | "rest of key" | "rest of string" | "rest of number" | "rest of literal";

const plainRun = /[ !#-[\]-\uffff]+/y;
const escapeStart = /^\\(u[\da-fA-F]{0,3})?$/;
const wholeEscape = /^\\(["\\/bfnrt]|u[\da-fA-F]{4})$/;
// These two look at a number's outline, in which each run of digits is cut to two.
const numberStart = /^-?((0|[1-9]\d?)(\.|(\.\d+)?([eE][+-]?\d*)?))?$/;
const numberEnd = /\d$/;

const literals: Record<string, [kind: number, text: string]> = { t: [BOOLEAN, "true"], f: [BOOLEAN, "false"], n: [NULL, "null"] };

/** Grows a tree from JSON text, and can stop after any code unit. It leaves it to the parser to say why a text is none. */
export class Scanner {
  /** Holds the root as its one child. */
  readonly top: Growing = new Growing(0);
  /** The name that an object has twice, if that is what the scanner refused. */
  duplicate: string | undefined;
  /** The innermost incomplete node. */
  #open = this.top;
  #depth = 0;
  #state: Expecting = "value";
  /** The start of an escape, the outline of a number, or what is missing of a literal. */
  #token = "";
  /** The digits and signs of a number, or the first half of a surrogate pair. */
  #held = "";

  /** Tells whether the text can still become JSON. Once it cannot, the scanner is of no more use. */
  write(text: string): boolean {
    for (let i = 0; i < text.length; ) {
      const taken = this.#step(text, i);
      if (taken === undefined) return false;
      i += taken;
    }
    return true;
  }

  /** Returns how many code units it has taken, or nothing if it refuses the first. */
  #step(text: string, i: number): number | undefined {
    const c = text[i]!;
    switch (this.#state) {
      case "rest of key":
      case "rest of string":
        return this.#inString(text, i);
      case "rest of number":
        return this.#inNumber(c);
      case "rest of literal":
        if (c !== this.#token[0]) return undefined;
        this.#token = this.#token.slice(1);
        if (this.#token === "") this.#finish();
        return 1;
      default:
        return " \n\r\t".includes(c) || this.#between(c) ? 1 : undefined;
    }
  }

  /** Takes a character that is no part of a scalar or a name, or the first of one. */
  #between(c: string): boolean {
    const state = this.#state;
    const { kind } = this.#open;
    const closes = (c === "]" && kind === ARRAY) || (c === "}" && kind === OBJECT);
    if (closes && state.endsWith("or end")) {
      this.#depth--;
      this.#finish();
    } else if (state === "value" || state === "item or end") return this.#begin(c);
    else if (c === '"' && state.startsWith("key")) this.#state = "rest of key";
    else if (c === ":" && state === "colon") this.#state = "value";
    else if (c === "," && state === "comma or end" && this.#depth > 0) this.#state = kind === ARRAY ? "value" : "key";
    else return false;
    return true;
  }

  /** Takes the first character of a value. */
  #begin(c: string): boolean {
    const literal = literals[c];
    if (c === "{" || c === "[") {
      if (++this.#depth > deepest) throw new LimitError("nesting depth", deepest);
      this.#enter(c === "{" ? OBJECT : ARRAY, c === "{" ? "key or end" : "item or end");
    } else if (c === '"') {
      this.#enter(STRING, "rest of string");
    } else if (literal) {
      this.#enter(literal[0], "rest of literal");
      this.#open.text = literal[1];
      this.#token = literal[1].slice(1);
    } else if (numberStart.test(c)) {
      this.#enter(NUMBER, "rest of number");
      this.#token = this.#held = c;
    } else {
      return false;
    }
    return true;
  }

  #enter(kind: number, state: Expecting): void {
    const parent = this.#open;
    this.#open = parent.add(parent.nextKey, kind);
    parent.nextKey = "";
    this.#state = state;
  }

  #finish(): void {
    this.#open.complete = true;
    this.#open = this.#open.parent!;
    this.#state = "comma or end";
    this.#token = this.#held = "";
  }

  #inNumber(c: string): number | undefined {
    const outline = (this.#token + c).replace(/(\d\d)\d$/, "$1");
    if (numberStart.test(outline)) {
      this.#token = outline;
      this.#held += c;
      return 1;
    }
    if (!numberEnd.test(this.#token)) return undefined;
    this.#open.text = this.#held;
    this.#finish();
    return 0;
  }

  #inString(text: string, i: number): number | undefined {
    const c = text[i]!;
    if (this.#token !== "" || c === "\\") {
      this.#token += c;
      if (escapeStart.test(this.#token)) return 1;
      if (!wholeEscape.test(this.#token)) return undefined;
      this.#grow(JSON.parse(`"${this.#token}"`) as string);
      this.#token = "";
      return 1;
    }
    if (c === '"') return this.#endString() ? 1 : undefined;
    plainRun.lastIndex = i;
    if (!plainRun.test(text)) return undefined;
    this.#grow(text.slice(i, plainRun.lastIndex));
    return plainRun.lastIndex - i;
  }

  /** Holds back the first half of a surrogate pair until it is known what follows. */
  #grow(piece: string): void {
    const text = this.#held + piece;
    const last = text.charCodeAt(text.length - 1);
    this.#held = last >= 0xd800 && last < 0xdc00 ? text.slice(-1) : "";
    this.#append(this.#held === "" ? text : text.slice(0, -1));
  }

  #append(text: string): void {
    if (this.#state === "rest of key") {
      this.#open.nextKey += text;
    } else {
      this.#open.text += text;
      this.#open.length += codePoints(text);
    }
  }

  #endString(): boolean {
    this.#append(this.#held);
    this.#held = "";
    if (this.#state === "rest of string") {
      this.#finish();
      return true;
    }
    this.#state = "colon";
    if (this.#open.member(this.#open.nextKey)) this.duplicate = this.#open.nextKey;
    return this.duplicate === undefined;
  }
}
