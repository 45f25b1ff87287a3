// Package harness serves the tests that run generated code. It generates many cases into one scratch
// module, compiles them in both languages, and holds every way of judging a document to one verdict.
//
// Cases go in, and [Run] writes what it finds into them. A test then reads the faults:
//
//	c := &harness.Case{Name: "id", Config: gen.Config{Outputs: harness.OneSchema("id.schema.json")}}
//	c.Documents = []*harness.Document{{Text: []byte(`0`), Want: harness.Invalid}}
//	harness.Run(t, []*harness.Case{c}, harness.Options{})
//	faults := c.AllFaults() // none, if Go, TypeScript, the engine and the oracle all refuse 0
package harness

import "github.com/schemagen-go/schemagen/gen"

// Verdict is what becomes of a document.
type Verdict string

// The verdicts. The last three stand for a SyntaxError, a RangeError and a LimitError.
const (
	Valid     Verdict = "valid"
	Invalid   Verdict = "invalid"
	Malformed Verdict = "malformed"
	Range     Verdict = "range"
	Limit     Verdict = "limit"
)

// Case is a run of the generator, and documents for the root of its first output's first schema.
type Case struct {
	// Name is the case's folder in the scratch module.
	Name string
	// Config has the folders of its outputs relative to the case's own. Run sets the runtimes.
	Config    gen.Config
	Documents []*Document

	// Files is what Run generated, without the runtimes, by path within the case's folder.
	Files    map[string]string
	Warnings []gen.Diagnostic
	// Err is why nothing was generated.
	Err error
	// Faults lists what the compilers and vet said.
	Faults []string
}

// Document is a text with the verdict that it must get.
type Document struct {
	Text []byte
	Want Verdict
	// NotTS is for what JSON.parse reads differently from Go, such as large numbers.
	NotTS bool
	// NotOracle is for what the specification leaves open, such as a limit on the body's size.
	NotOracle bool
	// MayBeRange lets Go give Range for Valid, where it is not known which types hold the numbers.
	MayBeRange bool

	// Go and TS are what the generated code said, or nil if it did not run.
	Go, TS *Outcome
	// Faults lists every disagreement.
	Faults []string
}

// Outcome is what a driver reports of a document.
type Outcome struct {
	Verdict    Verdict
	Violations []Violation
	// Error is the text of an error that has no violations.
	Error string
	// Getters has a line for each getter of a valid document's type, with what it returns.
	Getters []string
	// Replies has a valid document as each of the root's wrappers encodes it, by target. One that has no place for
	// the document is left out.
	Replies map[string]string
	// Filled is what becomes of the document when its defaults are filled in, and FilledText the result if that is valid.
	Filled     Verdict
	FilledText string
	// Readings has what "repair" and "tolerant" make of the document.
	Readings map[string]Reading
	// Faults lists where the language's entry points disagree with each other.
	Faults []string
}

// Violation is a violation in either language.
type Violation struct{ Pointer, Keyword, SchemaLocation, Message string }

// IsBodyLimit reports whether v is about a body's size, which parsers check and the engine does not.
func (v Violation) IsBodyLimit() bool { return v.Keyword == "x-maxRequestBodyBytes" }

// OneSchema returns the outputs that turn a schema into the folders go and ts.
func OneSchema(path string) []gen.Output {
	return []gen.Output{{Schemas: []string{path}, Go: gen.GoOutput{Dir: "go", Package: "example"}, TS: gen.TSOutput{Dir: "ts"}}}
}

func (c *Case) schema() string { return c.Config.Outputs[0].Schemas[0] }
