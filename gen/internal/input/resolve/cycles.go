package resolve

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// cutCycles removes the cycles of schemas that apply to the same value. The specification leaves
// them undefined, but real schemas have them, as in Pet: oneOf [Cat] with Cat: allOf [Pet, ...].
func (l *loader) cutCycles(g *graph.Graph) {
	tangles := findTangles(g)
	if len(tangles) == 0 {
		return
	}
	u := newUnroller(g, tangles)
	for _, tangle := range tangles {
		if !l.judge(tangle, u.tangleOf) {
			continue
		}
		if !u.unroll(tangle) {
			l.errorf(tangle[0].Pos, "the cycles through this schema expand past the limit of %d copies of schemas; move what they share to a definition of its own", MaxCopies)
			return
		}
	}
}

// judge gives a tangle its error or its warning, and reports whether the tangle has a meaning.
func (l *loader) judge(tangle []*graph.Node, tangleOf []int) bool {
	if n := bareCycle(tangle, tangleOf); n != nil {
		l.errorf(n.Pos, "this schema is nothing but a cycle of references, by way of %q; give one of them content", n.Refs[0].Location())
		return false
	}
	var closing *graph.Node
	for _, n := range tangle {
		negated := false
		eachEdge(n, func(kind edgeKind, to **graph.Node) {
			if kind == negatingEdge && tangleOf[(*to).ID] == tangleOf[n.ID] {
				negated = true
			}
			if kind != innerEdge && *to == tangle[0] && closing == nil {
				closing = n
			}
		})
		if negated {
			l.errorf(n.Pos, `this schema depends on its own verdict through "not" or "if", so it has no meaning; break the cycle of references`)
			return false
		}
	}
	l.warnf(closing.Pos, "this leads back to %q on the same value, so the cycle is followed only once; move what the schemas share to a definition of its own", tangle[0].Location())
	return true
}

// bareCycle returns a node on a cycle that has nothing but references, or nil.
func bareCycle(tangle []*graph.Node, tangleOf []int) *graph.Node {
	walkOf := map[*graph.Node]*graph.Node{}
	for _, start := range tangle {
		n := start
		for ; walkOf[n] == nil && tangleOf[n.ID] == tangleOf[start.ID] && isBareRef(n); n = n.Refs[0] {
			walkOf[n] = start
		}
		if walkOf[n] == start {
			return n
		}
	}
	return nil
}

// isBareRef reports whether n is one reference, with at most annotations beside it.
func isBareRef(n *graph.Node) bool {
	if len(n.Refs) != 1 {
		return false
	}
	edges := 0
	eachEdge(n, func(edgeKind, **graph.Node) { edges++ })
	a, o := &n.Array, &n.Object
	limitsValues := n.Types != 0 || n.Const != nil || n.Enum != nil || !n.Number.IsZero() || !n.String.IsZero()
	limitsArrays := a.MinItems != 0 || a.MaxItems != nil || a.Unique
	limitsObjects := o.Required != nil || o.Dependencies != nil || o.MinProperties != 0 || o.MaxProperties != nil
	return edges == 1 && !limitsValues && !limitsArrays && !limitsObjects
}

// findTangles returns the sets of schemas that apply to the same value and all lead to each other, each
// sorted by ID.
func findTangles(g *graph.Graph) [][]*graph.Node {
	tangles := digraph.Cycles(g.Nodes, func(n *graph.Node) []*graph.Node {
		var onSameValue []*graph.Node
		eachEdge(n, func(kind edgeKind, to **graph.Node) {
			if kind != innerEdge {
				onSameValue = append(onSameValue, *to)
			}
		})
		return onSameValue
	})
	for _, tangle := range tangles {
		slices.SortFunc(tangle, func(a, b *graph.Node) int { return a.ID - b.ID })
	}
	return tangles
}
