package main

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// stream is an envelope.Stream whose values are pointers to a root.
type stream interface {
	Write([]byte) (int, error)
	partial() any
	close() (any, error)
}

type streamOf[T any] struct{ *envelope.Stream[T] }

func (s streamOf[T]) partial() any {
	v := s.Partial()
	return &v
}

func (s streamOf[T]) close() (any, error) {
	v, err := s.Close()
	return &v, err
}

// stream feeds a text byte by byte, and in pieces of random sizes. parsed and parseErr are what the parser gave.
func (o *outcome) stream(e entry, text []byte, parsed value, parseErr error) {
	r := rand.New(rand.NewPCG(1, uint64(len(text))))
	for _, longest := range []int{1, 7, 60} {
		s := e.newStream()
		var failure error
		for rest := text; len(rest) > 0; {
			n := min(len(rest), 1+r.IntN(longest)+len(text)/200)
			_, failure = s.Write(rest[:n])
			rest = rest[n:]
			so := s.partial()
			if parseErr == nil && failure != nil {
				o.fault("a stream refuses %s: %v", text[:len(text)-len(rest)], failure)
				return
			}
			if parseErr == nil && !leadsTo(reflect.ValueOf(so), reflect.ValueOf(parsed)) {
				o.fault("after %s a stream shows %s, which is taken back", text[:len(text)-len(rest)], show(so))
				return
			}
		}
		got, err := s.close()
		// A text that is wrong before its syntax breaks down has both verdicts.
		failedSooner := failure != nil && verdict(parseErr) == "malformed"
		if (verdict(err) != verdict(parseErr) && !failedSooner) || !reflect.DeepEqual(got, any(parsed)) {
			o.fault("a stream closes with %s, %v", show(got), err)
		}
		if parseErr != nil {
			continue
		}
		_, _ = s.Write([]byte(" ")) // which completes a number at the root
		if so := s.partial(); show(so) != show(parsed) {
			o.fault("at its end a stream shows %s", show(so))
		}
	}
}

func show(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// leadsTo reports whether a value can grow into another, without a change to anything that it shows.
func leadsTo(partial, final reflect.Value) bool {
	switch {
	case partial.IsZero():
		return true
	case !final.IsValid() || partial.Type() != final.Type():
		return false
	}
	switch partial.Kind() {
	case reflect.Pointer, reflect.Interface:
		return !final.IsNil() && leadsTo(partial.Elem(), final.Elem())
	case reflect.String:
		isWhole := partial.MethodByName("IsValid").IsValid() || partial.Type() == reflect.TypeFor[json.Number]()
		return partial.String() == final.String() || (!isWhole && strings.HasPrefix(final.String(), partial.String()))
	case reflect.Struct:
		for i := range partial.NumField() {
			if partial.Type().Field(i).IsExported() && !leadsTo(partial.Field(i), final.Field(i)) {
				return false
			}
		}
	case reflect.Slice:
		for i := range partial.Len() {
			if i >= final.Len() || !leadsTo(partial.Index(i), final.Index(i)) {
				return false
			}
		}
	case reflect.Map:
		for key, member := range partial.Seq2() {
			if other := final.MapIndex(key); !other.IsValid() || !leadsTo(member, other) {
				return false
			}
		}
	default:
		return partial.Equal(final)
	}
	return true
}
