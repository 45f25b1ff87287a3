import { same, thrown } from "./expect.js";
import { State, ValidationError, newCard, newLine, newMissing, newOrder, newRecord, type Line } from "./order/index.js";

const base = newOrder().withId("a").withLines([]);
same(base.build(), { version: 2, id: "a", lines: [] });

// Objects are given as builders or as values.
const full = base
  .withState(State.Paid)
  .addLine(newLine().withSku("a"), { sku: "b" })
  .putLabel("k", "v")
  .withPayment(newCard().withLast4("1234"));
same(full.build(), {
  version: 2,
  id: "a",
  lines: [{ sku: "a" }, { sku: "b" }],
  state: "paid",
  labels: { k: "v" },
  payment: { by: "card", last4: "1234" },
});
same(newRecord().withA(newMissing().withB("b")).putExtra("c", 1).build(), { a: { b: "b" }, c: 1 });
same(Object.keys(base.withState(State.Open).withState(undefined).build()), ["version", "id", "lines"]);

// A builder never changes, and shares nothing with its inputs or its results.
same(base.build().lines, []);
const line: Line = { sku: "a" };
const one = base.addLine(line);
line.sku = "b";
one.build().lines.push(line);
same(one.build().lines, [{ sku: "a" }]);

const proto = base.putLabel("__proto__", "a").putLabel("__proto__", "b").withProto(1).build();
same(JSON.stringify(proto), '{"version":2,"id":"a","lines":[],"labels":{"__proto__":"b"},"__proto__":1}');

same(thrown(ValidationError, () => base.withId("b").build()).violations[0]?.pointer, "/id");

// @ts-expect-error: lines is not set.
same(thrown(ValidationError, () => newOrder().withId("a").build()).message, 'invalid document: must have the member "lines"');
// @ts-expect-error: the line has no sku.
base.addLine(newLine());
// @ts-expect-error: the card has no last4.
base.withPayment(newCard());
// @ts-expect-error: a card is no line.
base.addLine(newCard().withLast4("1234"));
// @ts-expect-error: there is no such state.
base.withState("lost");
newOrder().addLine({ sku: "a" }).withId("a").build();
