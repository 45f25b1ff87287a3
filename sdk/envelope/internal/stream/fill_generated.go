package stream

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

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
	case isListed:
		return f.of(n, object.Field(i).Set).as(object.Field(i).Type())
	case l.extra >= 0:
		return f.entry(n, object.Field(l.extra))
	}
	return f.of(n, nil).skip()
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

// layout is what the fields of a generated struct are for. A tuple has none of these.
type layout struct {
	isUnion, isObject bool
	fields            map[string]int // by the member's name
	// extra is the map that takes every other member, or -1.
	extra int
	// scalarString is the field for a string in a union of scalars, or -1.
	scalarString int
}

var layouts sync.Map // of *layout, by reflect.Type

func layoutOf(t reflect.Type) *layout {
	l, ok := layouts.Load(t)
	if !ok {
		l, _ = layouts.LoadOrStore(t, readLayout(t))
	}
	return l.(*layout)
}

func readLayout(t reflect.Type) *layout {
	l := &layout{fields: map[string]int{}, extra: -1, scalarString: -1}
	var untagged []int
	for i, field := range reflect.VisibleFields(t) {
		tag, isTagged := field.Tag.Lookup("json")
		name, _, _ := strings.Cut(tag, ",")
		l.isObject = l.isObject || isTagged
		switch {
		case !isTagged && t.Field(0).Name == "Kind" && kindsOf(field.Type) == impl.String:
			l.scalarString = i
		case isTagged && tag != "-":
			l.fields[name] = i
		case isTagged && field.Name != "NonObject" && field.Name != "Null":
			untagged = append(untagged, i)
		}
	}
	l.isObject = l.isObject || t.NumField() == 0
	l.isUnion = !l.isObject && isUnion(t)
	// Several maps share the members by pattern, and a field without a name in its tag may be for any member.
	if len(untagged) == 1 {
		field := t.Field(untagged[0])
		if isMap(field.Type) && (field.Name == "Extra" || field.Name == "Entries") {
			l.extra = untagged[0]
		}
	}
	return l
}

// isUnion tells a union of pointers from a tuple. Neither has tags, but the zero union has no variant, and so no JSON.
func isUnion(t reflect.Type) bool {
	mayBeUnset := []reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Bool}
	if slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return !slices.Contains(mayBeUnset, f.Type.Kind()) }) {
		return false
	}
	_, err := json.Marshal(reflect.Zero(t).Interface())
	return err != nil
}
