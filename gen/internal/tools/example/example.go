// Package example makes a series of valid documents for one loaded schema, which differ where they
// can. A Series belongs to one goroutine.
//
//	series := example.New(schema, seed)
//	document, err := series.Next()
package example

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
)

const (
	tries          = 8 // for a document that is not a recent one
	mostRemembered = 4096
)

// Series remembers its recent documents, so as not to repeat them.
type Series struct {
	root    *graph.Node
	sampler *sample.Sampler
	recent  map[string]bool
	last    string
}

// New starts a series. The same seed gives the same documents.
func New(schema *pipeline.Schema, seed uint64) *Series {
	return &Series{root: schema.Root, sampler: sample.New(table.New(), seed), recent: map[string]bool{}}
}

// Next returns a document as compact JSON.
func (s *Series) Next() ([]byte, error) {
	for range tries {
		v, ok := s.sampler.Value(s.root)
		if !ok {
			break
		}
		s.last = string(v.JSON())
		if !s.recent[s.last] {
			break
		}
	}
	if s.last == "" {
		return nil, source.Errorf(s.root.Pos, "found no valid document; check that the schema can be satisfied, or give it one under examples")
	}
	if len(s.recent) == mostRemembered {
		clear(s.recent)
	}
	s.recent[s.last] = true
	return []byte(s.last), nil
}
