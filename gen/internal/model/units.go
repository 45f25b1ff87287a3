package model

import "slices"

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
