// What the replies that both languages share leave out: retry, options, limits, and the numbers of JavaScript.
import { same, thrown } from "./expect.js";
import * as api from "./order/index.js";

const { OrderSchema, repair, retry, tolerant } = api;
const start = '{"version": 2, "id": "a", "lines": [], ';
const sloppyAndNew = `${start}"state": "Paid", "mood": "calm"}`;

// A double would round the first, and JSON.stringify write the second as null.
thrown(api.ValidationError, () => repair(`${start}"__proto__": "9007199254740993"}`, OrderSchema));
thrown(api.ValidationError, () => repair(`${start}"note": 1e999,}`, OrderSchema));

same(thrown(api.LimitError, () => repair('{sku: "a"}', api.LineSchema, { maxBytes: 5 })).max, 5);
for (const read of [repair, tolerant]) {
  const { violations } = thrown(api.ValidationError, () => read(`${start}"state": "Paid", "note": "${"a".repeat(400)}"}`, OrderSchema));
  same(violations[0]?.keyword, "x-maxRequestBodyBytes");
}

// A search that started again at each bracket or quote would not get through these.
for (const unit of ["{", "[", "{'", "[“a ", "[#", "[/*", "{a:", "{a:'", "[1,", "{a:1},", '["a" "', "{,", "[']", "<think>['", '{"a":"b "c", ']) {
  thrown(Error, () => repair(unit.repeat(100_000 / unit.length), api.LineSchema));
}

// More is listed than a report would hold, and the value that was given stays as it is.
const line = Object.freeze({ sku: "a", ...Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`new${i}`, i])) });
const tolerated = tolerant(line, api.LineSchema);
same([tolerated.value, tolerated.unknown.length], [{ sku: "a" }, 3000]);

/** Gives the state or the error, then the start of each feedback, and what was reported. */
async function outcome(replies: string[], options: NonNullable<Parameters<typeof retry<api.Order>>[3]> = {}): Promise<string[]> {
  const heard: string[] = [];
  const ask = (feedback: string): Promise<string> => {
    if (feedback !== "") heard.push(feedback.split(/[:.]/)[0]!);
    return replies.length > 0 ? Promise.resolve(replies.shift()!) : Promise.reject(new Error("offline"));
  };
  const result = await retry(OrderSchema, 2, ask, {
    ...options,
    onFixes: (fixes) => heard.push(`fixed ${fixes[0]?.pointer}`),
    onUnknown: (unknown) => heard.push(`unknown ${unknown[0]?.pointer}`),
  }).then((order) => `${order.state}`, (error: Error) => `${error.message.split(":")[0]} (${(error.cause as Error | undefined)?.name})`);
  return [result, ...heard];
}

const [open, paid] = [`${start}"state": "open"}`, `${start}"state": "paid"}`];
const invalid = "The JSON document is not valid";
same(await outcome(["No.", `Here: ${paid}`]), ["paid", "The reply holds no JSON document"]);
same(await outcome([sloppyAndNew, sloppyAndNew, paid]), ["no valid reply by attempt 2 (ValidationError)", invalid]);
same(await outcome([sloppyAndNew]), ["offline (undefined)", invalid]);
same(await outcome([`${start}state: "paid"}`], { repair }), ["paid", "fixed /state"]);
same(await outcome([sloppyAndNew], { tolerant }), ["Paid", "unknown /state"]);
same(await outcome([sloppyAndNew], { repair, tolerant }), ["paid", "fixed /state", "unknown /mood"]);

const isPaid = (order: api.Order): Promise<void> => (order.state === "paid" ? Promise.resolve() : Promise.reject(new Error("pay first")));
same(await outcome([open.replace("open", "Open"), paid], { repair, checks: [isPaid] }), ["paid", "The document was not accepted"]);

const signal = {
  throwIfAborted(): void {
    throw new Error("aborted");
  },
};
same(await outcome([paid], { signal }), ["aborted (undefined)"]);
same(await retry(OrderSchema, 0, () => paid).catch((error: Error) => error.name), "RangeError");
