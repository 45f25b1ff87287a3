import { ANY, kindOf } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { spellingsOf, type Spellings } from "./spelling.js";

/** What a schema asks of one value, gathered from all the schemas on that value. */
export interface Demands {
  /** The schemas that all hold: the schema itself, and those of allOf and $ref. */
  all: Schema[];
  /** Those, and the branches that may hold. */
  possible: Schema[];
  /** No value of another kind is valid. */
  kinds: number;
  /** The strings that some const or enum lists. */
  words: Spellings;
  /** The names of members that some schema lists. */
  names: Spellings;
  required: Set<string>;
}

const knownDemands = /* @__PURE__ */ new WeakMap<Schema, Demands>();

export function demandsOf(link: Link): Demands {
  const s = follow(link);
  let demands = knownDemands.get(s);
  if (demands) return demands;
  const all = closure(s, ({ allOf = [] }) => allOf);
  const possible = closure(s, appliedInPlace);
  const namesIn = ({ properties = {}, required = [], propertyNames }: Schema): string[] => {
    const listed = propertyNames ? closure(follow(propertyNames), appliedInPlace).flatMap(wordsIn) : [];
    return [...Object.keys(properties), ...required, ...listed];
  };
  demands = {
    all,
    possible,
    kinds: all.reduce((kinds, part) => kinds & kindsIn(part), ANY),
    words: spellingsOf(possible.flatMap(wordsIn)),
    names: spellingsOf(possible.flatMap(namesIn)),
    required: new Set(all.flatMap(({ required = [] }) => required)),
  };
  knownDemands.set(s, demands);
  return demands;
}

function closure(start: Schema, next: (s: Schema) => (Link | undefined)[]): Schema[] {
  const found = new Set([start]);
  for (const s of found) for (const link of next(s)) if (link) found.add(follow(link));
  return [...found];
}

function appliedInPlace({ allOf = [], anyOf = [], oneOf = [], consequence, alternative, dependencies = [] }: Schema): (Link | undefined)[] {
  return [...allOf, ...anyOf, ...oneOf, consequence, alternative, ...dependencies.map(([, , demand]) => (Array.isArray(demand) ? undefined : demand))];
}

function valuesIn(s: Schema): unknown[] | undefined {
  return s.const === undefined ? s.enum : [s.const];
}

function wordsIn(s: Schema): string[] {
  return (valuesIn(s) ?? []).filter((value) => typeof value === "string");
}

function kindsIn(s: Schema): number {
  let kinds = s.never ? 0 : s.kinds || ANY;
  kinds &= valuesIn(s)?.reduce((listed: number, value) => listed | kindOf(value, 0), 0) ?? ANY;
  for (const branches of [s.anyOf, s.oneOf]) kinds &= branches?.reduce((some, branch) => some | demandsOf(branch).kinds, 0) ?? ANY;
  return kinds;
}

/** Returns the schemas that properties and patternProperties give to a member. */
export function declarations(s: Schema, name: string): Link[] {
  const matching = (s.patternProperties ?? []).filter(([[, matcher]]) => matcher.test(name)).map(([, link]) => link);
  const listed = property(s, name);
  return listed ? [listed, ...matching] : matching;
}

/** Returns the schemas that a member must obey, whichever branch holds. */
export function schemasForMember({ all, possible }: Demands, name: string): Link[] {
  return all.flatMap((s) => {
    const declared = declarations(s, name);
    if (declared.length > 0) return declared;
    if (s.additionalProperties) return [s.additionalProperties];
    const mayEvaluate = (other: Schema): boolean => other.additionalProperties !== undefined || declarations(other, name).length > 0;
    return s.unevaluatedProperties && !possible.some(mayEvaluate) ? [s.unevaluatedProperties] : [];
  });
}

/** Returns the schemas that an item must obey, whichever branch holds. */
export function schemasForItem({ all, possible }: Demands, position: number): Link[] {
  const own = (s: Schema): Link | undefined => s.prefixItems?.[position] ?? s.items;
  const isEvaluated = possible.some((s) => own(s) ?? s.contains);
  return all.flatMap((s) => own(s) ?? (isEvaluated ? undefined : s.unevaluatedItems) ?? []);
}
