import { same, thrown } from "./expect.js";
import * as api from "./order/index.js";

const { validate, jsonSchema, version } = api.OrderSchema["~standard"];
const order = { version: 2, id: "a", lines: [] };
const modern = { target: "draft-2020-12" };

same(version, 1);
same(validate(order), { value: order });
same(
  validate({ ...order, lines: [{ sku: 1 }], labels: { "0": 1, "a/~b": 2 } }).issues?.map((issue) => issue.path),
  [["lines", 0, "sku"], ["labels", "0"], ["labels", "a/~b"]],
);
same(validate({ ...order, note: JSON.parse("[".repeat(2000) + "]".repeat(2000)) }).issues?.map((issue) => issue.keyword), ["limit"]);

// A schema holds what it reaches and no more, and is the caller's to change.
same(Object.keys(jsonSchema.input(modern)["$defs"] as object).sort(), ["card", "cash", "line", "payment"]);
same(Object.hasOwn(jsonSchema.input(modern)["properties"] as object, "__proto__"), true);
(jsonSchema.input(modern)["required"] as string[]).pop();
same(jsonSchema.output(modern)["required"], ["version", "id", "lines"]);
same(api.TreeSchema["~standard"].jsonSchema.input({ target: "draft-07" }), {
  $schema: "http://json-schema.org/draft-07/schema#",
  anyOf: [{ type: "null" }, { type: "array", items: { $ref: "#" }, contains: { type: "string" } }, { type: "array", items: { $ref: "#" } }],
});
same(thrown(Error, () => jsonSchema.input({ target: "openapi-3.0" })).message.includes('"openapi-3.0"'), true);
