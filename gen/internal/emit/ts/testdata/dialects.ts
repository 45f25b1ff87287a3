// Prints each type's JSON Schemas, and its own verdicts on some documents.

import * as api from "./dialects/index.js";

declare const console: { log(text: string): void };

const documents = [
  0, 1, 2, "a", [], [1], ["a"], [1, "a"], [1, 2], [1, "a", "b"], {}, { a: 1 }, { a: {} }, { b: 0 }, { b: 1 }, { a: { b: 2 } },
  { a: {}, b: 1 }, { a: {}, b: 1, c: 1 }, { d: 1 }, { $ref: "#/$defs/literal" },
];

const types = Object.entries(api).flatMap(([name, exported]) => {
  if (typeof exported !== "object" || !("~standard" in exported)) return [];
  const { jsonSchema, validate } = exported["~standard"];
  const schemas = ["draft-2020-12", "draft-07"].map((target) => {
    try {
      return jsonSchema.input({ target });
    } catch (error) {
      return (error as Error).message;
    }
  });
  return { name, schemas, verdicts: documents.map((document) => !validate(document).issues) };
});
console.log(JSON.stringify({ documents, types }));
