package impl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
)

// Appender is any generated type.
type Appender interface {
	AppendJSON(dst []byte) ([]byte, error)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// withEncoding lends the encoding of a value to a function.
func withEncoding(value Appender, use func(text []byte) error) error {
	buf := buffers.Get().(*[]byte)
	text, err := value.AppendJSON((*buf)[:0])
	if err == nil {
		err = use(text)
	} else if own := (*ownTypeError)(nil); errors.As(err, &own) {
		err = use(own.text)
	}
	keepBuffer(buf, text)
	return err
}

func keepBuffer(buf *[]byte, grown []byte) {
	if cap(grown) <= 1<<20 {
		*buf = grown
		buffers.Put(buf)
	}
}

// Revalidate gives the verdict on a value by encoding it and parsing that into scratch.
//
//go:noinline
func Revalidate(value Appender, scratch json.Unmarshaler) error {
	return withEncoding(value, scratch.UnmarshalJSON)
}

const sizeKeyword = "x-maxRequestBodyBytes"

// TooLarge is the error for a body that is longer than the schema s allows.
func TooLarge(size, limit int, s *Schema) error {
	return violation("", sizeKeyword, fmt.Sprintf("must take at most %d bytes as JSON; got %d", limit, size), s.target().At+"/"+sizeKeyword)
}

// CheckSize adds the limit on a value's compact encoding to err, the verdict of parsing it from
// data.
func CheckSize(value Appender, err error, data []byte, limit int, s *Schema) error {
	check := func(text []byte) error {
		if len(text) > limit {
			return TooLarge(len(text), limit, s)
		}
		return nil
	}
	if err == nil {
		return withEncoding(value, check)
	}
	var invalid, large *schemart.ValidationError
	var x index
	if errors.As(err, &invalid) && len(data) > limit && x.readDocument(padded(data)) == nil &&
		errors.As(check(x.appendCompact(nil, 0, nil)), &large) {
		invalid.Violations = append(large.Violations, invalid.Violations...)
	}
	return err
}

// Must panics if err is not nil.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// Default returns a schema's default, which the generator has checked, as a new value. If a number
// in it overflows its Go type there is no default, rather than part of one.
func Default[T any](text string, decode func(*Decoder) T) T {
	d := NewDecoder([]byte(text))
	value := decode(&d)
	if d.engine != nil {
		d.engine.release()
	}
	if d.overflow != nil {
		return *new(T)
	}
	return value
}

// ValidateText gives the verdict on the text of a string enum.
//
//go:noinline
func ValidateText(s *Schema, text []byte) error { return Validate(s, AppendQuoted(nil, string(text))) }

// Pointer returns a pointer to a new variable that holds value.
func Pointer[T any](value T) *T { return &value }

// Unwrap joins the lines of a schema's text, which is compact JSON that was broken to fit the page.
func Unwrap(text string) []byte { return bytes.ReplaceAll([]byte(text), []byte("\n"), nil) }

// UnmarshalEnum sets *v to a text, if that is one of its enum's values. s is the enum's schema.
//
//go:noinline
func UnmarshalEnum[T TextEnum](v *T, text []byte, s *Schema) error {
	if !T(text).IsValid() {
		return ValidateText(s, text)
	}
	*v = T(text)
	return nil
}
