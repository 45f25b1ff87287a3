import { index, pointerTo } from "../engine/document.js";
import { faultsOf } from "../engine/engine.js";
import { ValidationError, type Violation } from "../base/errors.js";
import { maxViolations, type Fault } from "../engine/fault.js";
import { isJson } from "../base/json.js";
import { message } from "./message.js";
import { follow, type Schema } from "../engine/schema.js";
import { encodedSize, utf8Length } from "../base/size.js";
import { parseJson } from "../base/syntax.js";

export { contains, dependencies, unevaluated } from "./steps.js";
export { logic } from "./logic.js";
export { markSecrets, redact } from "./secret.js";
export type { Schema };

/** The row for `"additionalProperties": false`. */
export function never(): Schema {
  return { never: true };
}

/** Keeps a long key from being repeated in every violation below it. */
const maxPointerLength = 4_194_304;

/** Lists all that is wrong with a value, in document order. */
export function violations(value: unknown, table: () => Schema, maxBytes?: number): Violation[] {
  const schema = follow(table);
  const [root, foreign] = index(value);
  schema.markSecrets?.(root, [schema]);
  const list = inWords(foreign.length > 0 ? foreign.map((place) => ({ schema: {}, keyword: "type", place })) : faultsOf(schema, root));
  if (maxBytes !== undefined && isJson(value, 0)) {
    const size = encodedSize(value);
    if (size > maxBytes) list.unshift(tooLarge(size, maxBytes, schema));
  }
  return list;
}

/** Parses a JSON text whose value must pass a guard. */
export function parse<T>(text: string, is: (value: unknown) => value is T, table: () => Schema, maxBytes?: number): T {
  if (maxBytes !== undefined && 3 * text.length > maxBytes) {
    const size = utf8Length(text);
    if (size > maxBytes) throw new ValidationError([tooLarge(size, maxBytes, follow(table))]);
  }
  const value = parseJson(text);
  if (is(value)) return value;
  const list = violations(value, table);
  if (list.length > 0) throw new ValidationError(list);
  // The guard measured the compact encoding, which can be longer than the text: 1e9 is 1000000000.
  return value as T;
}

function tooLarge(size: number, maxBytes: number, schema: Schema): Violation {
  const keyword = "x-maxRequestBodyBytes";
  return { pointer: "", keyword, schemaLocation: `${schema.at}/${keyword}`, message: `must take at most ${maxBytes} bytes as JSON; got ${size}` };
}

/** Words the faults in document order, and each once. */
export function inWords(faults: Fault[], most = maxViolations): Violation[] {
  const list: Violation[] = [];
  const said = new Set<string>();
  let pointerLength = 0;
  for (const [i, fault] of faults.sort((a, b) => a.place.order - b.place.order).entries()) {
    const pointer = pointerTo(fault.place);
    if (i === most || ((pointerLength += pointer.length) > maxPointerLength && i > 0)) {
      list.push({ pointer: "", keyword: "limit", schemaLocation: "", message: "has more violations than are listed" });
      break;
    }
    const violation = { pointer, keyword: fault.keyword, schemaLocation: locate(fault), message: message(fault) };
    const gist = `${fault.place.order} ${violation.keyword} ${violation.message}`;
    if (!said.has(gist)) list.push(violation);
    said.add(gist);
  }
  return list;
}

function locate({ schema, keyword, never: refused }: Fault): string {
  const at = (refused ?? schema).at ?? "";
  return refused || keyword === "false" || at === "" ? at : `${at}/${keyword}`;
}
