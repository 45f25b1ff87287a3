// Edition 2's types refuse what edition 1's do, and are assignable to JsonValue. Only the compiler reads this.

import { newRoute, type JsonValue, type Route } from "./route/index.js";

export const full: Route = { start: [1, 2], stops: [[1], [1, 2]], names: ["a", "b", "c"], label: ["a"], next: [{ next: [] }] };
export const json: JsonValue = full;
export const record: Record<string, unknown> = full;
export const second: number | undefined = full.label?.[1];
export const built = newRoute().withStart([1, 2]).withStops([[1]]).withLabel(["a", 1]);

// @ts-expect-error too few items
export const short: Route = { start: [1] };
// @ts-expect-error too many items
export const long: Route = { stops: [[1, 2, 3]] };
// @ts-expect-error too few items
export const empty: Route = { names: [] };
// @ts-expect-error too few items
export const builtShort = newRoute().withStart([1]);

export const both: Route = { drop: { locker: 1, street: "a" } };
// @ts-expect-error the object is closed
export const unknownMember: Route = { drop: { locker: 1, fragile: true } };
// @ts-expect-error a street is a string, whichever branch matches
export const wrongMember: Route = { drop: { locker: 1, street: 5 } };
