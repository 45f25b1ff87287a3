package impl

import (
	"reflect"
	"sync"
	"unsafe"
)

// The tables in this file stand in for generated code that would be slow to compile.

// Set holds the values of a large enum.
type Set[T comparable] struct {
	Values []T

	once sync.Once
	has  map[T]bool
}

// Has reports whether v is one of the values.
func (s *Set[T]) Has(v T) bool {
	s.once.Do(func() {
		s.has = make(map[T]bool, len(s.Values))
		for _, value := range s.Values {
			s.has[value] = true
		}
	})
	return s.has[v]
}

// All returns a copy of the values.
func (s *Set[T]) All() []T { return append([]T(nil), s.Values...) }

// Fields describes a struct T that has very many fields.
type Fields[T any] struct {
	// List has an entry for each of the first fields of T, in their order.
	List []Field

	once     sync.Once
	byName   map[string]*Field
	required []int // positions in List
}

// Field is a field that holds a member of an object.
type Field struct {
	Name string
	// Group is the same for fields that the same code reads, writes and checks.
	Group    int
	Required bool

	position int
	offset   uintptr
	quoted   string
}

// Quoted returns the member's name as JSON, with the colon.
func (f *Field) Quoted() string { return f.quoted }

func (t *Fields[T]) prepare() {
	structure := reflect.TypeFor[T]()
	t.byName = make(map[string]*Field, len(t.List))
	for i := range t.List {
		f := &t.List[i]
		f.position, f.offset = i, structure.Field(i).Offset
		f.quoted = string(AppendQuoted(nil, f.Name)) + ":"
		t.byName[f.Name] = f
		if f.Required {
			t.required = append(t.required, i)
		}
	}
}

// Address is where a field is. The code for its group knows its type.
type Address = unsafe.Pointer

// Read reads an object into v. It calls read for each member that has a field, and other for the rest.
func (t *Fields[T]) Read(d *Decoder, v *T, read func(*Decoder, *T, *Field, Address), other func(d *Decoder, v *T, key string)) {
	t.once.Do(t.prepare)
	seen := make([]bool, len(t.List))
	for more := d.Object(); more; more = d.NextMember() {
		key := d.Key()
		if f := t.byName[key]; f != nil {
			read(d.First(&seen[f.position]), v, f, unsafe.Add(Address(v), f.offset))
		} else {
			other(d, v, key)
		}
	}
	for _, position := range t.required {
		d.Assert(seen[position])
	}
}

// Write calls write for each field of v.
func (t *Fields[T]) Write(e *Encoder, v *T, write func(*Encoder, *Field, Address)) {
	t.once.Do(t.prepare)
	for i := range t.List {
		f := &t.List[i]
		write(e, f, unsafe.Add(Address(v), f.offset))
	}
}

// Check reports whether check passes for each field of v.
func (t *Fields[T]) Check(c *Checker, v *T, check func(*Checker, *Field, Address) bool) bool {
	t.once.Do(t.prepare)
	for i := range t.List {
		f := &t.List[i]
		if !check(c, f, unsafe.Add(Address(v), f.offset)) {
			return false
		}
	}
	return true
}

// optional returns the field of v at a position, which must have the type *V.
func optional[V, T any](t *Fields[T], v *T, position int) **V {
	t.once.Do(t.prepare)
	return (**V)(unsafe.Add(Address(v), t.List[position].offset))
}

// GetOptional returns what the field at a position points to, or zero if that or v is nil.
//
//go:noinline
func GetOptional[V, T any](t *Fields[T], v *T, position int) (value V) {
	if v == nil {
		return value
	}
	if field := *optional[V](t, v, position); field != nil {
		return *field
	}
	return value
}

// SetOptional points the field at a position to a value.
//
//go:noinline
func SetOptional[V, T any](t *Fields[T], v *T, position int, value V) {
	*optional[V](t, v, position) = &value
}
