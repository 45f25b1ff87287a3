package checks_test

import (
	"fmt"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func modelOf(t *testing.T, schema string) *model.Model {
	t.Helper()
	read := func(string) ([]byte, error) { return []byte(schema), nil }
	g, _, err := resolve.Load([]resolve.Input{{Path: "s.json"}}, resolve.Options{ReadFile: read})
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.Build(g, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func rootOf(t *testing.T, schema string) *graph.Node {
	t.Helper()
	return modelOf(t, schema).Units[0].Root.Node
}

func TestReach(t *testing.T) {
	root := rootOf(t, `{"type": "object",
		"properties": {"a": {"$ref": "#/$defs/id"}, "b": {"$ref": "#/$defs/id"}, "c": {"$ref": "#/$defs/tree"}},
		"$defs": {"id": {"type": "string"}, "tree": {"type": "array", "items": {"$ref": "#/$defs/tree"}}}}`)
	reach := checks.NewReach([]*graph.Node{root})
	members := root.Object.Properties
	for n, want := range map[*graph.Node]checks.Facts{
		root:              {Entry: true, Remembers: true, Shallow: true},
		members[0].Schema: {Uses: 2, Shallow: true},
		members[2].Schema: {Uses: 2, Remembered: true, Remembers: true},
	} {
		if got := reach.Of(n); got != want {
			t.Errorf("%s: got %+v; want %+v", n.Location(), got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for schema, want := range map[string]graph.Kinds{
		`{"minLength": 1}`:                                            impl.AnyKind,
		`{"enum": [1, "auto"]}`:                                       impl.Number | impl.String,
		`{"anyOf": [{"type": "null"}, {"type": "array"}]}`:            impl.Null | impl.Array,
		`{"type": ["string", "null"], "allOf": [{"type": "string"}]}`: impl.String,
	} {
		if got := (checks.Kinds{}).Of(rootOf(t, schema)); got != want {
			t.Errorf("%s: got %v; want %v", schema, graph.KindNames(got), graph.KindNames(want))
		}
	}
}

func TestUnevaluatedMembers(t *testing.T) {
	for keywords, want := range map[string]string{
		`"properties": {"a": true}, "allOf": [{"properties": {"b": true}}]`:         "all but [a b]",
		`"allOf": [{"additionalProperties": {"type": "string"}}]`:                   "none",
		`"properties": {"a": true}, "anyOf": [{"properties": {"a": {"const": 1}}}]`: "all but [a]",
		`"if": {"required": ["a"]}, "then": {"properties": {"b": true}}`:            "it depends",
	} {
		rest, static := checks.UnevaluatedMembers(rootOf(t, `{"unevaluatedProperties": false, `+keywords+`}`))
		got := "none"
		if !static {
			got = "it depends"
		} else if rest != nil {
			got = fmt.Sprint("all but ", rest.Names)
		}
		if got != want {
			t.Errorf("%s: got %s; want %s", keywords, got, want)
		}
	}
}
