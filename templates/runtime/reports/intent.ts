import { hasMember, type Place } from "../engine/document.js";
import { equal } from "../base/equal.js";
import { known, type JsonValue } from "../base/json.js";
import { ANY, ARRAY, NUMBER, OBJECT, kindOf } from "../engine/kinds.js";
import { follow, property, referent, type Link, type Schema } from "../engine/schema.js";

/** How well a schema suits a value at a glance, which goes no deeper than its members. */
export interface Fit {
  /** The kinds that the schema admits. */
  kinds: number;
  /** The constant members that match, less those that do not. */
  tags: number;
  /** The members that the schema lists, less wrong tags; for an array, 1 if its first item's kind suits. */
  declared: number;
  /** The required members that are absent. */
  missing: number;
  /** The first constant member that does not match. */
  wrongTag: Place | undefined;
  /** The first member that its enum of several values does not list. */
  unlisted: Place | undefined;
}

function blank(kinds: number): Fit {
  return { kinds, tags: 0, declared: 0, missing: 0, wrongTag: undefined, unlisted: undefined };
}

/** Takes all numbers as one kind, since a branch for integers is meant by any number. */
function widen(kind: number): number {
  return kind & NUMBER ? NUMBER : kind;
}

function kindsAmong(values: JsonValue[] | undefined): number {
  return values?.reduce<number>((kinds, value) => kinds | widen(kindOf(value, known)), 0) ?? ANY;
}

/** Returns what type, const and enum admit. */
function ownKinds(s: Schema): number {
  return s.never ? 0 : (s.kinds ?? ANY) & kindsAmong(s.const === undefined ? undefined : [s.const]) & kindsAmong(s.enum);
}

/** Returns the branches that admit a value's kind and fit it best, and their fit, whose kinds are those of all. */
export function bestFit(branches: Link[], place: Place, fits: Map<Schema, Fit>): [best: Fit, tied: Schema[]] {
  let best = blank(0);
  let tied: Schema[] = [];
  let kinds = 0;
  for (const branch of branches.map(follow)) {
    const f = fit(branch, place, fits);
    kinds |= f.kinds;
    if (!(f.kinds & widen(place.kind))) continue;
    const lead = f.tags - best.tags || f.declared - best.declared || (f.declared && best.missing - f.missing);
    if (tied.length === 0 || lead > 0) {
      best = { ...f };
      tied = [branch];
    } else if (lead === 0) {
      tied.push(branch);
    }
  }
  return [{ ...best, kinds }, tied];
}

function fit(s: Schema, place: Place, fits: Map<Schema, Fit>): Fit {
  let f = fits.get(s);
  if (f) return f;
  f = blank(ownKinds(s));
  if (place.kind === OBJECT) fitMembers(f, s, place);
  if (place.kind === ARRAY) {
    const first = s.prefixItems?.[0] ?? s.items;
    if (first && ownKinds(referent(first)) & (place.children[0]?.kind ?? 0)) f.declared = 1;
  }
  for (const part of s.allOf ?? []) include(f, fit(follow(part), place, fits));
  for (const branches of [s.anyOf, s.oneOf]) {
    if (branches) include(f, bestFit(branches, place, fits)[0]);
  }
  fits.set(s, f);
  return f;
}

/** Adds the fit of a schema that must hold too. */
function include(f: Fit, other: Fit): void {
  const most = 1 << 20; // shared parts count again and again
  f.kinds &= other.kinds;
  f.tags = Math.max(-most, Math.min(most, f.tags + other.tags));
  f.declared = Math.min(most, f.declared + other.declared);
  f.missing = Math.min(most, f.missing + other.missing);
  f.wrongTag ??= other.wrongTag;
  f.unlisted ??= other.unlisted;
}

function fitMembers(f: Fit, s: Schema, object: Place): void {
  f.missing = s.required?.filter((name) => !hasMember(object, name)).length ?? 0;
  for (const place of object.children) {
    const declared = property(s, place.key);
    if (!declared || declared.never) continue;
    f.declared++;
    const values = listedValues(declared);
    if (!values) continue;
    const matches = values.some((value) => equal(value, place.value));
    if (values.length !== 1) {
      if (!matches) f.unlisted ??= place;
    } else if (matches) {
      f.tags++;
    } else {
      f.declared--;
      f.tags--;
      f.wrongTag ??= place;
    }
  }
}

/** Returns the const or the enum of a schema. */
export function listedValues(link: Link): JsonValue[] | undefined {
  const s = referent(link);
  return s.const === undefined ? s.enum : [s.const];
}
