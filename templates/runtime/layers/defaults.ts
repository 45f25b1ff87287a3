import { draftOf, valueOf, type Draft } from "./draft.js";
import { index, type Place } from "../engine/document.js";
import { Engine } from "../engine/engine.js";
import { LimitError } from "../base/errors.js";
import { bestFit } from "../reports/intent.js";
import { ARRAY, OBJECT } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";

/** Bounds defaults that hold each other, and the copies on which nested unions try their branches. */
const maxFilledValues = 1_000_000;
const maxFilledDepth = 1024;

/** Fills in defaults. It takes the same steps as the Go runtime, in the same order. */
export class Filler {
  /** Counts the values of defaults and of copies. */
  #made = 0;
  /** The defaults that have been read, by the schema of their object. Only copies of them are filled in. */
  readonly #defaults = new Map<Schema, Draft["children"]>();

  /**
   * Applies schemas to a value. The defaults that always hold come first, also those further down, since a
   * condition may depend on them. Then come those of the branches that apply.
   */
  fill(v: Draft, links: Link[], depth: number): void {
    if (!(v.kind & (ARRAY | OBJECT))) return;
    if (depth >= maxFilledDepth) throw new LimitError("nesting depth", maxFilledDepth);
    const known = v.applied.size;
    addWithParts(v.applied, links);
    const fresh = [...v.applied].slice(known);
    if (fresh.length === 0) return;
    if (v.kind === OBJECT) this.#addMembers(v, fresh, depth);
    for (const [key, child] of v.children) this.fill(child, childSchemas(v.applied, v.kind, key), depth + 1);
    for (const s of fresh) this.#fillBranches(v, s, depth);
    for (const s of fresh) {
      const rest = v.kind === OBJECT ? s.unevaluatedProperties : s.unevaluatedItems;
      if (!rest) continue;
      for (const [key, child] of v.children) {
        if (childSchemas(v.applied, v.kind, key).length === 0) this.fill(child, [rest], depth + 1);
      }
    }
  }

  /**
   * Gives each absent member its most specific default among some schemas. It passes over a default that any
   * schema applied so far refuses.
   */
  #addMembers(v: Draft, schemas: Schema[], depth: number): void {
    const settled = new Set<string>();
    for (let i = schemas.length - 1; i >= 0; i--) {
      const s = schemas[i]!;
      for (const [name, written] of this.#defaultsOf(s)) {
        const isGiven = v.children.get(name)?.isDefault === false;
        const isInsideItself = v.inside.some(([owner, member]) => owner === s && member === name);
        if (isGiven || settled.has(name) || isInsideItself) continue;
        const value = this.#copy(written, [...v.inside, [s, name]]);
        if (!this.#suits(value, childSchemas(v.applied, OBJECT, name), depth + 1)) continue;
        value.isDefault = true;
        settled.add(name);
        v.children.set(name, value);
      }
    }
  }

  #defaultsOf(s: Schema): Draft["children"] {
    const defaults = this.#defaults.get(s) ?? draftOf(JSON.parse(s.defaults ?? "{}")).children;
    this.#defaults.set(s, defaults);
    return defaults;
  }

  /** Tells whether a default is valid as it is, or else once its own defaults are filled in. */
  #suits(value: Draft, links: Link[], depth: number): boolean {
    const isValid = (): boolean => links.every((link) => admits(link, placeOf(value)));
    if (isValid()) return true;
    this.fill(value, links, depth);
    return isValid();
  }

  /** Returns a deep copy. With inside, the copy is a part of those defaults. */
  #copy(v: Draft, inside?: Draft["inside"]): Draft {
    this.#made++;
    if (this.#made > maxFilledValues) throw new LimitError("values made for defaults", maxFilledValues);
    const children = new Map<string, Draft>();
    for (const [key, child] of v.children) children.set(key, this.#copy(child, inside));
    return { ...v, children, applied: new Set(v.applied), inside: inside ?? v.inside };
  }

  /** Applies those branches of a schema that hold for a value as it now is. */
  #fillBranches(v: Draft, s: Schema, depth: number): void {
    if (s.anyOf) this.#fillUnion(v, s.anyOf.map(follow), false, depth);
    if (s.oneOf) this.#fillUnion(v, s.oneOf.map(follow), true, depth);
    const branch = s.condition && (admits(s.condition, placeOf(v)) ? s.consequence : s.alternative);
    if (branch) this.fill(v, [branch], depth);
    for (const [, name, demand] of s.dependencies ?? []) {
      if (v.kind === OBJECT && v.children.has(name) && !Array.isArray(demand)) this.fill(v, [demand], depth);
    }
  }

  /**
   * Applies the branch that accepts a value. Of several in an anyOf, that is the one that fits best. Several
   * in a oneOf are a fault, which a default must not hide.
   */
  #fillUnion(v: Draft, branches: Schema[], isExclusive: boolean, depth: number): void {
    const place = placeOf(v);
    const accepting = branches.filter((branch) => admits(branch, place));
    if (accepting.length === 0) this.#tryBranches(v, place, branches, depth);
    else if (accepting.length === 1) this.fill(v, accepting, depth);
    else if (!isExclusive) this.fill(v, bestFit(accepting, place, new Map())[1].slice(0, 1), depth);
  }

  /**
   * Serves a value that no branch accepts. It may only lack required members that have defaults, so each branch
   * fills in a copy. If just one then accepts its copy, that is the branch. Otherwise it is the one that a report
   * would be about, so that the report does not ask for those members.
   */
  #tryBranches(v: Draft, place: Place, branches: Schema[], depth: number): void {
    const [best, tied] = bestFit(branches, place, new Map());
    const hasItsTag = tied.length === 1 && best.tags > 0;
    if (hasItsTag) return this.fill(v, tied, depth);
    const accepted: Draft[] = [];
    const likeliest: Draft[] = [];
    for (const branch of branches) {
      const trial = this.#copy(v);
      this.fill(trial, [branch], depth);
      if (admits(branch, placeOf(trial))) accepted.push(trial);
      if (tied.includes(branch)) likeliest.push(trial);
    }
    if (accepted.length === 1) Object.assign(v, accepted[0]);
    else if (likeliest.length === 1) Object.assign(v, likeliest[0]);
  }
}

function placeOf(v: Draft): Place {
  return index(valueOf(v))[0];
}

function admits(link: Link, place: Place): boolean {
  return new Engine().run(link, place, false);
}

/** Adds each schema after the parts of its allOf. So the more specific come later. */
function addWithParts(schemas: Set<Schema>, links: Link[]): void {
  for (const s of links.map(follow)) {
    if (schemas.has(s)) continue;
    addWithParts(schemas, s.allOf ?? []);
    schemas.add(s);
  }
}

/** Returns what schemas apply to the member with a name, or to the item at a position. */
function childSchemas(schemas: Iterable<Schema>, kind: number, key: string): Link[] {
  return [...schemas].flatMap((s) => {
    if (kind === ARRAY) return s.prefixItems?.[Number(key)] ?? s.items ?? [];
    const listed = s.patternProperties?.filter(([[, matcher]]) => matcher.test(key)).map(([, link]) => link) ?? [];
    const declared = property(s, key);
    if (declared) listed.push(declared);
    return listed.length > 0 ? listed : (s.additionalProperties ?? []);
  });
}
