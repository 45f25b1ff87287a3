// Prints, for each case of replies.json, the document that extract gives or why it fails.
import { readFileSync } from "node:fs";
import * as api from "./ts/index.js";

const readers = {
  deliverable: api.AgentDeliverableSchema,
  ruling: api.parseRuling,
  usage: api.parseUsage,
  findings: api.FindingsSchema,
};

function outcome(reply: string, schema: keyof typeof readers): string {
  try {
    return JSON.stringify(api.extract<unknown>(reply, readers[schema]));
  } catch (error) {
    if (error instanceof api.ExtractError) return `! ${error.reason}`;
    if (error instanceof api.ValidationError) return `! invalid at ${error.violations[0]?.pointer}`;
    if (error instanceof SyntaxError) return "! malformed";
    throw error;
  }
}

const { cases } = JSON.parse(readFileSync(0, "utf8")) as { cases: { schema: keyof typeof readers; reply: string }[] };
for (const { reply, schema } of cases) console.log(outcome(reply, schema));
