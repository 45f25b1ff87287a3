import { hasMember, type Place } from "../engine/document.js";
import { mostCauses, type Explanation, type Fault } from "../engine/fault.js";
import type { JsonValue } from "../base/json.js";
import { ARRAY, OBJECT, describe } from "../engine/kinds.js";
import { affordsSuggestion, nearest } from "./nearest.js";
import { follow, property, type Schema } from "../engine/schema.js";
import { codePoints, printable, quote, spell } from "../base/text.js";

type SizeKeyword = `${"min" | "max"}${"Length" | "Items" | "Properties"}`;

/** Says what is wrong in the form "must be ...; got ...". */
export function message(fault: Fault): string {
  const [demand, got] = explain(fault);
  return got === undefined || fault.place.secret ? demand : `${demand}; got ${got}`;
}

/** Returns the two halves of a message. */
export function explain(fault: Fault): Explanation {
  if (fault.explain) return fault.explain();
  const { schema: s, keyword, place } = fault;
  if (fault.never || keyword === "false") {
    const pastPrefix = s.items && follow(s.items) === fault.never;
    return [`is not allowed${pastPrefix ? `; the array holds at most ${count(s.prefixItems?.length, "item")}` : ""}`];
  }
  const must = (be: string): Explanation => [`must be ${be}`, show(place)];
  const have = (unit: string, got = place.children.length): Explanation => [
    `must have at ${keyword.startsWith("min") ? "least" : "most"} ${count(s[keyword as SizeKeyword], unit)}`,
    got,
  ];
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
      return must(`a multiple of ${s.multipleOf![0]}`);
    case "minLength":
    case "maxLength":
      return keyword === "minLength" && s.minLength === 1 ? ["must not be empty"] : have("character", codePoints(place.value as string));
    case "pattern":
      return [`must match the pattern ${printable(s.pattern![0])}`, show(place)];
    case "format":
      return must(s.format![0]);
    case "minItems":
    case "maxItems":
      return have("item");
    case "uniqueItems":
      return [`must not repeat an item; items ${fault.pair!.join(" and ")} are equal`];
    case "x-kubernetes-list-map-keys":
      return [`must not repeat a key; items ${fault.pair!.join(" and ")} have the same ${quoteAll(s.uniqueBy![0])}`];
    case "minProperties":
    case "maxProperties":
      return have("member");
    case "required":
      return [`must have the member ${quote(fault.name!)}`];
    case "propertyNames": {
      const [demand, got] = explain(fault.cause!);
      return [`its name ${demand}`, got];
    }
    default:
      return [unknownMember(fault, [s])];
  }
}

/** The names that each schema's object may have. A schema is always asked with the same others. */
const vocabularies = /* @__PURE__ */ new WeakMap<Schema, string[]>();

function vocabulary(schema: Schema, schemas: Schema[]): string[] {
  let known = vocabularies.get(schema);
  if (!known) {
    const listed = schemas.flatMap((s) => Object.keys(s.properties ?? {}).filter((name) => !property(s, name)!.never));
    known = [...new Set(listed)].sort();
    vocabularies.set(schema, known);
  }
  return known;
}

/** Suggests the nearest name that one of the schemas lists and the object has not. */
export function unknownMember({ schema, place }: Fault, schemas: Schema[]): string {
  const known = vocabulary(schema, schemas);
  if (known.includes(place.key)) return `member ${quote(place.key)} is not allowed together with the others`;
  const unknown = `unknown member ${quote(place.key)}`;
  if (affordsSuggestion(place, place.key, known.length)) {
    const meant = nearest(place.key, known.filter((name) => !hasMember(place.parent!, name)));
    if (meant !== undefined) return `${unknown}; did you mean ${quote(meant)}?`;
  }
  const allowed = schema.patternProperties?.map(([[source]]) => `names that match ${printable(source)}`) ?? [];
  if (known.length > 0) allowed.unshift(quoteAll(known));
  return `${unknown}; ${allowed.length === 0 ? "the object must be empty" : `allowed are ${list(allowed, ", and ")}`}`;
}

/** Names a value briefly. */
export function show({ value, kind }: Place): string {
  if (typeof value === "string") return quote(value);
  if (kind & (ARRAY | OBJECT)) return describe(kind);
  if (kind || value === undefined || typeof value === "number") return String(value);
  return typeof value === "object" ? "an object that is not plain data" : `a ${typeof value}`;
}

/** Spells a number of things. */
export function count(n: number | undefined, noun: string): string {
  return `${n ?? 0} ${noun}${n === 1 ? "" : "s"}`;
}

/** Joins the first few texts. */
export function list(texts: string[], separator: string, most = mostCauses): string {
  return (texts.length > most ? [...texts.slice(0, most), "…"] : texts).join(separator);
}

/** Quotes the first few names. */
export function quoteAll(names: string[]): string {
  return list(names.slice(0, mostCauses + 1).map(quote), ", ");
}

/** Spells out the start of an enum. */
export function listValues(values: JsonValue[]): string {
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
