package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
)

// Reachable returns the given types and all that they use, each once, depth first.
func Reachable(from ...*Decl) []*Decl {
	return digraph.PreOrder(from, func(d *Decl) []*Decl { return Named(d.Shape) })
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
		return []*Decl{ref.Spelled()}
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
	var all, hidden []*Decl
	for _, u := range m.Units {
		all = append(all, u.Decls...)
	}
	for _, d := range all {
		for _, u := range CustomUses(d.Shape) {
			hidden = append(hidden, Named(u.Shape)...)
		}
	}
	replaced := setOf(slices.DeleteFunc(Reachable(hidden...), func(d *Decl) bool { return d.Role != Inline }))

	// Some of those are also used where the user has no type of their own.
	kept := slices.DeleteFunc(all, func(d *Decl) bool { return replaced[d] })
	for _, d := range digraph.PreOrder(kept, func(d *Decl) []*Decl { return namedOutsideCustom(d.Shape) }) {
		delete(replaced, d)
	}
	return replaced
}

func namedOutsideCustom(s Shape) []*Decl {
	if ref, ok := s.(*Ref); ok {
		return []*Decl{ref.Spelled()}
	}
	var all []*Decl
	for _, u := range s.Uses() {
		if u.Custom == nil {
			all = append(all, namedOutsideCustom(u.Shape)...)
		}
	}
	return all
}
