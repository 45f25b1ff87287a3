// Each form that a guard can take gives the verdict of its schema, and lets nothing through that is not JSON.

import { same } from "./expect.js";
import { isFork, isPerson, isShape } from "./forms/index.js";
import { isHuge, isWide } from "./wide/index.js";

function holds(is: (value: unknown) => boolean, valid: unknown[], invalid: unknown[]): void {
  same(valid.map(is), valid.map(() => true));
  same(invalid.map(is), invalid.map(() => false));
}

// A switch on a tag.
holds(
  isShape,
  [{ kind: "circle", radius: 1 }, { kind: "box" }, { kind: "square", more: [1] }, { kind: "group", parts: [{ kind: "dot" }] }],
  [null, undefined, "dot", [], {}, { kind: "circle" }, { kind: "oval" }, { kind: "box", more: [NaN] }, Object.create({ kind: "dot" })],
);

// Parts that are checked in one pass, and conditions that look members up.
holds(
  isPerson,
  [{ name: "ab" }, { age: 1 }, { age: 99, name: "ab" }, Object.assign(Object.create({ age: 99 }), { name: "ab" })],
  [{}, { name: "a" }, { name: 1 }, { age: 0 }, { age: 99 }, { age: 1, any: 0 }, { age: 1, born: new Date() }, Object.create({ age: 1 })],
);

// A switch that is split by the length of the name, and one that goes by a map.
for (const is of [isWide, isHuge]) {
  holds(
    is,
    [{ m0: 0 }, { m0: 0, m1: 1, m19: 1, "🌲": "a", other: [] }],
    [{ m1: 1 }, { m0: -1 }, { m0: 0, m1: 0 }, { m0: 0, m19: 0 }, { m0: 0, "🌲": 1 }, { m0: 0, m_: NaN }],
  );
}

// Every branch goes through all that lies below before it fails. Still nothing is read once for each level.
function readsAtDepth(depth: number): number {
  let reads = 0;
  let value: object = {
    get leaf(): number {
      return reads++;
    },
  };
  for (let i = 0; i < depth; i++) value = { next: value, z: 1 };
  same(isFork(value), true);
  return reads;
}
same(readsAtDepth(900) <= 2 * readsAtDepth(100), true);
