import type { Violation } from "../base/errors.js";
import { candidatesOf, onlyDocument, readStrictly } from "../replies/extract.js";
import { feedback } from "../replies/feedback.js";
import { blueprintOf, type Described } from "./agent.js";
import type { Fix } from "./fixes.js";
import type { RepairOptions, repair } from "./repair.js";

export interface RetryOptions<T> extends RepairOptions {
  /** Rules beyond the schema. Each refuses a value by throwing, and its error goes to the model too. */
  checks?: readonly ((value: T) => unknown)[] | undefined;
  /** The function repair, to have it mend each reply. A bundle holds it only if the program names it. */
  repair?: typeof repair | undefined;
  /** Gets the fixes of the reply that is accepted, if any. */
  onFixes?: ((fixes: Fix[]) => void) | undefined;
  /** An AbortSignal, which stops it before the next attempt. */
  signal?: { throwIfAborted(): void } | undefined;
}

/**
 * Calls ask until extract finds a T in its reply, at most attempts times. The first call gets an empty feedback, and
 * each later one the feedback on the reply before.
 *
 * An error from ask stops it at once. When the attempts are used up, the error's cause is that of the last reply.
 */
export async function retry<T>(
  type: Described<T>,
  attempts: number,
  ask: (feedback: string) => string | PromiseLike<string>,
  options: RetryOptions<T> = {},
): Promise<T> {
  if (!(attempts >= 1)) throw new RangeError(`retry: attempts is ${attempts}; give at least 1`);
  blueprintOf(type); // which throws now, rather than after a reply was paid for
  let failure: unknown;
  for (let attempt = 1; attempt <= attempts; attempt++) {
    options.signal?.throwIfAborted();
    const reply = await ask(feedback(failure));
    if (typeof reply !== "string") throw new TypeError(`retry: ask gave ${reply === null ? "null" : typeof reply}; give the text of the reply`);
    let answer: Answer<T>;
    try {
      answer = answerIn(reply, type, options);
      for (const check of options.checks ?? []) await check(answer.value);
    } catch (error) {
      failure = error;
      continue;
    }
    if (answer.fixes.length > 0) options.onFixes?.(answer.fixes);
    if (answer.unknown.length > 0) options.onUnknown?.(answer.unknown);
    return answer.value;
  }
  const reason = failure instanceof Error ? failure.message : String(failure);
  throw new Error(`no valid reply by attempt ${attempts}: ${reason}`, { cause: failure });
}

interface Answer<T> {
  value: T;
  fixes: Fix[];
  unknown: Violation[];
}

function answerIn<T>(reply: string, type: Described<T>, options: RetryOptions<T>): Answer<T> {
  if (options.repair) {
    let unknown: Violation[] = [];
    const repaired = options.repair(reply, type, { ...options, onUnknown: (list) => (unknown = list) });
    return { ...repaired, unknown };
  }
  const { parse } = blueprintOf(type);
  const read = (text: string): Omit<Answer<T>, "fixes"> => options.tolerant?.(text, type) ?? { value: parse(text), unknown: [] };
  return { ...onlyDocument(candidatesOf(reply), ({ text }) => readStrictly(text, read)), fixes: [] };
}
