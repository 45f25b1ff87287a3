import { has, names } from "../base/json.js";
import { ARRAY, OBJECT, STRING, kindOf } from "./kinds.js";

/** A value and where it stands in its document. */
export interface Place {
  value: unknown;
  /** 0 for a value that is not JSON. */
  kind: number;
  /** The position in document order. A member's name comes just before its value. */
  order: number;
  parent: Place | undefined;
  /** The member's name or the item's position. */
  key: string;
  children: Place[];
  /** No message may show the value. */
  secret?: true;
}

/** Indexes a value, and lists the places in it that hold no JSON. */
export function index(document: unknown): [root: Place, foreign: Place[]] {
  const foreign: Place[] = [];
  let order = 0;
  function visit(value: unknown, parent: Place | undefined, key: string, depth: number): Place {
    const place: Place = { value, kind: kindOf(value, depth), order: (order += 2), parent, key, children: [] };
    if (place.kind === ARRAY) {
      const items = value as unknown[];
      for (let i = 0; i < items.length; i++) place.children.push(visit(items[i], place, String(i), depth + 1));
    } else if (place.kind === OBJECT) {
      const object = value as Record<string, unknown>;
      for (const name of names(object)) place.children.push(visit(object[name], place, name, depth + 1));
    } else if (place.kind === 0) {
      foreign.push(place);
    }
    return place;
  }
  return [visit(document, undefined, "", 0), foreign];
}

/** Returns the name of a member as a value of its own. */
export function nameOf(member: Place): Place {
  return { value: member.key, kind: STRING, order: member.order - 1, parent: member.parent, key: member.key, children: [] };
}

/** Tells whether the object at a place has a member. */
export function hasMember(object: Place, name: string): boolean {
  return has(object.value as Record<string, unknown>, name);
}

/** Returns the JSON pointer of a place. */
export function pointerTo(place: Place): string {
  let pointer = "";
  for (; place.parent; place = place.parent) pointer = `/${escapeToken(place.key)}${pointer}`;
  return pointer;
}

/** Escapes a name for a JSON pointer (RFC 6901, section 3). */
export function escapeToken(name: string): string {
  return name.replaceAll("~", "~0").replaceAll("/", "~1");
}
