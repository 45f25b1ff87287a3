package gen

import (
	"encoding/json"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/gen/internal/tools/diff"
)

// DiffOptions says what to compare, and what fails the check. A Config from LoadConfig adds what its
// file has under diff.
type DiffOptions struct {
	// Direction is "backward", the default, which asks whether every old document is still valid;
	// "forward", which asks whether the old schema accepts every new document; or "both". For the
	// operations of an API, "backward" asks whether old clients work with the new API, so it holds responses forward.
	Direction string
	// Definitions compares each definition with its namesake, even where the root constrains something.
	Definitions bool
	// API makes changes to the generated API fail, and Strict makes notes fail.
	API, Strict bool
	// Ignore lists the ids of rules to leave out.
	Ignore []string
}

// Change is one difference in meaning between two versions of a schema. Its position is in the new
// version, or in the old one for something that is gone.
type Change struct {
	Diagnostic
	// Revision is set where File is to be read at that git revision.
	Revision string
	Rule     string
	// Direction is "backward", "forward" or "api".
	Direction string
	// Level is "breaking", "may-break" or "note", and "safe" in Comparison.Safe.
	Level string
	// Witness is a document that one version accepts and the other refuses, or nil.
	Witness json.RawMessage
	// Definition is the definition that Witness is a document of, or empty for the root.
	Definition string
	// Operation is the operation of an API, such as "GET /pets", or the version of a CRD. It is empty for a plain schema.
	Operation string
	// Fails says that the change fails the check.
	Fails bool

	// These serve only to word and arrange a report.
	gist     compat.Gist
	inputs   []string
	received bool
}

// Comparison is the changes between two versions, with those to the generated API last.
type Comparison struct {
	Changes []Change
	// Safe lists what the new version adds or allows, where that breaks nobody in the directions that were asked about.
	// These fail no check.
	Safe     []Change
	Warnings []Diagnostic
}

// Bump returns the part of a semantic version that the changes call for raising. It is "major" if one fails the check
// and is no note, "minor" if documents are concerned in any other way, and otherwise "patch".
func (c *Comparison) Bump() string { return c.report().Bump() }

// Lines returns the report that the command prints, in which the changes with one cause are told together. A line may
// hold any character of the schemas.
func (c *Comparison) Lines() []string { return c.report().Lines() }

// Markdown returns a report for a pull request.
func (c *Comparison) Markdown() string { return c.report().Markdown() }

func (c *Comparison) report() *diff.Report {
	return &diff.Report{
		Changes: convertAll(c.Changes, Change.internal), Safe: convertAll(c.Safe, Change.internal),
		Warnings: convertAll(c.Warnings, func(d Diagnostic) *source.Diagnostic { return source.Errorf(d.pos(), "%s", d.Message) }),
	}
}

func (d Diagnostic) pos() source.Pos { return source.Pos{File: d.File, Line: d.Line, Column: d.Column} }

func (c Change) internal() diff.Change {
	return diff.Change{Revision: c.Revision, Fails: c.Fails, Inputs: c.inputs, Change: compat.Change{
		Rule: c.Rule, Direction: compat.Direction(c.Direction), Level: compat.Level(c.Level), Pos: c.pos(), Message: c.Message,
		Witness: c.Witness, Definition: c.Definition, Operation: c.Operation, Gist: c.gist, Received: c.received,
	}}
}

// Failed reports whether any change fails the check.
func (c *Comparison) Failed() bool {
	return slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Fails })
}

// Diff compares two schema files, which may have fragments, or two folders. The generated API has the names of the
// output of c that lists one of the schemas, if any does.
func Diff(oldSchema, newSchema string, c Config, o DiffOptions) (*Comparison, error) {
	return publicComparison(diff.Files(oldSchema, newSchema, c.internal(), diff.Options(o)))
}

// DiffAgainst compares every schema of c with what it was at a git revision. Where c is from
// LoadConfig, the config file is read at that revision too. It runs the git command.
func DiffAgainst(revision string, c Config, o DiffOptions) (*Comparison, error) {
	return publicComparison(diff.Against(revision, c.internal(), diff.Options(o)))
}

func publicComparison(report *diff.Report, err error) (*Comparison, error) {
	if err != nil {
		return nil, public(err)
	}
	return &Comparison{Changes: convertAll(report.Changes, publicChange), Safe: convertAll(report.Safe, publicChange), Warnings: diagnostics(report.Warnings)}, nil
}

func publicChange(c diff.Change) Change {
	return Change{
		Diagnostic: diagnosticAt(c.Pos, c.Message),
		Revision:   c.Revision,
		Rule:       c.Rule,
		Direction:  string(c.Direction),
		Level:      string(c.Level),
		Witness:    c.Witness,
		Definition: c.Definition,
		Operation:  c.Operation,
		Fails:      c.Fails,
		gist:       c.Gist,
		inputs:     c.Inputs,
		received:   c.Received,
	}
}
