import { brokenAssertions } from "./assertions.js";
import { hasMember, index, nameOf, type Place } from "./document.js";
import { firstRepeat } from "../base/equal.js";
import { maxViolations, type Fault } from "./fault.js";
import { ARRAY, OBJECT } from "./kinds.js";
import { follow, property, type Link, type Schema } from "./schema.js";

/** The members or items that have been evaluated. There is no set where no unevaluated keyword asks. */
export type Marks = Set<Place> | undefined;

/**
 * An evaluation yields those that it depends on and is resumed with their verdicts, so that deep
 * documents take no call stack.
 */
export type Evaluation = Generator<Verdict, boolean, boolean>;
type Verdict = Evaluation | boolean;

/**
 * Evaluates keywords that most schemas do without. A row names the steps that it needs, so that a
 * bundle holds only those.
 */
export type Step = (engine: Engine, s: Schema, place: Place, evaluated: Marks) => Evaluation;

type Result = [valid: boolean, marks: Marks, last: Fault | undefined];

/**
 * The cost above which a result is remembered. No pair of schema and value then costs more than this
 * twice, so no schema is exponential.
 */
const memoSteps = 48;

/** The engine defines validity. It takes the same steps as the Go runtime's, in the same order. */
export class Engine {
  readonly found: Fault[] = [];
  /** Makes evaluation go on after a fault and collect each. Otherwise it stops at the first, kept in last. */
  reporting = false;
  last: Fault | undefined;
  #steps = 0;
  /** For each place and schema, a result for each way of evaluating. */
  readonly #memo = new Map<Place, Map<Schema, Result[]>>();

  run(link: Link, place: Place, reporting: boolean): boolean {
    this.reporting = reporting;
    const stack: Evaluation[] = [];
    for (let next = this.evaluate(link, place); ; ) {
      if (typeof next !== "boolean") stack.push(next);
      const step = stack.at(-1)?.next(next === true);
      if (step === undefined) return next === true;
      if (step.done) stack.pop();
      next = step.value;
    }
  }

  fail(fault: Fault): false {
    if (!this.reporting) this.last = fault;
    else if (this.found.length <= maxViolations) this.found.push(fault);
    return false;
  }

  #broke(schema: Schema, keyword: string, place: Place): false {
    return this.fail({ schema, keyword, place });
  }

  /** Tells whether evaluation goes on, given the verdict so far. */
  goesOn(valid: boolean): boolean {
    return valid || this.reporting;
  }

  #assertions(s: Schema, place: Place): boolean {
    const broken = brokenAssertions(s, place);
    for (const keyword of broken) this.#broke(s, keyword, place);
    return broken.length === 0;
  }

  evaluate(link: Link, place: Place, evaluated?: Marks): Verdict {
    this.#steps++;
    const s = follow(link);
    return place.kind & (ARRAY | OBJECT) || s.steps ? this.#compound(s, place, evaluated) : this.#assertions(s, place);
  }

  /** Evaluates without reporting, as the branches of a choice are. */
  *test(link: Link, place: Place, evaluated?: Marks): Evaluation {
    const was = this.reporting;
    this.reporting = false;
    const valid = yield this.evaluate(link, place, evaluated);
    this.reporting = was;
    return valid;
  }

  /** Evaluates the schema that a keyword gives to one member or item. */
  apply(schema: Schema, keyword: string, link: Link, place: Place): Verdict {
    const s = follow(link);
    return s.never ? this.fail({ schema, keyword, place, never: s }) : this.evaluate(s, place);
  }

  *#compound(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const way = (evaluated ? 2 : 0) + (this.reporting ? 1 : 0);
    let result = this.#memo.get(place)?.get(s)?.[way];
    if (result === undefined) {
      const before = this.#steps;
      const own = evaluated || s.unevaluatedProperties || s.unevaluatedItems ? new Set<Place>() : undefined;
      let valid = this.#assertions(s, place);
      if (place.kind === OBJECT && this.goesOn(valid)) valid = (yield this.#object(s, place, own)) && valid;
      if (place.kind === ARRAY && this.goesOn(valid)) valid = (yield this.#array(s, place, own)) && valid;
      for (const step of s.steps ?? []) {
        if (this.goesOn(valid)) valid = (yield step(this, s, place, own)) && valid;
      }
      result = [valid, own, this.last];
      if (this.#steps - before > memoSteps) {
        const schemas = this.#memo.get(place) ?? new Map<Schema, Result[]>();
        const results = schemas.get(s) ?? [];
        results[way] = result;
        this.#memo.set(place, schemas.set(s, results));
        this.#steps = before;
      }
    }
    const [valid, marks, last] = result;
    this.last = last;
    // A failed schema marks nothing (Core 7.7.1.2). But in a report its members have been dealt with,
    // and to call them unevaluated as well would mislead.
    if (evaluated && this.goesOn(valid)) marks?.forEach((child) => evaluated.add(child));
    return valid;
  }

  *#object(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const members = place.children;
    let valid = true;
    if (members.length < (s.minProperties ?? 0)) valid = this.#broke(s, "minProperties", place);
    if (members.length > (s.maxProperties ?? Infinity)) valid = this.#broke(s, "maxProperties", place);
    for (const name of s.required ?? []) {
      if (hasMember(place, name)) continue;
      valid = this.fail({ schema: s, keyword: "required", place, name });
      if (!this.reporting) return false;
    }
    for (const member of (s.properties ?? s.patternProperties ?? s.additionalProperties ?? s.propertyNames) ? members : []) {
      if (!this.goesOn(valid)) return false;
      if (s.propertyNames) {
        const name = nameOf(member);
        if (!(yield this.test(s.propertyNames, name))) {
          valid = this.fail({ schema: s, keyword: "propertyNames", place: name, cause: this.last! });
        }
      }
      const declared = property(s, member.key);
      let applied = declared !== undefined;
      if (declared) valid = (yield this.apply(s, "properties", declared, member)) && valid;
      for (const [[, matcher], link] of s.patternProperties ?? []) {
        if (!matcher.test(member.key)) continue;
        valid = (yield this.apply(s, "patternProperties", link, member)) && valid;
        applied = true;
      }
      if (!applied && s.additionalProperties) {
        if (follow(s.additionalProperties).never) valid = this.#broke(s, "additionalProperties", nameOf(member));
        else valid = (yield this.evaluate(s.additionalProperties, member)) && valid;
        applied = true;
      }
      if (applied) evaluated?.add(member);
    }
    return valid;
  }

  *#array(s: Schema, place: Place, evaluated: Marks): Evaluation {
    const items = place.children;
    let valid = true;
    if (items.length < (s.minItems ?? 0)) valid = this.#broke(s, "minItems", place);
    if (items.length > (s.maxItems ?? Infinity)) valid = this.#broke(s, "maxItems", place);
    const pair = s.uniqueItems && this.goesOn(valid) && firstRepeat(place.value as unknown[]);
    if (pair) valid = this.fail({ schema: s, keyword: "uniqueItems", place, pair });
    const namesakes = this.goesOn(valid) && s.uniqueBy?.[1](place.value as unknown[], s.uniqueBy[0]);
    if (namesakes) valid = this.fail({ schema: s, keyword: "x-kubernetes-list-map-keys", place, pair: namesakes });
    for (const [i, item] of items.entries()) {
      if (!this.goesOn(valid)) return false;
      const prefix = s.prefixItems?.[i];
      const link = prefix ?? s.items;
      if (!link) break;
      valid = (yield this.apply(s, prefix ? "prefixItems" : (s.itemsKeyword ?? "items"), link, item)) && valid;
      evaluated?.add(item);
    }
    return valid;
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
