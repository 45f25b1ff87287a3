package envelope

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
)

// Tolerant parses what a newer writer wrote. It lists what the schema does not know, with pointers into the document as
// it was written:
//
//   - An unknown enum value is kept, so its IsValid is false.
//   - An unknown member is left out.
//   - A variant with an unknown tag is left out of its list or object. Where the schema needs a value in its place, the
//     union has no variant set; if that is one struct, it has the tag and the members that all variants share.
//
// All else that is wrong is an error, as for the type's parser. A value that keeps something unknown fails Validate.
// The runtime has the same function, schemart.Tolerant, for programs that do not import this package.
func Tolerant[T Document, P Pointer[T]](data []byte) (v T, unknown []Violation, err error) {
	r, err := read[T, P](data, limits{tolerates: true})
	return r.value, r.unknown, err
}

// unmarshal decodes a document into a zero value, with tolerance if that is asked for.
func unmarshal(target json.Unmarshaler, data []byte, l limits) (unknown []Violation, err error) {
	if !l.tolerates {
		return nil, target.UnmarshalJSON(data)
	}
	t := reflect.TypeOf(target).Elem()
	b := blueprint.Of(t)
	if b == nil {
		return nil, fmt.Errorf("envelope.Tolerant[%s]: %w", t, blueprint.ErrUnknown)
	}
	details, err := b.Tolerate(target, data)
	for _, d := range details {
		unknown = append(unknown, Violation(d))
	}
	return unknown, err
}
