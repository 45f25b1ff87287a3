package model

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// reusable returns the root or definition whose type serves a view, or nil if the view needs its own.
//
// {"$ref": "#/$defs/pet", "required": ["name"]} reuses Pet, since it only constrains it. With "properties"
// beside the reference it would need a type with more fields. A variant of a union is more lenient: it
// reuses Pet if that has a field for each of those properties.
func (b *builder) reusable(v *view, isVariant bool) *graph.Node {
	var only *graph.Node
	if len(v.given) == 1 {
		only = v.given[0]
	}
	if b.isTop(only) && b.serves(only, v) {
		return cmp.Or(b.wrapped(only), only)
	}
	if v.kinds == 0 {
		return nil
	}
	// Each part comes after its own parts, so the last named one is outermost.
	for _, n := range slices.Backward(v.parts) {
		hasOwnType := b.isTop(n) && n == b.standsFor(n)
		if !hasOwnType || n == only || !b.serves(n, v) {
			continue
		}
		var hasField map[string]bool
		if isVariant {
			hasField = declared(graph.Closure(n))
		}
		if slices.ContainsFunc(v.partsOutside(n), func(p *graph.Node) bool { return addsShape(p, hasField) }) {
			return nil
		}
		return cmp.Or(b.wrapped(n), n)
	}
	return nil
}

// partsOutside returns the parts of a view that are not n or parts of n.
func (v *view) partsOutside(n *graph.Node) []*graph.Node {
	isInside := setOf(graph.Closure(n))
	return slices.DeleteFunc(slices.Clone(v.parts), func(p *graph.Node) bool { return isInside[p] })
}

// narrowsReused reports whether a view reuses the type of a definition, and accepts less than that does.
func (b *builder) narrowsReused(v *view) bool {
	n := b.reusable(v, false)
	if n == nil || (len(v.given) == 1 && n == v.given[0]) {
		return false
	}
	possible := b.view([]*graph.Node{n}, impl.AnyKind).kinds & v.mask
	return possible != v.kinds || slices.ContainsFunc(v.partsOutside(n), func(p *graph.Node) bool { return narrows(p, possible) })
}

// serves reports whether the type of n suits the kinds of value that a view has.
func (b *builder) serves(n *graph.Node, v *view) bool {
	defer b.asFor(n)()
	whole := b.ownView(n)
	if whole == v {
		return !n.IsTrue() && v.described() != 0
	}
	if widen(whole.kinds) == widen(v.kinds) {
		return whole.described() != 0 && whole.kinds == v.kinds
	}
	// Of the types for several kinds, only a struct is as good for one of them.
	return v.kinds == impl.Object && b.form(whole) == formStruct
}

// addsShape reports whether n itself, or a branch of it, describes members, items or values. The
// members in known do not count.
func addsShape(n *graph.Node, known map[string]bool) bool {
	isNew := func(p graph.Property) bool { return !known[p.Name] && !p.Schema.Never }
	return slices.ContainsFunc(append(graph.Describing(n.Branches()...), n), func(n *graph.Node) bool {
		listsValues := n.Const != nil || n.Enum != nil
		return listsValues || describesItems(n) || describesUnlistedMembers(n) || slices.ContainsFunc(n.Object.Properties, isNew)
	})
}

func describesItems(n *graph.Node) bool { return len(n.Array.Prefix) > 0 || hasShape(n.Array.Items) }

func describesUnlistedMembers(n *graph.Node) bool {
	return len(n.Object.Patterns) > 0 || hasShape(n.Object.Additional)
}

// hasShape reports whether there is a schema, and it is neither true nor false.
func hasShape(n *graph.Node) bool { return n != nil && !n.IsTrue() && !n.Referent().Never }

// narrows reports whether the keywords of n itself refuse any value of the given kinds.
func narrows(n *graph.Node, kinds graph.Kinds) bool {
	rest := *n
	if rest.Types&kinds == kinds && !rest.StrictInteger {
		rest.Types = 0
	}
	return rest.Constrains()
}

// declared returns the names in the properties of the nodes.
func declared(nodes []*graph.Node) map[string]bool {
	names := map[string]bool{}
	for _, n := range nodes {
		for _, p := range n.Object.Properties {
			names[p.Name] = true
		}
	}
	return names
}
