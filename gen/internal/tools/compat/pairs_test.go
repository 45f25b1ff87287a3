package compat

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

var (
	shorthand = regexp.MustCompile(`\b(obj|arr|str|int|closed)\b`)
	longhand  = map[string]string{
		"obj": `"type":"object"`, "arr": `"type":"array"`, "str": `"type":"string"`, "int": `"type":"integer"`, "closed": `"additionalProperties":false`,
	}
	both = Options{Directions: []Direction{Backward, Forward}}
)

func load(t *testing.T, name, schema string) *graph.Root {
	t.Helper()
	schema = shorthand.ReplaceAllStringFunc(schema, func(word string) string { return longhand[word] })
	g, _, err := resolve.Load([]resolve.Input{{Path: name}}, resolve.Options{ReadFile: func(string) ([]byte, error) { return []byte(schema), nil }})
	if err != nil {
		t.Fatal(err)
	}
	return g.Roots[0]
}

func accepts(r *graph.Root, definition string, document []byte) bool {
	n := r.Node
	if i := slices.IndexFunc(r.Definitions, func(d *graph.Node) bool { return d.Definition == definition }); i >= 0 {
		n = r.Definitions[i]
	}
	return (n.MaxBodyBytes == 0 || len(document) <= n.MaxBodyBytes) && impl.Validate(table.New().Schema(n), document) == nil
}

func TestPairs(t *testing.T) {
	data, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(strings.TrimSpace(string(data)), "\n\n")[1:] {
		lines := strings.Split(block, "\n")
		t.Run(lines[0], func(t *testing.T) {
			before, after := load(t, "old.json", lines[1]), load(t, "new.json", lines[2])
			var got []string
			for _, c := range Compare(before, after, both) {
				t.Logf("%s: %s [%s] %.100s", c.Pos, c.Message, c.Rule, c.Witness)
				if !c.Gone && (c.Pos.File != "new.json" || c.Pos.Line == 0) {
					t.Errorf("%s is at %s, which is not in the new version", c.Rule, c.Pos)
				}
				if c.Witness == nil {
					c.Rule += "?"
				} else if old, now := accepts(before, c.Definition, c.Witness), accepts(after, c.Definition, c.Witness); old == now || old != (c.Direction == Backward) {
					t.Errorf("%s is no witness for %s", c.Witness, c.Rule)
				}
				got = append(got, c.Rule)
			}
			want := strings.Fields(strings.TrimPrefix(lines[3], "same"))
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("got %q; want %q", got, want)
			}
		})
	}
}

func TestEveryRuleIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/reference/diff.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range Rules() {
		if !strings.Contains(string(page), "`"+id+"`") {
			t.Errorf("docs/reference/diff.md lacks %s", id)
		}
	}
}

func TestEachWitnessShowsOneChange(t *testing.T) {
	before := load(t, "old.json", `{obj,"required":["a"],"properties":{"a":{"enum":["x","y"]},"b":{int},"c":{"const":1}}}`)
	after := load(t, "new.json", `{obj,"required":["a","c"],"properties":{"a":{"enum":["y"]},"b":{int,"minimum":0},"c":{"const":1}}}`)
	var got []string
	for _, c := range Compare(before, after, both) {
		got = append(got, string(c.Witness))
	}
	if want := []string{`{"a":"y"}`, `{"a":"x","c":1}`, `{"a":"y","b":-1,"c":1}`}; !slices.Equal(got, want) {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestLargeUnionsAndEnumsAreDecided(t *testing.T) {
	list := func(keyword, format string, from, to int) string {
		var all []string
		for i := from; i < to; i++ {
			all = append(all, fmt.Sprintf(format, i))
		}
		return `{"` + keyword + `":[` + strings.Join(all, ",") + `]}`
	}
	const variant = `{obj,closed,"required":["k"],"properties":{"k":{"const":%d}}}`
	for _, c := range [][3]string{
		{list("oneOf", variant, 0, 200), list("oneOf", variant, 1, 201), "variant-removed variant-added"},
		{list("oneOf", `{"const":%d}`, 0, 600), list("enum", "%d", 1, 601), "enum-value-removed enum-value-added"},
		{list("enum", `"v%d"`, 0, 5000), list("enum", `"v%d"`, 1, 5001), "enum-value-removed enum-value-added"},
	} {
		var got []string
		for _, change := range Compare(load(t, "old.json", c[0]), load(t, "new.json", c[1]), both) {
			got = append(got, change.Rule)
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%.40s gives %s; want %s", c[0], got, c[2])
		}
	}
}
