package impl

import (
	"bytes"
	"reflect"
)

// Equal reports whether two values of a generated type are the same JSON value. Those that JSON cannot say,
// such as a union without a variant, are compared by their fields.
//
//go:noinline
func Equal(a, b Appender) bool {
	var equal bool
	err := withEncoding(a, func(first []byte) error {
		return withEncoding(b, func(second []byte) error {
			equal = bytes.Equal(first, second) || sameValue(first, second)
			return nil
		})
	})
	if err != nil {
		return reflect.DeepEqual(a, b)
	}
	return equal
}

func sameValue(first, second []byte) bool {
	a, errA := Canonical(first)
	b, errB := Canonical(second)
	return errA == nil && errB == nil && a == b
}
