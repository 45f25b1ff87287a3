import { isArray, isJson, isObject, isPresent, known, member, names } from "./json.js";

/** Compares JSON values. The order of members does not count. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object") return false;
  if (isArray(a, known)) return isArray(b, known) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a, known) || !isObject(b, known)) return false;
  let size = 0;
  for (const key in a) {
    const inner = a[key];
    if (!isPresent(a, key, inner)) continue;
    if (!equal(inner, member(b, key))) return false;
    size++;
  }
  return size === names(b).length;
}

/** Returns the spelling that a JSON value shares with all values equal to it. */
function canonical(value: unknown): string {
  if (isArray(value, known)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value, known)) return JSON.stringify(value);
  return `{${names(value).sort().map((key) => JSON.stringify(key) + canonical(value[key])).join()}}`;
}

/** How many items are compared in pairs faster than they are put in a map. */
const fewItems = 20;

/** Returns the positions of the first item that equals an earlier one, the earlier first. */
export function firstRepeat(items: readonly unknown[]): [number, number] | undefined {
  if (items.length <= fewItems) {
    for (let later = 1; later < items.length; later++) {
      const item = items[later];
      const isScalar = typeof item !== "object";
      for (let earlier = 0; earlier < later; earlier++) {
        if (isScalar ? items[earlier] === item : equal(items[earlier], item)) return [earlier, later];
      }
    }
    return undefined;
  }
  const scalars = new Map<unknown, number>();
  const containers = new Map<unknown, number>();
  for (let later = 0; later < items.length; later++) {
    const item = items[later];
    const isScalar = typeof item !== "object";
    const seen = isScalar ? scalars : containers;
    const key = isScalar ? item : canonical(item);
    const earlier = seen.get(key);
    if (earlier !== undefined) return [earlier, later];
    seen.set(key, later);
  }
  return undefined;
}

/** Checks uniqueItems. */
export function isUnique(items: readonly unknown[]): boolean {
  return firstRepeat(items) === undefined;
}

/** Returns what the named members of each item are. An item that is no object gets a key like no other. */
function keysOf(items: readonly unknown[], members: readonly string[]): unknown[] {
  return items.map((item) => {
    if (!isObject(item, known)) return Symbol();
    return members.length === 1 ? member(item, members[0]!) : members.map((name) => member(item, name));
  });
}

/** Is firstRepeat for the objects among the items, of which only the named members count. */
export function firstRepeatedKey(items: readonly unknown[], members: readonly string[]): [number, number] | undefined {
  return firstRepeat(keysOf(items, members));
}

/** Checks the keys of a list that stands for a map. They must be JSON, whatever else the items hold. */
export function isUniqueBy(items: readonly unknown[], members: readonly string[]): boolean {
  for (const item of items) {
    if (isObject(item, known) && !members.every((name) => isJson(member(item, name) ?? null, 0))) return false;
  }
  return items.length < 2 || firstRepeatedKey(items, members) === undefined;
}

/** Makes the set for a long enum. A generated module may have a type of its own named Set. */
export function setOf(values: readonly unknown[]): ReadonlySet<unknown> {
  return new Set(values);
}

/** Maps each name to the position of its group, for an object with too many members to switch on their names. */
export function groupsOf(groups: readonly (readonly string[])[]): ReadonlyMap<string, number> {
  return new Map(groups.flatMap((group, position) => group.map((name) => [name, position] as const)));
}
