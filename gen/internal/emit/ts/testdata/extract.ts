import { same, thrown } from "./expect.js";
import * as api from "./order/index.js";

const one = '{"sku":"}\\""}';
const other = '{"sku":"b"}';
const fence = "```";
const block = (text: string): string => `${fence}json\n${text}\n${fence}\n`;

function failure(reply: string, reader: Parameters<typeof api.extract<unknown>>[1] = api.LineSchema): Error | undefined {
  try {
    api.extract(reply, reader);
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

function outcome(error: Error | undefined): string {
  return error instanceof api.ExtractError ? error.reason : (error?.name ?? "found");
}

const replies = {
  found: [
    `\ufeff${one}\r\n`,
    `Here it is: ${one}, as asked.`,
    `Sure!\n${block(one)}Anything else?`,
    `${fence}json\n${one}`,
    fence + one + fence,
    `I filled in {name} and {{tasks.a.output}}, see [1] and [the docs](x): ${one} :-[`,
    `A lone { or [ in [0, 1), and a 5" nail. ${one}`,
    `It starts with "{". ${one}`,
    `- [x] tested\n- [ ] merged\n${one}`,
    `Not {"sku":"a",} but ${one}`,
    `${block('{"a": [')}Sorry, again:\n${block(one)}`,
    `${one} or:\n${block('{ "sku": "\\u007d\\"" }')}`,
  ],
  "no document": ["", " \n", "I cannot do that.", "See [1], {name} and {}."],
  ambiguous: [one + other, `${block(one)}or\n${block(other)}`],
  "cut off": ["Here: {", `{"result": ${one}`, `[1, ${one}`, `${one}\nOr rather:\n{"sku`, "[".repeat(100_000)],
  ValidationError: ["{}", "null", block("[]"), `{"result": ${one}}`, `[${one}]`, JSON.stringify(one)],
  SyntaxError: [
    '{"sku":"a",}',
    '{"sku":"a","\\u0073ku":"b"}',
    `{result: ${one}`,
    `{ // the result\n"result": ${one}}`,
    `{"a": "5" } nail", "result": ${one}}`,
    `{"a": 1}, "result": ${one}}`,
    `[oops, ${one}, 2]`,
    `${one}, "price": 1}`,
    block(`{"result": ${one}`),
  ],
  LimitError: [`{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`],
};
for (const [want, list] of Object.entries(replies)) {
  for (const reply of list) {
    for (const reader of [api.LineSchema, api.parseLine]) same([reply.slice(0, 99), outcome(failure(reply, reader))], [reply.slice(0, 99), want]);
    if (want === "found") same(api.extract(reply, api.LineSchema).sku, '}"');
  }
}

const whole = `{"n": [-1.5e3, true, false, null, "é\\u00e9"], "result": ${one}, "more": [${one}]}`;
for (let end = 1; end < whole.length; end++) same([end, outcome(failure(`Here:\n${whole.slice(0, end)}`))], [end, "cut off"]);

// The error is that of the longest, and a scalar must fill the reply or a block.
same(thrown(api.ValidationError, () => api.extract('{"a":1} {"sku":"abc"} {"b":2}', api.LineSchema)).violations[0]?.pointer, "/sku");
same([' "a" ', `Mine:\n${block('"a"')}`, 'It is not "a".'].map((reply) => outcome(failure(reply, api.ErrorSchema))), ["found", "found", "no document"]);

// A search that started again at each bracket would not get through these.
for (const unit of ["{", "[", '{"', '["', "{'", '{"a":', "[1,", "[a,", "{a ", '{},"', "{},'", "`", " ", `${fence}\n`, '{\\"', "<think>", "</think>", "<think ", ' "', "[]x"]) {
  same(failure(unit.repeat(200_000 / unit.length)) instanceof Error, true);
}

for (const [reply, want] of [
  ["No.", "holds no JSON document"],
  [one + other, "two different JSON documents"],
  ['{"sku', "cut off"],
  ['{\n"a": 1,}', "accepted: malformed JSON at line 2, column 7"],
  ["{}", '\n- (root): must have the member "sku"\n'],
  ['{"\\u001b[2J\\n- x":1}', "- /\\u001b[2J\\u000a- x: "],
] as const) {
  same([reply, api.feedback(new Error("wrapped", { cause: failure(reply) })).includes(want)], [reply, true]);
}
same([api.feedback(undefined), api.feedback(api.validateLine({ sku: "a" }))], ["", ""]);

const long = "é\u001b".repeat(5000);
const many = api.feedback(Array.from({ length: 1000 }, () => ({ pointer: `/${long}`, message: long })));
same(many.includes(`\n- and ${1001 - many.split("\n- /").length} more\n`), true);
for (const text of [many, api.feedback(new Error(long))]) {
  same([encodeURIComponent(text).replace(/%../g, "x").length <= 2000, text.includes("\u001b")], [true, false]);
}
