import type { Violation } from "../base/errors.js";
import type { ExtractError } from "./extract.js";
import { utf8Length } from "../base/size.js";
import { isCutOff } from "../base/syntax.js";
import { escaped } from "../base/text.js";

// A document's own text comes back in the message, and must not flood the prompt.
export const maxFeedbackBytes = 2000;
export const maxPointerBytes = 120;
export const maxMessageBytes = 300;

const sendAgain = "Send the whole corrected JSON document, and nothing else.";

const advice: Record<ExtractError["reason"], string> = {
  "no document": "The reply holds no JSON document. Send one JSON document, and nothing else.",
  ambiguous: "The reply holds two different JSON documents. Send exactly one, and nothing else.",
  "cut off": "The JSON document was cut off before its end. Send it again in full, shorter if need be, and nothing else.",
};

/**
 * Turns what extract, a parser or a builder has thrown, or a list of violations, into a message from
 * which a model can correct itself. It also finds those in the cause of a framework's error. Any other
 * error is passed on in its own words. The message has at most 2,000 bytes: it lists the violations
 * that fit, one a line, and counts the rest. It is empty for undefined and for an empty list.
 */
export function feedback(error: unknown): string {
  if (error === undefined || error === null) return "";
  if (Array.isArray(error)) return error.length === 0 ? "" : listViolations(error as Violation[]);
  // An error may come from an older copy of the runtime, so it is known by its name.
  const causes = new Set([error]);
  for (const cause of causes) {
    // A framework passes on the issues of a Standard Schema as a cause, or as a member of its own error.
    const { issues = cause } = cause as { issues?: unknown };
    if (areViolations(issues)) return listViolations(issues);
    if (!(cause instanceof Error)) break;
    if (cause.name === "ExtractError" && "reason" in cause) return advice[(cause as ExtractError).reason];
    if (cause.name === "ValidationError" && "violations" in cause) return listViolations(cause.violations as Violation[]);
    if (isCutOff(cause)) return advice["cut off"];
    if (cause.name === "SyntaxError" || cause.name === "LimitError") return refusal(cause.message);
    if (cause.cause) causes.add(cause.cause);
  }
  return refusal(error instanceof Error ? error.message : String(error));
}

function areViolations(list: unknown): list is Violation[] {
  const isViolation = (item?: Partial<Violation>): boolean => typeof item?.pointer === "string" && typeof item.message === "string";
  return Array.isArray(list) && list.length > 0 && list.every(isViolation);
}

function refusal(reason: string): string {
  return `The document was not accepted: ${clip(reason, maxMessageBytes)}\n${sendAgain}`;
}

/** Lists the violations that fit, between a heading and what the model is to do. */
export function listViolations(violations: readonly Violation[], heading = "The JSON document is not valid:", request = sendAgain): string {
  const room = maxFeedbackBytes - "- and 1000000000 more\n".length - request.length;
  let text = `${heading}\n`;
  for (const [i, { pointer, message }] of violations.entries()) {
    const line = `- ${pointer === "" ? "(root)" : clip(pointer, maxPointerBytes)}: ${clip(message, maxMessageBytes)}\n`;
    if (utf8Length(text + line) > room) return `${text}- and ${violations.length - i} more\n${request}`;
    text += line;
  }
  return text + request;
}

/** Makes a text one printable line of at most so many bytes. */
export function clip(text: string, limit: number): string {
  const line = escaped(text.slice(0, limit + 1));
  if (utf8Length(line) <= limit) return line;
  let start = "";
  let bytes = utf8Length("…");
  for (const c of line) {
    if ((bytes += utf8Length(c)) > limit) break;
    start += c;
  }
  return `${start}…`;
}
