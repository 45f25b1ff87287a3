import { candidates, stringEnd, type Candidate } from "./candidates.js";
import { equal } from "../base/equal.js";
import { ValidationError, hasMark, mark, type Violation } from "../base/errors.js";
import { withoutReasoning } from "./reasoning.js";
import { isRival, outlineOf, type Outline } from "./rival.js";
import { utf8Length } from "../base/size.js";
import { isCutOff, parseJson } from "../base/syntax.js";
import { quote } from "../base/text.js";

const reasons = {
  "no document": "the reply holds no JSON document",
  ambiguous: "the reply is ambiguous: it holds two different valid documents",
  "cut off": "the reply was cut off inside a JSON document or its reasoning",
};

/** A reply has no one document to judge. */
export class ExtractError extends Error {
  override readonly name = "ExtractError";
  readonly reason: keyof typeof reasons;

  constructor(reason: keyof typeof reasons) {
    super(reasons[reason]);
    this.reason = reason;
    mark(this, "ExtractError");
  }

  /** Makes instanceof hold for an error from any copy of the runtime. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return super[Symbol.hasInstance](value) || (this === ExtractError && hasMark(value, "ExtractError"));
  }
}

/** A generated TSchema, or a function such as parseT that returns the value of a text or throws. */
export type Reader<T> =
  | { readonly "~standard": { readonly types?: { readonly output: T } | undefined }; readonly violations: (value: unknown) => Violation[] }
  | ((text: string) => T);

/** A TForOpenAI or its like. */
interface ReplyReader<T> {
  readonly parse: (reply: string) => T;
  readonly from: (reply: unknown) => T;
}

/**
 * Returns the one valid T in a model's reply, which may have prose and code fences around it. An
 * object or an array may stand anywhere; any other value must fill the reply or a fenced block. The
 * same value given twice counts once. An empty [] or {} counts only on a line of its own, and
 * reasoning between <think> or <thinking> tags is not searched.
 *
 * It never guesses or repairs, and does not look inside a larger document, be that invalid, malformed
 * or cut off. A valid document may have been a draft, so a later, broken one that is plainly meant for
 * the same schema has its error thrown. Where no document is valid, it throws the error of the longest,
 * and where there is none to judge, an {@link ExtractError}. The time taken is linear in the reply.
 */
export function extract<T>(reply: string, reader: Reader<T> | ReplyReader<T>): T;
/** Is the same without a wrapper. It comes last, for programs that take the types of its parameters. */
export function extract<T>(reply: string, reader: Reader<T>): T;
export function extract<T>(reply: string, reader: Reader<T> | ReplyReader<T>): T {
  return onlyDocument(candidatesOf(reply), ({ text }) => ({ value: readStrictly(text, reader) })).value;
}

/** Returns the candidates outside a reply's reasoning. */
export function candidatesOf(reply: string): Iterable<Candidate> {
  const rest = withoutReasoning(reply.replace(/^\ufeff/, ""));
  if (rest === undefined) throw new ExtractError("cut off");
  return candidates(rest);
}

/** Chooses among the candidates by the rules of extract. */
export function onlyDocument<Reading extends { value: unknown }>(all: Iterable<Candidate>, read: (candidate: Candidate) => Reading): Reading {
  let answer: { reading: Reading; outline: Outline } | undefined;
  let rival: { error: unknown } | undefined;
  let failure: { error: unknown; length: number } | undefined;
  for (const candidate of all) {
    const { text, open, cut, aside } = candidate;
    if (cut) throw new ExtractError("cut off");
    if (open) throw openError(text);
    let reading: Reading;
    try {
      reading = read(candidate);
    } catch (error) {
      if (answer && isRival(answer.outline, candidate, violationsOf(error))) rival = { error };
      const length = utf8Length(text); // as Go counts
      if (!aside && length >= (failure?.length ?? 0)) failure = { error, length };
      continue;
    }
    if (answer && !equal(answer.reading.value, reading.value)) throw new ExtractError("ambiguous");
    answer = { reading, outline: outlineOf(text) };
    rival = undefined;
  }
  if (rival) throw rival.error;
  if (answer) return answer.reading;
  throw failure ? failure.error : new ExtractError("no document");
}

/** Reads a text that is JSON, and gives no member twice. */
export function readStrictly<T>(text: string, reader: Reader<T> | ReplyReader<T>): T {
  const value = parseJson(text);
  // JSON.parse would choose between the two, which is a guess.
  const repeated = repeatedName(text);
  if (repeated !== undefined) throw new SyntaxError(`malformed JSON: the member ${repeated} is given twice; keep one`);
  if (typeof reader === "function") return reader(text);
  if (!("violations" in reader)) return reader.from(value);
  const violations = reader.violations(value);
  if (violations.length > 0) throw new ValidationError(violations);
  return value as T;
}

/** A parser may come with an older copy of the runtime, so its error is not known by its class. */
function violationsOf(error: unknown): Violation[] {
  const isInvalid = error instanceof Error && error.name === "ValidationError" && "violations" in error;
  return isInvalid ? (error.violations as Violation[]) : [];
}

/** Finds, in well-formed JSON, a name that one object has twice, and returns it quoted. */
function repeatedName(text: string): string | undefined {
  const objects: Set<string>[] = [];
  let last = "";
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '"') {
      last = text.slice(i, stringEnd(text, i));
      i += last.length - 1;
    } else if (text[i] === "{") {
      objects.push(new Set());
    } else if (text[i] === "}") {
      objects.pop();
    } else if (text[i] === ":") {
      const name = JSON.parse(last) as string;
      if (objects.at(-1)?.has(name)) return quote(name);
      objects.at(-1)?.add(name);
    }
  }
  return undefined;
}

/** Explains a candidate that runs to the end of the reply. A stray quote or bracket looks the same as a cut, but the parser stops at it. */
function openError(text: string): unknown {
  try {
    parseJson(text);
  } catch (error) {
    if (!isCutOff(error)) return error;
  }
  return new ExtractError("cut off");
}
