package checks

import (
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// rememberedCost is the number of schemas above which a look-up is cheaper than checking again.
const rememberedCost = 200

// maxDepth is the runtimes' limit on nesting.
const maxDepth = 1024

// Reach describes the schemas that some entries lead to. A schema that is only a reference counts as its
// target throughout.
type Reach struct {
	facts map[*graph.Node]*Facts
}

// Facts says how one schema is reached.
type Facts struct {
	// Entry says that the schema is also checked on its own, as a whole document.
	Entry bool
	// Uses counts the places in other schemas, or in this one, that refer to it.
	Uses int
	// Remembered says that the check's result is kept for each value. Every cycle has such a schema, and
	// so has every path on which shared schemas would multiply the work.
	Remembered bool
	// Remembers says that the schema is Remembered, or leads to one that is.
	Remembers bool
	// Shallow says that no cycle leads to the schema, and no path as long as the limit on nesting.
	Shallow bool
}

// NewReach follows the entries. Their order decides which schema of a cycle is remembered: the first that
// is met.
func NewReach(entries []*graph.Node) *Reach {
	starts := referents(entries)
	innerFirst := digraph.PostOrder(starts, children)

	r := &Reach{facts: map[*graph.Node]*Facts{}}
	for _, n := range innerFirst {
		r.facts[n] = &Facts{}
	}
	for _, n := range starts {
		r.facts[n].Entry = true
	}
	for _, n := range innerFirst {
		for _, child := range children(n) {
			r.facts[child].Uses++
		}
	}
	r.markRemembered(innerFirst)
	r.markShallow(starts)
	return r
}

// Of returns the facts of a schema that the entries lead to.
func (r *Reach) Of(n *graph.Node) Facts { return *r.facts[n.Referent()] }

func children(n *graph.Node) []*graph.Node { return referents(n.Children()) }

func referents(nodes []*graph.Node) []*graph.Node {
	targets := make([]*graph.Node, len(nodes))
	for i, n := range nodes {
		targets[i] = n.Referent()
	}
	return targets
}

// markRemembered weighs each schema by the number of schemas that its check runs, where a remembered one
// counts as one.
func (r *Reach) markRemembered(innerFirst []*graph.Node) {
	costs := map[*graph.Node]int{}
	for _, n := range innerFirst {
		f := r.facts[n]
		cost := 1
		for _, child := range children(n) {
			inner := r.facts[child]
			// Children are weighed before their parents, but for one that closes a cycle.
			if _, weighed := costs[child]; !weighed {
				inner.remember()
			}
			if inner.Remembers {
				f.Remembers = true
			}
			if inner.Remembered {
				cost++
			} else {
				cost += costs[child]
			}
		}
		if f.Uses > 1 && cost > rememberedCost {
			f.remember()
		}
		costs[n] = cost
	}
}

func (f *Facts) remember() {
	f.Remembered = true
	f.Remembers = true
}

// markShallow goes down a level at a time. It takes a schema only after all that use it, and so never
// gets into a cycle.
func (r *Reach) markShallow(starts []*graph.Node) {
	level := map[*graph.Node]bool{}
	for _, n := range starts {
		if r.facts[n].Uses == 0 {
			level[n] = true
		}
	}
	arrivals := map[*graph.Node]int{}
	for depth := 0; depth < maxDepth && len(level) > 0; depth++ {
		next := map[*graph.Node]bool{}
		for n := range level {
			r.facts[n].Shallow = true
			for _, child := range children(n) {
				arrivals[child]++
				if arrivals[child] == r.facts[child].Uses {
					next[child] = true
				}
			}
		}
		level = next
	}
}
