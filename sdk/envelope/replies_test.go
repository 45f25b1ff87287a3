package envelope_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// TestReplies holds both languages to the fixture's documents, and to the same kinds of error.
func TestReplies(t *testing.T) {
	root := nodetool.Root(t)
	data, err := os.ReadFile(filepath.Join(root, "testdata", "replies.json"))
	if err != nil {
		t.Fatal(err)
	}
	var fixture struct {
		Schemas map[string]json.RawMessage
		Cases   []struct {
			Name    string
			Extract json.RawMessage
		}
	}
	if err := json.Unmarshal(data, &fixture); err != nil {
		t.Fatal(err)
	}
	outcomes := func(t *testing.T, program string, arguments ...string) []string {
		cmd := exec.Command(program, arguments...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(data), os.Stderr
		out, err := cmd.Output()
		lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
		if err != nil || len(lines) != len(fixture.Cases) {
			t.Fatalf("%d lines for %d cases: %v", len(lines), len(fixture.Cases), err)
		}
		for i, c := range fixture.Cases {
			got := "null"
			if !strings.HasPrefix(lines[i], "!") {
				lines[i], _ = impl.Canonical([]byte(lines[i]))
				got = lines[i]
			}
			if want, _ := impl.Canonical(c.Extract); got != want {
				t.Errorf("%s: got %s, want %s", c.Name, lines[i], want)
			}
		}
		return lines
	}

	var inGo []string
	t.Run("Go", func(t *testing.T) {
		schemas := enterReplies(t, fixture.Schemas)
		generate(t, gen.Output{Schemas: schemas, Go: gen.GoOutput{Dir: "small"}})
		inGo = outcomes(t, "go", "run", ".")
	})
	t.Run("TypeScript", func(t *testing.T) {
		node, esbuild := nodetool.Node(t), nodetool.Bin(t, "esbuild")
		schemas := append(enterReplies(t, fixture.Schemas), filepath.Join(root, "schemas", "deliverable.schema.json"))
		generate(t, gen.Output{Schemas: schemas, TS: gen.TSOutput{Dir: "ts"}})
		build := exec.Command(esbuild, "main.ts", "--bundle", "--platform=node", "--format=esm", "--outfile=main.mjs")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		inTypeScript := outcomes(t, node, "main.mjs")
		for i := range inGo {
			if inGo[i] != inTypeScript[i] {
				t.Errorf("%s: Go gives %s, and TypeScript %s", fixture.Cases[i].Name, inGo[i], inTypeScript[i])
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
