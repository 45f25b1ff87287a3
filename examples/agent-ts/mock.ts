import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createOpenAI } from "@ai-sdk/openai";
import type { LanguageModel } from "ai";
import { strictFaults, type Schema } from "./strict.js";

/** The parts of a request that the mock reads. */
interface MockRequest {
  messages: { content: string }[];
  tools?: { function: { strict?: boolean; parameters: Schema } }[];
  response_format?: { json_schema?: { strict?: boolean; schema: Schema } };
}

const finalReply =
  '{"task_id":"AOS-7","agent":"mender","status":"done","deliverables":[{"kind":"diff","ref":"-/about-us +/about",' +
  '"label":null}],"open_questions":null,"risks":null,"cost":null,"review_verdict":null}';

/**
 * Says what the model does if the last message has a cue. It makes two mistakes that strict mode lets through: a format
 * that OpenAI does not know, and a reply that runs out of tokens.
 */
const script = [
  { cue: "requestedOutcome", tool: "check_links", text: '{"page":"the shop","limit":null}', finish: "tool_calls" },
  { cue: "- /page: ", tool: "check_links", text: '{"page":"https://shop.example.com/","limit":null}', finish: "tool_calls" },
  { cue: '["/about-us"]', tool: "fix_links", text: '{"moves":[{"key":"/about-us","value":"/about"}]}', finish: "tool_calls" },
  { cue: "-/about-us +/about", text: finalReply.slice(0, 60), finish: "length" },
  { cue: "cut off", text: finalReply, finish: "stop" },
];

/** Serves Chat Completions as a stream on loopback, for as long as use takes. */
export async function withMockModel<T>(use: (model: LanguageModel) => PromiseLike<T>): Promise<T> {
  const server = createServer(async (request, response) => answer((await json(request)) as MockRequest, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    return await use(createOpenAI({ baseURL, apiKey: "mock" }).chat("mock"));
  } finally {
    server.close();
  }
}

function answer({ messages, tools = [], response_format }: MockRequest, response: ServerResponse): void {
  const format = response_format?.json_schema;
  const faults = [
    ...strictFaults("response_format", format?.strict, format?.schema),
    ...tools.flatMap((tool, i) => strictFaults(`tools/${i}`, tool.function.strict, tool.function.parameters)),
  ];
  const turn = script.find(({ cue }) => messages.at(-1)?.content.includes(cue));
  if (faults.length > 0 || turn === undefined) {
    const message = faults.join("\n") || "the script has no answer to the last message";
    response.writeHead(400).end(JSON.stringify({ error: { message } }));
    return;
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  const send = (delta: object, finish_reason: string | null = null): void => {
    response.write(`data: ${JSON.stringify({ id: "mock", choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  };
  if (turn.tool) send({ tool_calls: [{ index: 0, id: `call_${messages.length}`, type: "function", function: { name: turn.tool } }] });
  for (const piece of turn.text.match(/.{1,8}/g) ?? []) {
    send(turn.tool ? { tool_calls: [{ index: 0, function: { arguments: piece } }] } : { content: piece });
  }
  send({}, turn.finish);
  response.end("data: [DONE]\n\n");
}
