package resolve

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// dynamicRef is a slot of Refs whose target depends on the resources that were passed on the way
// to it: the outermost one with the anchor wins.
type dynamicRef struct {
	node   *graph.Node
	slot   int
	anchor string
}

// scope maps the name of each dynamic anchor to its outermost definition so far.
type scope map[string]*place

// visit is a node in one scope.
type visit struct {
	node  *graph.Node
	scope scope
	// next holds, in the order of eachEdge, where each edge leads.
	next []*visit
	// bound is the node that stands for this visit in the end.
	bound *graph.Node
}

type visitKey struct {
	node  *graph.Node
	scope string
}

// binder turns dynamic references into plain edges.
type binder struct {
	*loader
	refs map[*graph.Node]dynamicRef
	// anchors lists, by node ID, the contested anchors that the node may come to look up. The rest
	// of a scope is of no account there, and is forgotten so that visits can be shared.
	anchors [][]string
	visits  []*visit
	known   map[visitKey]*visit
	steps   int
}

func (l *loader) bindDynamic(g *graph.Graph) {
	b := &binder{loader: l, refs: map[*graph.Node]dynamicRef{}, known: map[visitKey]*visit{}}
	if !b.findContested() {
		return
	}
	// An entry point keeps its own node, since it is that node's first visit.
	for _, n := range entries(g) {
		b.enter(n, nil)
	}
	for i := 0; i < len(b.visits); i++ {
		b.explore(b.visits[i])
		if len(b.visits) > len(l.reached)+MaxCopies || b.steps > maxSteps {
			b.tooMany()
			return
		}
	}
	b.bind(b.varying())
}

func (b *binder) tooMany() {
	b.errorf(b.dynamicRefs[0].node.Pos, "dynamic references expand past the limit of %d copies of schemas; use $ref where the target is fixed", MaxCopies)
}

// findContested fills in refs and anchors, and reports whether there is anything to bind. An anchor
// is contested if several resources define it.
func (b *binder) findContested() bool {
	definers := map[string][]*place{}
	for _, r := range b.entered {
		for name, p := range r.dynamic {
			definers[name] = append(definers[name], p)
		}
	}
	users := map[string][]int{}
	for _, ref := range b.dynamicRefs {
		if len(definers[ref.anchor]) > 1 {
			b.refs[ref.node] = ref
			users[ref.anchor] = append(users[ref.anchor], ref.node.ID)
		}
	}
	if len(users) == 0 {
		return false
	}
	// After the nodes comes a vertex for each anchor, between its users and its definers.
	contested := slices.Sorted(maps.Keys(users))
	predecessors := make([][]int, len(b.reached)+len(contested))
	for _, p := range b.reached {
		eachEdge(p.node, func(_ edgeKind, to **graph.Node) {
			predecessors[(*to).ID] = append(predecessors[(*to).ID], p.node.ID)
		})
	}
	for i, name := range contested {
		predecessors[len(b.reached)+i] = users[name]
		for _, p := range definers[name] {
			predecessors[p.node.ID] = append(predecessors[p.node.ID], len(b.reached)+i)
		}
	}
	b.anchors = make([][]string, len(predecessors))
	for _, name := range contested {
		for _, id := range leadingTo(users[name], predecessors) {
			b.anchors[id] = append(b.anchors[id], name)
			b.steps += 1 + len(predecessors[id])
		}
		if b.steps > maxSteps {
			b.tooMany()
			return false
		}
	}
	return true
}

// enter returns the visit that comes of reaching n from a scope.
func (b *binder) enter(n *graph.Node, outer scope) *visit {
	inner := scope{}
	var key []byte
	for _, name := range b.anchors[n.ID] {
		p := outer[name]
		if p == nil {
			p = b.reached[n.ID].resource.dynamic[name]
		}
		id := -1
		if p != nil {
			inner[name], id = p, p.node.ID
		}
		key = binary.AppendVarint(key, int64(id))
	}
	b.steps += 1 + 4*len(b.anchors[n.ID])
	v := b.known[visitKey{n, string(key)}]
	if v == nil {
		v = &visit{node: n, scope: inner}
		b.known[visitKey{n, string(key)}] = v
		b.visits = append(b.visits, v)
	}
	return v
}

func (b *binder) explore(v *visit) {
	ref, dynamic := b.refs[v.node]
	eachEdge(v.node, func(_ edgeKind, to **graph.Node) {
		target := *to
		if p := v.scope[ref.anchor]; dynamic && len(v.next) == ref.slot && p != nil {
			target = p.node
		}
		if b.steps <= maxSteps {
			v.next = append(v.next, b.enter(target, v.scope))
		}
	})
}

// varying returns, by node ID, whether the node can reach a reference that has several targets.
func (b *binder) varying() []bool {
	predecessors := make([][]int, len(b.reached))
	targets := map[*graph.Node]*graph.Node{}
	var starts []int
	for _, v := range b.visits {
		for _, next := range v.next {
			predecessors[next.node.ID] = append(predecessors[next.node.ID], v.node.ID)
		}
		if ref, ok := b.refs[v.node]; ok {
			target := v.next[ref.slot].node
			if earlier := targets[v.node]; earlier != nil && earlier != target {
				starts = append(starts, v.node.ID)
			}
			targets[v.node] = target
		}
	}
	varies := make([]bool, len(b.reached))
	for _, id := range leadingTo(starts, predecessors) {
		varies[id] = true
	}
	return varies
}

func (b *binder) bind(varies []bool) {
	taken := make([]bool, len(b.reached))
	for _, v := range b.visits {
		v.bound = v.node
		if taken[v.node.ID] && varies[v.node.ID] {
			v.bound = clone(v.node)
		}
		taken[v.node.ID] = true
	}
	for _, v := range b.visits {
		i := 0
		eachEdge(v.bound, func(_ edgeKind, to **graph.Node) {
			*to = v.next[i].bound
			i++
		})
	}
}
