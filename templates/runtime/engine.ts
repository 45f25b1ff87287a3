import { brokenAssertions } from "./assertions.js";
import { hasMember, index, nameOf, type Place } from "./document.js";
import { firstRepeat } from "./equal.js";
import { maxViolations, type Fault } from "./fault.js";
import { bestFit, type Fit } from "./intent.js";
import { ARRAY, OBJECT } from "./kinds.js";
import { follow, hasLogic, property, type Link, type Schema } from "./schema.js";

/** The members or items that have been evaluated. There is no set where no unevaluated keyword asks. */
type Marks = Set<Place> | undefined;

/**
 * An evaluation yields those that it depends on and is resumed with their verdicts, so that deep
 * documents take no call stack.
 */
type Evaluation = Generator<Verdict, boolean, boolean>;
type Verdict = Evaluation | boolean;

type Result = [valid: boolean, marks: Marks, last: Fault | undefined];

/**
 * The cost above which a result is remembered. No pair of schema and value then costs more than this
 * twice, so no schema is exponential.
 */
const memoSteps = 48;

/** The engine defines validity. It takes the same steps as the Go runtime's, in the same order. */
class Engine {
  readonly found: Fault[] = [];
  /** Makes evaluation go on after a fault and collect each. Otherwise it stops at the first, kept in last. */
  #reporting = false;
  #last: Fault | undefined;
  #steps = 0;
  /** For each place and schema, a result for each way of evaluating. */
  readonly #memo = new Map<Place, Map<Schema, Result[]>>();

  run(link: Link, place: Place, reporting: boolean): boolean {
    this.#reporting = reporting;
    const stack: Evaluation[] = [];
    for (let next = this.#evaluate(link, place); ; ) {
      if (typeof next !== "boolean") stack.push(next);
      const step = stack.at(-1)?.next(next === true);
      if (step === undefined) return next === true;
      if (step.done) stack.pop();
      next = step.value;
    }
  }

  #fail(fault: Fault): false {
    if (!this.#reporting) this.#last = fault;
    else if (this.found.length <= maxViolations) this.found.push(fault);
    return false;
  }

  #broke(schema: Schema, keyword: string, place: Place): false {
    return this.#fail({ schema, keyword, place });
  }

  /** Tells whether evaluation goes on, given the verdict so far. */
  #goesOn(valid: boolean): boolean {
    return valid || this.#reporting;
  }

  #assertions(s: Schema, place: Place): boolean {
    const broken = brokenAssertions(s, place);
    for (const keyword of broken) this.#broke(s, keyword, place);
    return broken.length === 0;
  }

  #evaluate(link: Link, place: Place, evaluated?: Marks): Verdict {
    this.#steps++;
    const s = follow(link);
    return place.kind & (ARRAY | OBJECT) || hasLogic(s) ? this.#compound(s, place, evaluated) : this.#assertions(s, place);
  }

  /** Evaluates without reporting, as the branches of a choice are. */
  *#test(link: Link, place: Place, evaluated?: Marks): Evaluation {
    const was = this.#reporting;
    this.#reporting = false;
    const valid = yield this.#evaluate(link, place, evaluated);
    this.#reporting = was;
    return valid;
  }

  /** Evaluates the schema that a keyword gives to one member or item. */
  #apply(schema: Schema, keyword: string, link: Link, place: Place): Verdict {
    const s = follow(link);
    return s.never ? this.#fail({ schema, keyword, place, never: s }) : this.#evaluate(s, place);
  }

  /** Is apply for the members that a schema does not list, which are refused by their names. */
  #applyToUnlisted(schema: Schema, keyword: string, link: Link, member: Place): Verdict {
    return follow(link).never ? this.#broke(schema, keyword, nameOf(member)) : this.#evaluate(link, member);
  }

  *#compound(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const way = (evaluated ? 2 : 0) + (this.#reporting ? 1 : 0);
    let result = this.#memo.get(place)?.get(s)?.[way];
    if (result === undefined) {
      const before = this.#steps;
      const rest = place.kind === OBJECT ? s.unevaluatedProperties : place.kind === ARRAY ? s.unevaluatedItems : undefined;
      const own = evaluated || rest ? new Set<Place>() : undefined;
      let valid = this.#assertions(s, place);
      if (place.kind === OBJECT && this.#goesOn(valid)) valid = (yield this.#object(s, place, own)) && valid;
      if (place.kind === ARRAY && this.#goesOn(valid)) valid = (yield this.#array(s, place, own)) && valid;
      if (hasLogic(s) && this.#goesOn(valid)) valid = (yield this.#logic(s, place, own)) && valid;
      if (rest && own && this.#goesOn(valid)) valid = (yield this.#unevaluated(s, rest, place, own)) && valid;
      result = [valid, own, this.#last];
      if (this.#steps - before > memoSteps) {
        const schemas = this.#memo.get(place) ?? new Map<Schema, Result[]>();
        const results = schemas.get(s) ?? [];
        results[way] = result;
        this.#memo.set(place, schemas.set(s, results));
        this.#steps = before;
      }
    }
    const [valid, marks, last] = result;
    this.#last = last;
    // A failed schema marks nothing (Core 7.7.1.2). But in a report its members have been dealt with,
    // and to call them unevaluated as well would mislead.
    if (evaluated && this.#goesOn(valid)) marks?.forEach((child) => evaluated.add(child));
    return valid;
  }

  *#object(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const members = place.children;
    let valid = true;
    if (members.length < (s.minProperties ?? 0)) valid = this.#broke(s, "minProperties", place);
    if (members.length > (s.maxProperties ?? Infinity)) valid = this.#broke(s, "maxProperties", place);
    for (const name of s.required ?? []) {
      if (hasMember(place, name)) continue;
      valid = this.#fail({ schema: s, keyword: "required", place, name });
      if (!this.#reporting) return false;
    }
    for (const member of (s.properties ?? s.patternProperties ?? s.additionalProperties ?? s.propertyNames) ? members : []) {
      if (!this.#goesOn(valid)) return false;
      if (s.propertyNames) {
        const name = nameOf(member);
        if (!(yield this.#test(s.propertyNames, name))) {
          valid = this.#fail({ schema: s, keyword: "propertyNames", place: name, causes: [this.#last!] });
        }
      }
      const declared = property(s, member.key);
      let applied = declared !== undefined;
      if (declared) valid = (yield this.#apply(s, "properties", declared, member)) && valid;
      for (const [[, matcher], link] of s.patternProperties ?? []) {
        if (!matcher.test(member.key)) continue;
        valid = (yield this.#apply(s, "patternProperties", link, member)) && valid;
        applied = true;
      }
      if (!applied && s.additionalProperties) {
        valid = (yield this.#applyToUnlisted(s, "additionalProperties", s.additionalProperties, member)) && valid;
        applied = true;
      }
      if (applied) evaluated?.add(member);
    }
    for (const [keyword, trigger, demand] of s.dependencies ?? []) {
      if (!this.#goesOn(valid) || !hasMember(place, trigger)) continue;
      if (Array.isArray(demand)) {
        for (const name of demand) {
          if (!hasMember(place, name)) valid = this.#fail({ schema: s, keyword, place, name, trigger });
        }
      } else if (follow(demand).never) {
        valid = yield this.#apply(s, keyword, demand, members.find((member) => member.key === trigger) ?? place);
      } else {
        valid = (yield this.#evaluate(demand, place, evaluated)) && valid;
      }
    }
    return valid;
  }

  *#array(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const items = place.children;
    let valid = true;
    if (items.length < (s.minItems ?? 0)) valid = this.#broke(s, "minItems", place);
    if (items.length > (s.maxItems ?? Infinity)) valid = this.#broke(s, "maxItems", place);
    const pair = s.uniqueItems && this.#goesOn(valid) && firstRepeat(place.value as unknown[]);
    if (pair) valid = this.#fail({ schema: s, keyword: "uniqueItems", place, pair });
    for (const [i, item] of items.entries()) {
      if (!this.#goesOn(valid)) return false;
      const prefix = s.prefixItems?.[i];
      const link = prefix ?? s.items;
      if (!link) break;
      valid = (yield this.#apply(s, prefix ? "prefixItems" : (s.itemsKeyword ?? "items"), link, item)) && valid;
      evaluated?.add(item);
    }
    if (!s.contains || !this.#goesOn(valid)) return valid;

    const least = s.minContains ?? 1;
    const marks = s.containsEvaluates && evaluated;
    let count = 0;
    for (const item of items) {
      if (count >= least && s.maxContains === undefined && !marks) break;
      if (!(yield this.#test(s.contains, item))) continue;
      count++;
      marks?.add(item);
    }
    if (count < least) return this.#fail({ schema: s, keyword: s.minContains ? "minContains" : "contains", place, count });
    return count > (s.maxContains ?? Infinity) ? this.#fail({ schema: s, keyword: "maxContains", place, count }) : valid;
  }

  *#unevaluated(s: Schema, rest: Link, place: Place, evaluated: Set<Place>): Evaluation {
    let valid = true;
    for (const child of place.children) {
      if (evaluated.has(child) || !this.#goesOn(valid)) continue;
      const verdict: Verdict =
        place.kind === ARRAY
          ? this.#apply(s, "unevaluatedItems", rest, child)
          : this.#applyToUnlisted(s, "unevaluatedProperties", rest, child);
      valid = (yield verdict) && valid;
      evaluated.add(child);
    }
    return valid;
  }

  *#logic(s: Schema, place: Place, evaluated: Marks): Evaluation {
    let valid = true;
    for (const part of s.allOf ?? []) {
      valid = (yield this.#evaluate(part, place, evaluated)) && valid;
      if (!this.#goesOn(valid)) return false;
    }
    if (s.anyOf) valid = (yield this.#union(s, "anyOf", s.anyOf, place, evaluated)) && valid;
    if (s.oneOf && this.#goesOn(valid)) valid = (yield this.#union(s, "oneOf", s.oneOf, place, evaluated)) && valid;
    if (s.not && this.#goesOn(valid) && (yield this.#test(s.not, place))) valid = this.#broke(s, "not", place);
    if (s.condition && this.#goesOn(valid)) {
      const branch = (yield this.#test(s.condition, place, evaluated)) ? s.consequence : s.alternative;
      if (branch) valid = (yield this.#evaluate(branch, place, evaluated)) && valid;
    }
    return valid;
  }

  *#union(schema: Schema, keyword: string, branches: Link[], place: Place, evaluated: Marks): Evaluation {
    const fault: Fault = { schema, keyword, place };
    let first = -1;
    for (const [i, branch] of branches.entries()) {
      if (!(yield this.#test(branch, place, evaluated))) continue;
      // Every branch that matches marks what it evaluates.
      if (keyword === "anyOf" && !evaluated) return true;
      if (keyword === "oneOf" && first >= 0) return this.#fail({ ...fault, pair: [first, i] });
      first = i;
    }
    if (first >= 0) return true;
    if (!this.#reporting) return this.#fail(fault);

    // Where the value shows which branch its author meant, the report is that branch's.
    const fits = new Map<Schema, Fit>();
    const [best, tied] = bestFit(branches, place, fits);
    const [meant] = tied;
    if (!meant) return this.#fail({ ...fault, kinds: best.kinds });
    if (tied.length > 1 && best.wrongTag && tied.every((branch) => fits.get(branch)?.wrongTag === best.wrongTag)) {
      // The member that tells the branches apart names none of them.
      return this.#fail({ ...fault, place: best.wrongTag, causes: tied.flatMap((branch) => fits.get(branch)?.tagFaults ?? []) });
    }
    if (tied.length === 1 || place.kind === ARRAY || best.declared > 0) return yield this.#evaluate(meant, place, evaluated);
    const causes: Fault[] = [];
    for (const branch of tied) {
      yield this.#test(branch, place);
      causes.push(this.#last!);
    }
    return this.#fail({ ...fault, causes });
  }
}

/** Gives the verdict on a JSON value, for the few schemas that are not compiled to code. */
export function accepts(schema: () => Schema, value: unknown): boolean {
  return new Engine().run(schema, index(value)[0], false);
}

/** Lists the faults of an indexed JSON value. */
export function faultsOf(schema: Schema, root: Place): Fault[] {
  const engine = new Engine();
  engine.run(schema, root, true);
  return engine.found;
}
