// The functions of one copy of the runtime serve the types of another, for the compiler too.

import { same, thrown } from "./expect.js";
import * as ticket from "./ticket/index.js";
import { TicketForOpenAI, TicketForTool, TicketSchema, parseTicket, type Ticket } from "./ticket/index.js";
import { ExtractError, LimitError, TreeSchema, ValidationError } from "./tree/index.js";
import { extract, feedback, load, newStream, repair, retry, tolerant, tool, tools } from "./tree/index.js";

const want: Ticket = { title: "Leak", action: { kind: "wait" } };
const reply = '{"title": "Leak", "priority": null, "action": {"kind": "wait", "days": null}}';

for (const [type, text] of [[TicketSchema, JSON.stringify(want)], [TicketForOpenAI, reply]] as const) {
  same(extract(`Here: ${text}`, type) satisfies Ticket, want);
  same(repair(text.replaceAll('"', "'"), type).value satisfies Ticket, want);
  same(tolerant(text.replace("wait", "escalate"), type).unknown.map((v) => v.pointer), ["/action/kind"]);

  const short = text.replace("Leak", "L");
  const advice = feedback(thrown(ValidationError, () => extract(short, type)));
  same(advice.includes("- /title: must"), true);
  same((await retry(type, 2, (told) => (told === advice ? text : short), { repair: ticket.repair, tolerant })) satisfies Ticket, want);

  const stream = newStream(type);
  const middle = text.indexOf("ak");
  stream.write(text.slice(0, middle));
  same(stream.partial()?.title, "Le");
  stream.write(text.slice(middle));
  same(stream.close() satisfies Ticket, want);
}

// A wrapper's replies are found by the same rules as documents.
same(thrown(ExtractError, () => extract(`${reply} ${reply.replace("Leak", "Fire")}`, TicketForOpenAI)).reason, "ambiguous");
thrown(SyntaxError, () => extract('{"title": "Leak", "title": "Fire"}', TicketForOpenAI));

same(load([{ value: want }], TicketSchema) satisfies Ticket, { title: "Leak", action: { kind: "wait", days: 7 }, priority: "low" });

const plant = tool("plant", { input: TicketForTool, output: TreeSchema }).handler(({ title }) => ({ name: title }));
const refuse = ticket.tool("refuse", { input: TicketForTool, output: TreeSchema }).handler(() => {
  throw ticket.toolError("Not today.");
});
const box = tools(plant, refuse).for("anthropic");
same((await box.call("plant", want)).text, '{"name":"Leak"}');
same((await box.call("plant", {})).error instanceof ValidationError, true);
same((await box.call("refuse", want)).text, "Not today.");

// Each error is of its own class in both copies, and of no other.
class OwnError extends ValidationError {}
const classes = [ValidationError, LimitError, ExtractError, OwnError];
const classesOf = (value: unknown): boolean[] => classes.map((each) => value instanceof each);
same(classesOf(thrown(Error, () => parseTicket("{}"))), [true, false, false, false]);
same(classesOf(new ticket.LimitError("nesting depth", 1)), [false, true, false, false]);
same(classesOf(new ticket.ExtractError("cut off")), [false, false, true, false]);
same(classesOf(new OwnError([])), [true, false, false, true]);
for (const other of [null, "text", Object.assign(new Error(), { name: "ValidationError", violations: [] })]) {
  same(classesOf(other), [false, false, false, false]);
}
