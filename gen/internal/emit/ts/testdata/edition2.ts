// In edition 2 a guard looks only at what its schema describes, and a builder reaches into a union.

import { same, thrown } from "./expect.js";
import { LimitError, ValidationError, isTree, newTree, parseTree, validateTree } from "./tree/index.js";

const cycle: Record<string, unknown> = { name: "a" };
cycle["twin"] = cycle;

const skipped = { other: () => 1, meta: { when: new Date(), cycle }, note: [NaN] };
same([isTree(skipped), validateTree(skipped)], [true, []]);

let deep: unknown = { other: cycle };
for (let i = 0; i < 40; i++) deep = { child: deep };
same(isTree(deep), true);

// What is described must be of a kind that JSON has.
for (const value of [undefined, new Date(), { meta: new Date() }, { meta: [] }, { note: NaN }, { name: "a", twin: new Map() }]) {
  same([isTree(value), validateTree(value).length], [false, 1]);
}

// An inherited member is absent.
same(isTree({ owner: { id: "a" } }), true);
same(isTree({ owner: Object.assign(Object.create(null), { id: "a" }) }), true);
same(isTree({ owner: Object.create({ id: "a" }) }), false);
Object.defineProperty(Object.prototype, "id", { value: "a", configurable: true });
same(isTree({ owner: {} }), false);
Reflect.deleteProperty(Object.prototype, "id");

// A cycle ends at the limit, also through a refining schema or in items that are compared.
thrown(LimitError, () => isTree(cycle));
thrown(LimitError, () => isTree({ tags: [{ cycle }, { cycle: { ...cycle } }] }));

// A text is held to the limits throughout.
thrown(LimitError, () => parseTree(`{"other": ${"[".repeat(1100) + "]".repeat(1100)}}`));
thrown(ValidationError, () => parseTree(`{"meta": {"a": 1e999}}`));

// An entry or an item never replaces another variant of the union.
same(newTree().putEnv("a", 1).putEnv("b", 2).build(), { env: { a: 1, b: 2 } });
same(newTree().addEnv("b").build(), { env: ["b"] });
thrown(TypeError, () => newTree().withEnv("all").putEnv("a", 1).build());
thrown(TypeError, () => newTree().putEnv("a", 1).addEnv("b").build());
