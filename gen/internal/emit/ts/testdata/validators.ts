import { same, thrown } from "./expect.js";
import * as api from "./order/index.js";

const order = { version: 2, id: "aa", lines: [{ sku: "🌲🌲", price: 0.07 }] } satisfies api.Order;
const said = (violations: api.Violation[]): string[] => violations.map((v) => `${v.pointer} ${v.keyword}: ${v.message}`);
const report = (change: object): string[] => said(api.validateOrder({ ...order, ...change }));
const nested = (depth: number, leaf: string): unknown => JSON.parse("[".repeat(depth) + leaf + "]".repeat(depth));

same(api.isOrder(order), true);
same(api.parseOrder(JSON.stringify(order)), order);

// Every violation, in document order.
same(report({ id: `${"a".repeat(40)}!`, lines: [{ price: 0.075 }, { sku: "abc" }], stat: "open" }), [
  `/id pattern: must match the pattern ^(a+)+$; got "${"a".repeat(40)}!"`,
  '/lines/0 required: must have the member "sku"',
  "/lines/0/price multipleOf: must be a multiple of 0.01; got 0.075",
  "/lines/1/sku maxLength: must have at most 2 characters; got 3",
  '/stat additionalProperties: unknown member "stat"; did you mean "state"?',
]);
same(api.validateOrder({ ...order, labels: { "a/b": 1 } }), [
  {
    pointer: "/labels/a~1b",
    keyword: "type",
    schemaLocation: "order.schema.json#/properties/labels/additionalProperties/type",
    message: "must be a string; got 1",
  },
]);
same(report({ lines: [{ sku: "a", price: 1 }, { price: 1, sku: "a" }] }), ["/lines uniqueItems: must not repeat an item; items 0 and 1 are equal"]);
same(report({ state: "\u009b2J" }), ['/state enum: must be one of "open", "paid"; got "\\u009b2J"']);
same(said(api.validateParcel({ locker: 1, street: 2 })), ['/street unevaluatedProperties: member "street" is not allowed together with the others']);

// A union reports the branch that was meant.
same(report({ payment: { by: "card" } }), ['/payment required: must have the member "last4"']);
same(report({ payment: 1 }), ["/payment oneOf: must be an object; got 1"]);
same(report({ payment: { by: "iou", last4: "1" } }), ['/payment/by oneOf: must be one of "card", "cash"; got "iou"']);

// Only own members that are not undefined count.
same(api.isLine(Object.create({ sku: "a" })), false);
same(api.isLine(Object.assign(Object.create({ other: 1 }), { sku: "a" })), true);
same(api.isLine({ sku: "a", price: undefined, other: undefined }), true);
same(report({ ["__proto__"]: "x" }), ['/__proto__ type: must be an integer; got "x"']);

// What is not JSON never passes.
for (const note of [NaN, Infinity, () => 1, 1n, Symbol(), new Date(), new Map(), [undefined], { a: [NaN] }]) {
  same(api.isOrder({ ...order, note }), false);
  same(api.validateOrder({ ...order, note }).map((v) => v.keyword), ["type"]);
}
const cycle: unknown[] = [];
cycle.push(cycle, cycle);
same(thrown(api.LimitError, () => api.isOrder({ ...order, note: cycle })).limit, "nesting depth");

// Recursive unions are linear, and get a verdict up to the limit on depth.
same(api.isTree(nested(1024, "null")), true);
same(api.isTree(nested(1024, "1")), false);
same(api.validateTree(nested(1024, "1")).length > 0, true);
same(thrown(api.LimitError, () => api.isTree(nested(1025, "null"))).max, 1024);
const changing: unknown[][] = [[]];
same(api.isTree(changing), true);
changing[0]?.push(1);
same(api.isTree(changing), false);

// The limit on size applies to the text in parse, and elsewhere to the compact encoding.
same(report({ note: "é".repeat(200) }), [" x-maxRequestBodyBytes: must take at most 400 bytes as JSON; got 475"]);
same(api.isOrder({ ...order, note: "e".repeat(200) }), true);
same(thrown(api.ValidationError, () => api.parseOrder(JSON.stringify(order) + " ".repeat(400))).violations[0]?.keyword, "x-maxRequestBodyBytes");
same(api.parseOrder(`{"version":2,"id":"a","lines":[],"note":[${"1e20,".repeat(30)}0]}`).id, "a");

for (const [text, message] of [
  ['{\n  "🌲": 1,\n}', "line 2, column 9: JSON has no trailing commas; remove this one"],
  ["[{}, [], // a", "line 1, column 10: JSON has no comments; remove this one"],
  ['{"a": [1', "line 1, column 9: unexpected end of input; expected ',' or ']'"],
  ['"\\x"', "line 1, column 2: invalid escape; write a backslash as \\\\"],
  ["01", "line 1, column 1: a number has a leading zero; remove it"],
  ["{} x", "line 1, column 4: unexpected 'x'; expected the end of the document"],
] as const) {
  same(thrown(SyntaxError, () => api.parseTree(text)).message, `malformed JSON at ${message}`);
}

// Types may have the names of globals.
same([api.isSet(11), api.isSet(12), api.isArray(["a"]), api.isArray(["a", 1, 2]), api.isError(api.Error.A)], [true, false, true, false, true]);
export const prefixed: api.Missing = { b: "b", "x-size": 1 };
// @ts-expect-error: only names that start with "x-" are free.
export const unprefixed: api.Missing = { size: 1 };
