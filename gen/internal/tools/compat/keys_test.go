package compat

import (
	"slices"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

func TestKeysOfLists(t *testing.T) {
	const items = `"items":{obj,"required":["a"],"properties":{"a":{str},"b":{int}}}`
	list := func(name, more string, keys []string) *graph.Root {
		root := load(t, name, `{arr,`+items+more+`}`)
		root.Node.Array.UniqueBy = keys
		return root
	}
	a, ab, ba, b := []string{"a"}, []string{"a", "b"}, []string{"b", "a"}, []string{"b"}
	for _, c := range []struct {
		oldMore, newMore string
		oldKeys, newKeys []string
		want             []string
	}{
		{"", "", ab, ba, nil},
		{"", "", nil, a, []string{"unique-items-added"}},
		{"", "", ab, a, []string{"unique-items-added"}},
		{"", "", a, ab, []string{"unique-items-removed"}},
		{"", "", a, b, []string{"unique-items-added", "unique-items-removed"}},
		{`,"uniqueItems":true`, "", nil, a, []string{"unique-items-added"}},
		{`,"maxItems":1`, `,"maxItems":1`, nil, a, nil},
		{`,"minItems":3`, `,"minItems":2`, a, a, []string{"min-items-lowered"}},
	} {
		before, after := list("old.json", c.oldMore, c.oldKeys), list("new.json", c.newMore, c.newKeys)
		var got []string
		for _, change := range Compare(before, after, both) {
			got = append(got, change.Rule)
			if change.Witness == nil || accepts(before, "", change.Witness) == accepts(after, "", change.Witness) {
				t.Errorf("%v: %s has the witness %s", c, change.Rule, change.Witness)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
