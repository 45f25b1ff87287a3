import { ValidationError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { toDraft07 } from "../standard/draft07.js";
import { within, type Keywords } from "../standard/parts.js";
import { resultOf, type Converter, type Result, type Schema } from "../standard/standard.js";
import { exported, restored, type Exported } from "./reply.js";
import { toWire, type Wire } from "./wire.js";

/** Any reply. */
export type WireValue = JsonValue;

/** A reply that is an object. */
export type WireObject = { [key: string]: JsonValue };

/** The schema of an object, as the SDKs declare that of a tool. */
export type ObjectSchema = WireObject & { type: "object"; properties?: Record<string, WireObject>; required?: string[] };

/** A TForOpenAI or its like. Reply is what the API sends for a T, which is an object for all but Gemini. */
export interface Wrapper<T, Reply extends JsonValue = WireObject> extends Exported<T> {
  readonly jsonSchema: () => JsonValue extends Reply ? WireObject : ObjectSchema;
  /**
   * Writes a value as a reply, for a conversation's history or a tool's result. It throws a ValidationError if the
   * value is invalid, or with the keyword "export" if a strict schema has no place for some part of it.
   */
  readonly encode: (value: T) => Reply;
  /** Makes this a Standard Schema, whose input is a reply and whose output is a T. */
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "schemagen";
    /** Exists for the compiler alone. */
    readonly types?: { readonly input: Reply; readonly output: T } | undefined;
    readonly validate: (reply: unknown) => Result<T>;
    readonly jsonSchema: { readonly input: Converter; readonly output: Converter };
  };
  /** Is for the runtime alone. */
  readonly "~export": { readonly target: string; readonly of: Schema<T> };
}

/** Joins the schema and the plan for a target, both as JSON text, to the Standard Schema of the original. */
export function wrapper<T, Reply extends JsonValue = WireObject>(target: string, schema: string, plan: string, of: Schema<T>): Wrapper<T, Reply> {
  const base = exported<T>(schema, plan, of.violations, of);
  const steps = () => base["~plan"]!()[0];
  let wire: Wire | undefined;

  function encode(value: T): unknown {
    const violations = of.violations(value);
    if (violations.length > 0) throw new ValidationError(violations);
    const isStrict = target === "openai" || target === "anthropic";
    if (!isStrict) return steps().length === 0 ? value : { value };
    wire ??= base.jsonSchema() as Wire;
    const attempt = toWire(wire, steps(), value);
    if ("written" in attempt) return attempt.written;
    const message = "has no place in the exported schema, which holds only what the original describes";
    throw new ValidationError([{ pointer: attempt.pointer, keyword: "export", schemaLocation: "", message }]);
  }

  const input: Converter = ({ target: draft }) => {
    if (target === "mcp") return draft === "draft-07" ? toDraft07(base.jsonSchema()) : base.jsonSchema();
    // A model's API has a dialect of its own, which must reach it whichever draft a framework asks for.
    return schema.includes('"unevaluatedProperties"') ? base.jsonSchema() : keptOpen(base.jsonSchema());
  };
  const validate = (reply: unknown): Result<T> => resultOf(() => restored(steps(), reply, of.violations));
  return {
    ...(base as Wrapper<T, Reply>),
    encode: (value) => encode(value) as Reply,
    "~standard": { version: 1, vendor: "schemagen", validate, jsonSchema: { input, output: of["~standard"].jsonSchema.output } },
    "~export": { target, of },
  };
}

/** Says of each open object that it is open, since the Vercel AI SDK closes all that have no schema for other members. */
function keptOpen(top: Keywords): Keywords {
  for (const schema of within(top)) {
    const isOpen = (schema["additionalProperties"] ?? true) === true;
    if (isOpen && [schema["type"]].flat().includes("object")) schema["additionalProperties"] = {};
  }
  return top;
}
