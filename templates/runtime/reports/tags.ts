import type { Place } from "../engine/document.js";
import { equal } from "../base/equal.js";
import type { Explanation } from "../engine/fault.js";
import { listedValues } from "./intent.js";
import type { JsonValue } from "../base/json.js";
import { list, listValues, show } from "./message.js";
import { affordsSuggestion, nearest } from "./nearest.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { quote } from "../base/text.js";

/** The most branches whose tags one message lists. */
const mostTags = 100;

/**
 * Lists the values in which a union's branches differ for a member, and explains, if it has none of those.
 *
 * A branch that another member rules out does not count. So `{"kind": "cat", "size": "huge"}` is told
 * the sizes of cats, and not those of dogs.
 */
export function strayTag(branches: Link[], tag: Place): { tags: JsonValue[]; explain: () => Explanation } | undefined {
  const allowed = allowedFor(tag, branches);
  const texts = [...new Set(allowed.map(listValues))];
  if (texts.length < 2 || allowed.some((values) => lists(values, tag))) return undefined;
  const explain = (): Explanation => {
    const demand = `must be one of ${list(texts, ", ", mostTags)}`;
    const names = allowed.flat().filter((value): value is string => typeof value === "string");
    if (typeof tag.value !== "string" || !affordsSuggestion(tag, tag.value, names.length)) return [demand, show(tag)];
    const meant = nearest(tag.value, names.sort());
    return [demand, meant === undefined ? show(tag) : `${show(tag)}; did you mean ${quote(meant)}?`];
  };
  return { tags: allowed.flat(), explain };
}

function lists(values: JsonValue[], member: Place): boolean {
  return values.some((value) => equal(value, member.value));
}

function allowedFor(tag: Place, branches: Link[]): JsonValue[][] {
  const allowed: JsonValue[][] = [];
  /** The members whose value some const or enum lists. */
  const accepted = new Set<Place>();
  const standing = new Map<Schema, boolean>();
  let rulesOut = false;

  /** Gathers what a schema allows for the tag, and tells whether the schema still stands. */
  function visit(link: Link): boolean {
    const s = follow(link);
    let stands = standing.get(s);
    if (stands !== undefined) return stands;
    const mark = allowed.length;
    stands = visitMembers(s);
    for (const part of s.allOf ?? []) stands = visit(part) && stands;
    for (const union of [s.anyOf, s.oneOf]) {
      if (union) stands = union.map(visit).includes(true) && stands;
    }
    if (!stands) allowed.length = mark;
    standing.set(s, stands);
    return stands;
  }

  function visitMembers(s: Schema): boolean {
    for (const member of tag.parent!.children) {
      const declared = property(s, member.key);
      const values = declared && listedValues(declared);
      if (!values) continue;
      if (member === tag) allowed.push(values);
      else if (lists(values, member)) accepted.add(member);
      else if (rulesOut && accepted.has(member)) return false;
    }
    return true;
  }

  // The first pass learns which members some branch accepts, and the second rules branches out by them.
  branches.forEach(visit);
  allowed.length = 0;
  standing.clear();
  rulesOut = true;
  branches.forEach(visit);
  return allowed;
}
