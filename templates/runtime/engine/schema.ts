import { escapeToken, type Place } from "./document.js";
import type { Step } from "./engine.js";
import type { JsonValue } from "../base/json.js";
import { kindsNamed, type TypeName } from "./kinds.js";

/** A schema in place, or a function that returns one that is shared or recursive. */
export type Link = Schema | (() => Schema);

/** The row of a type, and its limit on the bytes of a document. */
export type Table = [row: () => Schema, maxBytes?: number];

/**
 * A Table as public types declare it. A row's type leads to the class Engine, whose private members would make the
 * compiler refuse a TSchema from another copy of the runtime.
 */
export type OpaqueTable = [row: () => object, maxBytes?: number];

/** Returns the table of a TSchema or a wrapper. It throws a TypeError for code that an older generator wrote. */
export function tableOf(type: { readonly "~table"?: OpaqueTable | undefined }): Table {
  const table = type["~table"];
  if (table === undefined) throw new TypeError("this needs a TSchema or a wrapper with its table; generate the code again with this version of schemagen");
  return table;
}

/** A pattern as it is written, and what matches it. */
export type Pattern = [source: string, matcher: { test(text: string): boolean }];

/** What must hold of an object that has a member: other members, or a schema. */
export type Dependency = [keyword: string, name: string, demand: string[] | Link];

/** One row of the table that the engine evaluates. Keywords have their 2020-12 meaning. */
export interface Schema {
  /** The schema's location. It is left out where it follows from its parent's. */
  at?: string;
  never?: true;
  type?: TypeName | TypeName[];
  const?: JsonValue;
  enum?: JsonValue[];
  /** The value must not be shown. */
  secret?: true;
  /** Some schema below this one is secret. */
  hasSecret?: true;
  /** Is named by a shared row that has either flag, so that a bundle without secrets does not hold it. */
  markSecrets?: (place: Place, links: Link[]) => void;

  minimum?: string;
  exclusiveMinimum?: string;
  maximum?: string;
  exclusiveMaximum?: string;
  multipleOf?: [step: string, check: (value: number, step: string) => boolean];

  minLength?: number;
  maxLength?: number;
  pattern?: Pattern;
  format?: [hint: string, check: (text: string) => boolean];

  prefixItems?: Link[];
  items?: Link;
  itemsKeyword?: string;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: true;
  uniqueBy?: [members: string[], firstRepeat: (items: unknown[], members: string[]) => [number, number] | undefined];
  contains?: Link;
  minContains?: number;
  maxContains?: number;
  containsEvaluates?: true;
  unevaluatedItems?: Link;

  properties?: Record<string, Link>;
  /** A JSON object of the properties that have a default. It has no bearing on validity. */
  defaults?: string;
  patternProperties?: [Pattern, Link][];
  additionalProperties?: Link;
  propertyNames?: Link;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  dependencies?: Dependency[];
  unevaluatedProperties?: Link;

  allOf?: Link[];
  anyOf?: Link[];
  oneOf?: Link[];
  not?: Link;
  /** The schemas of if, then and else. An object with a member named then would pass for a promise. */
  condition?: Link;
  consequence?: Link;
  alternative?: Link;

  /** What evaluates dependencies, contains, the keywords above and the unevaluated ones, in that order. */
  steps?: Step[];

  /** What type admits. It is worked out when the schema is first used. */
  kinds?: number;
}

const linked = /* @__PURE__ */ new WeakMap<Link, Schema>();

/** Returns the schema that a link stands for. */
export function follow(link: Link): Schema {
  if (typeof link !== "function") return link;
  let schema = linked.get(link);
  if (schema === undefined) {
    linked.set(link, (schema = link()));
    complete(schema, "");
  }
  return schema;
}

/** Fills in what a table leaves out, in a schema and in those written within it. */
function complete(s: Link | undefined, place: string): void {
  if (typeof s !== "object") return;
  const at = (s.at ??= place);
  if (s.type) s.kinds = kindsNamed([s.type].flat());
  for (const [name, inner] of Object.entries(s.properties ?? {})) complete(inner, `${at}/properties/${escapeToken(name)}`);
  for (const keyword of ["prefixItems", "allOf", "anyOf", "oneOf"] as const) {
    s[keyword]?.forEach((inner, i) => complete(inner, `${at}/${keyword}/${i}`));
  }
  for (const keyword of ["items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames", "unevaluatedProperties", "not"] as const) {
    complete(s[keyword], `${at}/${keyword}`);
  }
  complete(s.condition, `${at}/if`);
  complete(s.consequence, `${at}/then`);
  complete(s.alternative, `${at}/else`);
  for (const [, inner] of s.patternProperties ?? []) complete(inner, "");
  for (const [, , demand] of s.dependencies ?? []) if (!Array.isArray(demand)) complete(demand, "");
}

/** Returns the schema that properties gives to a name. */
export function property(s: Schema, name: string): Schema | undefined {
  return s.properties && Object.hasOwn(s.properties, name) ? follow(s.properties[name]!) : undefined;
}

/** Follows a schema that says nothing of kinds or values itself to the one that it includes. */
export function referent(link: Link): Schema {
  let s = follow(link);
  while (!s.type && s.const === undefined && !s.enum && s.allOf?.length === 1) s = follow(s.allOf[0]!);
  return s;
}
