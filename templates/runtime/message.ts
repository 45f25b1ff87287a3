import { hasMember, type Place } from "./document.js";
import { mostCauses, type Fault } from "./fault.js";
import type { JsonValue } from "./json.js";
import { ARRAY, OBJECT, STRING, describe } from "./kinds.js";
import { nearest } from "./nearest.js";
import { follow, referent, type Schema } from "./schema.js";
import { codePoints, printable, quote, spell } from "./text.js";

type Explanation = [demand: string, got?: string | number | undefined];

/** Says what is wrong in the form "must be ...; got ...". */
export function message(fault: Fault): string {
  const [demand, got] = explain(fault);
  return got === undefined ? demand : `${demand}; got ${got}`;
}

function explain(fault: Fault): Explanation {
  const { schema: s, keyword, place } = fault;
  if (fault.never || keyword === "false") {
    const pastPrefix = s.items && follow(s.items) === fault.never;
    return [`is not allowed${pastPrefix ? `; the array holds at most ${count(s.prefixItems?.length, "item")}` : ""}`];
  }
  const must = (be: string): Explanation => [`must be ${be}`, show(place)];
  const size = place.children.length;
  const contained = ' of the kind that "contains" describes';
  switch (keyword) {
    case "type":
      return must(place.kind ? describe(s.kinds!) : "a JSON value");
    case "const":
      return must(spell(s.const));
    case "enum":
      return must((s.enum!.length === 1 ? "" : "one of ") + listValues(s.enum!));
    case "minimum":
      return must(`at least ${s.minimum}`);
    case "exclusiveMinimum":
      return must(`greater than ${s.exclusiveMinimum}`);
    case "maximum":
      return must(`at most ${s.maximum}`);
    case "exclusiveMaximum":
      return must(`less than ${s.exclusiveMaximum}`);
    case "multipleOf":
      return must(`a multiple of ${s.multipleOf}`);
    case "minLength":
      if (s.minLength === 1) return ["must not be empty"];
      return [`must have at least ${count(s.minLength, "character")}`, codePoints(place.value as string)];
    case "maxLength":
      return [`must have at most ${count(s.maxLength, "character")}`, codePoints(place.value as string)];
    case "pattern":
      return [`must match the pattern ${printable(s.pattern![0])}`, show(place)];
    case "format":
      return must(s.format![0]);
    case "minItems":
      return [`must have at least ${count(s.minItems, "item")}`, size];
    case "maxItems":
      return [`must have at most ${count(s.maxItems, "item")}`, size];
    case "uniqueItems":
      return [`must not repeat an item; items ${fault.pair!.join(" and ")} are equal`];
    case "contains":
    case "minContains":
      return [`must have at least ${count(s.minContains ?? 1, "item")}${contained}`, fault.count];
    case "maxContains":
      return [`must have at most ${count(s.maxContains, "item")}${contained}`, fault.count];
    case "minProperties":
      return [`must have at least ${count(s.minProperties, "member")}`, size];
    case "maxProperties":
      return [`must have at most ${count(s.maxProperties, "member")}`, size];
    case "required":
      return [`must have the member ${quote(fault.name!)}`];
    case "dependencies":
    case "dependentRequired":
      return [`must have the member ${quote(fault.name!)}, since it has ${quote(fault.trigger!)}`];
    case "additionalProperties":
    case "unevaluatedProperties":
      return [unknownMember(fault)];
    case "propertyNames": {
      const [demand, got] = explain(fault.causes![0]!);
      return [`its name ${demand}`, got];
    }
    case "not":
      return [`must not ${explainNot(referent(s.not!), place)}`];
    default:
      return explainUnion(fault);
  }
}

function explainNot(not: Schema, place: Place): string {
  if (not.const !== undefined || not.enum) return `be ${show(place)}`;
  if (not.required && !not.properties && place.kind === OBJECT) {
    return `have ${not.required.length > 1 ? "all of the members" : "the member"} ${quoteAll(not.required)}`;
  }
  if (not.pattern && place.kind === STRING) return `match the pattern ${printable(not.pattern[0])}`;
  if (not.kinds && Object.keys(not).every((key) => ["at", "type", "kinds"].includes(key))) return `be ${describe(not.kinds)}`;
  return 'match the schema under "not"';
}

function explainUnion({ place, pair, kinds, causes }: Fault): Explanation {
  if (pair) return [`must match exactly one alternative; it matches alternatives ${pair.join(" and ")}`];
  if (kinds) return [`must be ${describe(kinds)}`, show(place)];
  if (!causes) return ["must match one of its alternatives"];
  const values = new Set<string>();
  const demands = new Set<string>();
  for (const cause of causes) {
    if (cause.place === place && cause.keyword === "const") values.add(spell(cause.schema.const));
    else if (cause.place === place && cause.keyword === "enum") values.add(listValues(cause.schema.enum!));
    else demands.add(explain(cause)[0]);
  }
  const all = values.size === 0 ? [...demands] : [`must be one of ${list([...values], ", ")}`, ...demands];
  return [list(all, ", or "), place.kind === OBJECT ? undefined : show(place)];
}

/** Suggests the nearest name that the object could have and has not. */
function unknownMember({ schema, keyword, place }: Fault): string {
  const known = declaredNames(schema, keyword === "unevaluatedProperties");
  if (known.includes(place.key)) return `member ${quote(place.key)} is not allowed together with the others`;
  const unknown = `unknown member ${quote(place.key)}`;
  const meant = nearest(place.key, known.filter((name) => !hasMember(place.parent!, name)));
  if (meant !== undefined) return `${unknown}; did you mean ${quote(meant)}?`;
  const allowed = schema.patternProperties?.map(([[source]]) => `names that match ${printable(source)}`) ?? [];
  if (known.length > 0) allowed.unshift(quoteAll(known));
  return `${unknown}; ${allowed.length === 0 ? "the object must be empty" : `allowed are ${list(allowed, ", and ")}`}`;
}

/** Lists the properties of a schema and, if deep, of the schemas on the same value. */
function declaredNames(schema: Schema, deep: boolean): string[] {
  const names = new Set<string>();
  const schemas = new Set([schema]);
  for (const s of schemas) {
    for (const [name, link] of Object.entries(s.properties ?? {})) if (!follow(link).never) names.add(name);
    if (!deep) break;
    const dependents = s.dependencies?.map(([, , demand]) => (Array.isArray(demand) ? undefined : demand));
    for (const link of [s.allOf, s.anyOf, s.oneOf, s.condition, s.consequence, s.alternative, dependents].flat()) {
      if (link) schemas.add(follow(link));
    }
  }
  return [...names].sort();
}

/** Names a value briefly. */
function show({ value, kind }: Place): string {
  if (typeof value === "string") return quote(value);
  if (kind & (ARRAY | OBJECT)) return describe(kind);
  if (kind || value === undefined || typeof value === "number") return String(value);
  return typeof value === "object" ? "an object that is not plain data" : `a ${typeof value}`;
}

function count(n: number | undefined, noun: string): string {
  return `${n ?? 0} ${noun}${n === 1 ? "" : "s"}`;
}

function list(texts: string[], separator: string): string {
  return (texts.length > mostCauses ? [...texts.slice(0, mostCauses), "…"] : texts).join(separator);
}

function quoteAll(names: string[]): string {
  return list(names.slice(0, mostCauses + 1).map(quote), ", ");
}

/** Spells out the start of an enum. */
function listValues(values: JsonValue[]): string {
  const listed: string[] = [];
  let length = 0;
  for (const value of values) {
    if (length >= 600) return `${listed.join(", ")} and ${values.length - listed.length} more`;
    const text = spell(value);
    listed.push(text);
    length += text.length;
  }
  return listed.join(", ");
}
