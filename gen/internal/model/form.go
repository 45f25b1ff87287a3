package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// form is the sort of type that a view gets. It is known before any part of the type is built.
type form uint8

const (
	formNever form = iota
	formAny
	formScalar
	formList
	formMap
	formEnum
	formStruct
	formTuple
	formUnion
)

func (f form) needsName() bool { return f >= formEnum }

func (b *builder) form(v *view) form {
	f, ok := b.forms[v]
	if !ok {
		f = b.findForm(v)
		b.forms[v] = f
	}
	return f
}

func (b *builder) findForm(v *view) form {
	described := v.described()
	switch {
	case v.kinds == 0:
		return formNever
	case described == 0:
		return formAny
	case described == impl.Object, described == impl.Object|impl.Null:
		object := b.view(v.given, impl.Object)
		if _, split := b.shapingChoice(object); split {
			return formUnion
		}
		switch plain := b.planObject(object).isMap(); {
		case v.kinds == impl.Object && plain:
			return formMap
		case v.kinds == impl.Object, v.untyped:
			return formStruct
		case plain, len(object.roots) == 1 && b.isNamed(object.roots[0]) && !slices.Contains(v.given, object.roots[0]):
			return formUnion // of a map or another type, and null
		default:
			return formStruct
		}
	case len(classes(v.kinds)) > 1:
		return formUnion
	case v.kinds == impl.Array:
		if _, split := b.shapingChoice(v); split {
			return formUnion
		}
		if slices.ContainsFunc(v.parts, func(n *graph.Node) bool { return len(n.Array.Prefix) > 0 }) {
			return formTuple
		}
		return formList
	case b.enumBase(v) != nil:
		return formEnum
	default:
		return formScalar
	}
}

// described returns the kinds that get a type of their own: all that are valid, unless the schema
// has no type and so allows kinds of which it says nothing.
func (v *view) described() graph.Kinds {
	if v.untyped {
		return v.mentioned & widen(v.kinds)
	}
	return widen(v.kinds)
}

// shape builds the type of a view, and reports whether the view demands more than that checks.
func (b *builder) shape(v *view, at Site) (Shape, bool) {
	switch b.form(v) {
	case formNever:
		return &Never{}, false
	case formAny:
		return &Any{}, len(v.given) > 0
	case formList:
		return b.list(v, at)
	case formTuple:
		return b.tuple(v, at)
	case formMap:
		return b.mapping(v, at)
	case formStruct:
		return b.structure(v, at)
	case formUnion:
		return b.union(v, at)
	case formEnum:
		return b.enum(v)
	default:
		return b.scalar(v)
	}
}

// reusable returns the root or definition whose type serves a view, since the view's other schemas
// only constrain it. more says that they do.
//
// For a variant it is enough that the type has a field for every member that the others declare.
func (b *builder) reusable(v *view, variant bool) (n *graph.Node, more bool) {
	if len(v.given) == 1 && b.isNamed(v.given[0]) {
		if n = v.given[0]; b.serves(n, v) {
			return n, false
		}
	}
	if v.kinds == 0 {
		return nil, false
	}
	// Each part comes after its own parts, so the last named one is outermost.
	for _, n := range slices.Backward(v.parts) {
		if !b.isNamed(n) || n != b.identity(n) || slices.Contains(v.given, n) && len(v.given) == 1 || !b.serves(n, v) {
			continue
		}
		inner := closure(n)
		covered := setOf(inner)
		var known map[string]bool
		if variant {
			known = declared(inner)
		}
		outer := slices.DeleteFunc(slices.Clone(v.parts), func(p *graph.Node) bool { return covered[p] })
		if slices.ContainsFunc(outer, func(p *graph.Node) bool { return addsShape(p, known) }) {
			return nil, false
		}
		possible := b.view([]*graph.Node{n}, impl.AnyKind).kinds & v.mask
		return n, possible != v.kinds || slices.ContainsFunc(outer, func(p *graph.Node) bool { return narrows(p, possible) })
	}
	return nil, false
}

// serves reports whether the type of n suits the kinds of value that a view has.
func (b *builder) serves(n *graph.Node, v *view) bool {
	whole := b.view([]*graph.Node{n}, impl.AnyKind)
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
	return slices.ContainsFunc(append(describing(conditional(n)...), n), func(n *graph.Node) bool {
		o := n.Object
		return n.Const != nil || n.Enum != nil || len(n.Array.Prefix) > 0 || hasShape(n.Array.Items) ||
			len(o.Patterns) > 0 || hasShape(o.Additional) ||
			slices.ContainsFunc(o.Properties, func(p graph.Property) bool { return !known[p.Name] && !p.Schema.Never })
	})
}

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
