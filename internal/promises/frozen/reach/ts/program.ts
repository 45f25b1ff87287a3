import * as checks from "./checks/index.js";
import * as kit from "./kit/index.js";
import { newMaker } from "./maker/index.js";

interface Case {
  type: keyof typeof parsers;
  document: kit.JsonValue;
  violations: string[];
}

const parsers = { Texts: checks.parseTexts, Draft4: checks.parseDraft4, Rules: checks.parseRules, Kit: kit.parseKit };
const guards = { Texts: checks.isTexts, Draft4: checks.isDraft4, Rules: checks.isRules, Kit: kit.isKit };

/** Leaves out the messages, which a release may improve. */
function violations(attempt: () => unknown): string[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (!(error instanceof kit.ValidationError)) throw error;
    return error.violations.map((v: kit.Violation) => `${v.pointer} ${v.keyword}`).sort();
  }
}

/** Returns a line for each result that is not what the first release gave. */
export function run(cases: Case[]): string[] {
  const faults: string[] = [];
  const expect = (got: unknown, want: unknown): void => {
    if (JSON.stringify(got) !== JSON.stringify(want)) faults.push(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  };
  for (const c of cases) {
    expect(violations(() => parsers[c.type](JSON.stringify(c.document))), c.violations);
    expect([c.document, guards[c.type](c.document)], [c.document, c.violations.length === 0]);
  }

  const built: kit.Kit = kit.newKit().withMaker(newMaker().withName("Ada")).addKit(kit.newKit()).putCount("a", 1.5).build();
  expect(built, { maker: { name: "Ada" }, kits: [{}], counts: { a: 1.5 } });
  expect(violations(() => newMaker().withName("A").build()), ["/name minLength"]);
  expect(checks.isRules({ point: Object.create(null) }), true);

  expect(kit.KitForOpenAI.parse('{"size":"small","host":null}'), { size: "small" });
  expect(kit.KitSchema["~standard"].validate({ size: 1 }).issues?.map((issue) => issue.path), [["size"]]);
  expect(kit.KitSchema["~standard"].jsonSchema.input({ target: "draft-07" })["type"], "object");
  expect(kit.extract('Here it is: {"size":"large"}', kit.KitSchema), { size: "large" });
  expect(kit.feedback(new kit.ValidationError(kit.validateKit({ size: 1 }))).includes("/size"), true);
  expect(kit.runtimeLevel, true);
  return faults;
}
