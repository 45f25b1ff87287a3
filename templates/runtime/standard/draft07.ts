import { keyOf, moveRefToAllOf, within, type Keywords, type Subschema } from "./parts.js";

/** Rewrites a 2020-12 schema in place so that it means the same in draft 7, or throws if nothing would. */
export function toDraft07(top: Keywords): Keywords {
  const all = within(top);
  // These look into other schemas, so all are worked out before any is changed.
  const closings = all.map((schema) => ({ ...closeMembers(schema, top), ...closeItems(schema, top) }));
  for (const [i, schema] of all.entries()) {
    delete schema["unevaluatedProperties"];
    delete schema["unevaluatedItems"];
    Object.assign(schema, closings[i]);
    rewriteEmptyEnum(schema);
    rewriteContains(schema);
    rewriteDependencies(schema);
    if ("prefixItems" in schema) {
      rename(schema, "items", "additionalItems");
      rename(schema, "prefixItems", "items");
    }
    if (schema.$ref === undefined) continue;
    schema.$ref = schema.$ref.replace("#/$defs/", "#/definitions/");
    // Draft 7 ignores whatever stands beside $ref.
    if (Object.keys(schema).length > 1) moveRefToAllOf(schema);
  }
  top["$schema"] = "http://json-schema.org/draft-07/schema#";
  rename(top, "$defs", "definitions");
  return top;
}

function rename(schema: Keywords, from: string, to: string): void {
  if (from in schema) schema[to] = schema[from];
  delete schema[from];
}

function inexpressible(keyword: string): never {
  throw new Error(`draft-07 cannot express this schema's ${keyword}; ask for "draft-2020-12"`);
}

/** Readers of draft 7 refuse an enum without values. */
function rewriteEmptyEnum(schema: Keywords): void {
  if (!Array.isArray(schema["enum"]) || schema["enum"].length > 0) return;
  delete schema["enum"];
  schema["not"] = {};
}

function rewriteContains(schema: Keywords): void {
  const least = schema["minContains"] ?? 1;
  if ("maxContains" in schema) inexpressible("maxContains");
  if (least === 0) delete schema["contains"];
  else if (least !== 1) inexpressible("minContains");
  delete schema["minContains"];
}

function rewriteDependencies(schema: Keywords): void {
  if (schema.dependentRequired && schema.dependentSchemas) {
    // Both may name the same member.
    schema.allOf = [...(schema.allOf ?? []), { dependencies: schema.dependentSchemas }];
    delete schema.dependentSchemas;
  }
  rename(schema, "dependentRequired", "dependencies");
  rename(schema, "dependentSchemas", "dependencies");
}

/** Lists a schema and those that always apply to the same value, or with `branches` all that may. */
function inPlace(schema: Keywords, top: Keywords, branches: boolean): Keywords[] {
  const all = new Set([schema]);
  for (const s of all) {
    const target = s.$ref === undefined || s.$ref === "#" ? s.$ref && top : top.$defs?.[keyOf(s.$ref)];
    const optional = branches ? [s["anyOf"], s["oneOf"], s["if"], s["then"], s["else"], Object.values(s.dependentSchemas ?? {})] : [];
    for (const next of [target, s.allOf, ...optional].flat()) if (typeof next === "object") all.add(next as Keywords);
  }
  return [...all];
}

/** Returns what stands for unevaluatedProperties, if the same members are evaluated in every valid value. */
function closeMembers(schema: Keywords, top: Keywords): Keywords {
  const rest = schema["unevaluatedProperties"] ?? true;
  const takesAll = (s: Keywords): boolean => "additionalProperties" in s || (s !== schema && "unevaluatedProperties" in s);
  if (rest === true || inPlace(schema, top, false).some(takesAll)) return {};
  const [always, sometimes] = [inPlace(schema, top, false), inPlace(schema, top, true)];
  if (sometimes.some(takesAll)) inexpressible("unevaluatedProperties");
  const closing: Keywords = { additionalProperties: rest };
  for (const keyword of ["properties", "patternProperties"] as const) {
    const namesIn = (schemas: Keywords[]): Set<string> => new Set(schemas.flatMap((s) => Object.keys(s[keyword] ?? {})));
    const names = namesIn(always);
    if (namesIn(sometimes).size > names.size) inexpressible("unevaluatedProperties");
    if (names.size > 0) closing[keyword] = { ...Object.fromEntries([...names].map((name) => [name, true])), ...schema[keyword] };
  }
  return closing;
}

/** Returns what stands for unevaluatedItems, if the same items are evaluated in every valid value. */
function closeItems(schema: Keywords, top: Keywords): Keywords {
  const rest = schema["unevaluatedItems"] ?? true;
  const takesAll = (s: Keywords): boolean => "items" in s || (s !== schema && "unevaluatedItems" in s);
  if (rest === true || inPlace(schema, top, false).some(takesAll)) return {};
  const prefixOf = (s: Keywords): Subschema[] => (s["prefixItems"] as Subschema[] | undefined) ?? [];
  const length = Math.max(...inPlace(schema, top, false).map((s) => prefixOf(s).length));
  if (inPlace(schema, top, true).some((s) => takesAll(s) || "contains" in s || prefixOf(s).length > length)) inexpressible("unevaluatedItems");
  return length === 0 ? { items: rest } : { prefixItems: Array.from({ length }, (_, i) => prefixOf(schema)[i] ?? true), items: rest };
}
