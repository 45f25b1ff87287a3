package impl

import (
	"encoding/json"
	"fmt"

	"github.com/schemagen-go/schemagen/schemart"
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
func Value[T any](field *T) (value T) {
	if field == nil {
		return value
	}
	return *field
}

// ValueOr returns what a field points to, or its default.
func ValueOr[T any](field *T, otherwise T) T {
	if field == nil {
		return otherwise
	}
	return *field
}

// Held returns the address of a member's value, or nil if the member is absent or null.
//
//go:noinline
func Held[T any](member *schemart.Nullable[T]) *T {
	if member.Null || member.IsZero() {
		return nil
	}
	return &member.Value
}

// Store sets a field of a builder's value, and returns the builder.
func Store[B, T any](b B, field *T, value T) B {
	*field = value
	return b
}

// StoreAt is Store for a field that may be a gap, or have some, at a JSON pointer.
func StoreAt[B, T any](b B, field *T, value T, g *Gaps, pointer string) B {
	g.Set(pointer)
	return Store(b, field, value)
}

// StoreItem is Store for one more item of a list.
func StoreItem[B any, L ~[]T, T any](b B, list *L, item T) B {
	*list = append(*list, item)
	return b
}

// StoreEntry is Store for one entry of a map, which it makes if need be.
func StoreEntry[B any, M ~map[K]V, K comparable, V any](b B, members *M, key K, value V) B {
	if *members == nil {
		*members = M{}
	}
	(*members)[key] = value
	return b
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

// As returns a value as another type whose schema it obeys.
func As[T any, P interface {
	*T
	json.Unmarshaler
}](value Appender) (v T, err error) {
	err = Revalidate(value, P(&v))
	return v, err
}

// Text returns a value as people write it: a string without quotes, and anything else as JSON.
func Text(value Appender) ([]byte, error) {
	text, err := value.AppendJSON(nil)
	if err != nil || text[0] != '"' {
		return text, err
	}
	return []byte(Default(string(text), (*Decoder).String)), nil
}

// Display is Text as a string. It returns "" unless a union has one value, which JSON can say.
func Display(value Appender) string {
	text, err := Text(value)
	if err != nil {
		return ""
	}
	return string(text)
}

// Print writes the text of a union, with the verb and the flags that fmt was given for it.
func Print(f fmt.State, verb rune, text string) {
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), text) // a State has no way to report an error
}
