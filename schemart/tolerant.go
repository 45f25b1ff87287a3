package schemart

import (
	"encoding/json"
	"errors"
)

// Tolerant parses what a newer writer wrote, as any generated type: Tolerant[order.Order](data). It lists what the
// schema does not know, with pointers into the document as it was written:
//
//   - An unknown enum value is kept, so its IsValid is false.
//   - An unknown member is left out.
//   - A variant with an unknown tag is left out of its list or object. Where the schema needs a value in its place, the
//     union has no variant set; if that is one struct, it has the tag and the members that all variants share.
//
// All else that is wrong is an error, as for the type's parser. A value that keeps something unknown fails Validate.
func Tolerant[T any, P generated[T]](data []byte) (v T, unknown []Violation, err error) {
	var blueprint interface {
		Tolerate(target json.Unmarshaler, data []byte) ([]struct{ Pointer, Keyword, SchemaLocation, Message string }, error)
	}
	if !errors.As(P(new(T)).UnmarshalJSON([]byte(probe)), &blueprint) {
		return v, nil, notGenerated(v)
	}
	details, err := blueprint.Tolerate(P(&v), data)
	for _, d := range details {
		unknown = append(unknown, d)
	}
	return v, unknown, err
}
