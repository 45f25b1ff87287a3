import { ValidationError, type Violation } from "../base/errors.js";
import { tableOf, type OpaqueTable, type Table } from "../engine/schema.js";
import type { Planned, Step } from "../replies/plan.js";
import { parse, violations } from "../reports/report.js";

/** A generated TSchema, or a TForOpenAI or its like. */
export type Described<T> = { readonly "~table"?: OpaqueTable | undefined } & (
  | { readonly "~standard": { readonly types?: { readonly output: T } | undefined }; readonly violations: (value: unknown) => Violation[] }
  | { readonly parse: (reply: string) => T; readonly "~plan"?: () => Planned }
);

export const defaultMaxBytes = 4_194_304;

/** What the functions of this folder need to know of a type. */
export interface Blueprint<T> {
  /** That of the original schema, also for a TForOpenAI. */
  table: Table;
  /** Leads from a reply to a document. Only a TForOpenAI or its like has one. */
  plan?: Step[] | undefined;
  restoreWord?: ((step: Step, text: string) => string) | undefined;
  /** Is parseT, or the parse of a TForOpenAI. */
  parse: (text: string) => T;
  /** Returns the document that a reply stands for, valid or not. It throws if the reply's form is wrong. */
  restore: (reply: unknown) => unknown;
  /** Lists what is wrong with such a document. */
  violations: (document: unknown) => Violation[];
}

/** Throws a TypeError for code that an older generator wrote. */
export function blueprintOf<T>(type: Described<T>): Blueprint<T> {
  const table = tableOf(type);
  if ("parse" in type) {
    const [plan, restoreWord, restored] = type["~plan"]?.() ?? [];
    const restore = (reply: unknown): unknown => {
      const [document, faults] = restored?.(plan ?? [], reply, () => []) ?? [reply, []];
      if (faults.length > 0) throw new ValidationError(faults);
      return document;
    };
    return { table, plan, restoreWord, parse: type.parse, restore, violations: (document) => violations(document, ...table) };
  }
  const is = (value: unknown): value is T => type.violations(value).length === 0;
  return { table, parse: (text) => parse(text, is, ...table), restore: (reply) => reply, violations: type.violations };
}
