// This writes each line of its input to a stream, and prints what that shows, or the error of the last character.

import { readFileSync } from "node:fs";
import { CallForOpenAI, CallSchema, ValidationError, newStream } from "./ts/index.js";

function attempt(line: string): string {
  const text = line.replace(/^openai /, "");
  const stream = newStream(text === line ? CallSchema : CallForOpenAI);
  for (let i = 0; i < text.length; i++) {
    try {
      stream.write(text[i]!);
      stream.partial();
    } catch (error) {
      if (i < text.length - 1) return `too soon: ${String(error)}`;
      return `! ${error instanceof ValidationError ? error.message.replace("invalid document: ", "") : (error as Error).message.split(" ")[0]}`;
    }
  }
  return JSON.stringify(stream.partial());
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) console.log(attempt(line));
