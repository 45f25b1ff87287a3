// Package validate checks documents against one loaded schema, with the engine that generated code
// has. Text goes in; violations come out, each with its position in that text. A Validator is safe
// for concurrent use.
//
//	for violation, err := range validate.New(schema).Read("order.yaml", file, document.Options{}) { ... }
package validate

import (
	"errors"
	"io"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/schemagen-go/schemagen/gen/internal/input/document"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Validator checks documents, and counts them.
type Validator struct {
	// root is nil where there are CRDs of several kinds.
	root      *compiled
	resources []resource
	checked   atomic.Int64

	mutex   sync.Mutex
	skipped map[string]int
}

type compiled struct {
	schema       *impl.Schema
	maxBodyBytes int
}

// Violation is a violation with its place in a file.
type Violation struct {
	schemart.Violation
	Pos source.Pos
}

// New returns a Validator for a schema.
func New(schema *pipeline.Schema) *Validator {
	v := &Validator{skipped: map[string]int{}}
	schemas := table.New()
	if schema.Root != nil {
		v.root = &compiled{schemas.Schema(schema.Root), schema.Root.MaxBodyBytes}
	}
	for _, r := range schema.Resources {
		v.resources = append(v.resources, resource{r, &compiled{schemas.Schema(r.Schema), r.Schema.MaxBodyBytes}})
	}
	return v
}

// Read yields the violations of each document in r, and an error for each that gets no verdict.
func (v *Validator) Read(name string, r io.Reader, options document.Options) iter.Seq2[Violation, error] {
	return func(yield func(Violation, error) bool) {
		for doc, err := range document.Read(name, r, options) {
			var found []Violation
			if err == nil {
				found, err = v.check(doc)
			} else {
				found, err = unparsed(name, err)
			}
			for _, violation := range found {
				if !yield(violation, nil) {
					return
				}
			}
			if err != nil && !yield(Violation{}, err) {
				return
			}
		}
	}
}

// Checked returns how many documents have been checked so far.
func (v *Validator) Checked() int { return int(v.checked.Load()) }

// unparsed tells text that is malformed, which is a verdict, from text that could not be read.
func unparsed(name string, err error) ([]Violation, error) {
	d, ok := errors.AsType[*source.Diagnostic](err)
	switch {
	case !ok:
		return nil, source.Problem(name, "cannot read the document: %v", paths.Reason(err))
	case !source.IsMalformed(d):
		return nil, err
	default:
		return malformed(d.Pos, d.Message), nil
	}
}

func malformed(pos source.Pos, message string) []Violation {
	return []Violation{{Pos: pos, Violation: schemart.Violation{Keyword: "syntax", Message: message}}}
}

// verdict returns what the engine says of a document. As in generated code, one that is too large
// is not read.
func (c *compiled) verdict(data []byte) error {
	if c.maxBodyBytes > 0 && len(data) > c.maxBodyBytes {
		return impl.TooLarge(len(data), c.maxBodyBytes, c.schema)
	}
	return impl.Validate(c.schema, data)
}

func (v *Validator) verdict(data []byte) error {
	if v.resources != nil {
		return v.verdictOnManifest(data)
	}
	v.checked.Add(1)
	return v.root.verdict(data)
}

func (v *Validator) check(doc document.Document) ([]Violation, error) {
	err := v.verdict(doc.JSON)
	if err == nil {
		return nil, nil
	}
	if syntax, ok := errors.AsType[*schemart.SyntaxError](err); ok {
		message := "malformed JSON: " + syntax.Message + doc.SyntaxAdvice()
		return malformed(doc.At(syntax.Offset), message), nil
	}
	invalid, ok := errors.AsType[*schemart.ValidationError](err)
	if !ok {
		return nil, source.Errorf(doc.Start, "no verdict: %v", err)
	}
	found := make([]Violation, len(invalid.Violations))
	for i, pos := range doc.Locate(invalid.Violations) {
		found[i] = Violation{Pos: pos, Violation: invalid.Violations[i]}
		if doc.IsOctal(found[i].Pointer) {
			found[i].Message += " (a leading zero makes a YAML number octal; drop the zero, or quote the value)"
		}
	}
	return found, nil
}
