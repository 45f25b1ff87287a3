// The rules here each look at a claim's own keywords. They return a fault only where no continuation can mend it.

import type { JsonValue } from "../base/json.js";
import { quote } from "../base/text.js";
import { index } from "../engine/document.js";
import { faultsOf } from "../engine/engine.js";
import { mostCauses } from "../engine/fault.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, describe, kindOf } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { count, explain, quoteAll } from "../reports/message.js";
import { nearest } from "../reports/nearest.js";
import type { Claim, Refutation } from "./claim.js";
import type { Growing } from "./tree.js";

/** Returns the first violation of a value that stands for a node. */
export function engineFault(schema: Schema, node: Growing, value: JsonValue): Refutation | undefined {
  const [fault] = faultsOf(schema, index(value)[0]);
  if (!fault) return undefined;
  const [demand, got] = explain(fault);
  const at = fault.schema.at ?? "";
  return { node, keyword: fault.keyword, location: fault.keyword === "false" ? at : `${at}/${fault.keyword}`, demand, got };
}

function refutation(schema: Schema, node: Growing, keyword: string, demand: string): Refutation {
  return { node, keyword, location: `${schema.at}/${keyword}`, demand };
}

/** Returns a schema with only what it says of kinds and listed values. */
function valuesOnly(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => ["at", "never", "kinds", "const", "enum"].includes(keyword)));
}

function listsOf(schema: Schema): JsonValue[][] {
  return [schema.const === undefined ? undefined : [schema.const], schema.enum].filter((values) => values !== undefined);
}

export function kindFault(schema: Schema, node: Growing): Refutation | undefined {
  const hasKind = (values: JsonValue[]): boolean => values.some((value) => kindOf(value, 0) & node.kind);
  if (!schema.never && (!schema.kinds || schema.kinds & node.kind) && listsOf(schema).every(hasKind)) return undefined;
  const samples: Record<number, JsonValue> = { [NULL]: null, [BOOLEAN]: true, [NUMBER]: 0, [STRING]: "", [ARRAY]: [], [OBJECT]: {} };
  const fault = engineFault(valuesOnly(schema), node, samples[node.kind]!);
  return fault?.got === undefined ? fault : { ...fault, got: describe(node.kind) };
}

/** Is for an incomplete string. */
export function prefixFault(schema: Schema, node: Growing): Refutation | undefined {
  if (node.length > (schema.maxLength ?? Infinity)) {
    return refutation(schema, node, "maxLength", `must have at most ${count(schema.maxLength, "character")}`);
  }
  const startsOne = (values: JsonValue[]): boolean => values.some((value) => typeof value === "string" && value.startsWith(node.text));
  return listsOf(schema).every(startsOne) ? undefined : engineFault(valuesOnly(schema), node, `${node.text}…`);
}

/** Is for an object or an array that has just got a child. */
export function excess(claim: Claim, node: Growing, child: Growing): Refutation | undefined {
  const { schema } = claim;
  const [keyword, unit] = node.kind === ARRAY ? (["maxItems", "item"] as const) : (["maxProperties", "member"] as const);
  if (child.position >= (schema[keyword] ?? Infinity)) return refutation(schema, node, keyword, `must have at most ${count(schema[keyword], unit)}`);
  if (node.kind === ARRAY) return undefined;
  const fault = schema.propertyNames && engineFault(follow(schema.propertyNames), node, child.key);
  if (!fault) return nameFault(claim, node, child.key, true);
  return { ...refutation(schema, node, "propertyNames", `its name ${fault.demand}`), member: child.key, got: fault.got };
}

/** Is for a complete object or array. */
export function shortfall(schema: Schema, node: Growing): Refutation | undefined {
  const [keyword, unit] = node.kind === ARRAY ? (["minItems", "item"] as const) : (["minProperties", "member"] as const);
  if (node.children.length < (schema[keyword] ?? 0)) return refutation(schema, node, keyword, `must have at least ${count(schema[keyword], unit)}`);
  const missing = node.kind === OBJECT ? schema.required?.find((name) => !node.member(name)) : undefined;
  return missing === undefined ? undefined : refutation(schema, node, "required", `must have the member ${quote(missing)}`);
}

/** The keyword that closes an object, and the schemas whose properties and patterns allow a name. */
type Closure = [keyword: string, listing: Schema[]];

function closureOf(claim: Claim): Closure | undefined {
  const isNever = (link: Link | undefined): boolean => link !== undefined && follow(link).never === true;
  if (isNever(claim.schema.additionalProperties)) return ["additionalProperties", [claim.schema]];
  if (!isNever(claim.schema.unevaluatedProperties)) return undefined;
  const all = new Set([claim]);
  for (const outer of all) for (const inner of outer.within()) all.add(inner);
  const listing = [...all].map(({ schema }) => schema);
  const takesAny = (s: Schema): boolean => s.dependencies !== undefined || [s.additionalProperties, s.unevaluatedProperties].some((link) => link && !isNever(link));
  return listing.some(takesAny) ? undefined : ["unevaluatedProperties", listing];
}

/** Refuses a member's name that a closed object lacks, or the start of one. */
export function nameFault(claim: Claim, node: Growing, name: string, isWhole: boolean): Refutation | undefined {
  const closure = closureOf(claim);
  if (!closure) return undefined;
  const [keyword, listing] = closure;
  const allows = (s: Schema): boolean =>
    isWhole
      ? property(s, name) !== undefined || (s.patternProperties ?? []).some(([[, matcher]]) => matcher.test(name))
      : s.patternProperties !== undefined || Object.keys(s.properties ?? {}).some((listed) => listed.startsWith(name));
  if (listing.some(allows)) return undefined;
  const member = isWhole ? name : `${name}…`;
  const known = [...new Set(listing.flatMap((s) => Object.keys(s.properties ?? {}).filter((listed) => !property(s, listed)!.never)))].sort();
  const meant = nearest(member, known);
  const allowed = known.length === 0 || known.length > mostCauses ? "" : `; allowed are ${quoteAll(known)}`;
  const advice = meant === undefined ? allowed : `; did you mean ${quote(meant)}?`;
  return { ...refutation(claim.schema, node, keyword, `unknown member ${quote(member)}${advice}`), member };
}
