package export

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workflow"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

// wayBack is a reply to a generated export, or else to a bare plan. want is the document, or a
// list of "pointer keyword" for its violations.
type wayBack struct {
	Name, Plan, Reply string
	want              string
}

type generatedExport struct {
	schema  []byte
	extract func(reply string) ([]byte, error)
}

func generated[T interface {
	envelope.Document
	JSONSchema() []byte
}, P envelope.Pointer[T]]() generatedExport {
	var zero T
	return generatedExport{zero.JSONSchema(), func(reply string) ([]byte, error) {
		v, err := envelope.Extract[T, P](reply)
		if err != nil {
			return nil, err
		}
		return v.AppendJSON(nil)
	}}
}

var sdk = map[string]generatedExport{
	"AgentDeliverableForMCP":       generated[deliverable.AgentDeliverableForMCP](),
	"AgentDeliverableForOpenAI":    generated[deliverable.AgentDeliverableForOpenAI](),
	"AgentDeliverableForAnthropic": generated[deliverable.AgentDeliverableForAnthropic](),
	"AgentDeliverableForGemini":    generated[deliverable.AgentDeliverableForGemini](),
	"AgentDeliverableForTool":      generated[deliverable.AgentDeliverableForTool](),
	"WorkflowForTool":              generated[workflow.WorkflowForTool](),
	"WorkOrderForTool":             generated[workorder.WorkOrderForTool](),
	"WorkflowForMCP":               generated[workflow.WorkflowForMCP](),
	"WorkflowForOpenAI":            generated[workflow.WorkflowForOpenAI](),
	"WorkflowForAnthropic":         generated[workflow.WorkflowForAnthropic](),
	"WorkflowForGemini":            generated[workflow.WorkflowForGemini](),
	"WorkOrderForMCP":              generated[workorder.WorkOrderForMCP](),
	"WorkOrderForOpenAI":           generated[workorder.WorkOrderForOpenAI](),
	"WorkOrderForAnthropic":        generated[workorder.WorkOrderForAnthropic](),
	"WorkOrderForGemini":           generated[workorder.WorkOrderForGemini](),
}

// randomReplies writes random documents of a schema for each target. name is that of its generated
// type, if it has one.
func randomReplies(t *testing.T, name, schema string, count int) (cases []wayBack) {
	for _, target := range Targets {
		m, err := newFakeModel(t, target, load(t, 0, schema, ""))
		if err != nil {
			t.Fatal(err)
		}
		documents := sample.New(m.table, 2)
		for range count {
			document, ok := documents.Value(m.original)
			if !ok || m.reply(document) == nil {
				t.Fatalf("%s has no way to write a document of %s", target.Name, schema)
			}
			c := wayBack{Plan: m.Plan, Reply: string(m.reply(document).JSON()), want: string(document.JSON())}
			if m.roundTrip(t, document, m.reply(document)); name != "" {
				if c.Name = name + "For" + target.Title; !bytes.Equal(sdk[c.Name].schema, m.Schema.JSON()) {
					t.Fatalf("%s is stale; run go generate", c.Name)
				}
				m.shouts = target.foldsCase
				c.Reply = "Here it is:\n```json\n" + string(m.reply(document).JSON()) + "\n```"
				m.shouts = false
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func TestEnvelopesSurvive(t *testing.T) {
	var cases []wayBack
	for name, file := range map[string]string{"AgentDeliverable": "deliverable", "Workflow": "workflow", "WorkOrder": "workorder"} {
		schema, err := os.ReadFile("../../../../schemas/" + file + ".schema.json")
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, randomReplies(t, name, string(schema), 200)...)
	}
	inBothLanguages(t, cases)
}

func TestPlansAgreeAcrossLanguages(t *testing.T) {
	var cases []wayBack
	for _, schema := range lossless {
		if schema != tree {
			cases = append(cases, randomReplies(t, "", schema, 10)...)
		}
	}
	inBothLanguages(t, cases)
}

func TestUnusualReplies(t *testing.T) {
	const (
		entries = `[{"entries":{"key":2,"value":3}},{"words":["Up","up","down"]},{"text":true}]`
		members = `[{"objects":[{"members":[{"name":"a","absent":"empty"},{"name":"more","step":2,"spread":true}]}]},{"entries":{}}]`
		renamed = `[{"objects":[{"members":[{"name":"_type","original":"@type","step":2},{"name":"n","original":"","step":2}]}]},{"originals":{"5'":"5\""}}]`
		box     = `[{"objects":[{"members":[{"name":"value"}],"box":true}]}]`
	)
	order := func(more string) string { return `{"contactEmail":"a@example.com",` + more + `}` }
	inBothLanguages(t, []wayBack{
		{"", entries, ` [ {"value": " [1, \"]\"] ", "key": "__proto__"} ] `, `{"__proto__":[1,"]"]}`},
		{"", entries, `[{"key":"up","value":"1"},{"key":"Up","value":"2"},{"key":"UP","value":"3"}]`, `{"up":1,"Up":2,"UP":3}`},
		{"", entries, `[{"key":"a/b","value":"1"},{"key":"a\u002fb","value":"1"}]`, `["/a~1b duplicateKey"]`},
		{"", entries, `[{"key":"down","value":"1"},{"key":"DOWN","value":"2"}]`, `["/down duplicateKey"]`},
		{"", entries, `[{"key":"a","value":"1,\"b\":2"},{"key":"c","value":""}]`, `["/a syntax","/c syntax"]`},
		{"", entries, `[1,[1,2],{"key":1,"value":"1"},{"key":"a","value":"1","b":2}]`, `[" type"," type"," type"," type"]`},
		{"", members, `{"a":[1],"more":[{"key":"a","value":2}]}`, `["/a duplicateKey"]`},
		{"", members, `{"a":[1,2],"more":"x"}`, `["/a type","/more type"]`},
		{"", renamed, `{"_type":"5'","n":"constructor"}`, `{"@type":"5\"","":"constructor"}`},
		{"", renamed, `{"@type":"a","_type":"b"}`, `["/@type duplicateKey"]`},
		{"", box, `{"value":1,"b":2}`, `[" required"]`},
		{"WorkOrderForOpenAI", "", order(`"requestedOutcome":"short","notes":null,"siteUrl":"https://a b"`), `["/requestedOutcome minLength","/siteUrl format"]`},
		{"WorkOrderForOpenAI", "", order(`"requestedOutcome":"long enough","scope":"AUDIT"`), `["/scope enum"]`},
		{"WorkOrderForAnthropic", "", order(`"requestedOutcome":"long enough","allowedActions":["edit","Edit"]`), `["/allowedActions uniqueItems"]`},
		{
			"WorkOrderForMCP", "", order(`"requestedOutcome":"` + strings.Repeat(`\u003c`, 3000) + `"`),
			order(`"requestedOutcome":"` + strings.Repeat("<", 3000) + `"`),
		},
	})
}

func TestNumbersStayAsWritten(t *testing.T) {
	got, err := reply.Parse[json.RawMessage](`[{"items":2},{"text":true}]`, []byte(`["12345678901234567890.10", 1e999]`))
	if want := `[12345678901234567890.10,1e999]`; string(got) != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	for _, malformed := range []string{``, `[`, `{"a":1,"a":2}`, `["{\"a\":1,\"a\":2}"]`, strings.Repeat("[", 5000)} {
		if got, err := reply.Parse[json.RawMessage](`[{"items":2},{"text":true}]`, []byte(malformed)); err == nil {
			t.Errorf("%.20s gives %s", malformed, got)
		}
	}
}

func inBothLanguages(t *testing.T, cases []wayBack) {
	check := func(t *testing.T, c wayBack, result []byte) {
		got, err := impl.Canonical(result)
		if want, _ := impl.Canonical([]byte(c.want)); err != nil || got != want {
			t.Errorf("%s %.600s\n got %.600s\nwant %.600s", c.Name, c.Reply, result, c.want)
		}
	}
	t.Run("Go", func(t *testing.T) {
		for _, c := range cases {
			check(t, c, inGo(t, c))
		}
	})
	t.Run("TypeScript", func(t *testing.T) {
		driver := filepath.Join(t.TempDir(), "driver.mjs")
		build := exec.Command(nodetool.Bin(t, "esbuild"), "testdata/driver.ts", "--bundle", "--platform=node", "--format=esm", "--outfile="+driver)
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		input, err := json.Marshal(cases)
		if err != nil {
			t.Fatal(err)
		}
		run := exec.Command(nodetool.Node(t), driver)
		run.Stdin, run.Stderr = bytes.NewReader(input), os.Stderr
		out, err := run.Output()
		lines := bytes.Split(bytes.TrimSpace(out), []byte("\n"))
		if err != nil || len(lines) != len(cases) {
			t.Fatalf("%d lines for %d cases: %v", len(lines), len(cases), err)
		}
		for i, c := range cases {
			check(t, c, lines[i])
		}
	})
}

func inGo(t *testing.T, c wayBack) (result []byte) {
	var err error
	if c.Name == "" {
		result, err = reply.Parse[json.RawMessage](c.Plan, []byte(c.Reply))
	} else {
		result, err = sdk[c.Name].extract(c.Reply)
	}
	if err == nil {
		return result
	}
	var found []string
	for _, v := range envelope.Violations(err) {
		found = append(found, v.Pointer+" "+v.Keyword)
	}
	if found == nil {
		t.Errorf("%s: %v", c.Reply, err)
	}
	return list(texts(found)...).JSON()
}
