package model

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// ownView returns what the type of a root or definition holds. That is all that its schema accepts, but for the
// null of a definition that is T or null. The places that use such a definition are nullable instead.
func (b *builder) ownView(n *graph.Node) *view {
	defer b.asFor(n)()
	whole := b.view([]*graph.Node{n}, impl.AnyKind)
	if b.unwraps(n) && whole.namesNullAndMore() {
		return b.view([]*graph.Node{n}, impl.AnyKind&^impl.Null)
	}
	return whole
}

func (b *builder) unwraps(n *graph.Node) bool {
	hasOwnGoType := b.Custom != nil && b.Custom(n) != nil
	return b.editionOf(n).UnwrapsDefinitions && !b.roots[n] && !hasOwnGoType && n.MaxBodyBytes == 0
}

// wrapped returns the root or definition that the type of n is just another name for, or nil. For both
// {"anyOf": [{"$ref": "pet"}, {"type": "null"}]} and {"type": "object", "allOf": [{"$ref": "pet"}]} that is pet,
// if pet is an object.
func (b *builder) wrapped(n *graph.Node) *graph.Node {
	if !b.isTop(n) || !b.unwraps(n) {
		return nil
	}
	defer b.asFor(n)()
	v := b.ownView(n)
	for _, inner := range slices.Backward(v.parts) {
		if inner == n || !b.isTop(inner) || inner != b.standsFor(inner) {
			continue
		}
		own := b.ownView(inner)
		narrowsIt := func(p *graph.Node) bool { return narrows(p, own.kinds) || p.IsSecret() }
		if own.kinds != v.kinds || own.described() == 0 || slices.ContainsFunc(v.partsOutside(inner), narrowsIt) {
			return nil
		}
		if inner.MaxBodyBytes != 0 {
			return nil
		}
		return cmp.Or(b.wrapped(inner), inner)
	}
	return nil
}

// dropFileAliases leaves one type where a definition only refers to a file that is no input, as the components of
// an API description do. The file's type takes the name of the first such definition.
func (b *builder) dropFileAliases() {
	b.all = slices.DeleteFunc(b.all, func(d *Decl) bool {
		alias, isAlias := d.Shape.(*Ref)
		hasUsersName := d.Node.IsDefinition && !d.Node.Derived
		if !isAlias || !d.Edition.UnwrapsDefinitions || !hasUsersName || d.Unit == nil || b.Named[d.Node] {
			return false
		}
		file := alias.Decl
		isUnclaimedFile := file.Unit == nil && file.Node.Pointer == "" && !file.Node.IsDefinition && file.Edition == d.Edition
		if isUnclaimedFile {
			file.Key, file.Unit = d.Node.Definition, d.Unit
		}
		return isUnclaimedFile
	})
}

// findBases gives each struct the named structs among its own parts, and among theirs.
func (b *builder) findBases() {
	for _, d := range b.all {
		if _, isStruct := d.Shape.(*Struct); !isStruct || !d.Edition.FitsTypes {
			continue
		}
		for _, n := range d.view.parts {
			base := b.topDecls[n]
			if base == nil || base == d {
				continue
			}
			if _, isStruct := base.Shape.(*Struct); isStruct {
				d.Bases = append(d.Bases, base)
			}
		}
	}
}
