import { printable } from "./text.js";

/** One way in which a document breaks its schema. */
export interface Violation {
  /**
   * The JSON pointer of the value at fault, and "" for the whole document. A missing member is
   * reported at its object, and a member that is not allowed at itself.
   */
  pointer: string;
  /** The schema keyword that the value breaks, such as "required". */
  keyword: string;
  /** Where that keyword stands, such as "order.json#/properties/id/type". */
  schemaLocation: string;
  /** What is wrong, for a person or a model. */
  message: string;
}

/** A document breaks its schema. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  /** All that is wrong, in document order. */
  readonly violations: Violation[];

  constructor(violations: Violation[]) {
    const lines = violations.map((v) => (v.pointer === "" ? v.message : `${printable(v.pointer)}: ${v.message}`));
    if (lines.length !== 1) lines.unshift(`${lines.length} violations`);
    super(`invalid document: ${lines.join("\n\t")}`);
    this.violations = violations;
    mark(this, "ValidationError");
  }

  /** Makes instanceof hold for an error from any copy of the runtime. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return super[Symbol.hasInstance](value) || (this === ValidationError && hasMark(value, "ValidationError"));
  }
}

/** A document is past one of the runtime's limits, so there is no verdict. */
export class LimitError extends Error {
  override readonly name = "LimitError";
  /** The limit's name, such as "nesting depth". */
  readonly limit: string;
  /** The limit's value, or 0 where it varies. */
  readonly max: number;

  constructor(limit: string, max: number) {
    super(`document exceeds the limit on ${limit}${max === 0 ? "" : ` (${max})`}`);
    this.limit = limit;
    this.max = max;
    mark(this, "LimitError");
  }

  /** Makes instanceof hold for an error from any copy of the runtime. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return super[Symbol.hasInstance](value) || (this === LimitError && hasMark(value, "LimitError"));
  }
}

/** Gives an error a hidden mark of its class, which is the same in each copy of the runtime. */
export function mark(error: Error, className: string): void {
  Object.defineProperty(error, Symbol.for(`schemagen.${className}`), { value: true });
}

/** Tells whether a value has the mark of a class. A subclass of the user's must not go by it. */
export function hasMark(value: unknown, className: string): boolean {
  return value instanceof Error && Symbol.for(`schemagen.${className}`) in value;
}
