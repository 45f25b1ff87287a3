package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// commonUnion returns the type that an output has for all its unions of the same plain scalars, or nil if the view
// is no such union. The place keeps its own schema, so its patterns and bounds are checked there.
func (b *builder) commonUnion(v *view, at Site) *Decl {
	if !b.edition.SharesTypes || b.form(v) != formUnion || v.untyped || v.kinds&containers != 0 || b.Named[v.primary()] {
		return nil
	}
	common := graph.Node{Origin: v.primary().Origin, Types: widen(v.kinds)}
	common.Source = nil
	for _, class := range classes(v.kinds) {
		one := b.view(v.given, class)
		if b.form(one) != formScalar || b.custom(one.given, one, at) != nil {
			return nil
		}
		switch s := b.scalar(one).(type) {
		case *Bool, *Float, *Decimal:
		case *String:
			if s.DateTime {
				return nil
			}
		case *Integer:
			if s.Width != Int64 || b.ExactNumbers {
				return nil
			}
			common.Types &^= impl.Fraction
			common.StrictInteger = s.Strict
		default:
			return nil
		}
	}
	key := fmt.Sprint("common ", at.Parent.output, common.Types, common.StrictInteger)
	if at.Parent.output == 0 {
		key += at.Parent.Node.Document.Path
	}
	d := b.declareInline(b.view([]*graph.Node{b.once(key, common)}, impl.AnyKind), at)
	d.IsCommon = true
	return d
}

// mergeTwins leaves one type of those inline ones in a file that have equal schemas. The others become aliases of
// it. So each place keeps the name that it would have alone, wherever another is added. Compilers and debuggers show
// the one that is left, so it is that with the shortest path, and then the one written first.
func (b *builder) mergeTwins() {
	inline := slices.DeleteFunc(slices.Clone(b.all), func(d *Decl) bool {
		return d.Role != Inline || !d.Edition.SharesTypes || d.IsCommon
	})
	slices.SortStableFunc(inline, func(x, y *Decl) int {
		return cmp.Or(
			cmp.Compare(pathLength(x), pathLength(y)),
			cmp.Compare(x.Node.Pos.Line, y.Node.Pos.Line),
			cmp.Compare(x.Node.Pos.Column, y.Node.Pos.Column),
		)
	})
	type likeness struct {
		document          *graph.Document
		output, signature int
	}
	first := map[likeness]*Decl{}
	for _, d := range inline {
		key := likeness{d.Node.Document, d.output, b.signature(d.Schema, false)}
		if first[key] == nil {
			first[key] = d
		} else {
			d.Shape = &Ref{Decl: first[key]}
		}
	}
	for _, d := range b.all {
		if alias, isAlias := d.Shape.(*Ref); isAlias {
			alias.Decl = alias.Decl.Target()
		}
		skipAliases(d.Shape)
	}
}

// pathLength measures the keys and the steps that lead to a type, from the root or from the key of a definition.
func pathLength(d *Decl) int {
	length := 0
	for ; d.Role == Inline; d = d.Site.Parent {
		for _, step := range d.Site.Path {
			length += 1 + len(step.Name)
		}
	}
	return length + len(d.Node.Definition)
}

func skipAliases(s Shape) {
	for _, u := range s.Uses() {
		if d := u.Decl(); d != nil && d.Target() != d {
			u.Shape = &Ref{Decl: d.Target(), Twin: d}
		}
		skipAliases(u.Shape)
	}
}

// Target returns the type that d is another name for, or else d.
func (d *Decl) Target() *Decl {
	if alias, isAlias := d.Shape.(*Ref); isAlias {
		return alias.Decl
	}
	return d
}
