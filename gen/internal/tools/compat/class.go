package compat

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// classify gives two nodes the same number if they have the same keywords and their subschemas have
// the same numbers, by refining a partition until it is stable. So what two versions share, which is
// most of them, is one term and needs no search.
func classify(all []*graph.Node, exempt map[*graph.Node]bool) map[*graph.Node]int {
	nodes := slices.DeleteFunc(slices.Clone(all), func(n *graph.Node) bool { return n.Forwards() != nil })
	index := make(map[*graph.Node]int, len(nodes))
	for i, n := range nodes {
		index[n] = i
	}
	numbers := map[string]int{}
	number := func(key string) int {
		if _, ok := numbers[key]; !ok {
			numbers[key] = len(numbers)
		}
		return numbers[key]
	}
	classes, children := make([]int, len(nodes)), make([][]int, len(nodes))
	for i, n := range nodes {
		sorted := *n
		sorted.Object.Properties = slices.SortedFunc(slices.Values(n.Object.Properties),
			func(a, b graph.Property) int { return strings.Compare(a.Name, b.Name) })
		classes[i] = number(signature(&sorted, exempt))
		for _, child := range sorted.Children() {
			children[i] = append(children[i], index[child.Referent()])
		}
	}
	var key []byte
	// Each round splits the classes whose members have children of different classes.
	for before := 0; before != len(numbers); {
		before, numbers = len(numbers), make(map[string]int, len(numbers))
		refined := make([]int, len(nodes))
		for i := range nodes {
			key = binary.AppendUvarint(key[:0], uint64(classes[i]))
			for _, child := range children[i] {
				key = binary.AppendUvarint(key, uint64(classes[child]))
			}
			refined[i] = number(string(key))
		}
		classes = refined
	}
	for i, n := range nodes {
		index[n] = classes[i]
	}
	return index
}

// signature spells all that bears on validity in a node, and which subschemas it has.
func signature(n *graph.Node, exempt map[*graph.Node]bool) string {
	s, a, o := n.String, n.Array, n.Object
	b := fmt.Appendf(nil, "%t %d %t %q %p %t %t %t %d", n.Never, n.Types, n.StrictInteger, n.Number, s.Format, a.Unique, a.ContainsEvaluates, n.Enum == nil,
		[]int{s.MinLength, a.MinItems, o.MinProperties, len(n.Parts()), len(n.AnyOf), len(n.OneOf), len(a.Prefix)})
	for _, bound := range []*int{s.MaxLength, a.MaxItems, a.MinContains, a.MaxContains, o.MaxProperties} {
		b = append(b, ',')
		if bound != nil {
			b = fmt.Append(b, *bound)
		}
	}
	for _, child := range []*graph.Node{n.Not, n.If, n.Then, n.Else, a.Items, a.Contains, a.Unevaluated, o.Additional, o.Names, o.Unevaluated} {
		b = fmt.Append(b, child == nil)
	}
	for _, v := range append([]*source.Value{n.Const}, n.Enum...) {
		b = append(b, ',')
		if v != nil {
			b = fmt.Appendf(b, "%q", identity(v))
		}
	}
	b = fmt.Appendf(b, "k%q", a.UniqueBy)
	if s.Pattern != nil {
		b = fmt.Appendf(b, "m%q", s.Pattern.Source)
	}
	for _, p := range o.Properties {
		b = fmt.Appendf(b, "p%q%t", p.Name, exempt[p.Schema])
	}
	for _, p := range o.Patterns {
		b = fmt.Appendf(b, "x%q", p.Pattern.Source)
	}
	for _, d := range o.Dependencies {
		b = fmt.Appendf(b, "d%q%q%t", d.Name, d.Required, d.Schema == nil)
	}
	return string(fmt.Appendf(b, "r%q", slices.Sorted(slices.Values(o.Required))))
}
