package impl

import (
	"reflect"
	"strings"
	"sync"
)

// Table holds the schemas of one input as text, which is unpacked when the engine first needs one of them.
// Until then it costs nothing at start-up, and gives the garbage collector nothing to scan.
//
// Rows is a JSON object of schemas by name, which may be broken into lines anywhere. A schema is written as its
// Go struct is, without the zero fields, and with these short forms:
//
//	a *Schema      may be the name of a row, here or in one of Uses
//	At             is relative to the enclosing schema if it starts with "/"; a property leaves out
//	               "/properties/" and its name
//	[]Property     is an object of schemas
//	Kinds          is as [Kinds.Names] gives it
//	a Bound        is its number
//	a *Pattern     is its position in Patterns, and a *Format its position in Formats
type Table struct {
	Patterns []*Pattern
	Formats  []*Format
	Uses     []*Table
	Rows     string

	once    sync.Once
	schemas map[string]*Schema
}

// Row returns a schema that stands for one of the table's.
func (t *Table) Row(name string) Schema { return Schema{Link: &row{table: t, name: name}} }

type row struct {
	table  *Table
	name   string
	once   sync.Once
	schema *Schema
}

func (r *row) Schema() *Schema {
	r.once.Do(func() { r.schema = r.table.unpacked()[r.name] })
	return r.schema
}

func (t *Table) unpacked() map[string]*Schema {
	t.once.Do(func() {
		t.schemas = map[string]*Schema{}
		u := unpacker{table: t, Decoder: NewDecoder(Unwrap(t.Rows))}
		for more := u.Object(); more; more = u.NextMember() {
			u.fill(t.named(u.Key()), "")
		}
		if u.refused {
			panic("schemart: a generated table of schemas has been changed; generate it again")
		}
	})
	return t.schemas
}

// named returns the schema of a row, which may be yet to be filled in.
func (t *Table) named(name string) *Schema {
	for _, other := range t.Uses {
		if s := other.unpacked()[name]; s != nil {
			return s
		}
	}
	if t.schemas[name] == nil {
		t.schemas[name] = new(Schema)
	}
	return t.schemas[name]
}

type unpacker struct {
	table *Table
	Decoder
}

// schema reads the name of a row, or a schema within the one at parent. Unless that has an At, it is at usual.
func (u *unpacker) schema(parent, usual string) *Schema {
	if u.Kind() == String {
		return u.table.named(u.String())
	}
	s := &Schema{At: usual}
	u.fill(s, parent)
	return s
}

// fill reads the fields of a schema, of which At is the first.
func (u *unpacker) fill(s *Schema, parent string) {
	for more := u.Object(); more; more = u.NextMember() {
		name := u.Key()
		u.field(reflect.ValueOf(s).Elem(), name, s.At)
		if name == "At" && strings.HasPrefix(s.At, "/") {
			s.At = parent + s.At
		}
	}
}

// field reads one field of a struct, which is a part of the schema at a place.
func (u *unpacker) field(v reflect.Value, name, at string) {
	if field := v.FieldByName(name); field.CanSet() {
		u.value(field, at)
	} else {
		u.Refuse()
	}
}

func (u *unpacker) value(v reflect.Value, at string) {
	switch into := v.Addr().Interface().(type) {
	case **Schema:
		*into = u.schema(at, "")
	case *[]Property:
		for more := u.Object(); more; more = u.NextMember() {
			name := u.Key()
			*into = append(*into, Property{Name: name, Schema: u.schema(at, at+"/properties/"+name)})
		}
	case **Pattern:
		*into = u.table.Patterns[u.Int()]
	case **Format:
		*into = u.table.Formats[u.Int()]
	case *Kinds:
		*into = kindsNamed(u.String())
	case *Bound:
		*into = Bound{N: int(u.Int()), Set: true}
	case *string:
		*into = u.String()
	case *int:
		*into = int(u.Int())
	case *bool:
		*into = u.Bool()
	default:
		u.composite(v, at)
	}
}

func (u *unpacker) composite(v reflect.Value, at string) {
	switch v.Kind() {
	case reflect.Slice:
		for more := u.Array(); more; more = u.NextItem() {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			u.value(v.Index(v.Len()-1), at)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		u.composite(v.Elem(), at)
	default:
		for more := u.Object(); more; more = u.NextMember() {
			u.field(v, u.Key(), at)
		}
	}
}
