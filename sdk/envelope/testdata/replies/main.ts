// Prints what extract and repair give for each case of replies.json, and then what tolerant gives, or why they fail.
import { readFileSync } from "node:fs";
import * as api from "./ts/index.js";

const types = {
  deliverable: api.AgentDeliverableSchema,
  ruling: api.RulingSchema,
  usage: api.UsageSchema,
  findings: api.FindingsSchema,
  job: api.JobSchema,
  "quota for OpenAI": api.QuotaForOpenAI,
};
const readers = { ...types, ruling: api.parseRuling, usage: api.parseUsage };

const oneLine = (text: string): string => text.replace(/[\n\t]/g, " ");

function outcome(read: () => [value: unknown, notes: string[]]): string {
  try {
    const [value, notes] = read();
    return [JSON.stringify(value), ...notes].join("\t");
  } catch (error) {
    if (error instanceof api.ExtractError) return `! ${error.reason}`;
    if (error instanceof api.ValidationError) return `! invalid at ${oneLine(error.violations[0]!.pointer)}`;
    if (error instanceof api.LimitError) return `! ${error.limit}`;
    if (error instanceof SyntaxError) return "! malformed";
    throw error;
  }
}

interface Fixture {
  cases: { schema: keyof typeof types; reply: string }[];
  tolerated: { schema: keyof typeof types; document: unknown }[];
}

const { cases, tolerated } = JSON.parse(readFileSync(0, "utf8")) as Fixture;
for (const { reply, schema } of cases) {
  console.log(outcome(() => [api.extract<unknown>(reply, readers[schema]), []]));
  console.log(outcome(() => {
    const { value, fixes } = api.repair<unknown>(reply, types[schema]);
    return [value, fixes.map(({ pointer, kind }) => `${oneLine(pointer)} ${kind}`)];
  }));
}
for (const { document, schema } of tolerated) {
  console.log(outcome(() => {
    const { value, unknown } = api.tolerant<unknown>(JSON.stringify(document), types[schema]);
    const isHollow = JSON.stringify(value).includes('{"kind":"deploy"}');
    return [isHollow ? "hollow" : value, unknown.map(({ pointer, keyword }) => `${pointer} ${keyword}`)];
  }));
}
