package sample

import (
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
)

func load(t *testing.T, schema string) *graph.Node {
	t.Helper()
	g, _, err := resolve.Load([]resolve.Input{{Path: "s.json"}}, resolve.Options{ReadFile: func(string) ([]byte, error) { return []byte(schema), nil }})
	if err != nil {
		t.Fatal(err)
	}
	return g.Roots[0].Node
}

func TestValue(t *testing.T) {
	schemas := []string{
		`{"type":"number","exclusiveMinimum":0.001,"exclusiveMaximum":0.002}`,
		`{"type":"integer","maximum":-100,"allOf":[{"multipleOf":7},{"multipleOf":1.5}]}`,
		`{"type":"number","minimum":1e5000}`,
		`{"type":"string","minLength":30,"format":"uri","pattern":"\\.json$"}`,
		`{"type":"string","allOf":[{"pattern":"^x-"},{"pattern":"[0-9]$"}],"not":{"pattern":"7"}}`,
		`{"type":"array","uniqueItems":true,"minItems":40,"items":{"type":"integer","minimum":1,"maximum":40}}`,
		`{"type":"array","uniqueItems":true,"minItems":5,"items":{"type":"object","properties":{"a":{"type":"string"}}}}`,
		`{"type":"array","prefixItems":[{"const":1}],"contains":{"type":"string"},"minContains":2,"maxContains":2,"minItems":5}`,
		`{"type":"object","minProperties":30,"propertyNames":{"pattern":"^[A-Z]{2}$"}}`,
		`{"type":"object","required":["a"],"dependentRequired":{"a":["b"]},"dependentSchemas":{"b":{"required":["c"]}},"maxProperties":3}`,
		`{"type":"object","properties":{"a":{},"b":{}},"oneOf":[{"required":["a"]},{"required":["b"]},{"properties":{"a":{"type":"string"}}}]}`,
		`{"required":["k"],"properties":{"k":{"enum":[1,2]}},"type":"object","if":{"properties":{"k":{"const":1}}},"then":false,"else":{"required":["z"]}}`,
		`{"anyOf":[{"type":"object","required":["l","r"],"properties":{"l":{"$ref":"#"},"r":{"$ref":"#"}}},{"type":"null"}]}`,
		`{"type":"object","additionalProperties":{"type":"string"},"x-maxRequestBodyBytes":10}`,
	}
	for _, name := range formats.Names() {
		schemas = append(schemas, `{"type":"string","format":"`+name+`"}`)
	}
	for _, schema := range schemas {
		n, tables := load(t, schema), table.New()
		for seed := range uint64(10) {
			v, ok := New(tables, seed).Value(n)
			if !ok || !tables.Accepts(n, v) || n.MaxBodyBytes > 0 && len(v.JSON()) > n.MaxBodyBytes {
				t.Fatalf("seed %d gives no valid document for %s", seed, schema)
			}
			if again, _ := New(table.New(), seed).Value(n); string(again.JSON()) != string(v.JSON()) {
				t.Fatalf("seed %d gives %s and then %s", seed, v.JSON(), again.JSON())
			}
		}
	}
}

func TestListWithKeys(t *testing.T) {
	n := load(t, `{"type":"array","minItems":4,"items":{"type":"object","required":["a"],"properties":{"a":{"enum":[1,2]},"b":{"const":true},"c":{}}}}`)
	n.Array.UniqueBy = []string{"a", "b"}
	for seed := range uint64(10) {
		tables := table.New()
		if v, ok := New(tables, seed).Value(n); !ok || !tables.Accepts(n, v) {
			t.Errorf("seed %d gives no valid document", seed)
		}
	}
}

func TestMinimalDifference(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type":"integer"}`, `{"maximum":10}`, `11`},
		{`{"type":"object","properties":{"a":{"type":"string"}}}`, `{"required":["a"]}`, `{}`},
		{`{"type":"object","properties":{"a":{"enum":[1,2]}}}`, `{"properties":{"a":{"const":1}}}`, `{"a":2}`},
		{`{"type":"object","properties":{"a":{"const":1}},"additionalProperties":false}`, `{"additionalProperties":false}`, `{"a":1}`},
		{`{"type":"array","items":{"type":"integer"}}`, `{"uniqueItems":true}`, `[0,0]`},
		{`{"type":"array","items":{"type":["integer","null"]}}`, `{"items":{"type":"integer"}}`, `[null]`},
		{`{"type":"string","pattern":"^[ab]$"}`, `{"pattern":"a"}`, `"b"`},
	} {
		v, ok := New(table.New(), 1).Minimal(&graph.Node{AllOf: []*graph.Node{load(t, c[0])}, Not: load(t, c[1])})
		if !ok {
			t.Errorf("%s but not %s: none; want %s", c[0], c[1], c[2])
		} else if string(v.JSON()) != c[2] {
			t.Errorf("%s but not %s: got %s; want %s", c[0], c[1], v.JSON(), c[2])
		}
	}
}

func TestGivesUp(t *testing.T) {
	for _, schema := range []string{
		`false`,
		`{"type":"integer","minimum":1.2,"maximum":1.8}`,
		`{"type":"object","required":["a"],"properties":{"a":{"$ref":"#"}}}`,
		`{"type":"array","minItems":3,"uniqueItems":true,"items":{"type":"boolean"}}`,
		`{"type":"array","minItems":2000000000}`,
		`{"type":"array","minItems":1000,"items":{"type":"array","minItems":1000,"items":{"type":"string","minLength":100000}}}`,
		`{"type":"string","minLength":2000000000}`,
	} {
		if v, ok := New(table.New(), 1).Value(load(t, schema)); ok {
			t.Errorf("%s gives %.100s", schema, v.JSON())
		}
	}
}
