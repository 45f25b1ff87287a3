package schemart

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// Nullable is a member that may be absent, null or a value. Only the zero Nullable is absent, so
// Nullable[string]{Value: "a"} holds a value. It takes Present, which [Some] sets, to hold a zero one.
type Nullable[T any] struct {
	Value   T
	Present bool // the member is there, be it null or not
	Null    bool // the member is null, whatever Value is
}

// Some returns a Nullable that holds value.
func Some[T any](value T) Nullable[T] { return Nullable[T]{Value: value, Present: true} }

// Null returns a Nullable that is null.
func Null[T any]() Nullable[T] { return Nullable[T]{Present: true, Null: true} }

// FromPtr returns a Nullable that holds *pointer, or that is null if pointer is nil.
func FromPtr[T any](pointer *T) Nullable[T] {
	if pointer == nil {
		return Null[T]()
	}
	return Some(*pointer)
}

// Get returns the value, and whether there is one.
func (n Nullable[T]) Get() (T, bool) { return n.Value, !n.Null && !n.IsZero() }

// Or returns the value, or fallback if n is absent or null.
func (n Nullable[T]) Or(fallback T) T {
	if value, ok := n.Get(); ok {
		return value
	}
	return fallback
}

// Ptr returns a pointer to a copy of the value, or nil if n is absent or null. As an argument of an SQL
// statement, nil is NULL.
func (n Nullable[T]) Ptr() *T {
	if value, ok := n.Get(); ok {
		return &value
	}
	return nil
}

// String returns "<absent>", "<null>", or the value as fmt prints it.
func (n Nullable[T]) String() string {
	switch {
	case n.Null:
		return "<null>"
	case n.IsZero():
		return "<absent>"
	default:
		return fmt.Sprint(n.Value)
	}
}

// IsZero reports whether n is absent. It makes the omitzero option of encoding/json work.
func (n Nullable[T]) IsZero() bool {
	return !n.Present && !n.Null && reflect.ValueOf(&n.Value).Elem().IsZero()
}

// MarshalJSON encodes the value, or else null.
func (n Nullable[T]) MarshalJSON() ([]byte, error) {
	if value, ok := n.Get(); ok {
		return json.Marshal(value)
	}
	return []byte("null"), nil
}

// UnmarshalJSON makes n present. It leaves n alone on failure.
func (n *Nullable[T]) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		*n = Null[T]()
		return nil
	}
	var value T
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	if err := dec.Decode(&value); err != nil {
		return err
	}
	*n = Some(value)
	return nil
}
