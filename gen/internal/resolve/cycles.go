package resolve

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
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

// judge reports a tangle, and whether it has a meaning.
func (l *loader) judge(tangle []*graph.Node, tangleOf []int) bool {
	if n := bareCycle(tangle, tangleOf); n != nil {
		l.errorf(n.Pos, "this schema is nothing but a cycle of references, by way of %q; give one of them content", n.Refs[0].Location())
		return false
	}
	var closing *graph.Node
	for _, n := range tangle {
		negated := false
		eachEdge(n, func(kind edgeKind, to **graph.Node) {
			negated = negated || kind == negatingEdge && tangleOf[(*to).ID] == tangleOf[n.ID]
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
	return edges == 1 && n.Types == 0 && n.Const == nil && n.Enum == nil &&
		n.Number == graph.NumberRules{} && n.String == graph.StringRules{} &&
		a.MinItems == 0 && a.MaxItems == nil && !a.Unique &&
		o.Required == nil && o.Dependencies == nil && o.MinProperties == 0 && o.MaxProperties == nil
}

// findTangles returns the strongly connected components of the edges that stay on one value, where
// they have a cycle, each sorted by ID. This is Tarjan's algorithm with a stack of its own.
func findTangles(g *graph.Graph) [][]*graph.Node {
	type frame struct {
		node    *graph.Node
		pending []*graph.Node
		height  int // of open, before the node
		loops   bool
	}
	const closed = math.MaxInt
	var (
		tangles [][]*graph.Node
		frames  []frame
		open    []*graph.Node
		low     = make([]int, len(g.Nodes)) // 1 + the lowest height in open that the node leads to
	)
	push := func(n *graph.Node) {
		f := frame{node: n, height: len(open)}
		eachEdge(n, func(kind edgeKind, to **graph.Node) {
			if kind != innerEdge {
				f.pending, f.loops = append(f.pending, *to), f.loops || *to == n
			}
		})
		frames, open = append(frames, f), append(open, n)
		low[n.ID] = len(open)
	}
	for _, start := range g.Nodes {
		if low[start.ID] == 0 {
			push(start)
		}
		for len(frames) > 0 {
			f := &frames[len(frames)-1]
			if len(f.pending) > 0 {
				if next := f.pending[0]; low[next.ID] == 0 {
					push(next)
				} else {
					low[f.node.ID], f.pending = min(low[f.node.ID], low[next.ID]), f.pending[1:]
				}
				continue
			}
			if low[f.node.ID] == f.height+1 {
				component := open[f.height:]
				for _, n := range component {
					low[n.ID] = closed
				}
				if len(component) > 1 || f.loops {
					tangles = append(tangles, slices.SortedFunc(slices.Values(component), func(a, b *graph.Node) int { return a.ID - b.ID }))
				}
				open = open[:f.height]
			}
			frames = frames[:len(frames)-1]
		}
	}
	return tangles
}
