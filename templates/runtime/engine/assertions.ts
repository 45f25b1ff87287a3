import type { Place } from "./document.js";
import { equal } from "../base/equal.js";
import type { JsonValue } from "../base/json.js";
import type { Schema } from "./schema.js";
import { maxLength, minLength } from "../base/text.js";

const sets = /* @__PURE__ */ new WeakMap<JsonValue[], Set<unknown>>();

function isListed(values: JsonValue[], value: unknown): boolean {
  if (typeof value === "object") return values.some((other) => equal(other, value));
  let set = sets.get(values);
  if (set === undefined) sets.set(values, (set = new Set(values)));
  return set.has(value);
}

/** Lists the keywords that a value breaks, of those that look at no other schema. */
export function brokenAssertions(s: Schema, { value, kind }: Place): string[] {
  if (s.never) return ["false"];
  // Whatever else is wrong with a value of another type follows from that.
  if (s.kinds && !(s.kinds & kind)) return ["type"];
  const broken: string[] = [];
  if (s.const !== undefined && !equal(s.const, value)) broken.push("const");
  if (s.enum && !isListed(s.enum, value)) broken.push("enum");
  if (typeof value === "string") {
    if (s.minLength && !minLength(value, s.minLength)) broken.push("minLength");
    if (s.maxLength !== undefined && !maxLength(value, s.maxLength)) broken.push("maxLength");
    if (s.pattern && !s.pattern[1].test(value)) broken.push("pattern");
    if (s.format && !s.format[1](value)) broken.push("format");
  } else if (typeof value === "number") {
    if (s.minimum && value < +s.minimum) broken.push("minimum");
    if (s.exclusiveMinimum && value <= +s.exclusiveMinimum) broken.push("exclusiveMinimum");
    if (s.maximum && value > +s.maximum) broken.push("maximum");
    if (s.exclusiveMaximum && value >= +s.exclusiveMaximum) broken.push("exclusiveMaximum");
    if (s.multipleOf && !s.multipleOf[1](value, s.multipleOf[0])) broken.push("multipleOf");
  }
  return broken;
}
