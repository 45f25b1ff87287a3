package envelope_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/sdk/workorder"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workflow"
)

func TestStreams(t *testing.T) {
	data, err := os.ReadFile("testdata/streams/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	cases := regexp.MustCompile(`(?m)^(.+)\n\t(.+?)(?: in Go, (.+) in TypeScript)?$`).FindAllStringSubmatch(string(data), -1)
	var texts []string
	for _, c := range cases {
		texts = append(texts, c[1])
	}
	check := func(t *testing.T, cmd *exec.Cmd, column int) {
		cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(texts, "\n")), os.Stderr
		out, err := cmd.Output()
		lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
		if err != nil || len(lines) != len(cases) {
			t.Fatalf("%d lines for %d cases: %v", len(lines), len(cases), err)
		}
		for i, c := range cases {
			got := lines[i]
			if sorted, err := impl.Canonical([]byte(got)); err == nil {
				got = sorted
			}
			if want := cmp.Or(c[column], c[2]); got != want {
				t.Errorf("%s\n got %s\nwant %s", c[1], got, want)
			}
		}
	}
	output := gen.Output{Schemas: []string{"call.json"}, Edition: 2, Export: []string{"openai"}}
	t.Run("Go", func(t *testing.T) {
		enterModule(t, "testdata/streams")
		output := output
		output.Go.Dir = "call"
		generate(t, output)
		check(t, exec.Command("go", "run", "."), 2)
	})
	t.Run("TypeScript", func(t *testing.T) {
		node, esbuild := nodetool.Node(t), nodetool.Bin(t, "esbuild")
		enterModule(t, "testdata/streams")
		output := output
		output.TS.Dir = "ts"
		generate(t, output)
		if out, err := exec.Command(esbuild, "main.ts", "--bundle", "--platform=node", "--format=esm", "--outfile=main.mjs").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		check(t, exec.Command(node, "main.mjs"), 3)
	})
}

func TestStreamAfterAFault(t *testing.T) {
	s := envelope.NewStream[deliverable.AgentDeliverable]()
	_, early := s.WriteString(`{"agent":"a","status":"ok`)
	if _, err := s.Close(); early == nil || !errors.Is(err, early) {
		t.Errorf("an unfinished text closes with %v, after %v", err, early)
	}
	if _, err := s.WriteString(`"}`); !errors.Is(err, early) {
		t.Errorf("the next Write gives %v", err)
	}
	if _, err := s.Close(); len(envelope.Violations(err)) != 2 {
		t.Errorf("the whole text closes with %v", err)
	}
}

func TestStreamLimits(t *testing.T) {
	var limit *schemart.LimitError
	if _, err := envelope.NewStream[workflow.Workflow](envelope.MaxBytes(5)).WriteString(`{"id":`); !errors.As(err, &limit) {
		t.Errorf("past MaxBytes: %v", err)
	}
	deep := `{"agents":{"a":{"config":{"x":` + strings.Repeat("[", 2000)
	if _, err := envelope.NewStream[workflow.Workflow]().WriteString(deep); !errors.As(err, &limit) {
		t.Errorf("past the limit on nesting: %v", err)
	}
	_, err := envelope.NewStream[workorder.WorkOrder]().WriteString(strings.Repeat(" ", 16_001))
	if found := envelope.Violations(err); len(found) != 1 || found[0].Keyword != "x-maxRequestBodyBytes" {
		t.Errorf("past the schema's limit: %v", err)
	}
}

func FuzzStream(f *testing.F) {
	f.Add(`{"task_id":"AOS-1","agent":"\u00e9\ud83d\ude00é","status":"done","cost":{"tokens":1e2,"eur":-0.5E+1},"risks":[{"description":"a"}]}`, uint8(1))
	f.Add(`{"version":"1","schema_version":"1.0.0","kind":"agent_workflow","agents":{"a":{"config":{"x":[null,true,{}]}}},"tasks":{}}`, uint8(3))
	f.Add(`{"agents":[{"key":"a","value":{"config":"{\"x\":1}","tools":null}}]}`, uint8(2))
	f.Add(`{"tasks":{"a":{},"a"`, uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		checkStream[deliverable.AgentDeliverable](t, text, int(size)+1)
		checkStream[workflow.Workflow](t, text, int(size)+1)
		checkStream[workflow.WorkflowForOpenAI](t, text, int(size)+1)
	})
}

// checkStream holds a stream to the parser, also in where a text stops being JSON.
func checkStream[T envelope.Document, P envelope.Pointer[T]](t *testing.T, text string, size int) {
	var parsed T
	verdict := P(&parsed).UnmarshalJSON([]byte(text))
	s := envelope.NewStream[T, P]()
	var failure error
	for piece := range slices.Chunk([]byte(text), size) {
		_, failure = s.Write(piece)
		s.Partial()
	}
	var malformed *schemart.SyntaxError
	if verdict == nil && failure != nil {
		t.Fatalf("%T: a valid text is refused: %v", parsed, failure)
	}
	if errors.As(verdict, &malformed) && !malformed.Truncated && failure == nil && json.Valid([]byte(text)) {
		t.Fatalf("%T: Write misses %v", parsed, verdict)
	}
	if errors.Is(failure, io.ErrUnexpectedEOF) {
		t.Fatalf("%T: Write refuses a text that may go on: %v", parsed, failure)
	}
	got, err := s.Close()
	if (err == nil) != (verdict == nil) || !reflect.DeepEqual(got, parsed) {
		t.Fatalf("%T: Close gives %v, and the parser %v", parsed, err, verdict)
	}
	if shown, _ := s.Partial().AppendJSON(nil); verdict == nil {
		if want, _ := parsed.AppendJSON(nil); !bytes.Equal(shown, want) {
			t.Fatalf("at its end the stream shows %s, not %s", shown, want)
		}
	}
}
