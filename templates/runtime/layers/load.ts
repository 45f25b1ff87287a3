import { Filler } from "./defaults.js";
import { draftOf, patched, valueOf, type Draft } from "./draft.js";
import { ValidationError, type Violation } from "../base/errors.js";
import { readLayer, type Layer } from "./layer.js";
import { violations } from "../reports/report.js";
import { tableOf, type OpaqueTable } from "../engine/schema.js";
import { printable } from "../base/text.js";

/** A generated TSchema. */
export interface Loadable<T> {
  readonly "~standard": { readonly types?: { readonly output: T } | undefined };
  readonly "~table"?: OpaqueTable | undefined;
}

/** A violation, and where its value was written, as far as that is known. For an object, that is the last layer that has it. */
export interface LayerViolation extends Violation {
  layer?: string;
  /** The line and the column of a member's name or of an item, from 1. */
  line?: number;
  column?: number;
}

/**
 * Is {@link merge}, but it fills in the schema's defaults before it validates.
 *
 * Each object that is there gets the defaults of the members that it lacks. An object that is absent stays so,
 * unless it has a default itself, such as {}. A member that is null stays null.
 */
export function load<T>(layers: readonly Layer[], schema: Loadable<T>): T {
  return filledIn(merged(layers), schema);
}

/**
 * Applies each later layer to the first as a merge patch (RFC 7386). So objects merge, null removes a member, and any
 * other value replaces the earlier one. Only the result must be valid. If it is not, this throws a ValidationError
 * whose violations are each a {@link LayerViolation}.
 */
export function merge<T>(layers: readonly Layer[], schema: Loadable<T>): T {
  const document = merged(layers);
  const value = valueOf(document);
  return unlessFaulty(value as T, violations(value, ...tableOf(schema)), document);
}

/** Returns a copy of a value, with defaults filled in as {@link load} does. The value need not be valid until then. */
export function withDefaults<T>(value: unknown, schema: Loadable<T>): T {
  return filledIn(draftOf(value), schema);
}

/** Takes the first layer as it is, with its nulls, and patches it with the others. */
function merged(layers: readonly Layer[]): Draft {
  let document = draftOf({});
  for (const [i, layer] of layers.entries()) {
    const [value, source] = readLayer(layer, layer.name || `layer ${i + 1}`);
    if (value === undefined) continue;
    const draft = draftOf(value, source);
    document = i === 0 ? draft : patched(document, draft);
  }
  return document;
}

function filledIn<T>(document: Draft, schema: Loadable<T>): T {
  const table = tableOf(schema);
  const given = valueOf(document);
  new Filler().fill(document, [table[0]], 0);
  const value = valueOf(document);
  const found = violations(value, ...table);
  if (found.length > 0) blameDefaults(found, violations(given, ...table));
  return unlessFaulty(value as T, found, document);
}

/** Says so in each violation that the document did not have as it was given. */
function blameDefaults(found: Violation[], before: Violation[]): void {
  if (isCutShort(before)) return;
  for (const v of found) {
    if (!before.some((old) => old.pointer === v.pointer && old.keyword === v.keyword)) v.message += " (with defaults filled in)";
  }
}

/** Tells whether the last violation only says that there are more. */
function isCutShort(found: Violation[]): boolean {
  return found.at(-1)?.keyword === "limit";
}

function unlessFaulty<T>(value: T, found: Violation[], document: Draft): T {
  if (found.length === 0) return value;
  const located = found.map((v) => withOrigin(v, document));
  const rest = isCutShort(found) ? located.splice(-1) : [];
  located.sort(byPosition);
  located.push(...rest);
  const error = new ValidationError(located);
  if (located.some((v) => v.layer !== undefined)) error.message = located.map(lineOf).join("\n");
  throw error;
}

/** Finds the layer of a violation's value. That has it at the same pointer, since arrays are not merged. */
function withOrigin(v: Violation, document: Draft): LayerViolation {
  const path = v.pointer.split("/").slice(1).map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
  const source = path.reduce<Draft | undefined>((draft, name) => draft?.children.get(name), document)?.source;
  if (!source) return v;
  const position = source.position?.(path);
  return position ? { ...v, layer: source.name, line: position[0], column: position[1] } : { ...v, layer: source.name };
}

/** Orders violations as a compiler would, by file and line. */
function byPosition(a: LayerViolation, b: LayerViolation): number {
  const [first, second] = [a.layer ?? "", b.layer ?? ""];
  if (first !== second) return first < second ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

function lineOf(v: LayerViolation): string {
  const position = v.line === undefined ? "" : `:${v.line}:${v.column}`;
  const origin = v.layer === undefined ? "" : `${printable(v.layer)}${position}: `;
  return origin + (v.pointer === "" ? v.message : `${printable(v.pointer)}: ${v.message}`);
}
