// Writes a document as a reply that follows a schema for strict mode. It is the reverse of reply.ts.

import { isMultipleOf } from "../base/decimal.js";
import { has, isArray, isObject, known, names, type JsonValue } from "../base/json.js";
import { escapeToken } from "../engine/document.js";
import { isDate, isDateTime, isDuration, isEmail, isHostname, isIpv4, isIpv6, isTime, isUri, isUuid } from "../formats/format.js";
import type { Member, Shape, Step } from "./plan.js";

/** A schema that was exported for strict mode. Those have no other keywords. */
export interface Wire extends Partial<Record<"minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" | "minItems" | "maxItems", number>> {
  $ref?: string;
  $defs?: Record<string, Wire>;
  anyOf?: Wire[];
  type?: string;
  enum?: unknown[];
  items?: Wire;
  properties?: Record<string, Wire>;
  required?: string[];
  pattern?: string;
  format?: string;
}

/** A way to write a value. Of several, that with the lowest cost is taken. */
type Written = { written: JsonValue; cost: number };
/** The pointer leads from a value to what had no place. Of several, that with the furthest reach is reported. */
type Unplaced = { pointer: string; reach: number };
type Attempt = Written | Unplaced;

/** JSON text could hold any value, so it comes after a branch that describes the value. */
const textCost = 1;
const misfit: Unplaced = { pointer: "", reach: 0 };

/** Follows the exported schema and the plan side by side. */
export function toWire(root: Wire, steps: Step[], document: unknown): Attempt {
  // This keeps nested unions from taking exponential time.
  const chosen = new Map<Wire, Map<unknown, Attempt>>();

  function branchesOf(schema: Wire): Wire[] {
    if (schema.$ref !== undefined) return branchesOf(root.$defs![schema.$ref.slice("#/$defs/".length)]!);
    return schema.anyOf?.flatMap(branchesOf) ?? [schema];
  }

  function write(schema: Wire, position: number | undefined, value: unknown): Attempt {
    if (schema.type !== undefined || typeof value !== "object") return choose(branchesOf(schema), position, value);
    const byValue = chosen.get(schema) ?? new Map<unknown, Attempt>();
    const best = byValue.get(value) ?? choose(branchesOf(schema), position, value);
    chosen.set(schema, byValue.set(value, best));
    return best;
  }

  function choose(branches: Wire[], position: number | undefined, value: unknown): Attempt {
    let best: Attempt = misfit;
    for (const branch of branches) {
      const attempt = writeAs(branch, steps[(position ?? 0) - 1] ?? {}, value);
      if (beats(attempt, best)) best = attempt;
      if ("written" in best && best.cost === 0) break;
    }
    return best;
  }

  function writeAs(branch: Wire, step: Step, value: unknown): Attempt {
    if (branch.type === "object") return object(branch, step, value);
    if (branch.type === "string" && step.text) return { written: JSON.stringify(value), cost: textCost };
    const attempt = branch.type === "array" ? list(branch.items!, step, value) : scalar(branch, step, value);
    return "written" in attempt && !keeps(branch, attempt.written) ? misfit : attempt;
  }

  function list(items: Wire, step: Step, value: unknown): Attempt {
    if (!step.entries) return isArray(value, known) ? listOf(value.map((item, i) => under(String(i), write(items, step.items, item)))) : misfit;
    if (!isObject(value, known)) return misfit;
    const { key, value: inner } = items.properties!;
    const entry = (name: string): Attempt =>
      objectOf(["key", "value"], [write(key!, step.entries?.key, name), write(inner!, step.entries?.value, value[name])]);
    return listOf(names(value).map((name) => under(name, entry(name))));
  }

  function object(schema: Wire, step: Step, value: unknown): Attempt {
    const properties = schema.properties!;
    const shape = shapeOf(properties, step.objects ?? []);
    const [first] = shape.members;
    if (shape.box && first) return objectOf([first.name], [write(properties[first.name]!, first.step, value)]);
    if (!isObject(value, known)) return misfit;

    const all = Object.keys(properties).map((name): Member => shape.members.find((m) => m.name === name) ?? { name });
    const listed = new Set(all.filter((m) => !m.spread).map((m) => m.original ?? m.name));
    const others = names(value).filter((name) => !listed.has(name));
    const members = all.filter((m) => has(value, m.original ?? m.name) || schema.required!.includes(m.name));
    const attempts: Attempt[] = [];
    for (const m of members) {
      const name = m.original ?? m.name;
      const attempt = m.spread
        ? write(properties[m.name]!, m.step, Object.fromEntries(others.map((other) => [other, value[other]])))
        : under(name, required(properties[m.name]!, m, has(value, name) ? value[name] : undefined));
      if (!("written" in attempt)) return attempt;
      attempts.push(attempt);
    }
    if (others[0] !== undefined && !all.some((m) => m.spread)) return under(others[0], { pointer: "", reach: 1 });
    return objectOf(members.map((m) => m.name), attempts);
  }

  /** Writes a member that a reply must have, whether or not the document has it. */
  function required(schema: Wire, { absent, step }: Member, value: unknown): Attempt {
    if (absent === "empty") return listOf(value === undefined ? [] : [write(schema.items!, step, value)]);
    if (value === undefined) return absent === "null" ? { written: null, cost: 0 } : misfit;
    // The last branch is then the null that means "absent".
    return absent === "null" ? choose(branchesOf(schema).slice(0, -1), step, value) : write(schema, step, value);
  }

  /** Returns the shape that is for an object's schema. Where there are several, each lists all its members. */
  function shapeOf(properties: Record<string, Wire>, shapes: Shape[]): Shape {
    const isListed = ({ name, tags }: Member): boolean => {
      if (!Object.hasOwn(properties, name)) return false;
      const word = branchesOf(properties[name]!)[0]?.enum?.[0];
      return !tags || (typeof word === "string" && tags.includes(word.toLowerCase()));
    };
    const isFor = ({ members }: Shape): boolean => members.length === Object.keys(properties).length && members.every(isListed);
    return shapes.find((shape) => shapes.length === 1 || isFor(shape)) ?? { members: [] };
  }

  return write(root, 1, document);
}

function beats(a: Attempt, b: Attempt): boolean {
  if ("written" in a) return !("written" in b) || a.cost < b.cost;
  return !("written" in b) && a.reach > b.reach;
}

function under(name: string, attempt: Attempt): Attempt {
  return "written" in attempt ? attempt : { pointer: `/${escapeToken(name)}${attempt.pointer}`, reach: attempt.reach + 2 };
}

function listOf(attempts: Attempt[]): { written: JsonValue[]; cost: number } | Unplaced {
  const list = { written: [] as JsonValue[], cost: 0 };
  for (const attempt of attempts) {
    if (!("written" in attempt)) return attempt;
    list.written.push(attempt.written);
    list.cost += attempt.cost;
  }
  return list;
}

function objectOf(keys: string[], attempts: Attempt[]): Attempt {
  const list = listOf(attempts);
  return "written" in list ? { written: Object.fromEntries(list.written.map((value, i) => [keys[i], value])), cost: list.cost } : list;
}

function scalar(branch: Wire, { originals = {} }: Step, value: unknown): Attempt {
  const standIn = Object.keys(originals).find((key) => originals[key] === value);
  const readsAsAnother = standIn === undefined && typeof value === "string" && Object.hasOwn(originals, value);
  if (readsAsAnother) return misfit;
  const written = standIn ?? value;
  const hasType = branch.type === "integer" ? Number.isInteger(written) : branch.type === (written === null ? "null" : typeof written);
  return hasType && (branch.enum?.includes(written) ?? true) ? { written: written as JsonValue, cost: 0 } : misfit;
}

const wireFormats: Record<string, (text: string) => boolean> = {
  "date-time": isDateTime, time: isTime, date: isDate, duration: isDuration, email: isEmail,
  hostname: isHostname, uri: isUri, ipv4: isIpv4, ipv6: isIpv6, uuid: isUuid,
};

/** Tells whether a scalar or a list is within the bounds, the pattern and the format of a branch. */
function keeps(branch: Wire, value: JsonValue): boolean {
  if (Array.isArray(value)) return value.length >= (branch.minItems ?? 0) && value.length <= (branch.maxItems ?? Infinity);
  if (typeof value === "string") return wireFormats[branch.format ?? ""]?.(value) !== false && mayMatch(branch.pattern, value);
  if (typeof value !== "number") return true;
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity, multipleOf } = branch;
  const isWithin = value >= minimum && value <= maximum && value > exclusiveMinimum && value < exclusiveMaximum;
  return isWithin && (multipleOf === undefined || isMultipleOf(value, String(multipleOf)));
}

function mayMatch(pattern: string | undefined, text: string): boolean {
  try {
    return pattern === undefined || new RegExp(pattern, "u").test(text);
  } catch {
    return true; // the value is known to be valid under the original schema
  }
}
