package property

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

func TestShufflingRenamesNothing(t *testing.T) {
	dir := newModule(t)
	for seed := *firstSeed; seed < *firstSeed+*schemas; seed++ {
		d := newDice(seed)
		schema := randomSchema(d)
		one, other := encode(d, schema), encode(d, schema)
		before, after := names(t, dir, one), names(t, dir, other)
		if !slices.Equal(before, after) {
			t.Errorf("seed %d: shuffling loses %q and gains %q\n%s\n%s", seed, without(before, after), without(after, before), one, other)
		}
	}
}

func TestAddingRenamesNothing(t *testing.T) {
	dir := newModule(t)
	for seed := *firstSeed; seed < *firstSeed+*schemas; seed++ {
		d := newDice(seed)
		schema := randomSchema(d)
		properties, ok := schema["properties"].(object)
		// A first member would change what sort of type the root is.
		if !ok {
			continue
		}
		before := names(t, dir, encode(newDice(seed), schema))
		properties[pick(d, []string{"aardvark", "zebra"})] = object{
			"type": "object", "properties": object{"hue": object{"enum": []any{"red", "teal"}}},
		}
		text := encode(d, schema)
		if lost := without(before, names(t, dir, text)); len(lost) > 0 {
			t.Errorf("seed %d: adding a member loses %q\n%s", seed, lost, text)
		}
	}
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(others, name) })
}

func newModule(t *testing.T) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/names\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

var tsName = regexp.MustCompile(`(?m)^export \w+ [^\s(<]+|^  (with|add|put)[^\s(<:?]+\(`)

// names lists, sorted, what a schema's Go and TypeScript export. Fields and constants come with the
// member or value that they stand for, so that two of them cannot trade names unseen.
func names(t *testing.T, dir string, schema []byte) []string {
	t.Helper()
	out := filepath.Join(dir, "out")
	result, err := gen.Generate(gen.Config{GoRuntime: gen.RuntimeImport, Outputs: []gen.Output{{
		Schemas: []string{writeSchema(t, dir, "root.json", schema)}, Go: gen.GoOutput{Dir: out}, TS: gen.TSOutput{Dir: out},
	}}})
	if err != nil {
		t.Fatalf("%v\n%s", err, schema)
	}
	var all []string
	for _, f := range result.Files {
		if strings.HasSuffix(f.Path, ".go") {
			all = append(all, goNames(t, f.Content)...)
		} else if filepath.Dir(f.Path) == out {
			all = append(all, tsName.FindAllString(string(f.Content), -1)...)
		}
	}
	slices.Sort(all)
	return all
}

func goNames(t *testing.T, source []byte) (all []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	add := func(name *ast.Ident, context ...string) {
		if name.IsExported() {
			all = append(all, strings.Join(append(context, name.Name), " "))
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				add(n.Name, "func")
			} else if receiver := types.ExprString(n.Recv.List[0].Type); token.IsExported(strings.TrimPrefix(receiver, "*")) {
				add(n.Name, receiver)
			}
			return false
		case *ast.ValueSpec:
			if len(n.Values) > 0 {
				add(n.Names[0], types.ExprString(n.Values[0]))
			}
		case *ast.TypeSpec:
			add(n.Name, "type")
			if s, ok := n.Type.(*ast.StructType); ok {
				for _, f := range s.Fields.List {
					tag := ""
					if f.Tag != nil {
						tag = f.Tag.Value
					}
					if n.Name.IsExported() {
						add(f.Names[0], n.Name.Name, tag, types.ExprString(f.Type))
					}
				}
			}
		}
		return true
	})
	return all
}
