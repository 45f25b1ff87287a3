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
  }
}
