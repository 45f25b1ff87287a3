package envelope_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// fixture is testdata/replies.json.
type fixture struct {
	Schemas   map[string]json.RawMessage `json:"schemas"`
	Cases     []replyCase                `json:"cases"`
	Tolerated []struct {
		Name     string
		Schema   string          `json:"schema"`
		Document json.RawMessage `json:"document"`
		Tolerant json.RawMessage
		Unknown  []string
	} `json:"tolerated"`
}

type replyCase struct {
	Name            string
	Schema          string `json:"schema"`
	Reply           string `json:"reply"`
	Extract, Repair json.RawMessage
	Fixes           []string
}

// addMutants adds replies with a few random changes. Nothing is expected of them but that the languages agree.
func (f *fixture) addMutants(count int) {
	pieces := strings.Split(`"|'|“|”|’|,|:|{|}|[|]| |\|#|//|/*|*/|_|-|A|é|0|.|null|None|<think>|</think>`+"|\n|\n```\n|||||", "|")
	r, originals := rand.New(rand.NewPCG(1, 2)), len(f.Cases)
	for range count {
		c := f.Cases[r.IntN(originals)]
		reply := []rune(c.Reply)
		for range 1 + r.IntN(2) {
			at := r.IntN(len(reply) + 1)
			reply = slices.Replace(reply, at, min(at+r.IntN(2), len(reply)), []rune(pieces[r.IntN(len(pieces))])...)
		}
		f.Cases = append(f.Cases, replyCase{Name: strconv.Quote(string(reply)), Schema: c.Schema, Reply: string(reply)})
	}
}

func readFixture(t testing.TB) (f fixture) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "replies.json"))
	if err == nil {
		err = json.Unmarshal(data, &f)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// expectation is one line of a driver's output: a document and notes with tabs between them, or "!" and an error.
// What is nil is not looked at.
type expectation struct {
	name     string
	document json.RawMessage
	notes    []string
}

func (f fixture) expectations() (all []expectation) {
	for _, c := range f.Cases {
		if c.Repair == nil {
			c.Repair = c.Extract
		}
		all = append(all, expectation{"Extract, " + c.Name, c.Extract, nil}, expectation{"Repair, " + c.Name, c.Repair, c.Fixes})
	}
	for _, c := range f.Tolerated {
		all = append(all, expectation{"Tolerant, " + c.Name, c.Tolerant, c.Unknown})
	}
	return all
}

// check returns the line with its document in canonical form.
func (e expectation) check(t *testing.T, line string) string {
	t.Helper()
	parts, got := strings.Split(line, "\t"), "null"
	if !strings.HasPrefix(line, "!") {
		got, _ = impl.Canonical([]byte(parts[0]))
		parts[0] = got
	}
	if want, _ := impl.Canonical(e.document); e.document != nil && got != want {
		t.Errorf("%s: got %s, want %s", e.name, line, want)
	}
	if e.notes != nil && !slices.Equal(parts[1:], e.notes) {
		t.Errorf("%s: lists %q, want %q", e.name, parts[1:], e.notes)
	}
	return strings.Join(parts, "\t")
}

// TestReplies holds both languages to the fixture's documents, and to the same fixes and kinds of error.
func TestReplies(t *testing.T) {
	root := nodetool.Root(t)
	fixture := readFixture(t)
	fixture.addMutants(5000)
	data, err := json.Marshal(fixture)
	if err != nil {
		t.Fatal(err)
	}
	expected := fixture.expectations()
	outcomes := func(t *testing.T, program string, arguments ...string) []string {
		cmd := exec.Command(program, arguments...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(data), os.Stderr
		out, err := cmd.Output()
		lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
		if err != nil || len(lines) != len(expected) {
			t.Fatalf("%d lines for %d outcomes: %v", len(lines), len(expected), err)
		}
		for i, e := range expected {
			lines[i] = e.check(t, lines[i])
		}
		return lines
	}

	var inGo []string
	t.Run("Go", func(t *testing.T) {
		schemas := enterReplies(t, fixture.Schemas)
		generate(t, gen.Output{Schemas: schemas, Export: []string{"openai"}, Go: gen.GoOutput{Dir: "small"}})
		inGo = outcomes(t, "go", "run", ".")
	})
	t.Run("TypeScript", func(t *testing.T) {
		node, esbuild := nodetool.Node(t), nodetool.Bin(t, "esbuild")
		schemas := append(enterReplies(t, fixture.Schemas), filepath.Join(root, "schemas", "deliverable.schema.json"))
		generate(t, gen.Output{Schemas: schemas, Export: []string{"openai"}, TS: gen.TSOutput{Dir: "ts"}})
		build := exec.Command(esbuild, "main.ts", "--bundle", "--platform=node", "--format=esm", "--outfile=main.mjs")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		inTypeScript := outcomes(t, node, "main.mjs")
		for i := range inGo {
			if inGo[i] != inTypeScript[i] {
				t.Errorf("%s: Go gives %s, and TypeScript %s", expected[i].name, inGo[i], inTypeScript[i])
			}
		}
	})
}

// enterReplies moves the test into a module with the drivers, and returns the files of the schemas.
func enterReplies(t *testing.T, schemas map[string]json.RawMessage) (files []string) {
	t.Helper()
	enterModule(t, "testdata/replies")
	for name, schema := range schemas {
		if err := os.WriteFile(name+".json", schema, 0o666); err != nil {
			t.Fatal(err)
		}
		files = append(files, name+".json")
	}
	return files
}
