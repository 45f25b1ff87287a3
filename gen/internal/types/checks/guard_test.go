package checks_test

import (
	"fmt"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
)

func guardOf(t *testing.T, schema string, options checks.GuardOptions) *checks.Guard {
	t.Helper()
	root := rootOf(t, schema)
	return checks.NewGuards(checks.NewReach([]*graph.Node{root}), options).For(checks.Schema(root))
}

func TestGuardMergesParts(t *testing.T) {
	g := guardOf(t, `{"allOf": [{"properties": {"id": {"type": "string"}}}], "required": ["id"], "not": {"required": ["old"]}}`, checks.GuardOptions{})
	if len(g.Object.Listed) != 1 || !g.Object.Listed[0].Required || g.Object.Listed[0].Test == checks.Pass {
		t.Errorf("got the members %+v; want only id, required and tested", g.Object.Listed)
	}
	if g.Lead != nil || len(g.Logic) != 1 {
		t.Errorf("got the lead %v and the logic %v; want only not", g.Lead, g.Logic)
	}
}

func TestGuardChoices(t *testing.T) {
	const tagged = `{"required": ["k"], "properties": {"k": {"const": "%s"}}}`
	a, b, c, d := fmt.Sprintf(tagged, "a"), fmt.Sprintf(tagged, "b"), fmt.Sprintf(tagged, "c"), fmt.Sprintf(tagged, "d")
	for schema, want := range map[string]string{
		`{"oneOf": [{"type": "string"}, {"type": "array"}]}`:                                      "checks.Any",
		`{"oneOf": [{"type": "integer"}, {"type": "number"}]}`:                                    "checks.One",
		`{"oneOf": [` + a + `,` + b + `]}`:                                                        "checks.One", // both take any string
		`{"type": "object", "oneOf": [` + a + `,` + b + `]}`:                                      "checks.Any",
		`{"type": "object", "oneOf": [` + a + `,` + b + `,` + c + `,` + d + `]}`:                  "checks.Tagged",
		`{"type": "object", "oneOf": [` + a + `,` + b + `,` + c + `,` + a + `]}`:                  "checks.One",
		`{"type": "object", "oneOf": [{"required": ["a"]}, {"additionalProperties": false}]}`:     "checks.Any",
		`{"type": "object", "oneOf": [{"required": ["a"]}, {"patternProperties": {"b": false}}]}`: "checks.One",
	} {
		if got := fmt.Sprintf("%T", guardOf(t, schema, checks.GuardOptions{}).Lead); got != want {
			t.Errorf("%s: got %s; want %s", schema, got, want)
		}
	}
}

func TestGuardSkipsUnlisted(t *testing.T) {
	for schema, want := range map[string]bool{
		`{"properties": {"a": true}}`:                                                  true,
		`{"required": ["a"]}`:                                                          true,
		`{"properties": {"a": true}, "additionalProperties": true}`:                    true,
		`{"allOf": [{"additionalProperties": {"type": "string"}}], "required": ["b"]}`: false,
	} {
		if got := guardOf(t, schema, checks.GuardOptions{SkipUndescribed: true}).Object.SkipsUnlisted; got != want {
			t.Errorf("%s: got %v; want %v", schema, got, want)
		}
		if guardOf(t, schema, checks.GuardOptions{}).Object.SkipsUnlisted {
			t.Errorf("%s: skips unlisted members without the option", schema)
		}
	}
}
