package impl

import (
	"encoding/json"
	"strings"
)

// What getters, setters and other short methods are made of.

// OrZero returns v, or an empty value in place of nil.
func OrZero[T any](v *T) *T {
	if v == nil {
		return new(T)
	}
	return v
}

// Value returns what a field points to, or the zero value.
func Value[T any](field *T) (value T) { return ValueOr(field, value) }

// ValueOr returns what a field points to, or its default.
func ValueOr[T any](field *T, otherwise T) T {
	if field == nil {
		return otherwise
	}
	return *field
}

// SetEntry sets one entry of a map, which it makes if need be.
func SetEntry[M ~map[K]V, K comparable, V any](members *M, key K, value V) {
	if *members == nil {
		*members = M{}
	}
	(*members)[key] = value
}

// Copy returns a value that shares no memory with v.
//
//go:noinline
func Copy[T any](v T) T {
	Detach(&v)
	return v
}

// Items returns a copy of a setter's arguments, which is not nil.
func Items[T any](items []T) []T { return Copy(append([]T{}, items...)) }

// Built is a builder's Build.
//
//go:noinline
func Built[T interface{ Validate() error }](value *T, g Gaps, s *Schema, encode func(*Encoder, *T)) (v T, err error) {
	err = g.Build(&v, any(value).(interface{ Validate() error }), s, func(e *Encoder) { encode(e, value) })
	return v, err
}

// MustHave returns v, and panics if err is not nil.
func MustHave[T any](v T, err error) T {
	Must(err)
	return v
}

// Replace is Nest for a value that takes the place of what was at the pointer.
//
//go:noinline
func (g *Gaps) Replace(pointer string, inner Gaps, value any) any {
	g.Clear(pointer)
	return g.Nest(pointer, inner, value)
}

// Clear is Set for a field, and Forget for what lies deeper.
//
//go:noinline
func (g *Gaps) Clear(pointer string) {
	if strings.Count(pointer, "/") == 1 {
		g.give(pointer)
	}
	g.Forget(pointer)
}

// As returns a value as another type whose schema it obeys.
func As[T any, P interface {
	*T
	json.Unmarshaler
}](value Appender) (v T, err error) {
	err = Revalidate(value, P(&v))
	return v, err
}

// Display returns a scalar as people write it: a string without quotes, and anything else as JSON.
func Display(value Appender) string {
	text, err := value.AppendJSON(nil)
	switch {
	case err != nil:
		return "<invalid>"
	case text[0] == '"':
		return Default(string(text), (*Decoder).String)
	default:
		return string(text)
	}
}
