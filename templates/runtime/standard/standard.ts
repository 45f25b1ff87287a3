// Standard Schema 1.1 (https://standardschema.dev), by which frameworks take a validator.

import { toDraft07 } from "./draft07.js";
import { LimitError, type Violation } from "../base/errors.js";
import { isArray, isObject, known, member } from "../base/json.js";
import type { OpaqueTable, Table } from "../engine/schema.js";
import { assemble, type Part } from "./parts.js";

export type { Part };

/** A violation, with its pointer also as a list of names and positions. */
export interface Issue extends Violation {
  path: (string | number)[];
}

/** The value itself if it is valid, and otherwise all that is wrong with it. */
export type Result<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** Returns a new, self-contained JSON Schema for the target "draft-2020-12" or "draft-07", and throws for any other. */
export type Converter = (options: {
  readonly target: string;
  readonly libraryOptions?: Record<string, unknown> | undefined;
}) => Record<string, unknown>;

/** Is both a StandardSchemaV1 and a StandardJSONSchemaV1. */
export interface Schema<T> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "schemagen";
    /** Exists for the compiler alone. */
    readonly types?: { readonly input: T; readonly output: T } | undefined;
    /** A value past a limit gets one issue with the keyword "limit", since frameworks expect no exception. */
    readonly validate: (value: unknown) => Result<T>;
    readonly jsonSchema: { readonly input: Converter; readonly output: Converter };
  };
  /** The type's validate function. */
  readonly violations: (value: unknown) => Violation[];
  /** Is for the runtime alone. Code of an older generator lacks it. */
  readonly "~table"?: OpaqueTable | undefined;
}

/** Makes the Standard Schema of a type. */
export function schema<T>(violations: (value: unknown) => Violation[], part: () => Part, ...table: Table | []): Schema<T> {
  const validate = (value: unknown): Result<T> => resultOf(() => [value, violations(value)]);
  const convert: Converter = ({ target }) => {
    if (target === "draft-2020-12") return assemble(part);
    if (target === "draft-07") return toDraft07(assemble(part));
    throw new Error(`there is no JSON Schema for the target ${JSON.stringify(target)}; ask for "draft-2020-12" or "draft-07"`);
  };
  return {
    "~standard": { version: 1, vendor: "schemagen", validate, jsonSchema: { input: convert, output: convert } },
    violations,
    "~table": table.length === 0 ? undefined : table,
  };
}

/** Runs a check, and gives its outcome as frameworks expect it. */
export function resultOf<T>(check: () => [document: unknown, violations: Violation[]]): Result<T> {
  try {
    const [document, violations] = check();
    const issues = violations.map((v) => ({ ...v, path: pathOf(v.pointer, document) }));
    return issues.length === 0 ? { value: document as T } : { issues };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { issues: [{ pointer: "", keyword: "limit", schemaLocation: "", message: error.message, path: [] }] };
  }
}

/** Follows a pointer through its document, which alone tells a position from a name such as "0". */
function pathOf(pointer: string, document: unknown): (string | number)[] {
  let value = document;
  return pointer.split("/").slice(1).map((token) => {
    if (isArray(value, known)) {
      value = value[Number(token)];
      return Number(token);
    }
    const name = token.replaceAll("~1", "/").replaceAll("~0", "~");
    value = isObject(value, known) ? member(value, name) : undefined;
    return name;
  });
}
