import { hasMember, nameOf, type Place } from "../engine/document.js";
import type { Engine, Evaluation, Marks } from "../engine/engine.js";
import type { Fault } from "../engine/fault.js";
import { ARRAY, OBJECT } from "../engine/kinds.js";
import { count, unknownMember } from "./message.js";
import { follow, type Schema } from "../engine/schema.js";
import { quote } from "../base/text.js";

/** The step for dependencies, dependentRequired and dependentSchemas. */
export function* dependencies(e: Engine, schema: Schema, place: Place, evaluated: Marks): Evaluation {
  if (place.kind !== OBJECT) return true;
  let valid = true;
  for (const [keyword, trigger, demand] of schema.dependencies ?? []) {
    if (!e.goesOn(valid) || !hasMember(place, trigger)) continue;
    if (Array.isArray(demand)) {
      for (const name of demand) {
        if (hasMember(place, name)) continue;
        valid = e.fail({ schema, keyword, place, explain: () => [`must have the member ${quote(name)}, since it has ${quote(trigger)}`] });
      }
    } else if (follow(demand).never) {
      valid = yield e.apply(schema, keyword, demand, place.children.find((member) => member.key === trigger) ?? place);
    } else {
      valid = (yield e.evaluate(demand, place, evaluated)) && valid;
    }
  }
  return valid;
}

/** The step for contains, minContains and maxContains. */
export function* contains(e: Engine, schema: Schema, place: Place, evaluated: Marks): Evaluation {
  if (place.kind !== ARRAY || !schema.contains) return true;
  const { minContains = 1, maxContains = Infinity } = schema;
  const marks = schema.containsEvaluates && evaluated;
  let found = 0;
  for (const item of place.children) {
    if (found >= minContains && maxContains === Infinity && !marks) break;
    if (!(yield e.test(schema.contains, item))) continue;
    found++;
    marks?.add(item);
  }
  const fail = (keyword: string, bound: string, n: number): false =>
    e.fail({ schema, keyword, place, explain: () => [`must have ${bound} ${count(n, "item")} of the kind that "contains" describes`, found] });
  if (found < minContains) return fail(schema.minContains ? "minContains" : "contains", "at least", minContains);
  return found <= maxContains || fail("maxContains", "at most", maxContains);
}

/** The step for unevaluatedProperties and unevaluatedItems. */
export function* unevaluated(e: Engine, schema: Schema, place: Place, evaluated: Marks): Evaluation {
  const rest = place.kind === OBJECT ? schema.unevaluatedProperties : schema.unevaluatedItems;
  if (!rest || !evaluated) return true;
  let valid = true;
  for (const child of place.children) {
    if (evaluated.has(child) || !e.goesOn(valid)) continue;
    if (place.kind === OBJECT && follow(rest).never) {
      const fault: Fault = { schema, keyword: "unevaluatedProperties", place: nameOf(child) };
      valid = e.fail({ ...fault, explain: () => [unknownMember(fault, inPlace(schema))] });
    } else {
      valid = (yield e.apply(schema, "unevaluatedItems", rest, child)) && valid;
    }
    evaluated.add(child);
  }
  return valid;
}

/** Lists all the schemas that may evaluate the same value as one. */
function inPlace(schema: Schema): Schema[] {
  const schemas = new Set([schema]);
  for (const s of schemas) {
    const dependents = s.dependencies?.map(([, , demand]) => (Array.isArray(demand) ? undefined : demand));
    for (const link of [s.allOf, s.anyOf, s.oneOf, s.condition, s.consequence, s.alternative, dependents].flat()) {
      if (link) schemas.add(follow(link));
    }
  }
  return [...schemas];
}
