// Reads cases from standard input, and prints what the way back makes of each reply.
import { readFileSync } from "node:fs";
import { ValidationError, deliverable, extract, workflow, workorder } from "../../../../../sdk/ts/index.js";
import { exported, type Exported } from "../../../../../sdk/ts/schemart/reply.js";

const generated: Record<string, unknown> = { ...deliverable, ...workflow, ...workorder };

for (const { Name, Plan, Reply } of JSON.parse(readFileSync(0, "utf8")) as Record<"Name" | "Plan" | "Reply", string>[]) {
  const way = Name === "" ? exported("{}", Plan, () => []) : (generated[Name] as Exported<unknown>);
  try {
    console.log(JSON.stringify(Name === "" ? way.parse(Reply) : extract(Reply, way.parse)));
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    console.log(JSON.stringify(error.violations.map((v) => `${v.pointer} ${v.keyword}`)));
  }
}
