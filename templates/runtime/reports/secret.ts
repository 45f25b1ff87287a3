import type { Place } from "../engine/document.js";
import { ARRAY } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";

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
