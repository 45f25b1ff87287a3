// Layers of YAML are read as people save them, and a violation says where its value was written.

import { parse, parseDocument } from "yaml";
import { same, thrown } from "./expect.js";
import { TreeSchema, ValidationError, load, merge } from "./tree/index.js";
import type { LayerViolation } from "./tree/schemart/report.js";

const yaml = (text: string): unknown => parseDocument(text, { merge: true });

function positions(text: string): string {
  const error = thrown(ValidationError, () => load([{ text, yaml }], TreeSchema));
  return error.violations.map((v: LayerViolation) => `${v.line}:${v.column}`).join(" ");
}

same(positions("# note\nowner:\n  id: 1\nname: 2"), "3:3 4:1");
same(positions("\ufeffchild:\r\n\r\n  'name': 1\r\n"), "3:3");
same(positions("env:\n- a\n-   1\nchild: {note: 🌲, name: 1}"), "3:5 4:18");
same(positions("meta: &m\n  id: 1\nowner: *m"), "2:3");
same(positions("meta: &m\n  a: x\n  b: x\nenv:\n  b: y\n  <<: *m"), "2:3 5:3");
same(positions("meta: &m {a: 1}\nnote: &n {a: x, b: x}\nenv:\n  <<: [*m, *n]"), "2:17");

const base = { name: "base.yaml", text: "name: oak\nowner:\n  id: 1\n", yaml };
const message = (text: string): string => thrown(Error, () => merge([base, { name: "local.yaml", text, yaml }], TreeSchema)).message;
same(message("name: 2"), "base.yaml:3:3: /owner/id: must be a string; got 1\nlocal.yaml:1:1: /name: must be a string; got 2");
same(message("owner:\n  id: null"), 'local.yaml:1:1: /owner: must have the member "id"');
for (const faulty of ["a: [", "a: 1\na: 2", "a: 1\n---\na: 2", "a: *nowhere"]) same(message(faulty).slice(0, 12), "local.yaml: ");

// A function that returns plain values gives the layer, but no line.
same(thrown(ValidationError, () => merge([{ ...base, yaml: parse }], TreeSchema)).message, "base.yaml: /owner/id: must be a string; got 1");

for (const text of ["", "\ufeff# nothing\r\n\r\n", "---\n", "~"]) {
  same(merge([{ value: { name: "oak" } }, { text, yaml }], TreeSchema), { name: "oak" });
}
const refuse = (): never => {
  throw new Error("the input is empty");
};
same(merge([{ text: "# nothing", yaml: refuse }], TreeSchema), {});

// The code of an older generator has no table, and so no defaults.
const older = { "~standard": TreeSchema["~standard"] };
same(thrown(TypeError, () => load([], older)).message.includes("generate the code again"), true);
