package stream

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
)

// generated fills an incomplete value of a generated type.
func (f filling) generated(t reflect.Type) task {
	inner := filling{f.node, f.store, new(bool)}
	grow := inner.plain
	if t.Kind() == reflect.Struct {
		grow = inner.structure
	}
	growing := grow(t)
	return func() bool {
		finished := growing()
		if finished && *inner.gaps {
			return f.whole(t)()
		}
		return finished
	}
}

func (f filling) structure(t reflect.Type) task {
	v, l := reflect.New(t).Elem(), layoutOf(t)
	switch kind := f.node.kind; {
	case l.isBox:
		return f.intoField(v, 0)
	case l.isUnion:
		return f.union(v)
	case l.scalarString >= 0 && kind == impl.String:
		v.FieldByName("Kind").SetUint(uint64(schemart.KindString))
		return f.intoField(v, l.scalarString)
	case l.isObject && kind == impl.Object:
		return f.container(v, func(member *node) task { return f.member(member, v, l) })
	case !l.isObject && l.scalarString < 0 && kind == impl.Array:
		return f.container(v, func(item *node) task { return f.tupleItem(item, v) })
	}
	return f.whole(t)
}

func (f filling) member(n *node, object reflect.Value, l *layout) task {
	i, isListed := l.fields[n.key]
	switch {
	case isListed && n.kind == impl.Null && object.Field(i).Kind() == reflect.Interface:
		// Such a null is a value of the type's own runtime, since nil means absent.
	case isListed && l.conditions[n.key] != nil:
		return f.of(n, object.Field(i).Set).ifValid(l.conditions[n.key], object.Field(i).Type())
	case isListed:
		return f.of(n, object.Field(i).Set).as(object.Field(i).Type())
	case l.extra >= 0:
		return f.entry(n, object.Field(l.extra))
	}
	return f.of(n, nil).skip()
}

// ifValid is for a member that only some branches declare. It goes to its field only if one of them accepts it.
func (f filling) ifValid(declarations []*impl.Schema, t reflect.Type) task {
	return later(func() task {
		if !f.node.complete {
			return nil
		}
		text := f.node.appendJSON(nil)
		if slices.ContainsFunc(declarations, func(s *impl.Schema) bool { return impl.Validate(s, text) == nil }) {
			return f.as(t)
		}
		return f.skip()
	})
}

func (f filling) tupleItem(n *node, tuple reflect.Value) task {
	fixed := tuple.NumField()
	rest := tuple.FieldByName("Rest")
	if rest.IsValid() {
		fixed--
	}
	switch {
	case *f.gaps: // a tuple can have no hole
	case n.position < fixed && n.kind != impl.Null:
		return f.of(n, tuple.Field(n.position).Set).as(tuple.Field(n.position).Type())
	case n.position >= fixed && rest.IsValid():
		return f.item(n, rest, n.position-fixed)
	}
	return f.of(n, nil).skip()
}

// union waits until only one variant is left.
func (f filling) union(v reflect.Value) task {
	var left []variant
	for i := range v.NumField() {
		left = append(left, variant{i, f.mayBe(v.Field(i).Type())})
	}
	return later(func() task {
		if f.node.complete {
			return f.whole(v.Type())
		}
		left = slices.DeleteFunc(left, func(v variant) bool { return !v.isPossible() })
		if len(left) != 1 {
			return nil
		}
		return f.intoField(v, left[0].field)
	})
}

type variant struct {
	field      int
	isPossible func() bool
}

// mayBe returns the test of whether the node can still be a variant of a type.
func (f filling) mayBe(t reflect.Type) func() bool {
	n := f.node
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	b := blueprint.Of(t)
	if b == nil {
		hasKind := kindsOf(t)&n.kind != 0
		return func() bool { return hasKind }
	}
	// A union keeps only objects in a struct for objects, even where that struct's own schema has no type.
	if t.Kind() == reflect.Struct && layoutOf(t).isObject && n.kind != impl.Object {
		return func() bool { return false }
	}
	// The stream's own judge knows more where it has the schema, since a branch may narrow its type to a tag.
	if n.watch != nil {
		if c := n.watch.find(b.Schema); c != nil {
			return func() bool { return c.matters }
		}
	}
	try, c := judge(n, b.Schema, false)
	return func() bool {
		try()
		return !c.hasFallen()
	}
}

// kindsOf returns the kinds that a variant of a type without a schema may be for.
func kindsOf(t reflect.Type) impl.Kinds {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return 0 // it takes only the kinds that no other does
	case t == reflect.TypeFor[json.Number]():
		return impl.Number
	case kind == reflect.String && !reflect.PointerTo(t).Implements(unmarshalerType):
		return impl.String
	case readsItself(t) && kind > reflect.Float64, kind == reflect.Interface, kind == reflect.Struct:
		return impl.AnyKind
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return impl.String
	case kind == reflect.Slice || kind == reflect.Array:
		return impl.Array
	case kind == reflect.Map:
		return impl.Object
	}
	return impl.Number | impl.Boolean | impl.Null
}
