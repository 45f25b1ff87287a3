package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// markSpelling finds the types in which being a draft 4 integer can count against a value: those that reach
// one through a keyword that may want a schema to fail. {"not": {"type": "integer"}} accepts 1.0, and would
// refuse it once an encoder has written it as 1.
func markSpelling(all []*Decl) {
	schemas := make([]*graph.Node, len(all))
	for i, d := range all {
		schemas[i] = d.Schema
	}
	nodes := graph.Reachable(schemas...)
	strict := slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !n.StrictInteger })
	if len(strict) == 0 {
		return
	}
	parents := map[*graph.Node][]*graph.Node{}
	for _, n := range nodes {
		for _, child := range n.Children() {
			parents[child] = append(parents[child], n)
		}
	}
	above := func(from []*graph.Node) map[*graph.Node]bool {
		return setOf(digraph.PreOrder(from, func(n *graph.Node) []*graph.Node { return parents[n] }))
	}
	reachesStrict := above(strict)
	affected := above(slices.DeleteFunc(nodes, func(n *graph.Node) bool {
		negated := append([]*graph.Node{n.Not, n.If, n.Array.Contains}, n.OneOf...)
		return !slices.ContainsFunc(negated, func(m *graph.Node) bool { return reachesStrict[m] })
	}))
	for _, d := range all {
		d.Spelling = affected[d.Schema]
	}
}
