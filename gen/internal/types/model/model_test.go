package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Each case is a schema and the type of its root. The notation is:
//
//	{a: T, b?: T, c??: T, ...T}  a struct with a required, an optional and a conditional field, and extra members
//	[]T, map[K]T, (T, T?, ...T)  a list, a map and a tuple
//	<label T | label T>          a union, followed by how its variants of one kind are told apart
//	T?                           a place that also allows null
//	#name                        the type of a definition
var cases = []struct{ rule, schema, want string }{
	{"true is any value", `true`, `any`},
	{"a schema that nothing satisfies has no shape", `{"allOf": [{"type": "string"}, {"type": "integer"}]}`, `never`},
	{"a type gives its scalar", `{"type": "number"}`, `float`},
	{"all the schemas of a place count", `{"allOf": [{"type": "number"}, {"type": "integer"}]}`, `integer`},
	{"a const is a constant", `{"const": "a"}`, `="a"`},
	{"an enum of one value is still an enum", `{"enum": ["a"]}`, `enum("a")`},
	{"an enum lists only its valid values", `{"enum": ["a", "bb", "cc"], "minLength": 2}`, `enum("bb", "cc")`},
	{"a choice of constants is an enum", `{"oneOf": [{"const": 1}, {"const": 2}]}`, `enum(1, 2)`},
	{"an enum or any string is a string", `{"anyOf": [{"enum": ["a"]}, {"type": "string"}]}`, `string`},

	{"an open object keeps its other members", `{"type": "object", "required": ["a"], "properties": {"a": {"type": "string"}, "b": {"type": "boolean"}}}`,
		`{a: string, b?: bool, ...any}`},
	{"a closed one has no place for them", `{"type": "object", "properties": {"a": true}, "additionalProperties": false}`, `{a?: any}`},
	{"a member that is only required gets a field", `{"type": "object", "required": ["a"]}`, `{a: any, ...any}`},
	{"a member that is refused gets none", `{"type": "object", "properties": {"a": false, "b": true}}`, `{b?: any, ...any}`},
	{"an object without listed members is a map", `{"type": "object", "additionalProperties": {"type": "integer"}}`, `map[string]integer`},
	{"listed names are the keys of a map", `{"type": "object", "propertyNames": {"enum": ["a", "b"]}}`, `map[enum("a", "b")]any`},
	{"each pattern has a group", `{"type": "object", "patternProperties": {"^x": {"type": "string"}, "^n": {"type": "integer"}}, "additionalProperties": false}`,
		`{...integer, ...string}`},
	{"without a type, a struct holds other kinds too", `{"properties": {"a": {"type": "string"}}}`, `{a?: string, ...any} or other kinds`},
	{"allOf gives one struct, with the base's fields first", `{"allOf": [{"$ref": "#/$defs/cat"}], "properties": {"b": {"type": "integer"}}}`,
		`{kind: ="cat", b?: integer, ...any}`},
	{"a member of one branch is conditional", `{"type": "object", "if": {"required": ["a"]}, "then": {"properties": {"b": {"type": "string"}}}}`,
		`{b??: string, ...any}`},
	{"unless only that branch allows it", `{"type": "object", "if": {"required": ["b"]}, "then": {"properties": {"b": {"type": "string"}}}, "unevaluatedProperties": false}`,
		`{b?: string}`},

	{"items give a list", `{"type": "array", "items": {"type": ["string", "null"]}}`, `[]string?`},
	{"prefixItems give a tuple", `{"type": "array", "prefixItems": [{"type": "string"}, {"type": "integer"}], "minItems": 1, "items": false}`, `(string, integer?)`},
	{"a place that only constrains a definition uses its type", `{"type": "array", "items": {"$ref": "#/$defs/cat", "minProperties": 2}}`, `[]#cat`},
	{"one that adds a member needs its own", `{"type": "array", "items": {"$ref": "#/$defs/cat", "properties": {"b": {"type": "string"}}}}`,
		`[]{kind: ="cat", b?: string, ...any}`},

	{"several kinds give a union", `{"type": ["string", "integer"]}`, `<string string | integer integer>`},
	{"a required constant is a tag", `{"oneOf": [{"$ref": "#/$defs/cat"}, {"$ref": "#/$defs/dog"}]}`, `<#cat | #dog> by kind`},
	{"without a tag, a member labels each variant", `{"type": "object", "oneOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": {"type": "string"}}}]}`,
		`<a {a?: string, ...any} | b {b?: string, ...any}> by the only match`},
	{"anyOf takes the best match", `{"type": "array", "anyOf": [{"items": {"type": "string"}}, {"items": {"type": "integer"}}]}`,
		`<string array []string | integer array []integer> by the best match`},
	{"branches that only constrain make no union", `{"type": "object", "properties": {"a": true, "b": true}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}`,
		`{a?: any, b?: any, ...any}`},
	{"a branch that the type rules out is dropped", `{"type": "string", "anyOf": [{"$ref": "#/$defs/cat"}, {"maxLength": 2}]}`, `string`},
	{"two choices with shapes give one struct", `{"type": "object", "allOf": [
		{"anyOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": {"type": "string"}}}]},
		{"anyOf": [{"properties": {"c": {"type": "string"}}}, {"properties": {"d": {"type": "string"}}}]}]}`,
		`{a??: string, b??: string, c??: string, d??: string, ...any}`},
}

// definitions are added to every schema that refers to one.
const definitions = `"$defs": {
	"cat": {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "cat"}}},
	"dog": {"type": "object", "required": ["kind"], "properties": {"kind": {"const": "dog"}}}}`

func build(t *testing.T, schema string, o model.Options) *model.Unit {
	t.Helper()
	if strings.Contains(schema, "#/$defs/") {
		schema = "{" + definitions + "," + schema[1:]
	}
	read := func(string) ([]byte, error) { return []byte(schema), nil }
	g, _, err := resolve.Load([]resolve.Input{{Path: "s.json"}}, resolve.Options{ReadFile: read})
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.Build(g, o)
	if err != nil {
		t.Fatal(err)
	}
	return m.Units[0]
}

func TestShapes(t *testing.T) {
	for _, c := range cases {
		t.Run(c.rule, func(t *testing.T) {
			if got := spell(build(t, c.schema, model.Options{}).Root.Shape); got != c.want {
				t.Errorf("got %s; want %s", got, c.want)
			}
		})
	}
}

func TestExactNumbersKeepOnlyBoundedIntegers(t *testing.T) {
	const schema = `{"type": "array", "items": false, "minItems": 3, "prefixItems": [
		{"type": "integer", "minimum": 0, "maximum": 9}, {"type": "integer", "minimum": 0}, {"type": "number"}]}`
	if got := spell(build(t, schema, model.Options{ExactNumbers: true}).Root.Shape); got != "(integer, decimal, decimal)" {
		t.Errorf("got %s", got)
	}
}

func TestInlineTypesFollowTheTypeThatTheyAreNamedFor(t *testing.T) {
	unit := build(t, `{"type": "object", "properties": {
		"pet": {"$ref": "#/$defs/cat"}, "sizes": {"type": "array", "items": {"enum": ["s", "m"]}}}}`, model.Options{})
	var order []string
	for _, d := range unit.Decls {
		order = append(order, d.Node.Pointer)
	}
	if got := fmt.Sprintf("%q", order); got != `["" "/properties/sizes/items" "/$defs/cat" "/$defs/dog"]` {
		t.Fatalf("the types are %s", got)
	}
	site := unit.Decls[1].Site
	if site.Parent != unit.Root || len(site.Path) != 2 || site.Path[0].Name != "sizes" || site.Path[1].Kind != model.ToItem {
		t.Errorf("the enum is named for %+v; want an item of the root's sizes", site)
	}
}

func spellUse(u model.Use) string {
	if u.Nullable {
		return spell(u.Shape) + "?"
	}
	return spell(u.Shape)
}

func spell(shape model.Shape) string {
	var parts []string
	switch s := shape.(type) {
	case *model.Ref:
		if s.Decl.Role != model.Inline {
			return "#" + s.Decl.Node.Definition
		}
		return spell(s.Decl.Shape)
	case *model.Constant:
		return "=" + string(s.Value.JSON())
	case *model.Enum:
		for _, v := range s.Values {
			parts = append(parts, string(v.Value.JSON()))
		}
		return "enum(" + strings.Join(parts, ", ") + ")"
	case *model.List:
		return "[]" + spellUse(s.Item)
	case *model.Map:
		return "map[" + spellUse(s.Key) + "]" + spellUse(s.Value)
	case *model.Tuple:
		for _, f := range s.Items {
			parts = append(parts, spellUse(f.Use)+mark(f))
		}
		if s.Rest != nil {
			parts = append(parts, "..."+spellUse(*s.Rest))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *model.Struct:
		return spellStruct(s)
	case *model.Union:
		return spellUnion(s)
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", shape), "*model."))
}

func mark(f *model.Field) string {
	switch {
	case f.Conditional:
		return "??"
	case f.Required:
		return ""
	}
	return "?"
}

func spellStruct(s *model.Struct) string {
	var parts []string
	for _, f := range s.Fields {
		parts = append(parts, f.Name+mark(f)+": "+spellUse(f.Use))
	}
	for _, extra := range s.Extras {
		parts = append(parts, "..."+spellUse(extra.Value))
	}
	if s.NonObject != 0 {
		return "{" + strings.Join(parts, ", ") + "} or other kinds"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func spellUnion(s *model.Union) string {
	var parts []string
	for _, v := range s.Variants {
		parts = append(parts, strings.TrimSpace(v.Label+" "+spellUse(v.Use)))
	}
	text := "<" + strings.Join(parts, " | ") + ">"
	for _, c := range s.Cases {
		switch {
		case c.Tagged:
			text += " by " + c.Tag
		case c.Exclusive:
			text += " by the only match"
		case len(c.Variants) > 1:
			text += " by the best match"
		}
	}
	return text
}
