package resolve

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// edgeKind is how a subschema bears on its parent's verdict.
type edgeKind uint8

const (
	refEdge         edgeKind = iota
	conjunctEdge             // allOf, then, else or a dependency
	alternativeEdge          // anyOf or oneOf
	negatingEdge             // not or if
	innerEdge                // applies to a part of the value
)

// eachEdge calls visit with each of n's subschemas, in a fixed order that starts with Refs.
func eachEdge(n *graph.Node, visit func(kind edgeKind, to **graph.Node)) {
	one := func(kind edgeKind, to **graph.Node) {
		if *to != nil {
			visit(kind, to)
		}
	}
	list := func(kind edgeKind, nodes []*graph.Node) {
		for i := range nodes {
			one(kind, &nodes[i])
		}
	}
	list(refEdge, n.Refs)
	list(conjunctEdge, n.AllOf)
	list(alternativeEdge, n.AnyOf)
	list(alternativeEdge, n.OneOf)
	one(negatingEdge, &n.Not)
	one(negatingEdge, &n.If)
	one(conjunctEdge, &n.Then)
	one(conjunctEdge, &n.Else)

	o := &n.Object
	for i := range o.Dependencies {
		one(conjunctEdge, &o.Dependencies[i].Schema)
	}
	for i := range o.Properties {
		one(innerEdge, &o.Properties[i].Schema)
	}
	for i := range o.Patterns {
		one(innerEdge, &o.Patterns[i].Schema)
	}
	one(innerEdge, &o.Additional)
	one(innerEdge, &o.Names)
	one(innerEdge, &o.Unevaluated)

	a := &n.Array
	list(innerEdge, a.Prefix)
	one(innerEdge, &a.Items)
	one(innerEdge, &a.Contains)
	one(innerEdge, &a.Unevaluated)
}

// clone returns a copy of n whose edges can be changed on their own.
func clone(n *graph.Node) *graph.Node {
	c := *n
	c.Refs, c.AllOf = slices.Clone(n.Refs), slices.Clone(n.AllOf)
	c.AnyOf, c.OneOf = slices.Clone(n.AnyOf), slices.Clone(n.OneOf)
	c.Array.Prefix = slices.Clone(n.Array.Prefix)
	c.Object.Properties = slices.Clone(n.Object.Properties)
	c.Object.Patterns = slices.Clone(n.Object.Patterns)
	c.Object.Dependencies = slices.Clone(n.Object.Dependencies)
	return &c
}

// entries returns the nodes at which validation may start.
func entries(g *graph.Graph) []*graph.Node {
	var nodes []*graph.Node
	for _, root := range g.Roots {
		if root.Node != nil {
			nodes = append(nodes, root.Node)
		}
		nodes = append(nodes, root.Definitions...)
	}
	return nodes
}

// number lists the nodes that the roots lead to, breadth first, and sets their IDs.
func number(g *graph.Graph) {
	g.Nodes = nil
	add := func(n *graph.Node) {
		// An ID from an earlier numbering points past the list, or at another node.
		if n.ID >= len(g.Nodes) || g.Nodes[n.ID] != n {
			n.ID = len(g.Nodes)
			g.Nodes = append(g.Nodes, n)
		}
	}
	for _, n := range entries(g) {
		add(n)
	}
	for i := 0; i < len(g.Nodes); i++ {
		eachEdge(g.Nodes[i], func(_ edgeKind, to **graph.Node) { add(*to) })
	}
}

// leadingTo returns the starts and all the vertices that lead to them.
func leadingTo(starts []int, predecessors [][]int) []int {
	return digraph.BreadthFirst(starts, func(v int) []int { return predecessors[v] })
}
