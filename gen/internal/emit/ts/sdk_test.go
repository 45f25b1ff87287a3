package ts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

// firstExample is the first code that a user writes. It needs no type of Node's or of the DOM's.
const firstExample = `import { parseAgentDeliverable, isAgentDeliverable, newAgentDeliverable, Status } from "./deliverable/index.js";
const d = newAgentDeliverable().withTaskId("AOS-42").withAgent("reviewer").withStatus(Status.Done).build();
`

const console = "declare const console: { log(...values: unknown[]): void };\n"

// copySDK copies sdk/ts to the same place in a scratch folder, beside what it needs of the repository.
func copySDK(t *testing.T) string {
	t.Helper()
	root, top := nodetool.Root(t), t.TempDir()
	dir := filepath.Join(top, "sdk", "ts")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "sdk", "ts"))); err != nil {
		t.Fatal(err)
	}
	write(t, top, "tsconfig.json", read(t, root, "tsconfig.json"))
	return dir
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// example returns the first block of TypeScript in a page.
func example(t *testing.T, page string) string {
	t.Helper()
	_, rest, _ := strings.Cut(read(t, nodetool.Root(t), page), "```ts\n")
	code, _, ok := strings.Cut(rest, "```")
	if !ok {
		t.Fatalf("%s has no example", page)
	}
	return code
}

// compileAndRun returns what a program prints.
func compileAndRun(t *testing.T, dir, program string) string {
	t.Helper()
	write(t, dir, "main.ts", program+console)
	write(t, dir, "main.json", `{"files": ["main.ts"], "compilerOptions":
		{"strict": true, "target": "es2022", "module": "nodenext", "lib": ["es2022"], "types": [], "rootDir": ".", "outDir": "out"}}`)
	run(t, dir, nodetool.Bin(t, "tsc"), "--project", "main.json")
	return run(t, dir, nodetool.Node(t), filepath.Join("out", "main.js"))
}

func TestExamples(t *testing.T) {
	dir := copySDK(t)
	got := compileAndRun(t, dir, firstExample+"console.log(JSON.stringify(parseAgentDeliverable(JSON.stringify(d))), isAgentDeliverable(d));\n")
	if want := `{"task_id":"AOS-42","agent":"reviewer","status":"done"} true` + "\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := compileAndRun(t, dir, example(t, "docs/reference/typescript.md")); got != "" {
		t.Errorf("the example in the docs found violations: %s", got)
	}
}

func TestPackage(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(nodetool.Bin(t, "tsc"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	source, user := copySDK(t), t.TempDir()
	run(t, source, "npm", "pack", "--pack-destination", user)
	if _, err := os.Stat(filepath.Join(source, "dist")); err == nil {
		t.Error("packing left its output behind")
	}
	tarballs, err := filepath.Glob(filepath.Join(user, "*.tgz"))
	if err != nil || len(tarballs) != 1 {
		t.Fatalf("packed %v, %v", tarballs, err)
	}
	write(t, user, "package.json", `{"type": "module"}`)
	run(t, user, "npm", "install", "--offline", "--no-audit", "--no-fund", tarballs[0])

	write(t, user, "ticket.schema.json", read(t, "testdata", "ticket.schema.json"))
	generateEdition(t, user, "ticket", 2, "tool")

	got := compileAndRun(t, user, example(t, "sdk/ts/README.md")+`
import { newStream, repair, retry, tolerant, tool, toolError, tools, workorder } from "schemagen-sdk";
import { isWorkflow } from "schemagen-sdk/workflow";
import { newWorkOrder, type WorkOrder } from "schemagen-sdk/workorder";
import { TicketForTool } from "./ticket/index.js";

// A type of one's own goes with those of the package.
const plan = tool("plan", { input: TicketForTool, output: AgentDeliverableSchema })
  .handler(({ title }) => ({ task_id: "AOS-1", agent: title, status: "done" }));
console.log((await tools(plan).for("anthropic").call("plan", { title: "Leak" })).text);

const order: WorkOrder = newWorkOrder().withContactEmail("ada@example.com").withRequestedOutcome("Fix the checkout").build();
console.log(workorder.isWorkOrder(order), isWorkflow(order));
// @ts-expect-error: the declarations know what is missing.
export const early = () => newWorkOrder().build();
`)
	const end = `{"task_id":"AOS-1","agent":"Leak","status":"done"}` + "\ntrue false\n"
	if !strings.Contains(got, "- /status: must be one of") || !strings.HasSuffix(got, end) {
		t.Errorf("got %q", got)
	}
}

func TestOneEnvelopeGuard(t *testing.T) {
	dir := copySDK(t)
	write(t, dir, "main.ts", `export { isAgentDeliverable } from "./deliverable/index.js";`)
	code := run(t, dir, nodetool.Bin(t, "esbuild"), "main.ts", "--bundle", "--format=esm")
	for line := range strings.Lines(code) {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(line, "function "), "var "), "(")
		for _, prefix := range []string{"validate", "parse", "new", "schema", "json$", "Engine", "Builder", "Extract", "isRisk", "AgentDeliverable"} {
			if strings.HasPrefix(name, prefix) {
				t.Errorf("the bundle holds %s", line)
			}
		}
	}
	if !strings.Contains(code, "function isAgentDeliverable(") {
		t.Errorf("the bundle lacks its guard:\n%s", code)
	}
}
