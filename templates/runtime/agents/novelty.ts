// Tells what a newer writer may have added from what is wrong, by the same rules as Go's schemart.

import type { Place } from "../engine/document.js";
import { Engine, type Evaluation, type Marks } from "../engine/engine.js";
import type { Fault } from "../engine/fault.js";
import { ARRAY, INTEGER, NUMBER, OBJECT, STRING, kindOf } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { demandsOf } from "./demands.js";

/** Values, each with some schemas. */
export type SchemasByPlace = Map<Place, Set<Schema>>;

/** An engine that keeps every fault, and notes which schemas it has held each object and array to. */
export class Survey extends Engine {
  readonly applied: SchemasByPlace = new Map();
  readonly #pardons: SchemasByPlace;

  /** Takes the values of pardons to be valid under their schemas. */
  constructor(pardons: SchemasByPlace = new Map()) {
    super();
    this.#pardons = pardons;
  }

  override fail(fault: Fault): false {
    if (this.reporting) this.found.push(fault);
    else this.last = fault;
    return false;
  }

  override evaluate(link: Link, place: Place, evaluated?: Marks): Evaluation | boolean {
    const s = follow(link);
    if (this.#pardons.get(place)?.has(s)) return true;
    if (this.reporting && place.kind & (ARRAY | OBJECT)) addSchema(this.applied, place, s);
    return super.evaluate(s, place, evaluated);
  }
}

export function addSchema(to: SchemasByPlace, place: Place, s: Schema): void {
  to.set(place, (to.get(place) ?? new Set<Schema>()).add(s));
}

/** Tells whether a fault is that of a value that an enum lacks, or a union of constants. */
export function isNewValue(fault: Fault): boolean {
  const { keyword, schema, place, causes } = fault;
  // In Go, the field for an enum of one value takes its zero to mean that value.
  const passesForListed = schema.enum?.length === 1 && (place.value === "" || place.value === 0);
  if (keyword === "enum") return !passesForListed && isLikeOneOf(schema.enum!, place);
  const listed = (cause: Fault): unknown[] => (cause.keyword === "const" ? [cause.schema.const] : cause.schema.enum!);
  const onlyLists = causes?.every((cause) => cause.place === place && (cause.keyword === "const" || cause.keyword === "enum"));
  return causes !== undefined && onlyLists === true && isLikeOneOf(causes.flatMap(listed), place);
}

/** Tells whether a fault is that of a tag that no variant has. */
export function isNewVariant({ tags, place }: Fault): boolean {
  return tags !== undefined && isLikeOneOf(tags, place);
}

/** Tells the fault of a member that a closed object lacks. It is at the name, which comes just before the value. */
export function isAboutName({ keyword }: Fault): boolean {
  return keyword === "additionalProperties" || keyword === "unevaluatedProperties";
}

/** Tells whether a fault is that of a member that the schema does not know. */
export function isNewMember({ keyword, schema, place, cause }: Fault): boolean {
  if (keyword === "unevaluatedProperties") return !demandsOf(schema).possible.some((s) => property(s, place.key));
  return keyword === "additionalProperties" || (keyword === "propertyNames" && cause?.keyword === "enum");
}

/** Tells whether a value is a string or a number, as some of those listed are. */
function isLikeOneOf(listed: unknown[], { kind }: Place): boolean {
  const alike = kind === INTEGER ? NUMBER : kind & (STRING | NUMBER);
  return listed.some((value) => kindOf(value, 0) & alike);
}
