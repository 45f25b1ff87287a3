import { ValidationError, type Violation } from "../base/errors.js";
import { parseJson } from "../base/syntax.js";
import { index, type Place } from "../engine/document.js";
import type { Fault } from "../engine/fault.js";
import { ARRAY, OBJECT } from "../engine/kinds.js";
import { follow, property, type Schema } from "../engine/schema.js";
import { inWords } from "../reports/report.js";
import { blueprintOf, type Described } from "./agent.js";
import { Survey, addSchema, isAboutName, isNewMember, isNewValue, isNewVariant, type SchemasByPlace } from "./novelty.js";

/** A T that is valid but for what is listed. */
export interface Tolerated<T> {
  value: T;
  /** What the schema does not know, with pointers into the document as it was written. */
  unknown: Violation[];
}

/**
 * Reads what a newer writer wrote, given as JSON text or as a parsed value, which stays as it is.
 *
 * It keeps an unknown enum value, leaves out an unknown member, and passes over a variant with an unknown tag. Such a
 * variant is left out of its list or object. Where the schema needs a value in its place, its tag stays, with the
 * members that all variants share. So give each switch on an enum or a tag a default.
 *
 * All else that is wrong is thrown, as parseT does.
 */
export function tolerant<T>(data: unknown, type: Described<T>): Tolerated<T> {
  const { table, restore, violations } = blueprintOf(type);
  const document = restore(typeof data === "string" ? parseJson(data) : data);
  const all = violations(document);
  if (all.length === 0) return { value: document as T, unknown: [] };
  const schema = follow(table[0]);
  const [root, foreign] = index(document);
  if (foreign.length > 0 || all[0]?.keyword === "x-maxRequestBodyBytes") throw new ValidationError(all);
  schema.markSecrets?.(root, [schema]);

  const survey = new Survey();
  survey.run(schema, root, true);
  const pruning = new Pruning(survey.applied);
  const [news, wrong] = pruning.sort(survey.found);
  if (wrong.length > 0) throw new ValidationError(inWords(wrong));

  // What is left must be valid too: it may now have too few members, or match two variants.
  const [pruned] = index(pruning.valueOf(root));
  const check = new Survey(pruning.pardons(root, pruned));
  if (!check.run(schema, pruned, false)) throw new ValidationError(all);
  return { value: pruned.value as T, unknown: inWords(news, Infinity) };
}

/** What becomes of the values that are unknown. */
class Pruning {
  readonly #applied: SchemasByPlace;
  /** The orders of the members and items that are left out. */
  readonly #omitted = new Set<number>();
  /** The values that stay though their schemas refuse them. */
  readonly #kept: SchemasByPlace = new Map();

  constructor(applied: SchemasByPlace) {
    this.#applied = applied;
  }

  /** Takes note of the faults that a newer writer explains, and tells them from the rest. */
  sort(faults: Fault[]): [news: Fault[], wrong: Fault[]] {
    const variants = new Map(faults.filter(isNewVariant).map((fault) => [fault.place.parent!, fault]));
    const news: Fault[] = [];
    const wrong: Fault[] = [];
    const passed = new Map<Place | undefined, Place[]>();
    for (const fault of faults) {
      const variant = fault.place.parent!;
      const own = variants.get(variant);
      // What all variants share still holds for a new one, but its tag and its own members are no further news.
      const isOfVariant = own !== undefined && (fault.place === own.place || isNewVariant(fault) || isAboutName(fault));
      if (isOfVariant && own !== fault) continue;
      if (isOfVariant) {
        if (!passed.has(variant.parent)) passed.set(variant.parent, []);
        passed.get(variant.parent)!.push(variant);
      } else if (isNewMember(fault)) {
        this.#omitted.add(fault.place.order + 1);
      } else if (isNewValue(fault)) {
        addSchema(this.#kept, fault.place, fault.schema);
      } else {
        wrong.push(fault);
        continue;
      }
      news.push(fault);
    }
    for (const siblings of passed.values()) {
      for (const variant of siblings) this.#passOver(variant, variants.get(variant)!.place, siblings.length);
    }
    return [news, wrong];
  }

  #passOver(variant: Place, tag: Place, count: number): void {
    const { parent, key } = variant;
    const needs = ({ required = [], prefixItems = [], minItems = 0, minProperties = 0 }: Schema): boolean => {
      const left = parent!.children.length - count;
      return parent!.kind === OBJECT ? required.includes(key) || left < minProperties : Number(key) < prefixItems.length || left < minItems;
    };
    if (parent && ![...this.#applied.get(parent)!].some(needs)) {
      this.#omitted.add(variant.order);
      return;
    }
    const schemas = this.#applied.get(variant)!;
    this.#kept.set(variant, schemas);
    for (const member of variant.children) {
      const isShared = [...schemas].some((s) => property(s, member.key) ?? s.required?.includes(member.key));
      if (member !== tag && !isShared) this.#omitted.add(member.order);
    }
  }

  #staying(place: Place): Place[] {
    return place.children.filter(({ order }) => !this.#omitted.has(order));
  }

  valueOf(place: Place): unknown {
    if (place.kind === ARRAY) return this.#staying(place).map((item) => this.valueOf(item));
    if (place.kind === OBJECT) return Object.fromEntries(this.#staying(place).map((member) => [member.key, this.valueOf(member)]));
    return place.value;
  }

  /** Finds the values that were kept in the pruned document. */
  pardons(before: Place, after: Place, found: SchemasByPlace = new Map()): SchemasByPlace {
    const schemas = this.#kept.get(before);
    if (schemas) found.set(after, schemas);
    for (const [i, child] of this.#staying(before).entries()) this.pardons(child, after.children[i]!, found);
    return found;
  }
}
