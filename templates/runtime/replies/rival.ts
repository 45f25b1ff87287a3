// Tells a broken correction from other JSON in a reply, by the same rules as Go's sdk/envelope.

import { isAmong, skipSpace, stringEnd, type Candidate } from "./candidates.js";
import type { Violation } from "../base/errors.js";

/** What can be told of a candidate without parsing it, so a malformed one has one too. Kinds are those of kindAt. */
export interface Outline {
  kind: string;
  /** The kind of a list's first item, or the closing bracket of an empty list or object. */
  first: string;
  /** The names in the outermost objects: the document itself, or the items of a list. */
  top: Set<string>;
  /** The members of every depth, each as the kind of its value and then its name. */
  members: Set<string>;
  /** The same for those of top. */
  topMembers: Set<string>;
}

/** What spellings of one name differ in, so that 'taskId' matches "task_id". */
const nameNoise = /["'“”_ \t-]/g;

export function outlineOf(text: string): Outline {
  const outline: Outline = { kind: kindAt(text, 0), first: kindAt(text, 1), top: new Set(), members: new Set(), topMembers: new Set() };
  let depth = 0;
  let start = 0;
  for (let i = 0; i < text.length; i = text[i] === '"' ? stringEnd(text, i) : i + 1) {
    if (text[i] === "{") depth++;
    if (text[i] === "}") depth--;
    if (text[i] === ":") {
      const name = text.slice(start, i).replace(nameNoise, "").toLowerCase();
      const member = kindAt(text, i + 1) + name;
      outline.members.add(member);
      if (depth === 1) {
        outline.top.add(name);
        outline.topMembers.add(member);
      }
    }
    if (isAmong(text[i], "{,:\n")) start = i + 1;
  }
  return outline;
}

/** Returns a bracket as it is, '"' for a string, "0" for a number and "a" for anything else. */
function kindAt(s: string, i: number): string {
  const c = s[skipSpace(s, i)] ?? "a";
  if (isAmong(c, "{}[]")) return c;
  if (isAmong(c, "\"'")) return '"';
  return isAmong(c, "-0123456789") ? "0" : "a";
}

/**
 * Tells whether a candidate that failed is plainly meant for the same schema as the valid answer
 * before it. The schema is not at hand, so the answer and the violations, if any, have to tell.
 */
export function isRival(answer: Outline, { text, aside }: Candidate, violations: readonly Violation[]): boolean {
  if (aside && !text.includes(",")) return false; // a footnote or an index
  const later = outlineOf(text);
  const malformed = violations.length === 0;
  if (!malformed && !violations.some((v) => isForeign(later, v))) return true;
  if (answer.top.size > 0) return sharesNames(answer, later);
  if (answer.kind !== later.kind) return false;
  if (!isAmong(answer.kind, "[{")) return true;
  if (answer.first === "]") return later.first === "{" || (malformed && !aside);
  if (answer.first === "}") return malformed;
  return answer.first === later.first;
}

/**
 * Tells whether a violation suggests another kind of document, and not a fault in one of the right
 * kind: the document, or an item of it if it is a list, has the wrong type or members.
 */
function isForeign({ kind }: Outline, { pointer, keyword }: Violation): boolean {
  const depth = pointer.split("/").length - (kind === "[" ? 2 : 1);
  if (["type", "required", "anyOf", "oneOf"].includes(keyword)) return depth <= 0;
  if (["additionalProperties", "unevaluatedProperties", "propertyNames"].includes(keyword)) return depth <= 1;
  return ["enum", "const"].includes(keyword) && pointer === "";
}

/**
 * Compares two outlines. After {"id":1,"agent":"a","status":"done"}, it holds for
 *
 *     {"id":"x","status":0,"a":1,"b":2}    which has most of the answer's names
 *     {"result":{"id":1,"agent":"b"}}      which wraps most of its members
 *     {"status":"failed"}                  which has little else
 *
 * and not for {"status":200} or {"status":"ok","uptime":5}.
 */
function sharesNames(answer: Outline, later: Outline): boolean {
  const names = countShared(later.top, answer.top);
  const members = countShared(later.members, answer.topMembers);
  const hasMost = 2 * Math.max(names, members) > answer.top.size;
  const hasLittleElse = members > 0 && 2 * names > later.top.size;
  return hasMost || hasLittleElse;
}

function countShared(some: Set<string>, others: Set<string>): number {
  return [...some].filter((key) => others.has(key)).length;
}
