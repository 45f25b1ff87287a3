package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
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

// assignUnits gives each type to a unit, and orders them for reading.
func assignUnits(m *Model, all []*Decl) {
	// A definition in a file that is no input goes to the unit that reaches least, since that one
	// cannot need the others that share it.
	own := map[*Unit][]*Decl{}
	foreign := false
	for _, d := range all {
		if d.Unit != nil {
			own[d.Unit] = append(own[d.Unit], d)
		}
		foreign = foreign || d.Unit == nil && d.Role != Inline
	}
	if foreign {
		reach := map[*Unit][]*Decl{}
		for _, u := range m.Units {
			reach[u] = Reachable(own[u]...)
		}
		for _, u := range slices.SortedStableFunc(slices.Values(m.Units), func(a, b *Unit) int { return len(reach[a]) - len(reach[b]) }) {
			for _, d := range reach[u] {
				if top := d.Top(); top.Unit == nil {
					top.Unit, own[u] = u, append(own[u], top)
				}
			}
		}
	}

	inner := map[*Decl][]*Decl{}
	for _, d := range all {
		if d.Role == Inline {
			inner[d.Site.Parent] = append(inner[d.Site.Parent], d)
		}
	}
	var add func(u *Unit, d *Decl)
	add = func(u *Unit, d *Decl) {
		d.Unit, u.Decls = u, append(u.Decls, d)
		for _, e := range inner[d] {
			add(u, e)
		}
	}
	for _, u := range m.Units {
		for _, d := range own[u] {
			add(u, d)
		}
	}
}

// Reachable returns the given types and all that they use, each once, depth first.
func Reachable(from ...*Decl) []*Decl {
	var all []*Decl
	seen := map[*Decl]bool{}
	var visit func(Shape)
	visit = func(s Shape) {
		if ref, ok := s.(*Ref); ok && !seen[ref.Decl] {
			seen[ref.Decl], all = true, append(all, ref.Decl)
			visit(ref.Decl.Shape)
		}
		for _, u := range s.Uses() {
			visit(u.Shape)
		}
	}
	for _, d := range from {
		visit(&Ref{Decl: d})
	}
	return all
}

// Doc returns what the schema says of a type.
func (d *Decl) Doc() Doc {
	if _, alias := d.Shape.(*Ref); alias {
		return docOf(&graph.Node{Annotations: d.Node.Annotations})
	}
	return docOf(d.Node)
}

// Keep drops every type but the given ones and what they use.
func (m *Model) Keep(wanted []*Decl) {
	kept := setOf(Reachable(wanted...))
	for _, u := range m.Units {
		u.Decls = slices.DeleteFunc(u.Decls, func(d *Decl) bool { return !kept[d] })
		if !kept[u.Root] {
			u.Root = nil
		}
	}
}

// Named returns the declared types that a shape refers to directly, or through lists and maps.
func Named(s Shape) []*Decl {
	if ref, ok := s.(*Ref); ok {
		return []*Decl{ref.Decl}
	}
	var all []*Decl
	for _, u := range s.Uses() {
		all = append(all, Named(u.Shape)...)
	}
	return all
}
