import { index, type Place } from "../engine/document.js";
import { LimitError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { ARRAY, OBJECT } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";

/** Copies a value without its secrets. Logging must not fail, so what cannot be copied gives a text that says so. */
export function redact(value: unknown, table: () => Schema): JsonValue {
  try {
    const [root] = index(value);
    markSecrets(root, [table]);
    return withoutSecrets(root);
  } catch (error) {
    if (error instanceof LimitError) return "[nested too deeply]";
    throw error;
  }
}

function withoutSecrets(place: Place): JsonValue {
  if (place.secret) return "[REDACTED]";
  if (place.kind === ARRAY) return place.children.map(withoutSecrets);
  if (place.kind === OBJECT) return Object.fromEntries(place.children.map((member) => [member.key, withoutSecrets(member)]));
  // A Map or an instance with toJSON may hold a secret that no schema finds.
  return place.kind === 0 ? "[not JSON]" : (place.value as JsonValue);
}

/**
 * Flags each value that a secret schema may describe, and all the values within it. It asks no branch whether
 * it matches: in an invalid document, the one that was meant may not.
 */
export function markSecrets(place: Place, links: (Link | undefined)[]): void {
  const schemas = new Set<Schema>();
  const add = (link: Link | undefined): void => {
    const s = link && follow(link);
    if (s && (s.secret || s.hasSecret)) schemas.add(s);
  };
  links.forEach(add);
  for (const s of schemas) {
    if (s.secret) return hide(place);
    [s.allOf, s.anyOf, s.oneOf, s.condition, s.consequence, s.alternative].flat().forEach(add);
    for (const [, , demand] of s.dependencies ?? []) if (!Array.isArray(demand)) add(demand);
  }
  if (schemas.size === 0) return;
  for (const [i, child] of place.children.entries()) {
    markSecrets(child, [...schemas].flatMap((s) => (place.kind === ARRAY ? itemSchemas(s, i) : memberSchemas(s, child.key))));
  }
}

function hide(place: Place): void {
  place.secret = true;
  place.children.forEach(hide);
}

function memberSchemas(s: Schema, name: string): (Link | undefined)[] {
  const listed = s.patternProperties?.filter(([[, matcher]]) => matcher.test(name)).map(([, link]) => link) ?? [];
  const declared = property(s, name);
  if (declared) listed.push(declared);
  return listed.length > 0 ? listed : [s.additionalProperties, s.unevaluatedProperties];
}

function itemSchemas(s: Schema, position: number): (Link | undefined)[] {
  const prefix = s.prefixItems?.[position];
  return prefix ? [prefix, s.contains] : [s.items, s.unevaluatedItems, s.contains];
}
