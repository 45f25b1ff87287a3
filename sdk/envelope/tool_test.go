package envelope_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

// TestTools holds both languages to the same definitions and texts. The Go types have a runtime of their own.
func TestTools(t *testing.T) {
	data, err := os.ReadFile("testdata/tools/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	cases := regexp.MustCompile(`(?m)^(.+)\n\t(.+)$`).FindAllStringSubmatch(string(data), -1)
	var requests []string
	for _, c := range cases {
		requests = append(requests, c[1])
	}
	check := func(t *testing.T, cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(requests, "\n")), os.Stderr
		out, err := cmd.Output()
		lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
		if err != nil || len(lines) != len(cases) {
			t.Fatalf("%d lines for %d cases: %v", len(lines), len(cases), err)
		}
		for i, c := range cases {
			sorted, _ := impl.Canonical([]byte(lines[i])) // or nothing for a text
			got := cmp.Or(sorted, lines[i])
			want := strings.ReplaceAll(regexp.QuoteMeta(c[2]), "…", ".*")
			if !regexp.MustCompile("^" + want + "$").MatchString(got) {
				t.Errorf("%s\n got %s\nwant %s", c[1], got, c[2])
			}
			isDefinition := strings.HasPrefix(got, "[{")
			if isDefinition && !strings.Contains(lines[i], `"properties":{"text":`) {
				t.Errorf("%s: the members have lost their order: %s", c[1], lines[i])
			}
		}
	}
	outputs := func(set func(*gen.Output)) {
		for schema, targets := range map[string]string{"query.json": "openai anthropic gemini mcp tool", "hits.json": "openai gemini mcp"} {
			output := gen.Output{Schemas: []string{schema}, Edition: 2, Export: strings.Fields(targets)}
			set(&output)
			generate(t, output)
		}
	}
	t.Run("Go", func(t *testing.T) {
		enterModule(t, "testdata/tools")
		outputs(func(o *gen.Output) { o.Go.Dir = "notes" })
		check(t, exec.Command("go", "run", "."))
	})
	t.Run("TypeScript", func(t *testing.T) {
		node, esbuild := nodetool.Node(t), nodetool.Bin(t, "esbuild")
		enterModule(t, "testdata/tools")
		outputs(func(o *gen.Output) { o.TS.Dir = "ts" })
		bundle := func(source string) string {
			cmd := exec.Command(esbuild, "--bundle", "--platform=node", "--format=esm")
			cmd.Stdin, cmd.Stderr = strings.NewReader(source), os.Stderr
			out, err := cmd.Output()
			if err != nil {
				t.Fatal(err)
			}
			return string(out)
		}
		if err := os.WriteFile("main.mjs", []byte(bundle(`import "./main.ts"`)), 0o666); err != nil {
			t.Fatal(err)
		}
		check(t, exec.Command(node, "main.mjs"))
		if strings.Contains(bundle(`export { QueryForOpenAI, parseQuery } from "./ts/index.ts"`), "openai-chat") {
			t.Error("a bundle that does not import tools holds them")
		}
	})
}

func TestToolboxServesManyCalls(t *testing.T) {
	tools, err := envelope.Tools(envelope.Tool("plan", plan)).For(envelope.OpenAIChatStrict)
	if err != nil {
		t.Fatal(err)
	}
	arguments, err := json.Marshal(workorder.WorkOrderForOpenAI{Value: workorder.WorkOrder{ContactEmail: "ada@example.com", RequestedOutcome: "Fix the footer"}})
	if err != nil {
		t.Fatal(err)
	}
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			clear(tools.Definitions()[0].InputSchema)
			if result := tools.Call(t.Context(), "plan", arguments); result.Err != nil {
				t.Error(result.Err)
			}
		})
	}
	calls.Wait()
	if tools.Definitions()[0].InputSchema["type"] != "object" {
		t.Error("a change to one definition has reached the next")
	}
}

func TestToolCauses(t *testing.T) {
	ran := false
	tools, err := envelope.Tools(envelope.Tool("run", func(context.Context, workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
		ran = true
		return deliverable.AgentDeliverable{}, envelope.ToolError("")
	})).For(envelope.MCP)
	if err != nil {
		t.Fatal(err)
	}
	order := []byte(`{"contactEmail":"ada@example.com","requestedOutcome":"Fix the footer"}`)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if result := tools.Call(ended, "run", order); ran || !errors.Is(result.Err, context.Canceled) {
		t.Errorf("after the end of the context: ran is %v, and the error %v", ran, result.Err)
	}
	if result := tools.Call(t.Context(), strings.Repeat("x\n", 9000), order); !errors.Is(result.Err, envelope.ErrUnknownTool) || len(result.Text) > 200 {
		t.Errorf("an unknown tool gives %+v", result)
	}
	if result := tools.Call(t.Context(), "run", nil); len(envelope.Violations(result.Err)) != 2 {
		t.Errorf("no arguments give %v", result.Err)
	}
	if result := tools.Call(t.Context(), "run", order); result.Text == "" || result.Err == nil {
		t.Errorf("an empty ToolError gives %+v", result)
	}
}

type anything struct{}

func (anything) JSONSchema() []byte { return []byte("true") }

type nothing struct{}

func (nothing) JSONSchema() []byte { return []byte("false") }

func TestSchemaKeepsItsMeaning(t *testing.T) {
	for want, schema := range map[string]map[string]any{
		`{}`:         envelope.Schema[anything](),
		`{"not":{}}`: envelope.Schema[*nothing](),
		string(workorder.WorkOrderForOpenAI{}.JSONSchema()): envelope.Schema[workorder.WorkOrderForOpenAI](),
	} {
		sent, err := json.Marshal(schema)
		got, _ := impl.Canonical(sent)
		if sorted, _ := impl.Canonical([]byte(want)); err != nil || got != sorted {
			t.Errorf("got %s, %v; want %s", sent, err, want)
		}
	}
}
