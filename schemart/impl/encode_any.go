package impl

import (
	"encoding/json"
	"errors"
	"reflect"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart"
)

// Any writes a value of any type. What a decoder would not have made goes through encoding/json.
func (e *Encoder) Any(value any) {
	switch v := value.(type) {
	case nil, schemart.JSONNull:
		e.Null()
	case string:
		e.String(v)
	case json.Number:
		e.Number(v)
	case bool:
		e.Bool(v)
	case float64:
		e.Float(v)
	case int:
		e.Int(int64(v))
	case map[string]any:
		if v == nil {
			e.Null()
		} else {
			e.AnyObject(v)
		}
	case []any:
		if v == nil {
			e.Null()
		} else {
			e.AnyArray(v)
		}
	default:
		e.Custom(value)
	}
}

// AnyObject writes an object whose members may be anything.
func (e *Encoder) AnyObject(members map[string]any) {
	if !e.Object() {
		return
	}
	for _, key := range Keys(members) {
		e.Key(key)
		e.Any(members[key])
	}
	e.EndObject()
}

// AnyArray writes an array whose items may be anything.
func (e *Encoder) AnyArray(items []any) {
	e.Array()
	if e.tooDeep {
		return
	}
	for _, item := range items {
		e.Item()
		e.Any(item)
	}
	e.EndArray()
}

// Extra writes the members that the schema does not list.
func (e *Encoder) Extra(members map[string]any) {
	if len(members) == 0 {
		return
	}
	for _, key := range Keys(members) {
		e.ExtraKey(key)
		e.Any(members[key])
	}
}

// Unlisted is Extra for a struct whose schema is s. It knows which names could repeat a field.
//
//go:noinline
func (e *Encoder) Unlisted(members map[string]any, s *Schema) {
	if len(members) == 0 {
		return
	}
	listed := s.listedNames()
	for _, key := range Keys(members) {
		e.mayRepeat = e.mayRepeat || listed[key]
		e.Key(key)
		e.Any(members[key])
	}
}

// Raw writes JSON text, compacted.
func (e *Encoder) Raw(text json.RawMessage) {
	x := newEngine()
	defer x.release()
	if err := x.readDocument(padded(text)); err != nil {
		var limit *schemart.LimitError
		if errors.As(err, &limit) && limit.Max == maxDepth {
			e.tooDeep = true
		}
		e.Refuse("must be JSON: " + err.Error())
		return
	}
	e.buf = x.appendCompact(e.buf, 0, nil)
}

// Alone reports whether the field of the struct v that stands for a value other than an object is
// the only one set, and otherwise refuses the struct, since the others would be lost.
func (e *Encoder) Alone(v any, field string) bool {
	s := reflect.ValueOf(v)
	for i := range s.NumField() {
		if name := s.Type().Field(i).Name; name != field && !s.Field(i).IsZero() {
			e.Refuse("must not set both " + field + " and " + name)
			return false
		}
	}
	return true
}

// Instead writes that field in place of the struct, and returns true.
//
//go:noinline
func (e *Encoder) Instead(v any, field string) bool {
	if !e.Alone(v, field) {
		return true
	}
	if raw, ok := reflect.ValueOf(v).FieldByName(field).Interface().(json.RawMessage); ok {
		e.Raw(raw)
	} else {
		e.Null()
	}
	return true
}

// Custom writes a value of a type of the user's, through encoding/json.
func (e *Encoder) Custom(value any) {
	if e.tooDeep {
		return
	}
	// encoding/json would replace invalid UTF-8 in silence, and cannot see a cycle that passes
	// through a MarshalJSON method.
	var seen inspection
	seen.walk(reflect.ValueOf(value), 0)
	if seen.tooDeep {
		e.tooDeep = true
		return
	}
	if seen.invalidText {
		e.Refuse("must be valid UTF-8")
		return
	}
	text, err := json.Marshal(value)
	if err != nil {
		e.Refuse("cannot be encoded: " + printable(err.Error()))
		return
	}
	e.Raw(text)
}

// maxReflectDepth allows for the pointers, interfaces and unions between two levels of JSON.
const maxReflectDepth = 8 * maxDepth

type inspection struct{ tooDeep, invalidText bool }

func (in *inspection) walk(v reflect.Value, depth int) {
	in.tooDeep = in.tooDeep || depth > maxReflectDepth
	if in.tooDeep {
		return
	}
	switch v.Kind() {
	case reflect.String:
		in.invalidText = in.invalidText || !utf8.ValidString(v.String())
	case reflect.Pointer, reflect.Interface:
		in.walk(v.Elem(), depth+1)
	case reflect.Struct:
		_, marshals := v.Interface().(Appender)
		for i := range v.NumField() {
			// Generated types encode their untagged fields themselves.
			if f := v.Type().Field(i); f.IsExported() && (marshals || f.Tag.Get("json") != "-") {
				in.walk(v.Field(i), depth+1)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			in.walk(v.Index(i), depth+1)
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			in.walk(entry.Key(), depth+1)
			in.walk(entry.Value(), depth+1)
		}
	}
}
