import assert from "node:assert/strict";
import { test } from "node:test";
import { Output, streamText, tool, type ToolSet } from "ai";
import { AgentDeliverableForOpenAI, feedback } from "../../sdk/ts/deliverable/index.js";
import { WorkOrderForOpenAI, WorkOrderSchema } from "../../sdk/ts/workorder/index.js";
import { demonstrate } from "./demonstrate.js";
import { withMockModel } from "./mock.js";
import { CheckForOpenAI, FixForOpenAI } from "./site/index.js";

test("the agent recovers from both mistakes, and delivers", async () => {
  const lines: string[] = [];
  await demonstrate((line) => lines.push(line));
  assert.deepEqual(lines.join("\n").split("\n"), [
    'error: ValidationError: invalid document: /page: must be a URI with a scheme, like "https://example.com/a"; got "the shop"',
    "tool: The arguments are not valid:",
    '- /page: must be a URI with a scheme, like "https://example.com/a"; got "the shop"',
    "Call the tool again with corrected arguments.",
    'tool: ["/about-us"]',
    'tool: {"diff":"-/about-us +/about\\n"}',
    "user: The JSON document was cut off before its end. Send it again in full, shorter if need be, and nothing else.",
    'so far: "-/abou"',
    'so far: "-/about-us +/a"',
    'so far: "-/about-us +/about"',
    'deliverable: {"task_id":"AOS-7","agent":"mender","status":"done","deliverables":[{"kind":"diff","ref":"-/about-us +/about"}]}',
  ]);
});

/** Gets the mock's turn for a cue, and lists what the SDK makes of it. */
function turn(prompt: string, tools: ToolSet) {
  return withMockModel(async (model) => {
    const reply = streamText({ model, prompt, tools, output: Output.object({ schema: AgentDeliverableForOpenAI }), onError() {} });
    const parts = [];
    for await (const part of reply.fullStream) parts.push(part);
    return { reply, call: parts.find((part) => part.type === "tool-call"), failure: parts.find((part) => part.type === "error") };
  });
}

test("a wrapper is the SDK's schema for an output", async () => {
  const { reply } = await turn("cut off", { order: tool({ inputSchema: WorkOrderForOpenAI, strict: true }) });
  assert.deepEqual((await reply.output).deliverables, [{ kind: "diff", ref: "-/about-us +/about" }]);
});

test("a wrapper is the SDK's schema for a tool", async () => {
  const { call } = await turn('["/about-us"]', { fix_links: tool({ inputSchema: FixForOpenAI, strict: true }) });
  assert.deepEqual(call?.input, { moves: { "/about-us": "/about" } });
});

test("feedback finds the violations in the SDK's error", async () => {
  const { call } = await turn("requestedOutcome", { check_links: tool({ inputSchema: CheckForOpenAI, strict: true }) });
  assert.match(feedback(call?.error), /^The JSON document is not valid:\n- \/page: must be a URI/);
});

test("the mock refuses what strict mode refuses", async () => {
  const { failure } = await turn("cut off", { order: tool({ inputSchema: WorkOrderSchema, strict: true }) });
  assert.match(String(failure?.error), /notes must be required/);
  assert.match(String(failure?.error), /the format uri is not permitted/);
});
