package impl

import (
	"reflect"
	"strings"
)

// A generated builder is a pointer to a struct of this form. The tag has the pointers of the members that must be set.
//
//	type OrderBuilder struct {
//		value Order
//		gaps  impl.Gaps `required:"/id /lines"`
//	}
//
// The functions in this file reach those fields by reflection. If they were generic in the value's type, the
// compiler would write each of them again for each of the user's types.

// openBuilder returns the addresses of a builder's two fields.
func openBuilder(builder any) (value any, gaps *Gaps) {
	fields := reflect.ValueOf(builder).Elem()
	address := func(field reflect.Value) any {
		return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface()
	}
	return address(fields.Field(0)), address(fields.Field(1)).(*Gaps)
}

// stateOf returns the address of a builder's value, and all that the value lacks.
func stateOf(builder any) (any, Gaps) {
	value, gaps := openBuilder(builder)
	required := reflect.TypeOf(builder).Elem().Field(1).Tag.Get("required")
	var names []string
	for _, token := range strings.Split(" "+required, " /")[1:] {
		names = append(names, unescapeToken(token))
	}
	return value, gaps.Requiring(names...)
}

// Resume is ToBuilder, for a new builder that holds a whole value. It gives the builder a copy of its own.
//
//go:noinline
func Resume[B any](builder B) B {
	value, gaps := openBuilder(builder)
	Detach(value)
	*gaps = NoGaps()
	return builder
}

// Build validates a builder's value, and if all is well copies it to *result. encode is the value's encodeT.
func Build(result, builder any, s *Schema, encode any) error {
	value, gaps := stateOf(builder)
	return gaps.Build(result, value.(interface{ Validate() error }), s, func(e *Encoder) {
		reflect.ValueOf(encode).Call([]reflect.Value{reflect.ValueOf(e), reflect.ValueOf(value)})
	})
}

// MustHave returns v, and panics if err is not nil.
//
//go:noinline
func MustHave(v any, err error) any {
	Must(err)
	return v
}

// Nested returns the address of a copy of a builder's value, to take the place of what is at a pointer in another.
// That takes over its gaps. Of several builders, the first that is not nil counts. If there is none, the result is a
// nil pointer of the same type.
func Nested(outer *Gaps, pointer string, builders ...any) any {
	for _, builder := range builders {
		if !reflect.ValueOf(builder).IsNil() {
			value, gaps := stateOf(builder)
			outer.clear(pointer)
			return outer.Nest(pointer, gaps, value)
		}
	}
	outer.clear(pointer)
	valueType := reflect.TypeOf(builders[0]).Elem().Field(0).Type
	return reflect.Zero(reflect.PointerTo(valueType)).Interface()
}

// clear is Set for a field, and Forget for what lies deeper.
func (g *Gaps) clear(pointer string) {
	if strings.Count(pointer, "/") == 1 {
		g.give(pointer)
	}
	g.Forget(pointer)
}
