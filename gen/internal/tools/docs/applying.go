package docs

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// ownTo returns the words for each schema that applies at a place, less those that the section of its type has.
func (p *page) ownTo(u model.Use, words func(*graph.Node, model.Shape) []string) []string {
	kinds := kindsOf(u.Shape)
	if kinds == 0 || kinds == impl.Null {
		return nil // each variant of a union has its own, and an enum lists its values
	}
	d := u.Decl()
	gather := func(schema *graph.Node, shape model.Shape) (all []string) {
		for _, n := range p.applying(schema, kinds, d) {
			all = append(all, words(n, shape)...)
		}
		return all
	}
	if d == nil {
		return distinct(gather(u.Schema, u.Shape))
	}
	if isOwnSection := u.Schema == nil; isOwnSection {
		return distinct(gather(d.Schema, d.Shape))
	}
	return distinct(gather(u.Schema, u.Shape), gather(d.Schema, d.Shape)...)
}

// ownUse stands for a type in its own section. It is the only Use of a named type that has no Schema.
func ownUse(d *model.Decl) model.Use { return model.Use{Shape: &model.Ref{Decl: d}} }

// applying returns copies of the schemas that a value of some kinds must obey, in which each choice has only the branches
// that are still open. A branch that is the only one left applies too. So for a string,
//
//	{"anyOf": [{"type": "string", "maxLength": 9}, {"type": "null"}]}
//
// gives the first branch, and no choice. d is the type of the value, and may be nil.
func (p *page) applying(schema *graph.Node, kinds graph.Kinds, d *model.Decl) (all []*graph.Node) {
	if schema == nil {
		return nil
	}
	parts := graph.Closure(schema)
	isChosen := func(branch *graph.Node) bool {
		isBranch := func(n *graph.Node) bool { return p.Model.Original(n) == p.Model.Original(branch.Referent()) }
		isDeclared := d != nil && isBranch(d.Node)
		return isDeclared || slices.ContainsFunc(parts, isBranch)
	}
	narrow := func(branches []*graph.Node) []*graph.Node {
		open := slices.DeleteFunc(slices.Clone(branches), func(b *graph.Node) bool { return kindsAllowedBy(b)&kinds == 0 })
		if i := slices.IndexFunc(open, isChosen); i >= 0 {
			open = open[i : i+1]
		}
		if len(open) != 1 {
			return open
		}
		for _, n := range graph.Closure(open[0]) {
			if !slices.Contains(parts, n) {
				parts = append(parts, n)
			}
		}
		return nil
	}
	takesAll := func(branch *graph.Node) bool {
		rest := *branch.Referent()
		rest.Types = 0
		return rest.IsTrue() && kindsAllowedBy(branch)&kinds == kinds
	}
	for i := 0; i < len(parts); i++ { // parts grows
		n := *parts[i]
		n.AnyOf, n.OneOf = narrow(n.AnyOf), narrow(n.OneOf)
		if slices.ContainsFunc(n.AnyOf, takesAll) {
			n.AnyOf = nil
		}
		all = append(all, &n)
	}
	return all
}

func kindsAllowedBy(schema *graph.Node) graph.Kinds {
	kinds := impl.AnyKind
	for _, n := range graph.Closure(schema) {
		kinds &= cmp.Or(n.Types, impl.AnyKind)
		if n.Const != nil {
			kinds &= graph.KindOf(n.Const)
		}
	}
	return kinds
}
