import { LimitError, ValidationError, type Violation } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { escapeToken } from "../engine/document.js";
import type { OpaqueTable } from "../engine/schema.js";
import { parseJson } from "../base/syntax.js";
import type { Planned, Shape, Step } from "./plan.js";

/** A schema in the dialect of one API. It turns a reply that follows that schema into a value of the original one. */
export interface Exported<T> {
  /** Returns a fresh copy of the schema to send. */
  readonly jsonSchema: () => { [key: string]: JsonValue };
  /** Turns the JSON text of a reply into a document of the original schema, validated in full. */
  readonly parse: (reply: string) => T;
  /** Does the same for a reply that is already a value, such as a tool's input. */
  readonly from: (reply: unknown) => T;
  /** These are for the runtime alone. Code of an older generator lacks the table. */
  readonly "~table"?: OpaqueTable | undefined;
  readonly "~plan"?: () => Planned;
}

type Members = Record<string, unknown>;
type Entry = [name: string, value: unknown];

const maxDepth = 1024;
const maxFaults = 100;

/** Joins a schema and a plan, both as JSON text, to the validator and the Standard Schema of the original. */
export function exported<T>(schema: string, plan: string, validate: (value: unknown) => Violation[], of?: Pick<Exported<T>, "~table">): Exported<T> {
  let parsed: Step[] | undefined;
  const steps = (): Step[] => (parsed ??= JSON.parse(plan) as Step[]);
  const from = (reply: unknown): T => {
    const [document, violations] = restored(steps(), reply, validate);
    if (violations.length > 0) throw new ValidationError(violations);
    return document as T;
  };
  const jsonSchema = (): { [key: string]: JsonValue } => JSON.parse(schema) as { [key: string]: JsonValue };
  return { jsonSchema, parse: (reply) => from(parseJson(reply)), from, "~table": of?.["~table"], "~plan": () => [steps(), restoreWord, restored] };
}

/** Returns the document that a reply stands for, and all that is wrong with either. */
export function restored(steps: Step[], reply: unknown, validate: (value: unknown) => Violation[]): [document: unknown, violations: Violation[]] {
  const faults: Violation[] = [];
  const document = restoreAll(steps, reply, faults);
  const faulty = new Set(faults.map((fault) => fault.pointer));
  return [document, [...faults, ...validate(document).filter((v) => !faulty.has(v.pointer))]];
}

function restoreAll(steps: Step[], reply: unknown, faults: Violation[]): unknown {
  function fault(pointer: string, keyword: string, message: string): void {
    if (faults.length < maxFaults) faults.push({ pointer, keyword, schemaLocation: "", message });
  }

  function restore(position: number | undefined, value: unknown, at: string, depth: number): unknown {
    const step = steps[(position ?? 0) - 1];
    if (!step) return value;
    if (depth > maxDepth) throw new LimitError("nesting depth", maxDepth);
    if (typeof value === "string") return step.text ? embedded(value, at) : restoreWord(step, value);
    if (Array.isArray(value)) {
      if (step.entries) return distinct(entries(step.entries, value, at, depth), at);
      return value.map((item, i) => restore(step.items, item, `${at}/${i}`, depth + 1));
    }
    if (!isMembers(value)) return value;
    const shape = closest(step.objects ?? [], value);
    return shape ? object(shape, value, at, depth) : value;
  }

  function embedded(text: string, at: string): unknown {
    try {
      return parseJson(text);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      fault(at, "syntax", `must be a string that holds JSON text; ${error.message}`);
      return text;
    }
  }

  function entries(plan: NonNullable<Step["entries"]>, list: unknown[], at: string, depth: number): Entry[] {
    const members: Entry[] = [];
    for (const [i, entry] of list.entries()) {
      if (isMembers(entry) && Object.keys(entry).length === 2 && typeof entry["key"] === "string" && Object.hasOwn(entry, "value")) {
        const name = String(restore(plan.key, entry["key"], at, depth));
        members.push([name, restore(plan.value, entry["value"], below(at, name), depth + 2)]);
      } else {
        fault(at, "type", `must be a list of objects that have just a string "key" and a "value"; entry ${i} is not one`);
      }
    }
    return members;
  }

  // A key that is given twice is a fault, since to keep either value would be a guess.
  function distinct(members: Entry[], at: string): Members {
    const kept = new Map<string, unknown>();
    for (const [name, value] of members) {
      if (kept.has(name)) fault(below(at, name), "duplicateKey", "is given more than once; give each key once");
      else kept.set(name, value);
    }
    return Object.fromEntries(kept);
  }

  function object(shape: Shape, value: Members, at: string, depth: number): unknown {
    const [first] = shape.members;
    if (shape.box && first) {
      if (Object.hasOwn(value, first.name) && Object.keys(value).length === 1) return restore(first.step, value[first.name], at, depth + 1);
      fault(at, "required", `must be an object that has just the member ${JSON.stringify(first.name)}`);
      return value;
    }
    const members: Entry[] = [];
    for (const [written, child] of Object.entries(value)) {
      const member = shape.members.find((m) => m.name === written);
      const name = member?.original ?? written;
      const place = below(at, name);
      if (member?.absent === "empty") {
        if (!Array.isArray(child) || child.length > 1) fault(place, "type", "must be a list of one value, or an empty list");
        else if (child.length === 1) members.push([name, restore(member.step, child[0], place, depth + 2)]);
      } else if (member?.spread) {
        if (!Array.isArray(child)) fault(place, "type", "must be a list of entries");
        else for (const entry of Object.entries(restore(member.step, child, at, depth + 1) as Members)) members.push(entry);
      } else if (member?.absent !== "null" || child !== null) {
        members.push([name, restore(member?.step, child, place, depth + 1)]);
      }
    }
    return distinct(members, at);
  }

  return restore(1, reply, "", 0);
}

function isMembers(value: unknown): value is Members {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function below(pointer: string, name: string): string {
  return `${pointer}/${escapeToken(name)}`;
}

/** Restores the letter case of a string, and then the string that it stands in for. */
function restoreWord({ words = [], originals = {} }: Step, text: string): string {
  const word = spelling(words, text);
  return Object.hasOwn(originals, word) ? originals[word]! : word;
}

/** Returns the one word that differs from a text in letter case alone, or else the text. */
function spelling(words: string[], text: string): string {
  const lower = text.toLowerCase();
  const [word, rival] = words.filter((w) => w.toLowerCase() === lower);
  return word !== undefined && rival === undefined ? word : text;
}

/** Returns the shape that an object fits, or else the one that it comes nearest to. */
function closest(shapes: Shape[], value: Members): Shape | undefined {
  if (shapes.length < 2) return shapes[0];
  let best: Shape | undefined;
  let least = Infinity;
  for (const shape of shapes) {
    let misfits = 0;
    for (const { name, absent, tags } of shape.members) {
      const child = value[name];
      if (!Object.hasOwn(value, name)) misfits += absent === "omitted" ? 0 : 1;
      else misfits += tags && !(typeof child === "string" && tags.includes(child.toLowerCase())) ? 1 << 16 : -1;
    }
    if (misfits < least) [best, least] = [shape, misfits];
  }
  return best;
}
