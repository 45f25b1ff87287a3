package stream

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
)

// filling makes the Go value of one node. It builds the value apart from its parent's, and hands it over whenever
// there is more to show.
type filling struct {
	node  *node
	store func(reflect.Value)
	// gaps is set when something is left out. The nearest generated type around it is then decoded again once it is
	// complete.
	gaps *bool
}

func (f filling) of(child *node, store func(reflect.Value)) filling {
	return filling{child, store, f.gaps}
}

func (f filling) storing(store func(reflect.Value)) filling { return f.of(f.node, store) }

var (
	anyType         = reflect.TypeFor[any]()
	unmarshalerType = reflect.TypeFor[json.Unmarshaler]()
	textType        = reflect.TypeFor[encoding.TextUnmarshaler]()
	// onlyNullType is that of a member which can be nothing but null.
	onlyNullType = reflect.TypeFor[struct{}]()
)

func readsItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(unmarshalerType) || pointer.Implements(textType)
}

// as returns the task that fills a value of a type.
func (f filling) as(t reflect.Type) task {
	n := f.node
	switch {
	case t == anyType:
		return f.anything()
	case n.kind == impl.Null && t.Kind() == reflect.Pointer && holdsNull(t.Elem()):
		return f.storing(func(v reflect.Value) { f.store(v.Addr()) }).whole(t.Elem())
	case n.kind != impl.String && n.kind != impl.Array && n.kind != impl.Object:
		return f.whole(t)
	case t.Kind() == reflect.Pointer:
		pointer := reflect.New(t.Elem())
		return f.storing(func(v reflect.Value) {
			pointer.Elem().Set(v)
			f.store(pointer)
		}).as(t.Elem())
	case isNullable(t):
		nullable := reflect.New(t).Elem()
		nullable.FieldByName("Present").SetBool(true)
		return f.intoField(nullable, 0)
	case !readsItself(t):
		return f.plain(t)
	case !n.complete && blueprint.Of(t) != nil:
		return f.generated(t)
	}
	return f.whole(t)
}

// holdsNull reports whether a type has null among its own values. A pointer to it is then not nil for null.
func holdsNull(t reflect.Type) bool {
	if t == onlyNullType {
		return true
	}
	b := blueprint.Of(t)
	return b != nil && impl.Validate(b.Schema, []byte("null")) == nil
}

func isNullable(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.Name(), "Nullable[") && reflect.PointerTo(t).Implements(unmarshalerType) &&
		t.NumField() == 3 && t.Field(0).Name == "Value" && t.Field(1).Name == "Present"
}

// intoField fills one field of a struct, which appears with it.
func (f filling) intoField(holder reflect.Value, i int) task {
	return f.storing(func(v reflect.Value) {
		holder.Field(i).Set(v)
		f.store(holder)
	}).as(holder.Field(i).Type())
}

// whole waits for the node to be complete, and decodes it.
func (f filling) whole(t reflect.Type) task {
	return func() bool {
		if !f.node.complete {
			return false
		}
		v := reflect.New(t)
		if json.Unmarshal(f.node.appendJSON(nil), v.Interface()) == nil {
			f.store(v.Elem())
		} else {
			*f.gaps = true // as with 1.0 for an integer, which only the generated decoder reads
		}
		return true
	}
}

func (f filling) skip() task {
	*f.gaps = true
	return func() bool { return f.node.complete }
}

// anything fills an any as the generated decoder does.
func (f filling) anything() task {
	switch f.node.kind {
	case impl.Object:
		return f.plain(reflect.TypeFor[map[string]any]())
	case impl.Array:
		return f.plain(reflect.TypeFor[[]any]())
	case impl.String:
		return f.plain(reflect.TypeFor[string]())
	case impl.Number:
		return f.whole(reflect.TypeFor[json.Number]())
	}
	return f.whole(anyType)
}

// plain fills a string, a slice or a map.
func (f filling) plain(t reflect.Type) task {
	v := reflect.New(t).Elem()
	switch n := f.node; {
	case n.kind == impl.String && t.Kind() == reflect.String:
		return f.growing(v)
	case n.kind == impl.Array && t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 0, 0))
		return f.container(v, func(item *node) task { return f.item(item, v, item.position) })
	case n.kind == impl.Object && isMap(t):
		v.Set(reflect.MakeMap(t))
		return f.container(v, func(member *node) task { return f.entry(member, v) })
	}
	return f.whole(t)
}

func isMap(t reflect.Type) bool { return t.Kind() == reflect.Map && t.Key().Kind() == reflect.String }

// growing shows a string as far as it has come, unless it is a value of an enum.
func (f filling) growing(v reflect.Value) task {
	n, isShown := f.node, false
	return func() bool {
		isShown = isShown || n.complete || (n.watch != nil && !n.watch.isListed())
		if isShown {
			v.SetString(n.text)
			f.store(v)
		}
		return n.complete
	}
}

func (f filling) container(v reflect.Value, start func(child *node) task) task {
	children := each(f.node, start)
	return func() bool {
		finished := children()
		f.store(v)
		return finished
	}
}

// item fills an element of a slice. After one that was left out, none appears.
func (f filling) item(n *node, list reflect.Value, i int) task {
	return f.of(n, func(v reflect.Value) {
		if i == list.Len() {
			list.Grow(1)
			list.SetLen(i + 1)
		}
		if i < list.Len() {
			list.Index(i).Set(v)
		}
	}).as(list.Type().Elem())
}

func (f filling) entry(n *node, entries reflect.Value) task {
	key := reflect.ValueOf(n.key).Convert(entries.Type().Key())
	return f.of(n, func(v reflect.Value) {
		if entries.IsNil() {
			entries.Set(reflect.MakeMap(entries.Type()))
		}
		entries.SetMapIndex(key, v)
	}).as(entries.Type().Elem())
}
