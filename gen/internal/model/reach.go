package model

import "slices"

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

// CustomUses returns the outermost places within a shape that have a type of the user's.
func CustomUses(s Shape) []Use {
	var all []Use
	for _, u := range s.Uses() {
		if u.Custom != nil {
			all = append(all, *u)
		} else {
			all = append(all, CustomUses(u.Shape)...)
		}
	}
	return all
}

// Replaced returns the inline types that Go has no use for, since every place that leads to them
// has a type of the user's.
func (m *Model) Replaced() map[*Decl]bool {
	var hidden []*Decl
	var findHidden func(Shape)
	findHidden = func(s Shape) {
		for _, u := range s.Uses() {
			if findHidden(u.Shape); u.Custom != nil {
				hidden = append(hidden, Named(u.Shape)...)
			}
		}
	}
	var all []*Decl
	for _, u := range m.Units {
		all = append(all, u.Decls...)
	}
	for _, d := range all {
		findHidden(d.Shape)
	}
	replaced := setOf(slices.DeleteFunc(Reachable(hidden...), func(d *Decl) bool { return d.Role != Inline }))

	var keep func(Shape)
	keep = func(s Shape) {
		if ref, ok := s.(*Ref); ok && replaced[ref.Decl] {
			delete(replaced, ref.Decl)
			keep(ref.Decl.Shape)
		}
		for _, u := range s.Uses() {
			if u.Custom == nil {
				keep(u.Shape)
			}
		}
	}
	for _, d := range all {
		if !replaced[d] {
			keep(d.Shape)
		}
	}
	return replaced
}
