// Package blueprint gives the schema of a generated type, in the form that this module's engine evaluates.
//
// A type goes in, which may use any copy of the runtime. [Of] asks it for its table by [impl.Probe], and copies that
// once. The result is shared, so nobody may change it.
package blueprint

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// ErrUnknown is for a type whose runtime is too old to tell its schema.
var ErrUnknown = errors.New("this needs the schema of the type, which its runtime does not give; generate the package again with this version of schemagen")

// Blueprint is what is known of a generated type.
type Blueprint struct {
	// Schema has no Link, nor has any schema below it. Two types that share a schema get the same pointer.
	Schema *impl.Schema
	// IsWrapper says that the type is such as OrderForOpenAI. Its one field holds a document of Schema, and Plan
	// leads there from a reply. An empty Plan changes nothing.
	IsWrapper bool
	Plan      reply.Plan

	runtime probed
}

type detail = struct{ Pointer, Keyword, SchemaLocation, Message string }

// probed is the Blueprint of any copy of the runtime.
type probed interface {
	Parts() (schema any, plan string)
	Invalid([]detail) error
	Document(reply []byte) ([]byte, error)
	Tolerate(target json.Unmarshaler, data []byte) ([]detail, error)
}

// generated has the methods that tell a generated type from most others.
type generated interface {
	json.Unmarshaler
	Validate() error
	AppendJSON([]byte) ([]byte, error)
}

var known sync.Map // of *Blueprint, by reflect.Type

// Of returns the blueprint of a type, or nil if it is not generated or its runtime is too old.
func Of(t reflect.Type) *Blueprint {
	b, ok := known.Load(t)
	if !ok {
		b, _ = known.LoadOrStore(t, probe(t))
	}
	return b.(*Blueprint)
}

func probe(t reflect.Type) *Blueprint {
	value, isGenerated := reflect.New(t).Interface().(generated)
	if !isGenerated || embedsAnother(t) {
		return nil
	}
	var runtime probed
	if !errors.As(value.UnmarshalJSON([]byte(impl.Probe)), &runtime) {
		return nil
	}
	schema, plan := runtime.Parts()
	b := &Blueprint{Schema: adopt(schema), IsWrapper: plan != "", runtime: runtime}
	if b.IsWrapper && json.Unmarshal([]byte(plan), &b.Plan) != nil {
		return nil
	}
	return b
}

// embedsAnother is true for a struct of the user's that only has the methods of a generated one.
func embedsAnother(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Anonymous })
}

// Invalid returns a ValidationError of the type's own runtime.
func (b *Blueprint) Invalid(violations ...schemart.Violation) error {
	return b.runtime.Invalid((&schemart.ValidationError{Violations: violations}).Details())
}

// Document returns the document that a reply stands for, valid or not. It fails if the reply's form is wrong.
func (b *Blueprint) Document(reply []byte) ([]byte, error) { return b.runtime.Document(reply) }

// Tolerate is the Tolerant of the type's own runtime. target points to a zero value of the type.
func (b *Blueprint) Tolerate(target json.Unmarshaler, data []byte) (unknown []detail, err error) {
	return b.runtime.Tolerate(target, data)
}
