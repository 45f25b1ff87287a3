package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
)

// chooseSites picks the place that each inline type is named for. Of all the places that use it,
// that is the one where it is written, and else the one nearest to a root or definition.
func chooseSites(all []*Decl) {
	inline := slices.DeleteFunc(slices.Clone(all), func(d *Decl) bool { return d.Role != Inline })
	for _, d := range inline {
		liftSharedSites(d)
	}
	depth := distancesFromTops(all)
	nearest := func(a, b Site) int {
		return cmp.Or(cmp.Compare(depth[a.Parent], depth[b.Parent]), cmp.Compare(len(a.Path), len(b.Path)), strings.Compare(a.key(), b.key()))
	}
	for _, d := range inline {
		d.Site = slices.MinFunc(d.sites, func(a, b Site) int {
			return cmp.Or(cmp.Compare(enclosure(b.Parent, d), enclosure(a.Parent, d)), nearest(a, b))
		})
	}
	// Two types may now each be named for the other. The nearest sites cannot form such a cycle.
	for _, d := range inline {
		onPath := map[*Decl]bool{}
		for ; d.Role == Inline; d = d.Site.Parent {
			if onPath[d] {
				for e := range onPath {
					e.Site = slices.MinFunc(e.sites, nearest)
				}
				clear(onPath)
			}
			onPath[d] = true
		}
	}
}

// liftSharedSites moves a site from a variant to its union, if the member is written in the union. In
// {"properties": {"meta": {…}}, "oneOf": [Cat, Dog]} both variants get a field meta. Its type is named for
// the union, and not for one of them.
func liftSharedSites(d *Decl) {
	for i, s := range d.sites {
		union := s.Parent.whole
		if union == nil || s.isVariant() {
			continue
		}
		if enclosure(s.Parent, d) < 0 && enclosure(union, d) >= 0 {
			d.sites[i].Parent = union
		}
	}
}

// distancesFromTops returns how many inline types lie on the shortest way from a root or definition to each type.
func distancesFromTops(all []*Decl) map[*Decl]int {
	depth := map[*Decl]int{}
	within := map[*Decl][]*Decl{}
	var tops []*Decl
	for _, d := range all {
		if d.Role != Inline {
			tops = append(tops, d)
		}
		for _, s := range d.sites {
			within[s.Parent] = append(within[s.Parent], d)
		}
	}
	for _, outer := range digraph.BreadthFirst(tops, func(d *Decl) []*Decl { return within[d] }) {
		for _, d := range within[outer] {
			if depth[d] == 0 {
				depth[d] = depth[outer] + 1
			}
		}
	}
	return depth
}

// enclosure says how closely the schema of parent encloses that of d, and is -1 if it does not.
func enclosure(parent, d *Decl) int {
	outer, inner := parent.Node, d.Node
	if parent == d || outer.Document != inner.Document || !strings.HasPrefix(inner.Pointer+"/", outer.Pointer+"/") {
		return -1
	}
	return len(outer.Pointer)
}

func (s Site) to(step Step) Site { return Site{s.Parent, append(slices.Clip(s.Path), step)} }

func (s Site) endsWith(kind StepKind) bool {
	return len(s.Path) > 0 && s.Path[len(s.Path)-1].Kind == kind
}

func (s Site) isVariant() bool { return s.endsWith(ToVariant) }

// key orders sites in a way that does not depend on the order of the schema.
func (s Site) key() string {
	key := s.Parent.Node.Location()
	for _, step := range s.Path {
		key += "\x00" + step.Name
		if step.Variant != nil {
			key += step.Variant.Label
		}
	}
	return key
}

// Top returns the root or definition that a type is, or is named within.
func (d *Decl) Top() *Decl {
	for d.Role == Inline {
		d = d.Site.Parent
	}
	return d
}
