// Edition 2's types refuse what edition 1's do, and are assignable to JsonValue. Only the compiler reads this.

import { newRoute, type JsonValue, type Route } from "./route/index.js";

export const full: Route = { start: [1, 2], stops: [[1], [1, 2]], names: ["a", "b", "c"], label: ["a"], next: [{ next: [] }] };
export const json = (route: Route): JsonValue => route;
export const record: Record<string, unknown> = full;
export const second: number | undefined = full.label?.[1];
export const hours: Route = { hours: ["a", 1] };
export const sum = full.stops?.flat().reduce((a, b) => a + b);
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

// A base beside an inline oneOf is a union that "in" narrows.
type Payment = NonNullable<Route["payment"]>;
export const account = (p: Payment): string => p.ref + ("iban" in p ? p.iban : p.card);
// @ts-expect-error no branch matches
export const neither: Payment = { ref: "r" };
// @ts-expect-error an IBAN is a string
export const numeric: Payment = { ref: "r", iban: 5 };

export const cargo: Route = { cargo: { box: { kilos: 1 }, other: 1 } };
// @ts-expect-error the member is forbidden, among others that are allowed
export const inPounds: Route = { cargo: { box: {}, pounds: 1 } };
// @ts-expect-error the member is forbidden
export const boxInPounds: Route = { cargo: { box: { pounds: 1 } } };
