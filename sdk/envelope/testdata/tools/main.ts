// This answers each line of its input, which the test's cases.txt describes.

import { readFileSync } from "node:fs";
import * as notes from "./ts/index.js";
import { tool, toolError, tools, type Hits, type Query } from "./ts/index.js";

function search({ text, by }: Query): Hits | Promise<Hits> {
  if (text === "fail") return Promise.reject(new Error("secret"));
  if (text === "panic") throw "secret";
  if (text === "parse") return notes.parseHits('"secret"');
  if (text === "invalid") return ["a secret that is too long"];
  if (text === "tell") throw new Error("secret", { cause: toolError("The notes are locked.") });
  return [text, String(by?.["year"] ?? 0)];
}

const queries = [notes.QueryForOpenAI, notes.QueryForAnthropic, notes.QueryForGemini, notes.QueryForMCP, notes.QueryForTool];
const searchAs = (name: string) => tool(name, { input: queries, output: notes.HitsForMCP }).handler(search);
const count = tool("count", {
  description: "Count hits.",
  input: [notes.HitsForOpenAI, notes.HitsForGemini, notes.HitsForMCP],
  output: notes.QueryForMCP,
}).handler((hits) => ({ text: String(hits.length) }));

async function answer(api: string, verb: string, rest: string): Promise<string> {
  const others = verb === "alone" ? [] : [verb === "name" ? searchAs(rest) : count];
  const box = tools(searchAs("search"), ...others).for(api as "mcp", { maxBytes: 100 });
  if (verb === "name") return "ok";
  if (verb === "define" || verb === "alone") return JSON.stringify(box.definitions());
  const result = await box.call(verb, rest);
  const text = result.text.replaceAll("\n", " | ");
  if (!result.isError) {
    const fromValue = await box.call(verb, JSON.parse(rest));
    return fromValue.text === result.text ? text : `as a value it gives ${fromValue.text}`;
  }
  return String(result.error).includes("secret") ? `! ${text} (logs the secret)` : `! ${text}`;
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const [api = "", verb = "", ...rest] = line.split(" ");
  console.log(await answer(api, verb, rest.join(" ")).catch((error: TypeError) => error.message));
}
