package export

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func load(t *testing.T, draft resolve.Draft, main, other string) *graph.Node {
	t.Helper()
	g, _, err := resolve.Load([]resolve.Input{{Path: "main.json"}}, resolve.Options{Draft: draft, ReadFile: func(path string) ([]byte, error) {
		if text := map[string]string{"main.json": main, "other.json": other}[path]; text != "" {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
	if err != nil {
		t.Fatal(err)
	}
	return g.Roots[0].Node
}

func TestBundleDescribesKeys(t *testing.T) {
	list := &graph.Node{Array: graph.ArrayRules{UniqueBy: []string{"name"}}}
	if got, want := Bundle(list).TextOf("description"), `No two items may have the same "name".`; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestBundle(t *testing.T) {
	for _, c := range []struct {
		name           string
		draft          resolve.Draft
		schema, other  string
		want           string // without its $schema
		valid, invalid []string
	}{
		{name: "true", schema: `true`, want: `{}`, valid: []string{`1`}},
		{name: "false", schema: `false`, want: `{"not":{}}`, invalid: []string{`1`}},
		{
			name: "earlier spellings", draft: resolve.Draft4,
			schema: `{"items":[{"minimum":1,"exclusiveMinimum":true}],"additionalItems":false,"dependencies":{"a":["b"],"c":{"maxProperties":1}}}`,
			want:   `{"prefixItems":[{"exclusiveMinimum":1}],"items":false,"dependentRequired":{"a":["b"]},"dependentSchemas":{"c":{"maxProperties":1}}}`,
			valid:  []string{`[2]`, `{"c":1}`}, invalid: []string{`[1]`, `[2,2]`, `{"a":1}`},
		},
		{
			name:   "a reference at the top is inlined",
			schema: `{"title":"List","$ref":"#/$defs/l","$defs":{"l":{"title":"L","description":"d","type":"array","items":{"$ref":"#/$defs/l"}},"unused":{}}}`,
			want:   `{"title":"List","description":"d","type":"array","items":{"$ref":"#"}}`,
			valid:  []string{`[[]]`}, invalid: []string{`[1]`},
		},
		{
			name:   "a reference with siblings at the top",
			schema: `{"$ref":"#/$defs/a b~1c","unevaluatedProperties":false,"$defs":{"a b/c":{"properties":{"x":true}}}}`,
			want:   `{"unevaluatedProperties":false,"allOf":[{"$ref":"#/$defs/a%20b~1c"}],"$defs":{"a b/c":{"properties":{"x":true}}}}`,
			valid:  []string{`{"x":1}`}, invalid: []string{`{"y":1}`},
		},
		{
			name:   "the home document keeps its keys",
			schema: `{"prefixItems":[{"$ref":"other.json#/$defs/id"},{"$ref":"#/$defs/id"},{"$ref":"other.json"}],"$defs":{"id":{"type":"string"}}}`,
			other:  `{"type":"null","$defs":{"id":{"type":"integer","default":1}}}`,
			want: `{"prefixItems":[{"$ref":"#/$defs/id_2"},{"$ref":"#/$defs/id"},{"$ref":"#/$defs/other"}],` +
				`"$defs":{"id":{"type":"string"},"id_2":{"type":"integer","default":1},"other":{"type":"null"}}}`,
			valid: []string{`[1,"a",null]`}, invalid: []string{`["a"]`},
		},
		{
			name: "contains evaluates nothing in 2019-09", draft: resolve.Draft2019,
			schema: `{"contains":{"const":1},"unevaluatedItems":{"minimum":2}}`,
			want:   `{"unevaluatedItems":{"minimum":2},"allOf":[{"not":{"not":{"contains":{"const":1}}}}]}`,
			valid:  []string{`0`}, invalid: []string{`[1]`, `[2]`},
		},
		{
			name:   "two dependencies of one member",
			schema: `{"dependencies":{"a":["b"]},"dependentRequired":{"a":["c"]}}`,
			want:   `{"dependentRequired":{"a":["b"]},"allOf":[{"dependentRequired":{"a":["c"]}}]}`,
			valid:  []string{`{"a":1,"b":1,"c":1}`}, invalid: []string{`{"a":1,"b":1}`, `{"a":1,"c":1}`},
		},
		{
			name: "annotations and formats", draft: resolve.Draft7,
			schema: `{"format":"date","examples":["2024-01-01"],"readOnly":true,"type":["null","string"],"x-maxRequestBodyBytes":20}`,
			want:   `{"readOnly":true,"x-maxRequestBodyBytes":20,"type":["string","null"],"format":"date","examples":["2024-01-01"]}`,
			valid:  []string{`"2024-02-29"`}, invalid: []string{`"x"`},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			original := load(t, c.draft, c.schema, c.other)
			bundle := string(Bundle(original).JSON())
			rest, ok := strings.CutPrefix(bundle, `{"$schema":"`+dialect2020+`"`)
			if diff := cmp.Diff(c.want, "{"+strings.TrimPrefix(rest, ",")); !ok || diff != "" {
				t.Errorf("bundle (-want +got):\n%s", diff)
			}
			for _, n := range []*graph.Node{original, load(t, c.draft, bundle, "")} {
				for want, documents := range map[bool][]string{true: c.valid, false: c.invalid} {
					for _, document := range documents {
						if err := impl.Validate(table.New().Schema(n), []byte(document)); (err == nil) != want {
							t.Errorf("%s: valid should be %v; got %v", document, want, err)
						}
					}
				}
			}
		})
	}
}
