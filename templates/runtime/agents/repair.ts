import { LimitError, ValidationError, type Violation } from "../base/errors.js";
import { utf8Length } from "../base/size.js";
import { candidates, type Candidate } from "../replies/candidates.js";
import { ExtractError, onlyDocument, readStrictly } from "../replies/extract.js";
import { withoutReasoning } from "../replies/reasoning.js";
import { blueprintOf, defaultMaxBytes, type Blueprint, type Described } from "./agent.js";
import { aligned } from "./align.js";
import { draftOf, fixesOf, type Draft, type Fix } from "./fixes.js";
import { sloppyFinder, sloppySkipper } from "./finder.js";
import { Mender } from "./mender.js";
import { decodedTwice } from "./readings.js";
import { SloppyReader, mostMendedDepth } from "./sloppy.js";
import type { tolerant } from "./tolerant.js";

/** A valid T, and what it took to get it. */
export interface Repaired<T> {
  value: T;
  fixes: Fix[];
}

export interface RepairOptions {
  /** The longest reply that is read, unless the schema's own limit needs more. It is 4 MiB unless given. */
  maxBytes?: number | undefined;
  /** The function tolerant, to have it read what is still invalid after mending. */
  tolerant?: typeof tolerant | undefined;
  /** Gets what tolerant has passed over, if anything. */
  onUnknown?: ((unknown: Violation[]) => void) | undefined;
}

/**
 * Is extract for a sloppy reply. It mends syntax: commas, comments, quotes, bare keys, raw line feeds and Python's
 * literals. Where a value is invalid as it stands and exactly one reading fits, it converts: a number or a boolean in a
 * string, an enum value or a key that differs in case or separators, one item for a list, JSON encoded twice, and null
 * for an optional member. It lists each fix, and validates the result in full.
 *
 * It never rounds, invents, drops anything but such a null, or completes a reply that was cut off. A reply that has a
 * valid document gives that, without fixes. It throws what extract does, or a LimitError past maxBytes or 64 levels
 * of nesting. The time taken is linear in the reply.
 */
export function repair<T>(reply: string, type: Described<T>, options: RepairOptions = {}): Repaired<T> {
  const blueprint = blueprintOf(type);
  const maxBytes = Math.max(options.maxBytes ?? defaultMaxBytes, 6 * (blueprint.table[1] ?? 0));
  const strictly = ({ text }: Candidate): Found<T> => ({ value: readStrictly(text, blueprint.parse), fixes: [], unknown: [] });
  if (3 * reply.length > maxBytes && utf8Length(reply) > maxBytes) throw new LimitError("document size", maxBytes);
  const rest = withoutReasoning(reply.replace(/^\ufeff/, ""), sloppySkipper());
  if (rest === undefined) throw new ExtractError("cut off");
  const found = [...candidates(rest, sloppyFinder())];

  function mending(candidate: Candidate): Found<T> {
    try {
      return strictly(candidate);
    } catch (error) {
      // Such as "[1]" or "int[,]" within a line of prose.
      if (candidate.aside && !/['“‘]|\w,/.test(candidate.text)) throw error;
      const reader = new SloppyReader(candidate.text, 0);
      const draft = reader.whole();
      if (reader.depth > mostMendedDepth) throw new LimitError("nesting depth", mostMendedDepth);
      if (!draft) throw error;
      return mendDocument(draft, candidate.text.length, blueprint, options);
    }
  }

  let answer: Found<T>;
  try {
    answer = onlyDocument(found, strictly);
  } catch {
    answer = onlyDocument(found, mending);
  }
  if (answer.unknown.length > 0) options.onUnknown?.(answer.unknown);
  return { value: answer.value, fixes: answer.fixes };
}

type Found<T> = Repaired<T> & { unknown: Violation[] };

function mendDocument<T>(draft: Draft, length: number, { table, plan, restore, violations }: Blueprint<T>, options: RepairOptions): Found<T> {
  let ofReply: Fix[] = [];
  if (plan?.length) {
    const isObject = plan[0]?.objects !== undefined && !plan[0].text;
    const reply = aligned((isObject && decodedTwice(draft)) || draft, plan, 1);
    ofReply = fixesOf(reply);
    draft = draftOf(restore(reply.value));
  }
  const mended = new Mender(length).mend(draft, table[0]).draft;
  const fixes = [...ofReply, ...fixesOf(mended)];
  const left = violations(mended.value);
  if (left.length === 0) return { value: mended.value as T, fixes, unknown: [] };
  if (!options.tolerant) throw new ValidationError(left);
  const data = typeof mended.value === "string" ? JSON.stringify(mended.value) : mended.value;
  return { ...options.tolerant<T>(data, { "~standard": {}, "~table": table, violations }), fixes };
}
