package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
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

	// The forms from here on need a name.
	formEnum
	formOpenEnum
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
	case described&^impl.Null == impl.Object:
		return b.objectForm(v)
	case len(classes(v.kinds)) > 1:
		return formUnion
	case v.kinds == impl.Array:
		return b.arrayForm(v)
	case b.enumBase(v) != nil:
		return formEnum
	case b.knownStrings(v) != nil:
		return formOpenEnum
	default:
		return formScalar
	}
}

// objectForm is for a view that describes objects, and perhaps null.
func (b *builder) objectForm(v *view) form {
	object := b.view(v.given, impl.Object)
	if _, splits := b.shapingChoice(object); splits || b.splitByTag(object) != nil {
		return formUnion
	}
	isMap := b.planObject(object).isMap()
	switch {
	case v.kinds == impl.Object && isMap:
		return formMap
	case v.kinds == impl.Object, v.untyped:
		return formStruct
	}
	// Null is allowed too. A struct of its own can have a field for that, but a map or another type cannot.
	isAnotherType := len(object.decided) == 1 && b.isTop(object.decided[0]) && !slices.Contains(v.given, object.decided[0])
	if isMap || isAnotherType {
		return formUnion
	}
	return formStruct
}

func (b *builder) arrayForm(v *view) form {
	if _, splits := b.shapingChoice(v); splits {
		return formUnion
	}
	if p := planArray(v); p.prefix > 0 && !b.hasLikeItems(p) {
		return formTuple
	}
	return formList
}

// described returns the kinds that get a type of their own: all that are valid, unless the schema
// has no type and so allows kinds of which it says nothing.
func (v *view) described() graph.Kinds {
	if v.untyped {
		return v.mentioned & widen(v.kinds)
	}
	return widen(v.kinds)
}

// shape builds the type of a view.
func (b *builder) shape(v *view, at Site) Shape {
	switch b.form(v) {
	case formNever:
		return &Never{}
	case formAny:
		return &Any{}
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
	case formOpenEnum:
		return &String{Known: b.enumValues(v, b.knownStrings(v))}
	default:
		return b.scalar(v)
	}
}
