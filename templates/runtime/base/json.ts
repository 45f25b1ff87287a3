import { LimitError } from "./errors.js";

/** Any value that JSON can spell. */
export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

/** An object whose members are yet to be checked. */
export type Members = Record<string, unknown>;

/**
 * Checks take a depth: the number of arrays and objects around the value. This one stands for "the
 * value is known to be JSON within the limit", and stays negative however many levels are added.
 */
export const known = -1_000_000;

const maxDepth = 1024;

function tooDeep(): never {
  throw new LimitError("nesting depth", maxDepth);
}

/** Tells whether a value is an object that JSON spells by its members, unlike a Date or a Map. */
export function isObject(value: unknown, depth: number): value is Record<string, unknown> {
  return (
    typeof value === "object" &&
    value !== null &&
    (depth < 0 ? !Array.isArray(value) : value.constructor === Object || isRecord(value)) &&
    (depth < maxDepth || tooDeep())
  );
}

/** Is a faster isObject for a value that must also have members of its own, as no Date or Map has. */
export function isKeyed(value: unknown, depth: number): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && (depth < maxDepth || tooDeep());
}

/** Is the slow half of isObject, for an object whose constructor is not Object. */
export function isRecord(value: { toJSON?: unknown }): boolean {
  return Object.prototype.toString.call(value) === "[object Object]" && typeof value.toJSON !== "function";
}

/** Tells whether a value is an array. */
export function isArray(value: unknown, depth: number): value is unknown[] {
  return Array.isArray(value) && (depth < maxDepth || tooDeep());
}

/** Tells whether a value is a number other than NaN and the infinities. */
export function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/** Tells whether a value is a whole number. */
export function isInteger(value: unknown): value is number {
  return Number.isInteger(value);
}

/** Tells whether what has been read from an object counts as a member. Engines make this form free in a for-in loop. */
export function isPresent(object: object, key: string, value: unknown): boolean {
  return value !== undefined && Object.prototype.hasOwnProperty.call(object, key);
}

/**
 * Is the key that reads an object's prototype, which is several times faster than Object.getPrototypeOf. Under
 * Node's --disable-proto it is a key that leads to no prototype, so checks take their slow way.
 */
export const proto: string = /* @__PURE__ */ protoKey();

function protoKey(): string {
  try {
    return ({} as Members)["__proto__"] === Object.prototype ? "__proto__" : "";
  } catch {
    return "";
  }
}

/** Returns an own member, or undefined. */
export function member(object: object, key: string): unknown {
  return Object.prototype.hasOwnProperty.call(object, key) ? (object as Members)[key] : undefined;
}

/** Tells whether an object has a member. One that is undefined is absent, as in JSON.stringify. */
export function has(object: object, key: string): boolean {
  return member(object, key) !== undefined;
}

/** Lists the names of the members that are present. */
export function names(object: Record<string, unknown>): string[] {
  return Object.keys(object).filter((key) => object[key] !== undefined);
}

/** Tells whether a value is of a kind that JSON has, whatever it holds. */
export function hasKind(value: unknown): boolean {
  if (typeof value !== "object") return typeof value === "string" || typeof value === "boolean" || isNumber(value);
  return value === null || Array.isArray(value) || isObject(value, 0);
}

/** Extends a guard that skips what its schema does not describe, so that those parts must be JSON. */
export function throughout<T>(is: (value: unknown) => value is T): (value: unknown) => value is T {
  return (value): value is T => is(value) && isJson(value, 0);
}

/** Tells whether a value is JSON throughout. A cycle ends at the limit on depth. */
export function isJson(value: unknown, depth: number): boolean {
  if (depth < 0 || typeof value === "string") return true;
  if (typeof value !== "object") return typeof value === "boolean" || isNumber(value);
  return value === null || (Array.isArray(value) ? isJsonArray(value, depth) : isJsonObject(value, depth));
}

/** Tells whether a value is an array of JSON values. */
export function isJsonArray(value: unknown, depth: number): boolean {
  if (!isArray(value, depth)) return false;
  if (depth < 0) return true;
  for (let i = 0; i < value.length; i++) {
    const item = value[i];
    if (typeof item !== "string" && !isJson(item, depth + 1)) return false;
  }
  return true;
}

/** Tells whether a value is an object of JSON values. */
export function isJsonObject(value: unknown, depth: number): boolean {
  if (!isObject(value, depth)) return false;
  if (depth < 0) return true;
  for (const key in value) {
    const inner = value[key];
    if (typeof inner === "string") continue;
    if (isPresent(value, key, inner) && !isJson(inner, depth + 1)) return false;
  }
  return true;
}
