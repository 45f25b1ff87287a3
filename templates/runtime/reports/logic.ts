import type { Place } from "../engine/document.js";
import type { Engine, Evaluation, Marks } from "../engine/engine.js";
import type { Explanation, Fault } from "../engine/fault.js";
import { bestFit } from "./intent.js";
import { ARRAY, OBJECT, STRING, describe } from "../engine/kinds.js";
import { explain, list, listValues, quoteAll, show } from "./message.js";
import { follow, referent, type Link, type Schema } from "../engine/schema.js";
import { strayTag } from "./tags.js";
import { printable, spell } from "../base/text.js";

/** The step for allOf, anyOf, oneOf, not and if. */
export function* logic(e: Engine, s: Schema, place: Place, evaluated: Marks): Evaluation {
  let valid = true;
  for (const part of s.allOf ?? []) {
    valid = (yield e.evaluate(part, place, evaluated)) && valid;
    if (!e.goesOn(valid)) return false;
  }
  if (s.anyOf) valid = (yield union(e, s, "anyOf", s.anyOf, place, evaluated)) && valid;
  if (s.oneOf && e.goesOn(valid)) valid = (yield union(e, s, "oneOf", s.oneOf, place, evaluated)) && valid;
  const { not } = s;
  if (not && e.goesOn(valid) && (yield e.test(not, place))) {
    valid = e.fail({ schema: s, keyword: "not", place, explain: () => [`must not ${explainNot(referent(not), place)}`] });
  }
  if (s.condition && e.goesOn(valid)) {
    const branch = (yield e.test(s.condition, place, evaluated)) ? s.consequence : s.alternative;
    if (branch) valid = (yield e.evaluate(branch, place, evaluated)) && valid;
  }
  return valid;
}

function* union(e: Engine, schema: Schema, keyword: string, branches: Link[], place: Place, evaluated: Marks): Evaluation {
  const fail = (words: () => Explanation): false => e.fail({ schema, keyword, place, explain: words });
  let first = -1;
  for (const [i, branch] of branches.entries()) {
    if (!(yield e.test(branch, place, evaluated))) continue;
    // Every branch that matches marks what it evaluates.
    if (keyword === "anyOf" && !evaluated) return true;
    if (keyword === "oneOf" && first >= 0) {
      const [a, b] = [follow(branches[first]!), follow(branch)];
      return fail(() => [`must match exactly one alternative; it matches both ${nameBranch(a, b, place)} and ${nameBranch(b, a, place)}`]);
    }
    first = i;
  }
  if (first >= 0) return true;
  if (!e.reporting) return fail(noAlternative);

  // Where the value shows which branch its author meant, the report is that branch's.
  const [best, tied] = bestFit(branches, place, new Map());
  const [meant] = tied;
  if (!meant) return fail(best.kinds ? () => [`must be ${describe(best.kinds)}`, show(place)] : noAlternative);
  const tag = best.wrongTag ?? best.unlisted;
  const stray = tag && strayTag(branches, tag);
  if (stray) return e.fail({ schema, keyword, place: tag, ...stray });
  if (tied.length === 1 || place.kind === ARRAY || best.declared > 0) return yield e.evaluate(meant, place, evaluated);
  const causes: Fault[] = [];
  for (const branch of tied) {
    yield e.test(branch, place);
    causes.push(e.last!);
  }
  return e.fail({ schema, keyword, place, causes, explain: () => explainCauses(causes, place) });
}

/**
 * Tells one branch of a oneOf from another that accepts the same value: by the name of its definition, by
 * the members that only it requires, or else by where it is written.
 */
function nameBranch(branch: Schema, other: Schema, place: Place): string {
  const name = definitionName(branch);
  if (name && name !== definitionName(other)) return printable(name);
  const own = branch.required?.filter((member) => !other.required?.includes(member)) ?? [];
  return place.kind === OBJECT && own.length > 0 ? `the one with ${quoteAll(own)}` : `the one at ${printable(branch.at ?? "")}`;
}

function definitionName(s: Schema): string | undefined {
  return /\/(?:\$defs|definitions|components\/schemas)\/([^/]*)$/.exec(s.at ?? "")?.[1];
}

function explainNot(not: Schema, place: Place): string {
  if (not.const !== undefined || not.enum) return place.secret ? 'be a value that "not" lists' : `be ${show(place)}`;
  if (not.required && !not.properties && place.kind === OBJECT) {
    return `have ${not.required.length > 1 ? "all of the members" : "the member"} ${quoteAll(not.required)}`;
  }
  if (not.pattern && place.kind === STRING) return `match the pattern ${printable(not.pattern[0])}`;
  if (not.kinds && Object.keys(not).every((key) => ["at", "type", "kinds"].includes(key))) return `be ${describe(not.kinds)}`;
  return 'match the schema under "not"';
}

function noAlternative(): Explanation {
  return ["must match one of its alternatives"];
}

function explainCauses(causes: Fault[], place: Place): Explanation {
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
