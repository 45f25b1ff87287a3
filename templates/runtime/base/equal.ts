import { isArray, isObject, known, member, names } from "./json.js";

/** Compares JSON values. The order of members does not count. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object") return false;
  if (isArray(a, known)) return isArray(b, known) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a, known) || !isObject(b, known)) return false;
  const keys = names(a);
  return keys.length === names(b).length && keys.every((key) => equal(a[key], member(b, key)));
}

/** Returns the spelling that a JSON value shares with all values equal to it. */
function canonical(value: unknown): string {
  if (isArray(value, known)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value, known)) return JSON.stringify(value);
  return `{${names(value).sort().map((key) => JSON.stringify(key) + canonical(value[key])).join()}}`;
}

/** Returns the positions of the first item that equals an earlier one, the earlier first. */
export function firstRepeat(items: readonly unknown[]): [number, number] | undefined {
  if (items.length <= 12) {
    for (let later = 1; later < items.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        if (equal(items[earlier], items[later])) return [earlier, later];
      }
    }
    return undefined;
  }
  const scalars = new Map<unknown, number>();
  const containers = new Map<unknown, number>();
  for (const [later, item] of items.entries()) {
    const [seen, key] = typeof item === "object" ? [containers, canonical(item)] : [scalars, item];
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

/** Makes the set for a long enum. A generated module may have a type of its own named Set. */
export function setOf(values: readonly unknown[]): ReadonlySet<unknown> {
  return new Set(values);
}
