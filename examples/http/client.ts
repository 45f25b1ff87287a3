import { type AgentDeliverable, parseAgentDeliverable } from "../../sdk/ts/deliverable/index.js";
import { AllowedAction, type Violation, type WorkOrder, newWorkOrder } from "../../sdk/ts/workorder/index.js";

declare const process: { env: { SERVICE_URL: string } };

/** RFC 9457 problem details, as envelope.Handler sends them. */
interface Problem {
  status: number;
  title: string;
  detail?: string;
  violations?: Violation[];
}

type Answer = { deliverable: AgentDeliverable } | { problem: Problem };

async function submit(order: WorkOrder): Promise<Answer> {
  const response = await fetch(`${process.env.SERVICE_URL}/orders`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(order),
  });
  if (response.ok) return { deliverable: parseAgentDeliverable(await response.text()) };
  return { problem: (await response.json()) as Problem };
}

function show(answer: Answer): void {
  if ("deliverable" in answer) {
    console.log(`${answer.deliverable.task_id} ${answer.deliverable.status}`);
    for (const artifact of answer.deliverable.deliverables ?? []) console.log(`  ${artifact.ref}`);
  } else {
    console.log(`${answer.problem.status} ${answer.problem.detail ?? answer.problem.title}`);
    for (const violation of answer.problem.violations ?? []) console.log(`  ${violation.pointer} ${violation.keyword}`);
  }
}

const order = newWorkOrder()
  .withContactEmail("ops@example.com")
  .withRequestedOutcome("Fix the footer links")
  .addAllowedAction(AllowedAction.Edit, AllowedAction.Test)
  .build();
show(await submit(order));

// build() would throw for these two. As literals they get as far as the service.
show(await submit({ ...order, contactEmail: "ops", requestedOutcome: "Fix it" }));
show(await submit({ ...order, notes: "x".repeat(16_000) }));
