import { sValidator } from "@hono/standard-validator";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { ArtifactKind, Status, newAgentDeliverable } from "../../sdk/ts/deliverable/index.js";
import { WorkOrderSchema } from "../../sdk/ts/workorder/index.js";

/** Takes a WorkOrder and answers with an AgentDeliverable. */
export const app = new Hono()
  .get("/orders/schema", (c) => c.json(WorkOrderSchema["~standard"].jsonSchema.input({ target: "draft-2020-12" })))
  .post(
    "/orders",
    // The schema limits the size too, but a validator only sees a body that has been read.
    bodyLimit({ maxSize: 16_000 }),
    sValidator("json", WorkOrderSchema, (result, c) => (result.success ? undefined : c.json({ violations: result.error }, 422))),
    (c) => {
      const order = c.req.valid("json"); // a WorkOrder
      return c.json(
        newAgentDeliverable()
          .withTaskId("AOS-1")
          .withAgent("intake")
          .withStatus(Status.NeedsApproval)
          .addDeliverable({ kind: ArtifactKind.Inline, ref: `Plan for: ${order.requestedOutcome}` })
          .build(),
      );
    },
  );
