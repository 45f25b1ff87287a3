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

// A syntax error has its reason and position, and none of the text, which may be a secret.
for (const [value, want] of [
  ["hunter2: x", "Nested mappings are not allowed in compact mappings at line 2, column 7"],
  ["*hunter2", "Unresolved alias (the anchor must be set before the alias) at line 2, column 7"],
  ["|hunter2", "Block scalar header includes extra characters at line 2, column 8"],
  ["!hunter2! x", "The tag has no suffix at line 2, column 7"],
  ['"\\Uhunter2"', "Invalid escape sequence at line 2, column 8"],
  ['"hunter2', 'Missing closing "quote at line 2, column 15'],
]) {
  const error = thrown(SyntaxError, () => load([{ name: "a.yaml", text: `name: oak\nnote: ${value}`, yaml }], TreeSchema));
  same([error.message, "cause" in error], [`a.yaml: ${want}`, false]);
}

// These are the words of js-yaml.
for (const [words, want] of [
  ["bad indentation of a mapping entry (1:14)\n\n 1 | note: hunter2: x\n------------------^", "bad indentation of a mapping entry at line 1, column 14"],
  ['unidentified alias "hunter2" (1:8)\n\n 1 | note: *hunter2', "unidentified alias at line 1, column 8"],
  ["unknown scalar tag !<!hunter2> (1:7)\n\n 1 | note: !hunter2", "unknown scalar tag at line 1, column 7"],
]) {
  const fail = (): never => {
    throw new Error(words);
  };
  same(thrown(SyntaxError, () => load([{ text: "note:", yaml: fail }], TreeSchema)).message, `layer 1: ${want}`);
}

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
