package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/example"
)

// Examples makes valid documents for one schema. It is not safe for concurrent use.
type Examples struct {
	// Warnings are about the schema.
	Warnings []Diagnostic

	series *example.Series
}

// NewExamples reads a schema file, which may have a fragment. The same seed gives the same documents.
func NewExamples(schema string, d Dialect, seed uint64) (*Examples, error) {
	loaded, err := pipeline.LoadSchema(schema, config.Dialect(d))
	if err != nil {
		return nil, public(err)
	}
	return &Examples{Warnings: diagnostics(loaded.Warnings), series: example.New(loaded, seed)}, nil
}

// Next returns a document as compact JSON. It repeats a recent one only where it finds no other. If
// it finds none at all, the error is an *Error.
func (e *Examples) Next() ([]byte, error) {
	text, err := e.series.Next()
	return text, public(err)
}
