package naming_test

import (
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func TestTidyTypes(t *testing.T) {
	entry := object(`"state": ENUM`)
	checkEdition(t, 2, []rule{
		{"more initialisms are known", object(`"otlp_ipv4": ENUM`), "OTLPIPv4 Order", "Order OtlpIpv4"},
		{
			"a member of the root that yields to a definition starts with the root",
			`{"properties": {"state": ENUM}, "$defs": {"state": {"type": "string"}}}`, "Order OrderState State", "",
		},
		{
			"a value's member needs no filler",
			object(`"env": {"type": "object", "additionalProperties": ` + entry + `}`), "EnvState EnvValue Order", "",
		},
		{
			"nor does an item's variant",
			object(`"news": {"type": "array", "items": {"oneOf": [{"type": "string"}, ` + entry + `]}}`), "NewsItem NewsObject NewsState Order", "",
		},
		{
			"an open object's entry is its singular",
			object(`"jobs": {"type": "object", "patternProperties": {"^j": ENUM}}`), "Job Jobs Order", "",
		},
		{"and so is an untyped map's", object(`"jobs": {"additionalProperties": ENUM}`), "Job Jobs Order", ""},
	}, named.types)
}

func TestTidyConstants(t *testing.T) {
	checkEdition(t, 2, []rule{
		{"a string variant leaves out its kind", object(`"size": {"oneOf": [ENUM, LIST]}`), "SizeA SizeB", "A B"},
	}, func(n named) []string {
		var names []string
		for _, d := range n.Decls {
			for _, v := range model.Values(d.Shape) {
				names = append(names, n.Constants[v])
			}
		}
		return names
	})
}

func TestShortestTwinIsTheType(t *testing.T) {
	checkEdition(t, 2, []rule{
		{"written last", object(`"priority": ENUM, "rank": ENUM`), "Rank Rank", ""},
		{"written first", object(`"rank": ENUM, "priority": ENUM`), "Rank Rank", ""},
	}, func(n named) []string {
		var names []string
		for _, f := range n.Root.Shape.(*model.Struct).Fields {
			names = append(names, n.Types[f.Use.Decl()].Name)
		}
		return names
	})
}

func TestPresenceTests(t *testing.T) {
	const push = `"push": {"type": ["object", "null"]}`
	for schema, want := range map[string]string{
		object(push):                                   "HasPush",
		object(push + `, "hasPush": true`):             "HasPushMember",
		object(`"push": {"type": "object"}`):           "",
		object(`"push": {"type": ["string", "null"]}`): "",
	} {
		names := assign(t, 2, schema, naming.Go).members(func(m *naming.Member) string { return m.Has })
		if names[0] != want {
			t.Errorf("%s: got %q; want %q", schema, names[0], want)
		}
	}
}
