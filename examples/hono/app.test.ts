import assert from "node:assert/strict";
import { test } from "node:test";
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { parseAgentDeliverable } from "../../sdk/ts/deliverable/index.js";
import { WorkOrderSchema, type WorkOrder } from "../../sdk/ts/workorder/index.js";
import { app } from "./app.js";

const order: StandardSchemaV1.InferOutput<typeof WorkOrderSchema> = { contactEmail: "ada@example.com", requestedOutcome: "Fix the checkout page" };

async function post(body: unknown): Promise<Response> {
  return app.request("/orders", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}

test("a valid order gets a deliverable", async () => {
  const response = await post(order);
  assert.equal(response.status, 200);
  assert.equal(parseAgentDeliverable(await response.text()).deliverables?.[0]?.ref, "Plan for: Fix the checkout page");
});

test("an invalid order gets every violation", async () => {
  const response = await post({ contactEmail: "ada", requestedOutcome: "Fix it", allowedActions: ["edit", "merge"] });
  assert.equal(response.status, 422);
  const { violations } = (await response.json()) as { violations: StandardSchemaV1.Issue[] };
  assert.deepEqual(violations.map((v) => v.path), [["contactEmail"], ["requestedOutcome"], ["allowedActions", 1]]);
});

test("an oversized order is refused", async () => {
  assert.equal((await post({ ...order, notes: "x".repeat(20_000) })).status, 413);
});

test("the schema is served", async () => {
  const schema = (await (await app.request("/orders/schema")).json()) as { required: string[] };
  assert.deepEqual(schema.required, ["contactEmail", "requestedOutcome"]);
});

test("the schema has the types of @standard-schema/spec", () => {
  const standard: StandardSchemaV1<WorkOrder> & StandardJSONSchemaV1<WorkOrder> = WorkOrderSchema;
  assert.deepEqual(standard["~standard"].validate(order), { value: order });
  // @ts-expect-error: a WorkOrder has required members.
  const empty: StandardSchemaV1.InferInput<typeof WorkOrderSchema> = {};
  assert.equal(WorkOrderSchema["~standard"].validate(empty).issues?.length, 2);
});
