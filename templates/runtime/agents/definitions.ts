import type { JsonValue } from "../base/json.js";

/** The schema of an object, as the SDKs declare that of a tool. */
export type ToolSchema = { [keyword: string]: JsonValue } & {
  type: "object";
  properties?: Record<string, { [keyword: string]: JsonValue }>;
  required?: string[];
};

type Named = { name: string; description?: string };
type OpenAIFunction = Named & { parameters: ToolSchema; strict: boolean };

/** The definition of one tool, by API. */
export interface ToolDefinitions {
  "openai-chat": { type: "function"; function: OpenAIFunction };
  "openai-chat-strict": ToolDefinitions["openai-chat"];
  "openai-responses": { type: "function" } & OpenAIFunction;
  "openai-responses-strict": ToolDefinitions["openai-responses"];
  anthropic: Named & { input_schema: ToolSchema };
  "anthropic-strict": ToolDefinitions["anthropic"] & { strict: true };
  gemini: Named & { parametersJsonSchema: ToolSchema };
  mcp: Named & { inputSchema: ToolSchema; outputSchema?: ToolSchema };
}

/**
 * A way to offer tools to a model. A strict one needs the wrapper for its provider, and "mcp" a TForMCP. The others need a
 * TForTool, and make do with a TForMCP; "gemini" prefers a TForGemini, if that is for an object.
 */
export type ToolApi = keyof ToolDefinitions;

interface ApiRules {
  names: RegExp;
  inWords: string;
  /** The exports that serve, the best first. */
  targets: string[];
}

const plainName = /^[\w-]{1,64}$/;
const plainNameInWords = "1 to 64 letters, digits, _ and -";

export const rulesByApi: Record<ToolApi, ApiRules> = {
  "openai-chat": { names: plainName, inWords: plainNameInWords, targets: ["tool", "mcp"] },
  "openai-chat-strict": { names: plainName, inWords: plainNameInWords, targets: ["openai"] },
  "openai-responses": { names: plainName, inWords: plainNameInWords, targets: ["tool", "mcp"] },
  "openai-responses-strict": { names: plainName, inWords: plainNameInWords, targets: ["openai"] },
  anthropic: { names: plainName, inWords: plainNameInWords, targets: ["tool", "mcp"] },
  "anthropic-strict": { names: plainName, inWords: plainNameInWords, targets: ["anthropic"] },
  gemini: {
    names: /^[A-Za-z_][\w.-]{0,63}$/,
    inWords: "1 to 64 letters, digits, _, . and -, and starts with a letter or _",
    targets: ["gemini", "tool", "mcp"],
  },
  mcp: { names: /^[\w.-]{1,128}$/, inWords: "1 to 128 letters, digits, _, . and -", targets: ["mcp"] },
};

/** What a definition says, whichever API it is for. */
export interface ToolFacts {
  name: string;
  description: string | undefined;
  input: ToolSchema;
  output: ToolSchema | undefined;
}

/** Writes a definition in the shape of an API. */
export function definitionFor<Api extends ToolApi>(api: Api, { name, description, input, output }: ToolFacts): ToolDefinitions[Api] {
  const named = description ? { name, description } : { name };
  const byApi: ToolDefinitions = {
    "openai-chat": { type: "function", function: { ...named, parameters: input, strict: false } },
    "openai-chat-strict": { type: "function", function: { ...named, parameters: input, strict: true } },
    "openai-responses": { type: "function", ...named, parameters: input, strict: false },
    "openai-responses-strict": { type: "function", ...named, parameters: input, strict: true },
    anthropic: { ...named, input_schema: input },
    "anthropic-strict": { ...named, input_schema: input, strict: true },
    gemini: { ...named, parametersJsonSchema: input },
    mcp: output ? { ...named, inputSchema: input, outputSchema: output } : { ...named, inputSchema: input },
  };
  return byApi[api];
}
