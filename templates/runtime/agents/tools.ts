import { LimitError, ValidationError, type Violation } from "../base/errors.js";
import { utf8Length } from "../base/size.js";
import { isCutOff } from "../base/syntax.js";
import type { OpaqueTable } from "../engine/schema.js";
import { clip, listViolations, maxFeedbackBytes, maxMessageBytes, maxPointerBytes } from "../replies/feedback.js";
import { defaultMaxBytes } from "./agent.js";
import { definitionFor, rulesByApi, type ToolApi, type ToolDefinitions, type ToolFacts, type ToolSchema } from "./definitions.js";

/** A generated TSchema. */
interface Original<T> {
  readonly "~standard": { readonly types?: { readonly output: T } | undefined };
  readonly violations: (value: unknown) => Violation[];
  readonly "~table"?: OpaqueTable | undefined;
}

/** A TForOpenAI or its like. */
interface ToolWrapper<T> {
  readonly jsonSchema: () => Record<string, unknown>;
  readonly parse: (reply: string) => T;
  readonly from: (reply: unknown) => T;
  readonly encode: (value: never) => unknown;
  readonly "~export": { readonly target: string; readonly of: Original<T> };
}

export interface ToolOptions<In, Out> {
  /** Replaces the description of the input's schema. */
  description?: string | undefined;
  /** The wrapper that the API needs, such as QueryForOpenAI, or one for each API that the tool is to serve. */
  input: ToolWrapper<In> | readonly ToolWrapper<In>[];
  /** A TSchema. With a TForMCP, the definition for MCP gets an outputSchema. */
  output: Original<Out> | ToolWrapper<Out>;
}

/** A tool that lacks its function. That comes in a second step, so that the compiler knows Out when it reads the function. */
export interface DeclaredTool<In, Out> {
  /** The function gets only a valid input, and the context that was given to call. */
  handler<Context = unknown>(run: (input: In, context: Context) => Out | PromiseLike<Out>): TypedTool<Context>;
}

/** A function with a name, by which a model can call it. */
export interface TypedTool<Context> {
  readonly name: string;
  /** These are for the runtime alone. */
  readonly "~options": ToolOptions<unknown, unknown>;
  readonly "~run": (input: unknown, context: Context) => unknown;
}

/** What came of a call. The text is for the model: the tool's result as JSON, or else what went wrong. The error is for a log. */
export type ToolResult = { text: string; isError: false; error?: undefined } | { text: string; isError: true; error: unknown };

/** A set of tools that is bound to one API. */
export interface Toolbox<Api extends ToolApi, Context> {
  /** Returns new definitions of all the tools: a request's "tools", or for Gemini its "functionDeclarations". */
  definitions(): ToolDefinitions[Api][];
  /**
   * Runs a tool with the arguments that a model wrote, as JSON text or as a value. No arguments stand for {}.
   *
   * It never rejects, and always gives a text from which the model can go on. That lists the faults of bad arguments, and
   * the tools that there are if the name is unknown. Of what a tool throws, or of an invalid result, it says only that the
   * tool failed, unless the error is from toolError.
   */
  call(name: string, input: unknown, ...context: undefined extends Context ? [context?: Context] : [context: Context]): Promise<ToolResult>;
}

/** A list of tools that is not yet bound to an API. */
export interface ToolSet<Context> {
  /**
   * Throws a TypeError for a name that the API refuses or that two tools have, and for an input without the wrapper that the
   * API needs. maxBytes limits arguments that come as text, and is 4 MiB unless given.
   */
  for<Api extends ToolApi>(api: Api, options?: { maxBytes?: number }): Toolbox<Api, Context>;
}

/** Makes a tool, as in tool("search", { input, output }).handler(search). Only a valid output reaches the model. */
export function tool<In, Out>(name: string, options: ToolOptions<In, Out>): DeclaredTool<In, Out> {
  return { handler: (run) => ({ name, "~options": options, "~run": (input, context) => run(input as In, context) }) };
}

/** Makes an error that the model may read. A tool throws it, or another error that has it as a cause. */
export function toolError(message: string, options?: { cause?: unknown }): Error {
  // The mark is the same for each copy of the runtime, and no other library's error has it.
  return Object.assign(new Error(message, options), { "~forModel": true });
}

/** Makes a set. Its definitions keep the order of the tools. */
export function tools<Context = unknown>(...list: TypedTool<Context>[]): ToolSet<Context> {
  return {
    for(api, { maxBytes = defaultMaxBytes } = {}) {
      if (!Object.hasOwn(rulesByApi, api)) throw new TypeError(`tools: there is no API ${JSON.stringify(api)}`);
      const byName = new Map<string, BoundTool<Context>>();
      for (const each of list) {
        if (byName.has(each.name)) throw misuse(each.name, "two tools have this name");
        byName.set(each.name, bindTool(each, api, maxBytes));
      }
      return {
        definitions: () => [...byName.values()].map((bound) => definitionFor(api, bound.describe())),
        call: async (name, input, ...[context]) => byName.get(name)?.call(input, context as Context) ?? unknownTool(name, [...byName.keys()]),
      };
    },
  };
}

interface BoundTool<Context> {
  describe(): ToolFacts;
  call(input: unknown, context: Context): Promise<ToolResult>;
}

function bindTool<Context>({ name, "~options": options, "~run": run }: TypedTool<Context>, api: ToolApi, maxBytes: number): BoundTool<Context> {
  if (run === undefined) throw new TypeError("tools: a tool has no function; call handler on it");
  const { names, inWords, targets } = rulesByApi[api];
  if (!names.test(name)) throw misuse(name, `a name for ${api} has ${inWords}`);
  const input = wrapperFor([options.input].flat(), targets);
  if (!input) throw misuse(name, `its input has no schema for ${api}; give the wrapper that is generated with --export ${targets[0]}`);
  const original = "~export" in options.output ? options.output["~export"].of : options.output;
  const output = api === "mcp" ? wrapperFor([options.output], ["mcp"]) : undefined;
  // The schema's own limit is on the compact encoding. The text may be six times as long, with "<" written \u003c.
  const limit = Math.max(maxBytes, 6 * (input["~export"].of["~table"]?.[1] ?? 0));

  const read = (written: unknown): unknown => {
    if (typeof written !== "string") return input.from(written === undefined ? {} : written);
    if (utf8Length(written) > limit) throw new LimitError("document size", limit);
    return input.parse(written.trim() === "" ? "{}" : written);
  };
  const write = (result: unknown): string => {
    if (output) return JSON.stringify(output.encode(result as never));
    const violations = original.violations(result);
    if (violations.length > 0) throw new ValidationError(violations);
    return JSON.stringify(result);
  };
  return {
    describe() {
      const schema = input.jsonSchema() as ToolSchema;
      const ofSchema = schema["description"] as string | undefined;
      return { name, description: options.description || ofSchema, input: schema, output: output?.jsonSchema() as ToolSchema | undefined };
    },
    async call(written, context) {
      let value: unknown;
      try {
        value = read(written);
      } catch (error) {
        return { text: argumentFeedback(error), isError: true, error };
      }
      try {
        return { text: write(await run(value, context)), isError: false };
      } catch (error) {
        const failed = `The tool "${name}" failed, through no fault of the arguments. Go on without it, or try again later.`;
        return { text: toldToModel(error) || failed, isError: true, error };
      }
    },
  };
}

/** Returns the wrapper for the first of the targets that has one for an object. */
function wrapperFor(given: (Original<unknown> | ToolWrapper<unknown>)[], targets: readonly string[]): ToolWrapper<unknown> | undefined {
  const wrappers = given.filter((each) => "~export" in each);
  const ranked = targets.flatMap((target) => wrappers.filter((each) => each["~export"].target === target));
  return ranked.find((each) => each.jsonSchema()["type"] === "object");
}

function misuse(name: string, fault: string): TypeError {
  return new TypeError(`tools: tool ${JSON.stringify(name)}: ${fault}`);
}

function argumentFeedback(error: unknown): string {
  const callAgain = "Call the tool again with corrected arguments.";
  const { violations, message } = error as Partial<ValidationError>;
  if (violations) return listViolations(violations, "The arguments are not valid:", callAgain);
  if (error instanceof Error && isCutOff(error)) return "The arguments were cut off before their end. Call the tool again, with shorter ones if need be.";
  return `The arguments were not accepted: ${clip(String(message), maxMessageBytes)}\n${callAgain}`;
}

function toldToModel(error: unknown): string | undefined {
  const causes = new Set([error]);
  for (const cause of causes) {
    if (!(cause instanceof Error)) break;
    if ("~forModel" in cause) return cause.message;
    causes.add(cause.cause);
  }
  return undefined;
}

function unknownTool(name: string, names: string[]): ToolResult {
  const missing = `There is no tool "${clip(String(name), maxPointerBytes)}".`;
  const text = names.length === 0 ? missing : `${missing} Call one of these: ${names.join(", ")}.`;
  const error = Object.assign(new Error(missing), { name: "UnknownToolError" });
  return { text: clip(text, maxFeedbackBytes), isError: true, error };
}
