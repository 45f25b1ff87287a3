package gen

import (
	"io"
	"iter"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/document"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/validate"
	"github.com/schemagen-go/schemagen/schemart"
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

	validator *validate.Validator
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

// NewValidator reads a schema file, which may have a fragment, as in "api.yaml#/$defs/order". Kubernetes CRDs
// may also be a folder or a glob. Each document is then checked against the one that its apiVersion and kind name.
func NewValidator(schema string, d Dialect) (*Validator, error) {
	loaded, err := pipeline.LoadToValidate(schema, config.Dialect(d))
	if err != nil {
		return nil, public(err)
	}
	return &Validator{Warnings: diagnostics(loaded.Warnings), validator: validate.New(loaded)}, nil
}

// FindDocuments returns the files that a path or a glob stands for, in a fixed order. Of a folder,
// it takes the JSON, JSON Lines, YAML and TOML files at any depth.
func FindDocuments(pattern string) ([]string, error) {
	files, err := find.Files(pattern, "document", document.Extensions())
	return files, public(err)
}

// Validate yields the violations of each document in r: one of JSON or TOML, several of YAML, or
// one a line of JSON Lines. The last two are read as streams. Where a document gets no verdict, since
// it is unreadable or past a limit, Validate yields an *Error, and goes on if it can.
func (v *Validator) Validate(name string, r io.Reader) iter.Seq2[Violation, error] {
	return func(yield func(Violation, error) bool) {
		options := document.Options{Syntax: document.Syntax(v.Input), IgnoreTags: v.IgnoreTags}
		for found, err := range v.validator.Read(name, r, options) {
			violation := Violation{diagnosticAt(found.Pos, found.Message), found.Pointer, found.Keyword, found.SchemaLocation}
			if !yield(violation, public(err)) {
				return
			}
		}
	}
}

// Checked returns how many documents Validate has checked so far. JSON Lines may hold none, so the
// absence of violations alone does not show that anything was valid.
func (v *Validator) Checked() int { return v.validator.Checked() }

// Skipped returns how many documents Validate has passed over so far since no CRD is for them, by their apiVersion
// and kind, as in "v1 Service".
func (v *Validator) Skipped() map[string]int { return v.validator.Skipped() }
