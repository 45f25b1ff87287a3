package impl

import (
	"github.com/schemagen-go/schemagen/schemart"
)

// Probe is how schemart.Load and package envelope learn the schema of a generated type, the latter whichever copy of
// the runtime that has. The text is no JSON, so UnmarshalJSON fails as ever, but the error is a [Blueprint].
// No type needs a method for that.
const Probe = "\x00blueprint"

// Blueprint is the SyntaxError for [Probe]. Parts and Invalid name only types that all copies of the runtime share.
type Blueprint struct {
	// Plan is set for a type such as OrderForOpenAI. It leads from a reply to a document of the schema.
	Plan string
	// Restore follows the Plan.
	Restore func(reply []byte) (document []byte, err error)

	schema *Schema
	decode any // a func(*Decoder, *T)
	cause  error
}

// withDecoder returns err, which gets the type's decoder if it is a Blueprint.
//
//go:noinline
func withDecoder(err error, decode any) error {
	if b, ok := err.(*Blueprint); ok { //nolint:errorlint // it comes straight from Finish
		b.decode = decode
	}
	return err
}

func (b *Blueprint) Error() string { return b.cause.Error() }

// Unwrap returns the SyntaxError.
func (b *Blueprint) Unwrap() error { return b.cause }

// Parts returns the *Schema of this copy of the runtime, and the Plan.
func (b *Blueprint) Parts() (schema any, plan string) { return b.schema, b.Plan }

// Document returns the document that a reply stands for, valid or not. Without a Plan, that is the reply.
func (b *Blueprint) Document(reply []byte) ([]byte, error) {
	if b.Restore == nil {
		return reply, nil
	}
	return b.Restore(reply)
}

// Invalid returns a ValidationError of this copy of the runtime.
func (b *Blueprint) Invalid(details []struct{ Pointer, Keyword, SchemaLocation, Message string }) error {
	invalid := &schemart.ValidationError{}
	for _, d := range details {
		invalid.Violations = append(invalid.Violations, d)
	}
	return invalid
}
