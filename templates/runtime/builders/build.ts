import { ValidationError, type Violation } from "../base/errors.js";
import { isArray, isObject, known, member, names } from "../base/json.js";
import { spell } from "../base/text.js";
import { escapeToken } from "../engine/document.js";

/** A value, or a builder that is ready to build it. */
export type Input<T> = T | Builder<T>;

/** A variant of a union, or its builder, that may lack the members which the union sets. */
export type Untagged<T, Tag> =
  | ({ [Name in keyof T as Name extends Tag ? never : Name]: T[Name] } & Partial<Pick<T, Tag & keyof T>>)
  | Builder<T>
  | Builder<T, Tag>;

/** A member that tells variants apart, and its values for one of them. */
type Discriminant = [name: string, ...tags: unknown[]];

/** The required members that are still missing once Name is set. */
export type Without<Missing, Name> = Missing extends Name ? never : Missing;

/** The objects among the values of a type. */
export type ObjectOf<T> = Exclude<T, string | number | boolean | null | unknown[]>;

/** What the compiler asks for where build() is called too early. */
export interface MissingRequired<Names> {
  "set these required members first": Names;
}

type Members = Record<string, unknown>;

/** One call of a setter. Builders share the calls that they have in common. */
interface Change {
  previous: Change | undefined;
  apply(members: Members, depth: number): void;
}

type Validate = (value: unknown) => Violation[];

/** An immutable builder of a T. Missing is the names of the required members that are not yet set. */
export class Builder<T, Missing = never> {
  /** Exists for the compiler alone. */
  declare protected readonly missing: Missing;
  readonly #validate: Validate;
  readonly #preset: Members;
  #last: Change | undefined;

  constructor(validate: Validate, preset: Members = {}) {
    this.#validate = validate;
    this.#preset = preset;
  }

  /** Returns a new value that shares no memory with any input, or throws a ValidationError. */
  build(this: [Missing] extends [never] ? unknown : MissingRequired<Missing>): T;
  build(): T {
    const value = this.#members(0);
    const violations = this.#validate(value);
    if (violations.length > 0) throw new ValidationError(violations);
    return value as T;
  }

  /** Sets a member, or with undefined removes it. */
  protected set<Next>(name: string, input: unknown): Next {
    return this.#after(input, (members, value) => define(members, name, value));
  }

  /** Appends items to a list. */
  protected append<Next>(name: string, inputs: readonly unknown[]): Next {
    return this.#after(inputs, (members, items) => {
      const list = member(members, name);
      if (!isArray(list, known)) begin(members, name, items);
      else for (const item of items as unknown[]) list.push(item);
    });
  }

  /** Sets an entry of a map. */
  protected insert<Next>(name: string, key: string, input: unknown): Next {
    return this.#after(input, (members, value) => {
      const map = member(members, name);
      if (isObject(map, 0)) define(map, key, value);
      else begin(members, name, { [key]: value });
    });
  }

  /** Makes a union one of its variants. That gets its first tag if it has none, and may not have another's. */
  protected become<Next>(input: unknown, ...discriminants: Discriminant[]): Next {
    const variant = Builder.#copy(input, 0);
    if (!isObject(variant, 0)) throw new TypeError("a variant must be an object or a builder");
    for (const discriminant of discriminants) tag(variant, discriminant);
    return this.#after(variant, (members, value) => {
      for (const name of names(members)) define(members, name, undefined);
      for (const name of names(value as Members)) define(members, name, (value as Members)[name]);
    });
  }

  /** The input is copied now, so that later changes to it do not count, and again for each value built. */
  #after<Next>(input: unknown, change: (members: Members, value: unknown) => void): Next {
    const kept = Builder.#copy(input, 0);
    const next = new (this.constructor as typeof Builder)(this.#validate, this.#preset);
    next.#last = { previous: this.#last, apply: (members, depth) => change(members, Builder.#copy(kept, depth)) };
    return next as Next;
  }

  #members(depth: number): Members {
    const steps: Change[] = [];
    for (let step = this.#last; step; step = step.previous) steps.push(step);
    const members = { ...this.#preset };
    for (let step = steps.pop(); step; step = steps.pop()) step.apply(members, depth);
    return members;
  }

  /** Copies data and unwraps builders. What is not JSON is left for validation to report. */
  static #copy(value: unknown, depth: number): unknown {
    if (value instanceof Builder) return value.#members(depth);
    if (isArray(value, depth)) {
      const items: unknown[] = [];
      for (let i = 0; i < value.length; i++) items.push(Builder.#copy(value[i], depth + 1));
      return items;
    }
    if (!isObject(value, depth)) return value;
    const members: Members = {};
    for (const name of names(value)) define(members, name, Builder.#copy(value[name], depth + 1));
    return members;
  }
}

function tag(variant: Members, [name, ...tags]: Discriminant): void {
  const held = member(variant, name);
  if (held === undefined) define(variant, name, tags[0]);
  if (held === undefined || tags.includes(held)) return;
  const message = `must be ${tags.map(spell).join(" or ")} for the variant that is set; got ${spell(held)}`;
  throw new ValidationError([{ pointer: `/${escapeToken(name)}`, keyword: "discriminator", schemaLocation: "", message }]);
}

/** Gives a member its first items or entries, unless that would drop a value of another kind. */
function begin(members: Members, name: string, value: unknown): void {
  const held = member(members, name) ?? null;
  if (held !== null) throw new TypeError(`cannot add to the member ${JSON.stringify(name)}, which holds another kind of value`);
  define(members, name, value);
}

/** Sets an own member even where assignment would reach the prototype, as for __proto__. */
function define(members: Members, name: string, value: unknown): void {
  if (value === undefined) delete members[name];
  else if (name in members) Object.defineProperty(members, name, { value, writable: true, enumerable: true, configurable: true });
  else members[name] = value;
}
