import { isArray, isInteger, isNumber, isObject } from "../base/json.js";

// A set of JSON kinds is a sum of these. Numbers come in two, since "integer" is a type of its own.
export const NULL = 1;
export const BOOLEAN = 2;
export const INTEGER = 4;
export const FRACTION = 8;
export const NUMBER = 12;
export const STRING = 16;
export const ARRAY = 32;
export const OBJECT = 64;
export const ANY = 127;

/** A name for a set of kinds. */
export type TypeName = "object" | "array" | "string" | "number" | "integer" | "fraction" | "boolean" | "null";

const types: [name: TypeName, kinds: number, words: string][] = [
  ["object", OBJECT, "an object"],
  ["array", ARRAY, "an array"],
  ["string", STRING, "a string"],
  ["number", NUMBER, "a number"],
  ["integer", INTEGER, "an integer"],
  ["fraction", FRACTION, "a number"],
  ["boolean", BOOLEAN, "a boolean"],
  ["null", NULL, "null"],
];

/** Returns the kinds that a type keyword admits. */
export function kindsNamed(type: readonly TypeName[]): number {
  return types.reduce((all, [name, kinds]) => (type.includes(name) ? all | kinds : all), 0);
}

/** Returns the kind of a value, or 0 if JSON has none for it. */
export function kindOf(value: unknown, depth: number): number {
  if (typeof value === "string") return STRING;
  if (typeof value === "boolean") return BOOLEAN;
  if (value === null) return NULL;
  if (isNumber(value)) return isInteger(value) ? INTEGER : FRACTION;
  return isArray(value, depth) ? ARRAY : isObject(value, depth) ? OBJECT : 0;
}

/** Names kinds for a message: "a string or null". */
export function describe(kinds: number): string {
  const all: string[] = [];
  for (const [, set, words] of types) {
    if ((kinds & set) !== set) continue;
    all.push(words);
    kinds &= ~set;
  }
  const last = all.pop() ?? "";
  return all.length === 0 ? last : `${all.join(", ")} or ${last}`;
}
