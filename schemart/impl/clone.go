package impl

import (
	"encoding/json"
	"reflect"

	"github.com/schemagen-go/schemagen/schemart"
)

// Detach replaces all that *pointer refers to with copies, so that it shares no memory that can
// change. What it finds in an any becomes what a decoder would have made of it.
//
//go:noinline
func Detach(pointer any) {
	var c cloner
	c.detach(reflect.ValueOf(pointer).Elem(), 0)
}

// Clone makes a deep copy of the generated value at a pointer, in its place, and returns the pointer.
//
//go:noinline
func Clone[P any](pointer P) P {
	c := cloner{asIs: true}
	c.detach(reflect.ValueOf(pointer).Elem(), 0)
	return pointer
}

// clone returns a pointer to a detached copy of *pointer.
func clone(pointer any) any {
	var c cloner
	return c.copy(reflect.ValueOf(pointer).Elem(), 0).Addr().Interface()
}

// cloner gives up on a value that contains itself, which validation will then refuse.
type cloner struct {
	tooDeep bool
	// asIs keeps the Go type of what an interface holds, and lets a type of the user's clone itself.
	asIs bool
}

// detach replaces all that v refers to with copies.
func (c *cloner) detach(v reflect.Value, depth int) {
	if depth > maxReflectDepth {
		c.tooDeep = true
	}
	if c.tooDeep {
		return
	}
	if c.asIs && cloneOwn(v) {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				c.detach(field, depth+1)
			} else {
				detachDigits(field)
			}
		}
	case kind == reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() > reflect.Complex128; i++ {
			c.detach(v.Index(i), depth+1)
		}
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map && kind != reflect.Interface, v.IsNil():
	case kind == reflect.Pointer:
		v.Set(c.copy(v.Elem(), depth).Addr())
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := 0; i < v.Len() && v.Type().Elem().Kind() > reflect.Complex128; i++ {
			c.detach(v.Index(i), depth+1)
		}
	case kind == reflect.Map:
		members := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			members.SetMapIndex(entry.Key(), c.copy(entry.Value(), depth))
		}
		v.Set(members)
	case c.asIs:
		v.Set(c.copy(v.Elem(), depth))
	case v.NumMethod() == 0:
		c.normalise(v, depth)
	}
}

// cloneOwn replaces a value of a type of the user's with the result of its method Clone, if it has one.
func cloneOwn(v reflect.Value) bool {
	if v.Type().NumMethod() == 0 || v.Type().Implements(reflect.TypeFor[Appender]()) || v.IsZero() {
		return false
	}
	method := v.MethodByName("Clone")
	if !method.IsValid() {
		return false
	}
	signature := method.Type()
	clones := signature.NumIn() == 0 && signature.NumOut() == 1 && signature.Out(0) == v.Type()
	if clones {
		v.Set(method.Call(nil)[0])
	}
	return clones
}

// detachDigits copies the slices of numbers in an unexported field of a user's type, such as the
// digits of a big.Int. Whatever else a type hides may have invariants that a copy would break.
func detachDigits(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			detachDigits(v.Field(i))
		}
	case v.Kind() == reflect.Slice && !v.IsNil() && v.Type().Elem().Kind() <= reflect.Complex128:
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Cap()), v))
	}
}

func (c *cloner) copy(v reflect.Value, depth int) reflect.Value {
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	c.detach(duplicate, depth+1)
	return duplicate
}

// normalise leaves a value that cannot be encoded as it is, for validation to report.
func (c *cloner) normalise(v reflect.Value, depth int) {
	switch value := v.Interface(); value.(type) {
	case string, bool, json.Number, schemart.JSONNull:
	case map[string]any, []any:
		v.Set(c.copy(v.Elem(), depth))
	default:
		e := NewEncoder(nil)
		e.Any(value)
		text, err := e.Finish()
		c.tooDeep = e.tooDeep
		if err != nil {
			return
		}
		if decoded := Default(string(text), (*Decoder).Any); decoded == nil {
			v.SetZero()
		} else {
			v.Set(reflect.ValueOf(decoded))
		}
	}
}
