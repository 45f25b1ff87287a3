package model

import (
	"cmp"
	"slices"
	"strings"
)

// chooseSites picks the place that each inline type is named for. Of all the places that use it,
// that is the one where it is written, and else the one nearest to a root or definition.
func chooseSites(all []*Decl) {
	depth := map[*Decl]int{}
	users := map[*Decl][]*Decl{}
	var queue []*Decl
	for _, d := range all {
		if d.Role != Inline {
			depth[d], queue = 0, append(queue, d)
		}
		for i, s := range d.sites {
			// What the variants of a union share is written in the union.
			if whole := s.Parent.whole; whole != nil && !s.isVariant() && enclosure(s.Parent, d) < 0 && enclosure(whole, d) >= 0 {
				d.sites[i].Parent = whole
			}
			users[d.sites[i].Parent] = append(users[d.sites[i].Parent], d)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, d := range users[queue[0]] {
			if _, seen := depth[d]; !seen {
				depth[d], queue = depth[queue[0]]+1, append(queue, d)
			}
		}
	}

	nearest := func(a, b Site) int {
		return cmp.Or(cmp.Compare(depth[a.Parent], depth[b.Parent]), cmp.Compare(len(a.Path), len(b.Path)), strings.Compare(a.key(), b.key()))
	}
	for _, d := range all {
		if d.Role == Inline {
			d.Site = slices.MinFunc(d.sites, func(a, b Site) int {
				return cmp.Or(cmp.Compare(enclosure(b.Parent, d), enclosure(a.Parent, d)), nearest(a, b))
			})
		}
	}
	// The nearest sites cannot form a cycle, but the others can.
	for _, d := range all {
		for seen := map[*Decl]bool{}; d.Role == Inline; d = d.Site.Parent {
			if seen[d] {
				for e := range seen {
					e.Site = slices.MinFunc(e.sites, nearest)
				}
				clear(seen)
			}
			seen[d] = true
		}
	}
}

// enclosure says how closely the schema of parent encloses that of d, and is -1 if it does not.
func enclosure(parent, d *Decl) int {
	outer, inner := parent.Node, d.Node
	if parent == d || outer.Document != inner.Document || !strings.HasPrefix(inner.Pointer+"/", outer.Pointer+"/") {
		return -1
	}
	return len(outer.Pointer)
}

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
