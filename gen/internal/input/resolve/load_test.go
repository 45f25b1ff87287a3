package resolve

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

var update = flag.Bool("update", false, "rewrite the messages in testdata")

func reading(files map[string]string) func(string) ([]byte, error) {
	return func(path string) ([]byte, error) {
		if text, ok := files[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
}

func loadText(schema string) (*graph.Graph, []*source.Diagnostic, error) {
	return Load([]Input{{Path: "s.json"}}, Options{ReadFile: reading(map[string]string{"s.json": schema})})
}

// TestCases runs each archive in testdata. Its file "args" lists inputs and options, "messages" is
// the golden, and each line of "verdicts" is "valid" or "invalid", an entry point and a document.
// An entry point is "#" for the first root, or the key of a definition.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			inputs, options := parseArgs(t, files["args"])
			options.ReadFile = reading(files)
			g, warnings, err := Load(inputs, options)
			var messages strings.Builder
			for _, w := range warnings {
				fmt.Fprintln(&messages, "warning:", w)
			}
			if err != nil {
				fmt.Fprintln(&messages, err)
			}
			if *update {
				archive.Files[len(archive.Files)-1] = txtar.File{Name: "messages", Data: []byte(messages.String())}
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(files["messages"], messages.String()); diff != "" {
				t.Errorf("messages (-want +got):\n%s", diff)
			}
			checkSound(t, g)
			for line := range strings.Lines(files["verdicts"]) {
				checkVerdict(t, g, line)
			}
		})
	}
}

func parseArgs(t *testing.T, args string) (inputs []Input, o Options) {
	var selection *api.Selection
	for _, arg := range strings.Fields(args) {
		switch name, value, _ := strings.Cut(arg, "="); name {
		case "--draft":
			var err error
			if o.Draft, err = ParseDraft(value); err != nil {
				t.Fatal(err)
			}
		case "--map":
			prefix, dir, _ := strings.Cut(value, "=")
			o.Maps = append(o.Maps, Mapping{prefix, dir})
		case "--side": // these apply to the inputs that follow
			o.Reading.Side = graph.Side(value)
		case "--plain":
			o.Reading.AsPlain = true
		case "--operation":
			selection = &api.Selection{Operations: strings.Split(value, ",")}
		case "--annotate":
			o.AnnotateFormats = true
		case "--objects":
			o.AssumeObjects = true
		default:
			path, fragment, _ := strings.Cut(arg, "#")
			inputs = append(inputs, Input{Path: path, Fragment: fragment, Reading: o.Reading, Selection: selection})
		}
	}
	return inputs, o
}

func checkVerdict(t *testing.T, g *graph.Graph, line string) {
	fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
	for _, n := range entries(g) {
		if fields[1] == "#" && n == g.Roots[0].Node || n.Definition == fields[1] {
			if err := impl.Validate(table.New().Schema(n), []byte(fields[2])); (err == nil) != (fields[0] == "valid") {
				t.Errorf("%s: got %v", strings.TrimSpace(line), err)
			}
			return
		}
	}
	t.Errorf("no entry point %s", fields[1])
}

// checkSound checks what package graph promises.
func checkSound(t *testing.T, g *graph.Graph) {
	for id, n := range g.Nodes {
		if n.ID != id || n.Document == nil {
			t.Fatalf("node %d has ID %d and document %v", id, n.ID, n.Document)
		}
		for _, list := range [][]*graph.Node{n.Refs, n.AllOf, n.AnyOf, n.OneOf, n.Array.Prefix} {
			for _, to := range list {
				if to == nil {
					t.Fatalf("%s has a nil edge", n.Location())
				}
			}
		}
		eachEdge(n, func(_ edgeKind, to **graph.Node) {
			if g.Nodes[(*to).ID] != *to {
				t.Fatalf("%s leads out of the graph", n.Location())
			}
		})
	}
	if tangles := findTangles(g); tangles != nil {
		t.Fatalf("%s is on a cycle", tangles[0][0].Location())
	}
}

func TestEnvelopeSchemasAreClean(t *testing.T) {
	for _, name := range []string{"deliverable", "workflow", "workorder"} {
		if _, warnings, err := Load([]Input{{Path: "../../../../schemas/" + name + ".schema.json"}}, Options{}); err != nil || warnings != nil {
			t.Error(name, warnings, err)
		}
	}
}

func TestInputsShareNodes(t *testing.T) {
	g, _, err := Load([]Input{{Path: "a.json"}, {Path: "./sub/b.json"}}, Options{ReadFile: reading(map[string]string{
		"a.json":       `{"$ref": "id.json", "$defs": {"x": {"items": {"$defs": {"y": {"default": 1, "type": "string"}}}}, "z": true}}`,
		"./sub/b.json": `{"$ref": "../id.json"}`,
		"id.json":      `{"type": "string", "x-maxRequestBodyBytes": 1e3}`,
	})})
	if err != nil {
		t.Fatal(err)
	}
	if a, b := g.Roots[0].Node.Refs[0], g.Roots[1].Node.Refs[0]; a != b || a.MaxBodyBytes != 1000 {
		t.Errorf("got %+v and %+v", a, b)
	}
	got := g.Files
	for _, n := range g.Roots[0].Definitions {
		got = append(got, fmt.Sprint(n.Definition, " ", n.Default))
	}
	if diff := cmp.Diff([]string{"a.json", "./sub/b.json", "id.json", "x <nil>", "y <nil>", "z <nil>"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFilesSurviveAnError(t *testing.T) {
	g, _, err := Load([]Input{{Path: "a.json"}}, Options{ReadFile: reading(map[string]string{"a.json": `{"$ref": "b.json"}`, "b.json": `{`})})
	if diff := cmp.Diff([]string{"a.json", "b.json"}, g.Files); err == nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestOnlyWhatVariesIsCopied(t *testing.T) {
	g, _, err := loadText(`{"prefixItems": [{"$ref": "urn:a"}, {"$ref": "urn:b"}], "$defs": {
		"list": {"$id": "urn:list", "items": {"$dynamicRef": "#T"}, "contains": {"title": "fixed"}, "$defs": {"T": {"$dynamicAnchor": "T"}}},
		"a": {"$id": "urn:a", "$ref": "urn:list", "$defs": {"T": {"$dynamicAnchor": "T", "type": "string"}}},
		"b": {"$id": "urn:b", "$ref": "urn:list", "$defs": {"T": {"$dynamicAnchor": "T", "type": "null"}}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	copies := map[string]int{}
	for _, n := range g.Nodes {
		copies[n.Pointer]++
	}
	for pointer, got := range copies {
		if want := max(1, map[string]int{"/$defs/list": 3, "/$defs/list/items": 3}[pointer]); got != want {
			t.Errorf("%s has %d nodes, want %d", pointer, got, want)
		}
	}
}

// repeat joins n items with commas. In the format, %[1]d is an item's index and %[2]d the next one.
func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format+"%.0[3]s", i, i+1, "")
	}
	return strings.Join(items, ",")
}

func manyDefinitions(n int) string {
	return `{"$defs": {` + repeat(n, `"d%[1]d": {"type": "object", "properties": {"next": {"$ref": "#/$defs/d%[2]d"}, "n": {"type": "integer", "default": 1}}}`) +
		fmt.Sprintf(`, "d%d": true}}`, n)
}

func TestLargeSchemas(t *testing.T) {
	const pastCopies = "past the limit of 100000 copies"
	for name, c := range map[string]struct{ schema, problem string }{
		"definitions": {manyDefinitions(10_000), ""},
		"chain":       {`{"$defs": {` + repeat(20_000, `"d%[1]d": {"$ref": "#/$defs/d%[2]d"}`) + `, "d20000": true}}`, ""},
		"nesting":     {strings.Repeat(`{"items":`, source.MaxDepth) + "true" + strings.Repeat("}", source.MaxDepth), ""},
		"family": {`{"oneOf": [` + repeat(300, `{"$ref": "#/$defs/d%[1]d"}`) + `], "$defs": {` +
			repeat(300, `"d%[1]d": {"allOf": [{"$ref": "#"}, {"const": %[1]d}]}`) + `}}`, ""},
		"clique": {`{"$defs": {` + repeat(30, `"d%[1]d": {"allOf": [`+repeat(30, `{"$ref": "#/$defs/d%[1]d"}`)+`]}`) + `}}`, pastCopies},
		"scopes": {`{"$defs": {` + repeat(30, `"s%[1]d": {"$id": "urn:s%[1]d", "anyOf": [{"$ref": "urn:a%[1]d"}, {"$ref": "urn:b%[1]d"}]},
			"a%[1]d": {"$id": "urn:a%[1]d", "$dynamicAnchor": "n%[1]d", "items": {"$ref": "urn:s%[2]d"}},
			"b%[1]d": {"$id": "urn:b%[1]d", "$dynamicAnchor": "n%[1]d", "items": {"$ref": "urn:s%[2]d"}}`) +
			`, "end": {"$id": "urn:s30", "prefixItems": [` + repeat(30, `{"$dynamicRef": "urn:a%[1]d#n%[1]d"}`) + `]}}}`, pastCopies},
	} {
		t.Run(name, func(t *testing.T) {
			g, _, err := loadText(c.schema)
			if (err == nil) != (c.problem == "") || !strings.Contains(fmt.Sprint(err), c.problem) {
				t.Fatalf("got %.300v", err)
			}
			checkSound(t, g)
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{1_000, 10_000} {
		schema := manyDefinitions(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := loadText(schema); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzLoad(f *testing.F) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasSuffix(file.Name, ".json") {
				f.Add(string(file.Data), uint8(len(file.Data)))
			}
		}
	}
	f.Fuzz(func(t *testing.T, schema string, draft uint8) {
		g, _, err := Load([]Input{{Path: "s.json"}}, Options{Draft: drafts[int(draft)%len(drafts)], ReadFile: reading(map[string]string{"s.json": schema})})
		if ds := source.Diagnostics(nil); err != nil && (!errors.As(err, &ds) || ds[0].Pos.File == "") {
			t.Fatalf("error without a place: %v", err)
		}
		checkSound(t, g)
		schemas := table.New()
		for _, n := range entries(g) {
			schemas.Accepts(n, n.Source)
		}
	})
}
