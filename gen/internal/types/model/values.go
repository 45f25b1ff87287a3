package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// listedValue is a value that a const or an enum names.
type listedValue struct {
	value *source.Value
	from  *graph.Node // the node with the const or enum
}

// listValues lists the valid values of a view, if it can. The engine judges each candidate, so
// {"enum": ["a", "bb"], "minLength": 2} lists only "bb".
func (b *builder) listValues(v *view) {
	candidates, finite := b.candidates(v.parts, v.kinds, map[*graph.Node]bool{})
	if !finite {
		return
	}
	seen := map[string]bool{}
	for _, c := range candidates {
		text := table.Canonical(c.value)
		// Draft 4 tells 1.0 from 1, and 1 is what an encoder writes.
		if c.value.Kind == source.Number && v.strict {
			c.value = &source.Value{Kind: source.Number, Pos: c.value.Pos, Text: text}
		}
		if graph.KindOf(c.value)&v.kinds != 0 && !seen[text] && b.accepts(v.decided, c.value) {
			seen[text] = true
			v.values = append(v.values, c)
		}
	}
	v.finite = true
	v.kinds = kindsOf(valuesOf(v))
}

// candidates returns a list that includes every value of the given kinds that obeys all the parts, if there
// is such a list. It comes from one const or enum, or from one choice whose branches all have a list.
// visited holds the branches whose values have been returned already.
func (b *builder) candidates(parts []*graph.Node, kinds graph.Kinds, visited map[*graph.Node]bool) ([]listedValue, bool) {
	for _, n := range slices.Backward(parts) {
		if values, ok := ownValues(n); ok {
			found := make([]listedValue, len(values))
			for i, value := range values {
				found[i] = listedValue{value, n}
			}
			return found, true
		}
	}
	hasNoList := func(branch *graph.Node) bool { return b.unlistedKinds(branch)&kinds != 0 }
	for _, c := range choices(parts) {
		branches := b.possibleBranches(c, kinds)
		if slices.ContainsFunc(branches, hasNoList) {
			continue
		}
		var found []listedValue
		for _, branch := range branches {
			if !visited[branch] {
				visited[branch] = true
				values, _ := b.candidates(graph.Closure(branch), kinds, visited)
				found = append(found, values...)
			}
		}
		return found, true
	}
	return nil, false
}

// unlistedKinds returns the kinds for which candidates would find no list of n's values.
func (b *builder) unlistedKinds(n *graph.Node) graph.Kinds {
	if kinds, ok := b.unlisted[n]; ok {
		return kinds
	}
	kinds := b.factsOf(n).kinds
	parts := graph.Closure(n)
	if slices.ContainsFunc(parts, func(n *graph.Node) bool { return n.Const != nil || n.Enum != nil }) {
		kinds = 0
	} else if all := choices(parts); len(all) == 1 {
		var inBranches graph.Kinds
		for _, branch := range all[0].branches() {
			inBranches |= b.unlistedKinds(branch)
		}
		kinds &= inBranches
	}
	b.unlisted[n] = kinds
	return kinds
}

func valuesOf(v *view) []*source.Value {
	values := make([]*source.Value, len(v.values))
	for i, l := range v.values {
		values[i] = l.value
	}
	return values
}

// beside returns the text for a value in a list that runs beside its enum, or "".
func (l listedValue) beside(keyword string) string {
	texts := l.from.Source.Get(keyword)
	position := slices.IndexFunc(l.from.Enum, func(v *source.Value) bool { return v.Pos == l.value.Pos && v.Text == l.value.Text })
	if texts == nil || position < 0 || position >= len(texts.Items) || texts.Items[position].Kind != source.String {
		return ""
	}
	return texts.Items[position].Text
}

// knownStrings returns the valid values that the branches of an anyOf list, where another allows other strings.
func (b *builder) knownStrings(v *view) []listedValue {
	if !b.edition.FitsTypes || v.kinds != impl.String || v.finite {
		return nil
	}
	var known []listedValue
	seen, visited := map[string]bool{}, map[*graph.Node]bool{}
	for _, c := range choices(v.parts) {
		for _, branch := range b.possibleBranches(c, v.kinds) {
			listed, _ := b.candidates(graph.Closure(branch), v.kinds, visited)
			for _, l := range listed {
				if l.value.Kind == source.String && !seen[l.value.Text] && b.accepts(v.decided, l.value) {
					seen[l.value.Text] = true
					known = append(known, l)
				}
			}
		}
	}
	return known
}
