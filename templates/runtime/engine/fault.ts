import type { Place } from "./document.js";
import type { Schema } from "./schema.js";

/** The most violations that one report lists. */
export const maxViolations = 1000;

/** The most alternatives or names that one message lists. */
export const mostCauses = 20;

/** What a value must be, and what it is instead. */
export type Explanation = [demand: string, got?: string | number | undefined];

/** A violation before it is put into words, which most faults never are. */
export interface Fault {
  schema: Schema;
  keyword: string;
  /** For a member that is refused by its name, the name. */
  place: Place;

  /** A missing member. */
  name?: string;
  /** Two equal items. */
  pair?: [number, number];
  /** The false schema that a keyword applied. */
  never?: Schema;
  /** What is wrong with a member's name. */
  cause?: Fault;
  /** What the branches of a union allow for its tag. */
  tags?: unknown[];
  /** The first fault of each branch of a union, where nothing shows which was meant. */
  causes?: Fault[];
  /** Words the fault of a step, which message.ts does not know. */
  explain?: () => Explanation;
}
