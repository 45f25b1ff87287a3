import {
  type Parcel, ParcelForOpenAI, ParcelForTool, ParcelSchema, isParcel, load, newParcel, newStream, parseParcel, repair, tolerant,
  tool, tools, validateParcel,
} from "./parcel/index.js";

/** Returns a line for each result that is not what the second release gave. */
export function run(): string[] {
  const faults: string[] = [];
  const expect = (got: unknown, want: unknown): void => {
    if (JSON.stringify(got) !== JSON.stringify(want)) faults.push(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  };
  const parcel: Parcel = { id: "P-1", status: "packed", tags: ["a"], to: { kind: "door", street: "Main" } };
  const text = JSON.stringify(parcel);

  expect(parseParcel(text), parcel);
  expect(newParcel().withId("P-1").withStatus("packed").addTag("a").withTo({ kind: "door", street: "Main" }).build(), parcel);
  expect(isParcel({ ...parcel, insured: true }), false);
  expect(validateParcel({ ...parcel, insured: true }).map((v) => v.keyword), ["dependentRequired"]);

  const layers = [{ name: "base", text: '{"id":"P-1","weight":2}' }, { name: "overlay", text: '{"status":"packed","weight":null}' }];
  expect(load(layers, ParcelSchema), { id: "P-1", status: "packed", attempts: 3 });

  const stream = newStream(ParcelSchema);
  stream.write(text.slice(0, -5));
  expect(stream.partial()?.to, { kind: "door", street: "Ma" });
  stream.write(text.slice(-5));
  expect(stream.close(), parcel);

  expect(repair(`{id: 'P-1', "status": "In Transit", "weight": "2",}`, ParcelSchema).value, { id: "P-1", status: "in_transit", weight: 2 });
  expect(tolerant('{"id":"P-1","status":"lost","colour":"red"}', ParcelSchema).unknown.length, 2);

  expect(ParcelForOpenAI.parse(JSON.stringify(ParcelForOpenAI.encode(parcel))), parcel);
  const send = tool("send", { input: ParcelForTool, output: ParcelSchema }).handler((given) => given);
  expect(tools(send).for("anthropic").definitions().map((definition) => definition.name), ["send"]);
  return faults;
}
