package impl

import (
	"encoding/json"
	"reflect"
)

// Any reads a value of any kind, with numbers as json.Number.
func (d *Decoder) Any() any {
	switch d.src[d.pos] {
	case '"':
		return boxed(d.StringPointer())
	case '{':
		return d.AnyObject()
	case '[':
		list := d.blocks.lists.one(d.blockSize(256))
		*list = d.AnyArray()
		return boxed(list)
	case 't', 'f':
		return d.Bool()
	case 'n':
		d.Assert(d.Null())
		return nil
	default:
		number := (*json.Number)(d.newString())
		*number = d.Number()
		return boxed(number)
	}
}

// AnyObject reads an object whose members may be anything.
func (d *Decoder) AnyObject() map[string]any {
	members := make([]member[string, any], 0, smallMap) // on the stack
	for more := d.Object(); more; more = d.NextMember() {
		members = append(members, member[string, any]{d.keep(d.Key()), d.Any()})
	}
	return mapOf(d, members)
}

// AnyArray reads an array whose items may be anything.
func (d *Decoder) AnyArray() []any {
	items := make([]any, 0, 16) // on the stack
	for more := d.Array(); more; more = d.NextItem() {
		items = append(items, d.Any())
	}
	if len(items) == 0 {
		return []any{}
	}
	list := d.blocks.values.several(len(items), d.blockSize(96))
	copy(list, items)
	return list
}

// Extra reads the value of a member that the schema does not list.
//
//go:noinline
func (d *Decoder) Extra(extra *map[string]any, key string) { Put(d, extra, d.keep(key), d.Any()) }

// Put adds a member to a map, which it makes if need be, and refuses a duplicate key.
func Put[M ~map[K]V, K ~string, V any](d *Decoder, members *M, key K, value V) {
	if *members == nil {
		*members = M{}
	}
	size := len(*members)
	(*members)[key] = value
	d.Assert(len(*members) > size)
}

// Raw reads a value of any kind as compact JSON.
func (d *Decoder) Raw() json.RawMessage {
	e, v := d.indexed()
	if e == nil {
		return nil
	}
	d.pos = int(e.tokens[v].end)
	return e.appendCompact(nil, v, nil)
}

// Custom reads a value into a type of the user's, through encoding/json. Verify must come first.
func (d *Decoder) Custom(into any) { d.custom(into, json.Unmarshal) }

func (d *Decoder) custom(into any, unmarshal func(raw []byte, into any) error) {
	start := d.pos
	d.mayGrow = true
	if raw := d.Raw(); raw != nil {
		// The variable may be on the stack, and the user's type may keep its address.
		variable := reflect.ValueOf(into).Elem()
		own := reflect.New(variable.Type())
		if err := unmarshal(raw, own.Interface()); err != nil {
			d.overflow = &misfit{start: start, end: d.pos, goType: variable.Type().String(), cause: err}
			d.Refuse()
		}
		variable.Set(own.Elem())
	}
}

// NonObject reads the next value unless it is an object, and reports whether it did. s is all that the value
// must obey.
func (d *Decoder) NonObject(into *json.RawMessage, s *Schema) bool {
	return d.src[d.pos] != '{' && d.readVerified(into, s)
}

func (d *Decoder) readVerified(into *json.RawMessage, s *Schema) bool {
	d.Verify(s)
	*into = d.Raw()
	return true
}
