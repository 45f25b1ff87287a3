import { Output, jsonSchema, stepCountIs, streamText, type LanguageModel, type ModelMessage } from "ai";
import { AgentDeliverableForOpenAI as Answer, newStream, retry, tools, type AgentDeliverable } from "../../sdk/ts/deliverable/index.js";
import type { WorkOrder } from "../../sdk/ts/workorder/index.js";
import { checkLinks, fixLinks } from "./tools.js";
import type { View } from "./view.js";

const system = "Carry out this work order with the tools. Answer with a deliverable for the task AOS-7.";

/** Has a model carry out an order. */
export function work(model: LanguageModel, order: WorkOrder, view: View): Promise<AgentDeliverable> {
  const box = tools(checkLinks, fixLinks).for("openai-responses-strict");
  const offered = box.definitions().map(({ name, description, parameters, strict }) => {
    const execute = async (input: unknown) => view.result(await box.call(name, input));
    return [name, { description, strict, inputSchema: jsonSchema(parameters), execute }];
  });
  const settings = { model, system, tools: Object.fromEntries(offered), output: Output.object({ schema: Answer }), stopWhen: stepCountIs(10) };
  const messages: ModelMessage[] = [{ role: "user", content: JSON.stringify(order) }];
  return retry(Answer, 3, async (feedback) => {
    if (feedback !== "") messages.push({ role: "user", content: view.feedback(feedback) });
    const reply = streamText({ ...settings, messages });
    const stream = newStream(Answer);
    for await (const delta of reply.textStream) view.piece(stream, delta);
    messages.push(...(await reply.response).messages);
    return reply.text;
  });
}
