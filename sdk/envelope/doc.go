// Package envelope gets a typed, validated document out of a model's reply, an HTTP body or a JSON
// Lines stream, and says what was wrong where there is none.
//
// It serves every type that schemagen generates for a root or a definition, whichever copy of the
// runtime that type uses. Name the value type alone, as in Extract[workorder.WorkOrder](reply): the
// compiler infers the other type arguments.
//
//   - For a model's reply, use [Extract]. [Feedback] words an error for the model, and [Retry] joins the two.
//   - For a sloppy reply, use [Repair], and for a newer writer's document, [Tolerant]. [Repairing] and [Tolerating]
//     are the same as options.
//   - For a document that arrives in pieces, use [NewStream].
//   - For the tools that a model calls, use [Tools]. [Schema] gives a schema to a provider's SDK.
//   - For HTTP, use [Handler] on the server and [Call] on the client.
//   - For JSON Lines, use [ReadLines] and [WriteLines].
package envelope

// Document is a generated type.
type Document interface {
	Validate() error
	AppendJSON(dst []byte) ([]byte, error)
}

// Pointer is *T for a generated type T. It lets a function decode into a T, and is always inferred.
type Pointer[T any] interface {
	*T
	UnmarshalJSON(data []byte) error
}

// decode parses and validates one document.
func decode[T any, P Pointer[T]](data []byte) (T, error) {
	var v T
	err := P(&v).UnmarshalJSON(data)
	return v, err
}

// encode validates v and appends it to dst, without HTML escapes.
func encode[T Document](dst []byte, v T) ([]byte, error) {
	if err := v.Validate(); err != nil {
		return nil, err
	}
	return v.AppendJSON(dst)
}
