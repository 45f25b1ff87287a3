package envelope

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/stream"
)

// Stream reads one JSON document in pieces, such as a tool's arguments while a model writes them. It belongs to one
// goroutine. The time that it takes is linear in the document, also with a Partial after each piece.
type Stream[T any] struct {
	blueprint *blueprint.Blueprint
	reader    *stream.Reader
	decode    func([]byte) (T, error)
	limit     int

	text    []byte
	partial T
	// err is the first fault, and isFinal says that more text would not change the verdict.
	err     error
	isFinal bool
}

// NewStream starts an empty stream. It takes at most the bytes that the schema allows, or else [DefaultMaxBytes].
func NewStream[T Document, P Pointer[T]](options ...Option) *Stream[T] {
	l := newLimits(options)
	s := &Stream[T]{blueprint: blueprint.Of(reflect.TypeFor[T]()), decode: decode[T, P], limit: requestLimit[T](l)}
	if l.repairs || l.tolerates {
		s.err, s.isFinal = errors.New("envelope.NewStream: a stream neither repairs nor tolerates; give the whole text to Repair or Tolerant"), true
		return s
	}
	if s.blueprint == nil {
		s.err, s.isFinal = fmt.Errorf("envelope.NewStream[%T]: %w", s.partial, blueprint.ErrUnknown), true
		return s
	}
	s.reader = stream.NewReader(s.blueprint, reflect.ValueOf(&s.partial).Elem())
	return s
}

// Write adds a piece, which may end anywhere. It fails once no continuation can be valid, and then keeps failing.
// That is noticed at once for malformed JSON, a wrong type, enum value or constant, an unknown member, and a length or
// a count past its maximum; for all other rules of a string or a number when that is complete; and for a missing
// member at the end of its object. The rest, such as uniqueItems and not, waits for Close.
func (s *Stream[T]) Write(delta []byte) (int, error) {
	if s.isFinal {
		return 0, s.err
	}
	if size := len(s.text) + len(delta); size > s.limit {
		s.err, s.isFinal = cmp.Or(s.err, s.tooLarge(size)), true
		return 0, s.err
	}
	s.text = append(s.text, delta...)
	if s.err != nil {
		return 0, s.err
	}
	violation, isJSON := s.reader.Write(delta)
	switch {
	case !isJSON:
		_, s.err = s.decode(s.reader.Closed(s.text))
		s.isFinal = true
	case violation != nil:
		s.err = s.blueprint.Invalid(*violation)
	default:
		return len(delta), nil
	}
	return 0, s.err
}

// WriteString is Write for a string.
func (s *Stream[T]) WriteString(delta string) (int, error) { return s.Write([]byte(delta)) }

func (s *Stream[T]) tooLarge(size int) error {
	var invalid *schemart.ValidationError
	if _, hasOwnLimit := any(new(T)).(sized); hasOwnLimit && errors.As(impl.TooLarge(size, s.limit, s.blueprint.Schema), &invalid) {
		return s.blueprint.Invalid(invalid.Violations...)
	}
	return &schemart.LimitError{Limit: "document size", Max: s.limit}
}

// Partial returns all that is certain so far, so nothing in it is later taken back. Strings grow by whole characters.
// Numbers, literals and the values of enums appear when they are complete, and a union when its variant is known.
// What has not appeared is zero, so the value need not be valid.
//
// It shares memory with the stream: do not change it, and use its Clone to keep it past the next Write. After Write
// has failed it grows no more.
func (s *Stream[T]) Partial() T {
	if s.err == nil {
		s.reader.Fill()
	}
	return s.partial
}

// Close returns what parsing all the pieces as one text does. If Write has failed and the text is unfinished, the error
// is that of Write.
func (s *Stream[T]) Close() (T, error) {
	var none T
	if s.isFinal {
		return none, s.err
	}
	v, err := s.decode(s.text)
	if s.err != nil && errors.Is(err, io.ErrUnexpectedEOF) {
		return none, s.err
	}
	return v, err
}
