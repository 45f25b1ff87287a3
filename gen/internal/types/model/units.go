package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
)

// assignUnits gives each type to a unit, and orders them for reading: each root or definition, and then the
// inline types that are named for it.
func assignUnits(m *Model, all []*Decl) {
	tops := map[*Unit][]*Decl{}
	inner := map[*Decl][]*Decl{}
	for _, d := range all {
		if d.Role == Inline {
			inner[d.Site.Parent] = append(inner[d.Site.Parent], d)
		} else {
			tops[d.Unit] = append(tops[d.Unit], d)
		}
	}
	if hasOrphans := tops[nil] != nil; hasOrphans {
		adoptOrphans(m.Units, tops)
	}
	for _, u := range m.Units {
		u.Decls = digraph.PreOrder(tops[u], func(d *Decl) []*Decl { return inner[d] })
		for _, d := range u.Decls {
			d.Unit = u
		}
	}
}

// adoptOrphans finds a unit for each definition in a file that is no input. If several units use it, the
// one that reaches the fewest types gets it. A unit that uses another's types tends to reach more, so imports
// keep going one way.
func adoptOrphans(units []*Unit, tops map[*Unit][]*Decl) {
	reach := map[*Unit][]*Decl{}
	for _, u := range units {
		reach[u] = Reachable(tops[u]...)
	}
	smallestFirst := slices.SortedStableFunc(slices.Values(units), func(a, b *Unit) int { return len(reach[a]) - len(reach[b]) })
	for _, u := range smallestFirst {
		for _, d := range reach[u] {
			if top := d.Top(); top.Unit == nil {
				top.Unit = u
				tops[u] = append(tops[u], top)
			}
		}
	}
}
