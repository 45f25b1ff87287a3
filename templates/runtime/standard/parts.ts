/** An entry of $defs as JSON text, and the entries that it refers to. */
export type Part = [key: string, json: string, ...uses: (() => Part)[]];

/** A JSON Schema other than true and false, in the subset of 2020-12 that the generator writes. */
export type Keywords = Record<string, unknown> & {
  $ref?: string;
  $defs?: Record<string, Subschema>;
  allOf?: Subschema[];
  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Subschema>;
};

/** Any JSON Schema. */
export type Subschema = Keywords | boolean;

const annotations = ["title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "x-maxRequestBodyBytes"];
const singles = ["items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames", "unevaluatedProperties", "not", "if", "then", "else"];
const lists = ["prefixItems", "allOf", "anyOf", "oneOf"];
const maps = ["properties", "patternProperties", "dependentSchemas", "$defs"];

/** Lists a schema object and all those within it, each before its own. */
export function within(top: Keywords): Keywords[] {
  const all = [top];
  for (const schema of all) {
    const inner = [
      ...singles.map((keyword) => schema[keyword]),
      ...[...lists, ...maps].flatMap((keyword) => Object.values(schema[keyword] ?? [])),
    ];
    for (const s of inner) if (typeof s === "object") all.push(s as Keywords);
  }
  return all;
}

/** Returns the key that "#/$defs/KEY" names. */
export function keyOf(ref: string): string {
  return decodeURIComponent(ref.slice("#/$defs/".length)).replaceAll("~1", "/").replaceAll("~0", "~");
}

/** Makes a new self-contained schema of a part. Its top is no reference, since tools look for its type there. */
export function assemble(part: () => Part): Keywords {
  let [key, json, ...uses] = part();
  let top = JSON.parse(json) as Keywords;
  while (top.$ref !== undefined && Object.keys(top).every((keyword) => keyword === "$ref" || annotations.includes(keyword))) {
    delete top.$ref;
    part = uses[0]!;
    [key, json, ...uses] = part();
    top = { ...(JSON.parse(json) as Keywords), ...top };
  }

  const definitions: [string, Keywords][] = [];
  const reached = new Set(uses);
  for (const other of reached) {
    if (other === part) continue;
    const [otherKey, otherJson, ...more] = other();
    definitions.push([otherKey, JSON.parse(otherJson) as Keywords]);
    for (const next of more) reached.add(next);
  }
  const whole: Keywords = { $schema: "https://json-schema.org/draft/2020-12/schema", ...top };
  if (definitions.length > 0) whole.$defs = Object.fromEntries(definitions);
  for (const schema of within(whole)) {
    if (schema.$ref !== undefined && keyOf(schema.$ref) === key) schema.$ref = "#";
  }
  if (whole.$ref !== undefined) moveRefToAllOf(whole);
  return whole;
}

/** Rewrites a schema's $ref as the first of its allOf. */
export function moveRefToAllOf(schema: Keywords): void {
  schema.allOf = [{ $ref: schema.$ref! }, ...(schema.allOf ?? [])];
  delete schema.$ref;
}
