package resolve

import (
	"encoding/binary"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// unroller removes the cycles of a tangle by copying its nodes. From each node at which the tangle is
// entered it follows every path, and stops where the path meets itself. With Pet: oneOf [Cat] and
// Cat: allOf [Pet, fur], the result is:
//
//	Pet: oneOf [allOf [true, fur]]
//	Cat: allOf [oneOf [true], fur]
//
// So a node keeps the constraints of all the others, whichever is entered first.
type unroller struct {
	tangleOf []int // by node ID, counting from 1
	// seenAt holds, by node ID, the number of the last search that met the node.
	seenAt   []int
	searches int
	// entered holds the nodes of tangles that something outside them, or a user, leads to.
	entered map[*graph.Node]bool
	// path holds the nodes being unrolled, each with the number of conjuncts on the way to it.
	path          map[*graph.Node]int
	shared        map[unrolling]*graph.Node
	copies, steps int
}

// unrolling determines a copy: its node, and where and how the paths from it will be cut.
type unrolling struct {
	node *graph.Node
	cuts string
}

func newUnroller(g *graph.Graph, tangles [][]*graph.Node) *unroller {
	u := &unroller{
		tangleOf: make([]int, len(g.Nodes)), seenAt: make([]int, len(g.Nodes)),
		entered: map[*graph.Node]bool{},
		path:    map[*graph.Node]int{}, shared: map[unrolling]*graph.Node{},
	}
	for i, tangle := range tangles {
		for _, n := range tangle {
			u.tangleOf[n.ID] = i + 1
		}
	}
	for _, n := range entries(g) {
		u.entered[n] = true
	}
	for _, n := range g.Nodes {
		eachEdge(n, func(kind edgeKind, to **graph.Node) {
			if u.tangleOf[(*to).ID] != 0 && !u.within(n, kind, *to) {
				u.entered[*to] = true
			}
		})
	}
	return u
}

// within reports whether an edge is on a cycle.
func (u *unroller) within(from *graph.Node, kind edgeKind, to *graph.Node) bool {
	return kind != innerEdge && u.tangleOf[from.ID] == u.tangleOf[to.ID]
}

func (u *unroller) exhausted() bool { return u.copies > MaxCopies || u.steps > maxSteps }

// unroll reports whether it kept within the limits.
func (u *unroller) unroll(tangle []*graph.Node) bool {
	unrolled := map[*graph.Node]*graph.Node{}
	for _, n := range tangle {
		if u.entered[n] {
			unrolled[n] = u.copyOf(n, 0)
		}
	}
	if u.exhausted() {
		return false
	}
	for n, c := range unrolled {
		*n = *c
	}
	return true
}

// copyOf unrolls n, which the path reaches over the given number of conjuncts.
func (u *unroller) copyOf(n *graph.Node, conjuncts int) *graph.Node {
	if u.exhausted() {
		return n
	}
	key := unrolling{n, u.cuts(n, conjuncts)}
	if c := u.shared[key]; c != nil {
		return c
	}
	c := clone(n)
	u.shared[key], u.path[n] = c, conjuncts
	u.copies++
	eachEdge(c, func(kind edgeKind, to **graph.Node) {
		if !u.within(n, kind, *to) {
			return
		}
		next := conjuncts
		isRefWithSiblings := kind == refEdge && !isBareRef(n)
		if kind == conjunctEdge || isRefWithSiblings {
			next++
		}
		before, closes := u.path[*to]
		if !closes {
			*to = u.copyOf(*to, next)
			return
		}
		// A cycle that adds constraints is already being checked, so it holds. One that only
		// offers itself as an alternative offers nothing.
		origin := n.Origin
		origin.IsDefinition, origin.Definition = false, ""
		*to = &graph.Node{Origin: origin, Never: next == before}
	})
	delete(u.path, n)
	return c
}

// cuts encodes the nodes of the path that n leads back to, and whether conjuncts lie between them
// and n. Without this sharing, a union of k members would take k*k copies.
func (u *unroller) cuts(n *graph.Node, conjuncts int) string {
	var key []byte
	u.searches++
	u.seenAt[n.ID] = u.searches
	for queue := []*graph.Node{n}; len(queue) > 0; queue = queue[1:] {
		eachEdge(queue[0], func(kind edgeKind, to **graph.Node) {
			u.steps++
			if !u.within(n, kind, *to) || u.seenAt[(*to).ID] == u.searches {
				return
			}
			u.seenAt[(*to).ID] = u.searches
			if before, closes := u.path[*to]; closes {
				key = binary.AppendUvarint(key, uint64(2*(*to).ID+min(conjuncts-before, 1)))
			} else {
				queue = append(queue, *to)
			}
		})
	}
	return string(key)
}
