// The top of the package. Each envelope is also an entry point of its own.

export * as deliverable from "./deliverable/index.js";
export * as workflow from "./workflow/index.js";
export * as workorder from "./workorder/index.js";
export { newStream, repair, retry, tolerant, tool, toolError, tools } from "./schemart/agent.js";
export { LimitError, ValidationError, type Violation } from "./schemart/errors.js";
export { ExtractError, extract, feedback } from "./schemart/report.js";
export type { JsonValue } from "./schemart/guard.js";
