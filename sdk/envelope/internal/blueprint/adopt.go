package blueprint

import (
	"reflect"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

var (
	adopting sync.Mutex
	// adopted has the copy of each schema, pattern and format, by its pointer in the other runtime.
	adopted = map[any]reflect.Value{}
)

// adopt copies a *Schema of any runtime. Each runtime has types of its own, with the same fields.
func adopt(schema any) *impl.Schema {
	adopting.Lock()
	defer adopting.Unlock()
	var own *impl.Schema
	copyValue(reflect.ValueOf(&own).Elem(), reflect.ValueOf(schema))
	return own
}

func copyValue(to, from reflect.Value) {
	if !from.IsValid() || from.IsZero() {
		return // an older runtime may lack the field
	}
	switch to.Kind() {
	case reflect.Pointer:
		from = pastLinks(from)
		if _, isKnown := adopted[from.Interface()]; !isKnown {
			own := reflect.New(to.Type().Elem())
			adopted[from.Interface()] = own
			copyValue(own.Elem(), from.Elem())
		}
		to.Set(adopted[from.Interface()])
	case reflect.Struct:
		for i := range to.NumField() {
			if field := to.Type().Field(i); field.IsExported() {
				copyValue(to.Field(i), from.FieldByName(field.Name))
			}
		}
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			copyValue(to.Index(i), from.Index(i))
		}
	default:
		to.Set(from.Convert(to.Type())) // a matcher or a format's check is used as it is
	}
}

func pastLinks(pointer reflect.Value) reflect.Value {
	for {
		link := pointer.Elem().FieldByName("Link")
		if !link.IsValid() || link.IsNil() {
			return pointer
		}
		pointer = link.MethodByName("Schema").Call(nil)[0]
	}
}
