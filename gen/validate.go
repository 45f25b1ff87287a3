package gen

import (
	"errors"
	"io"
	"iter"
	"sync/atomic"

	"github.com/schemagen-go/schemagen/gen/internal/input/document"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Validator checks documents against one schema, with the engine that generated code has. It is
// safe for concurrent use.
type Validator struct {
	// Warnings are about the schema.
	Warnings []Diagnostic
	// Input is the syntax of every document, whatever its file's name: "json", "jsonc", "jsonl",
	// "yaml" or "toml". If it is empty, the name tells, and failing that the text.
	Input string
	// IgnoreTags reads a YAML value that has a tag such as !reference as if it had none.
	IgnoreTags bool

	schema       *impl.Schema
	maxBodyBytes int
	checked      *atomic.Int64
}

// Violation is a schemart.Violation with its place in a file. A document that cannot be parsed has
// one, whose Keyword is "syntax".
type Violation struct {
	Diagnostic
	Pointer, Keyword, SchemaLocation string
}

// String returns "file:line:col: pointer: message".
func (v Violation) String() string {
	v.Message = schemart.Violation{Pointer: v.Pointer, Message: v.Message}.String()
	return v.Diagnostic.String()
}

// NewValidator reads a schema file, which may have a fragment, as in "api.yaml#/$defs/order".
func NewValidator(schema string, d Dialect) (*Validator, error) {
	root, warnings, err := loadOne(schema, d)
	if err != nil {
		return nil, public(err)
	}
	return &Validator{Warnings: diagnostics(warnings), schema: table.New().Schema(root), maxBodyBytes: root.MaxBodyBytes, checked: new(atomic.Int64)}, nil
}

// FindDocuments returns the files that a path or a glob stands for, in a fixed order. Of a folder,
// it takes the JSON, JSON Lines, YAML and TOML files at any depth.
func FindDocuments(pattern string) ([]string, error) {
	paths, err := findFiles(pattern, "document", document.Extensions())
	return paths, public(err)
}

// Validate yields the violations of each document in r: one of JSON or TOML, several of YAML, or
// one a line of JSON Lines. The last two are read as streams. Where a document gets no verdict, since
// it is unreadable or past a limit, Validate yields an *Error, and goes on if it can.
func (v *Validator) Validate(name string, r io.Reader) iter.Seq2[Violation, error] {
	return func(yield func(Violation, error) bool) {
		options := document.Options{Syntax: document.Syntax(v.Input), IgnoreTags: v.IgnoreTags}
		for doc, err := range document.Read(name, r, options) {
			var found []Violation
			if err == nil {
				v.checked.Add(1)
				found, err = v.check(doc)
			} else {
				found, err = unparsed(name, err)
			}
			for _, violation := range found {
				if !yield(violation, nil) {
					return
				}
			}
			if err != nil && !yield(Violation{}, public(err)) {
				return
			}
		}
	}
}

// Checked returns how many documents Validate has checked so far. JSON Lines may hold none, so the
// absence of violations alone does not show that anything was valid.
func (v *Validator) Checked() int { return int(v.checked.Load()) }

// unparsed tells text that is malformed, which is a verdict, from text that could not be read.
func unparsed(name string, err error) ([]Violation, error) {
	d, ok := errors.AsType[*source.Diagnostic](err)
	switch {
	case !ok:
		return nil, problem(name, "cannot read the document: %v", reason(err))
	case !source.IsMalformed(d):
		return nil, err
	default:
		return []Violation{violationAt(d.Pos, schemart.Violation{Keyword: "syntax", Message: d.Message})}, nil
	}
}

func (v *Validator) check(doc document.Document) ([]Violation, error) {
	var err error
	if v.maxBodyBytes > 0 && len(doc.JSON) > v.maxBodyBytes {
		err = impl.TooLarge(len(doc.JSON), v.maxBodyBytes, v.schema) // unread, as generated code leaves it
	} else if err = impl.Validate(v.schema, doc.JSON); err == nil {
		return nil, nil
	}
	if syntax, ok := errors.AsType[*schemart.SyntaxError](err); ok {
		message := "malformed JSON: " + syntax.Message + doc.SyntaxAdvice()
		return []Violation{violationAt(doc.At(syntax.Offset), schemart.Violation{Keyword: "syntax", Message: message})}, nil
	}
	invalid, ok := errors.AsType[*schemart.ValidationError](err)
	if !ok {
		return nil, source.Errorf(doc.Start, "no verdict: %v", err)
	}
	found := make([]Violation, len(invalid.Violations))
	for i, pos := range doc.Locate(invalid.Violations) {
		found[i] = violationAt(pos, invalid.Violations[i])
		if doc.IsOctal(found[i].Pointer) {
			found[i].Message += " (a leading zero makes a YAML number octal; drop the zero, or quote the value)"
		}
	}
	return found, nil
}

func violationAt(pos source.Pos, v schemart.Violation) Violation {
	return Violation{Diagnostic{pos.File, pos.Line, pos.Column, v.Message}, v.Pointer, v.Keyword, v.SchemaLocation}
}
