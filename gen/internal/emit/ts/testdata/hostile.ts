// Each case here would overflow the stack, or take minutes, if its cost grew faster than its size.

import { same, thrown } from "./expect.js";
import * as api from "./order/index.js";

const many = 100_000;
const arrays = (depth: number, leaf: string): string => "[".repeat(depth) + leaf + "]".repeat(depth);
const chain = (depth: number, leaf: string): string => '{"op":"not","of":'.repeat(depth) + leaf + "}".repeat(depth);
const members = (depth: number, leaf: string): string => '{"next":'.repeat(depth) + leaf + "}".repeat(depth);

type Functions = [is: (value: unknown) => boolean, validate: (value: unknown) => api.Violation[], parse: (text: string) => unknown];
const deep: [text: (depth: number, leaf: string) => string, good: string, bad: string, ...Functions][] = [
  [arrays, "null", "1", api.isTree, api.validateTree, api.parseTree],
  [chain, "true", "1", api.isFormula, api.validateFormula, api.parseFormula],
  [members, "{}", "1", api.isLink, api.validateLink, api.parseLink],
];
for (const [text, good, bad, is, validate, parse] of deep) {
  same([is(parse(text(1000, good))), validate(JSON.parse(text(1000, good)))], [true, []]);
  same(is(JSON.parse(text(1000, bad))), false);
  same(thrown(api.ValidationError, () => parse(text(1000, bad))).violations.length > 0, true);
  for (const leaf of [good, bad]) {
    const value: unknown = JSON.parse(text(many, leaf));
    for (const action of [() => is(value), () => validate(value), () => parse(text(many, leaf))]) {
      same(thrown(api.LimitError, action).limit, "nesting depth");
    }
  }
}

// A closed object at the end of a recursive path still counts towards the limit.
same(api.isLink(JSON.parse(members(1022, '{"end":{"size":1}}'))), true);
thrown(api.LimitError, () => api.isLink(JSON.parse(members(1023, '{"end":{"size":1}}'))));

const items = Array.from({ length: many }, (_, i) => ({ id: i, tags: ["a"] }));
same(api.isDistinct(items), true);
same(api.validateDistinct([...items, { tags: ["a"], id: 7 }]).map((v) => v.message), [`must not repeat an item; items 7 and ${many} are equal`]);

const keyed = Object.fromEntries(items.map((item) => [`x-${item.id}`, item.id]));
same(api.isMissing(keyed), true);
same(api.validateMissing({ ...keyed, c: 1 }).map((v) => v.pointer), ["/c"]);
same(api.validateLine(keyed).at(-1)?.keyword, "limit");

same(api.validateOrder({ version: 2, id: `${"a".repeat(10 * many)}!`, lines: [] }).map((v) => v.keyword), ["x-maxRequestBodyBytes", "pattern"]);

// The search for near names has a budget, which each document gets anew.
const slips = Object.fromEntries(Array.from({ length: 900 }, (_, i) => [`sku${i.toString(2).padStart(50, "0").replaceAll("0", "_").replaceAll("1", "-")}`, 1]));
for (const violations of [api.validateLine(slips), api.validateLine(slips)]) {
  const suggests = violations.filter((v) => v.keyword === "additionalProperties").map((v) => v.message.includes('did you mean "sku"'));
  same([suggests.length, suggests[0], suggests.at(-1)], [900, true, false]);
}

// __proto__ is a key like any other.
same(thrown(api.ValidationError, () => api.parseLine('{"sku":"a","__proto__":{}}')).violations[0]?.pointer, "/__proto__");
same([api.isProto(JSON.parse('{"__proto__":1}')), api.isProto(JSON.parse('{"__proto__":"a"}')), api.isProto({})], [true, false, false]);
same(api.isDistinct(JSON.parse('[{"__proto__":1},{"__proto__":2},{}]')), true);

// Values built by hand.
const loop: api.Link = {};
loop.next = loop;
for (const action of [() => api.isLink(loop), () => api.validateLink(loop), () => api.validateLine({ sku: loop }), () => api.newLink().withNext(loop)]) {
  thrown(api.LimitError, action);
}
same(api.validateLine({ sku: "a", price: NaN }).map((v) => v.pointer), ["/price"]);
same(thrown(api.ValidationError, () => api.newLine().withSku("a").withPrice(Infinity).build()).violations[0]?.pointer, "/price");
for (const end of [new Date(), new Map(), [], null, { size: NaN }]) same(api.isEnd(end), false);
same([api.isEnd(Object.create(null)), api.isEnd(Object.create({ size: "inherited" })), api.isLine({ sku: undefined })], [true, true, false]);
