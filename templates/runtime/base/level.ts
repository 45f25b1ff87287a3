/**
 * Is named by each index.ts, so that a runtime that is too old fails to compile. A generator that
 * needs more of the runtime adds the next level, and leaves a copy with a higher one in place.
 */
export const level1 = true;

/** Adds stand-ins for keys and strings to the plans of reply.ts, and groupsOf to guard.ts. */
export const level2 = true;

/**
 * Adds canonical.ts, secrets to schema.ts and report.ts, and hasKind, onceAt, proto and throughout to guard.ts.
 * It also adds lists with keys, base64, builders of unions, wrapper.ts, defaults, and the folders agents and layers.
 * From this level on, a copy has the modules joined into a few files.
 */
export const level3 = true;
