// What OpenAI's strict mode takes.
const keywords = `title description type enum const anyOf $ref $defs properties required additionalProperties items
  pattern format multipleOf minimum maximum exclusiveMinimum exclusiveMaximum minItems maxItems`.split(/\s+/);
const formats = "date-time time date duration email hostname ipv4 ipv6 uuid".split(" ");

export interface Schema {
  type?: string;
  format?: string;
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
}

/** Is the mock's check of a schema in a request. */
export function strictFaults(at: string, isStrict: boolean | undefined, root: Schema = {}): string[] {
  if (!isStrict) return [`${at}: the mock serves only strict mode`];
  if (root.type !== "object" || root.anyOf) return [`${at}: the root must be an object`];
  return [...faultsIn(at, root)];
}

function* faultsIn(at: string, schema: Schema): Generator<string> {
  for (const keyword of Object.keys(schema)) {
    if (!keywords.includes(keyword)) yield `${at}: ${keyword} is not permitted`;
  }
  if (schema.format !== undefined && !formats.includes(schema.format)) yield `${at}: the format ${schema.format} is not permitted`;
  if (!schema.type && !schema.anyOf && !schema.$ref) yield `${at}: a type is required`;
  if (schema.type === "object" && schema.additionalProperties !== false) yield `${at}: additionalProperties must be false`;
  for (const [name, member] of Object.entries(schema.properties ?? {})) {
    if (!schema.required?.includes(name)) yield `${at}: ${name} must be required`;
    yield* faultsIn(`${at}/properties/${name}`, member);
  }
  for (const [name, definition] of Object.entries(schema.$defs ?? {})) yield* faultsIn(`${at}/$defs/${name}`, definition);
  for (const [i, branch] of (schema.anyOf ?? []).entries()) yield* faultsIn(`${at}/anyOf/${i}`, branch);
  if (schema.type === "array") yield* faultsIn(`${at}/items`, schema.items ?? {});
}
