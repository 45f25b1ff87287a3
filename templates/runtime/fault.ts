import type { Place } from "./document.js";
import type { Schema } from "./schema.js";

/** The most violations that one report lists. */
export const maxViolations = 1000;

/** The most alternatives or names that one message lists. */
export const mostCauses = 20;

/** A violation before it is put into words, which most faults never are. */
export interface Fault {
  schema: Schema;
  keyword: string;
  /** For a member that is refused by its name, the name. */
  place: Place;

  /** A missing member, and the member that demands it. */
  name?: string;
  trigger?: string;
  /** How many items match contains. */
  count?: number;
  /** Two equal items, or two alternatives that both match. */
  pair?: [number, number];
  /** What a union admits. */
  kinds?: number;
  /** The false schema that a keyword applied. */
  never?: Schema;
  causes?: Fault[];
}
