package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
)

// Examples makes valid documents for one schema. It is not safe for concurrent use.
type Examples struct {
	// Warnings are about the schema.
	Warnings []Diagnostic

	root    *graph.Node
	sampler *sample.Sampler
	recent  map[string]bool
	last    []byte
}

// NewExamples reads a schema file, which may have a fragment. The same seed gives the same documents.
func NewExamples(schema string, d Dialect, seed uint64) (*Examples, error) {
	root, warnings, err := loadOne(schema, d)
	if err != nil {
		return nil, public(err)
	}
	return &Examples{Warnings: diagnostics(warnings), root: root, sampler: sample.New(table.New(), seed), recent: map[string]bool{}}, nil
}

// Next returns a document as compact JSON. It repeats a recent one only where it finds no other. If
// it finds none at all, the error is an *Error.
func (e *Examples) Next() ([]byte, error) {
	const tries, mostRemembered = 8, 4096
	for range tries {
		v, ok := e.sampler.Value(e.root)
		if !ok {
			break
		}
		if e.last = v.JSON(); !e.recent[string(e.last)] {
			break
		}
	}
	if e.last == nil {
		return nil, public(source.Errorf(e.root.Pos, "found no valid document; check that the schema can be satisfied, or give it one under examples"))
	}
	if len(e.recent) == mostRemembered {
		clear(e.recent)
	}
	text := string(e.last)
	e.recent[text] = true
	return []byte(text), nil
}
