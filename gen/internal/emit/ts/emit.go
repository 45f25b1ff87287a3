// Package ts emits TypeScript.
//
// A unit of the model and its names go in, and [Emit] gives the text of one module. [Runtime] gives the files
// that such modules import. Nothing that goes in is changed, and nothing is written to disk.
//
// For a root named Pet, the module has:
//
//	interface Pet             the type, from the model (types.go, struct.go)
//	isPet                     a guard in straight-line code, from the plan of checks (check*.go)
//	validatePet, parsePet     these ask the guard first, and the engine only if it says no
//	schema$Pet                the table that the engine evaluates (table.go)
//	PetSchema                 a Standard Schema (standard.go)
//	PetBuilder, newPet        a builder (builder.go)
//
// The templates in package templates give these their layout.
package ts

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/templates"
)

// Options says where a module stands and what it holds.
type Options struct {
	// Runtime is the import path of the runtime's folder from the output folder.
	Runtime string
	// Module gives the import specifier of another unit's module.
	Module func(*model.Unit) string
	// Header is the comment, less its first "// ", that marks the file as generated.
	Header     string
	NoBuilders bool
	// SkipUnlisted keeps guards out of the other members of an object that lists some and is silent on the rest.
	SkipUnlisted bool
}

// module is what module.ts.tmpl prints. Every string in it is already code.
type module struct {
	Header    string
	Imports   []string
	Decls     []declaration
	Constants []binding
	Checks    []function
	Tables    []binding
	Parts     []binding
}

type binding struct{ Doc, Name, Value string }

// declaration is a type and all that is exported with it.
type declaration struct {
	Doc, Name, Type string
	Interface       bool
	Constants       []binding

	Is, Validate, Parse string
	Guard, Table        string // empty for a type without functions
	Standard, Part      string // empty for an inline type
	MaxBytes            int

	Builder *builder
}

var parsedTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.ParseFS(templates.Files, "*.tmpl")
})

// Emit returns the module of a unit, and the runtime modules that it imports.
func Emit(m *model.Model, u *model.Unit, names *naming.Names, o Options) (code []byte, runtime []string, err error) {
	var entries []entry
	for _, d := range u.Decls {
		if hasFunctions(d) {
			entries = append(entries, entry{names.Types[d].Name, d.Schema})
		}
	}
	scope := newScope(u, names, o)
	analysis := analyse(entries, checks.GuardOptions{
		Accepts:      func(n *graph.Node, v *source.Value) bool { return m.Table.Accepts(n, asParsed(v)) },
		SkipUnlisted: o.SkipUnlisted,
	})
	tables := &tableWriter{scope: scope, analysis: analysis, compiled: m.Table, seen: map[*graph.Node]bool{}, files: map[*graph.Document]string{}}
	guards := newCheckWriter(scope, analysis, tables)
	types := typeWriter{scope}
	parts := newPartWriter(u)

	out := module{Header: o.Header}
	for _, d := range u.Decls {
		decl := types.declare(d)
		if name := names.Types[d]; hasFunctions(d) {
			scope.importType("errors", "Violation")
			scope.namespace("report")
			decl.Is, decl.Validate, decl.Parse = name.Is, name.Validate, name.Parse
			decl.MaxBytes = maxBodyBytes(d)
			decl.Guard, decl.Table = guards.entry(d.Schema, decl.MaxBytes), tables.named(d.Schema)
		}
		if d.Role != model.Inline {
			scope.namespace("standard")
			decl.Standard, decl.Part = names.Types[d].Schema, parts.named(d)
		}
		if !o.NoBuilders {
			decl.Builder = types.builder(d)
		}
		out.Decls = append(out.Decls, decl)
	}
	out.Checks = guards.functions()
	out.Tables = tables.functions()
	out.Parts = parts.functions()
	out.Constants = scope.constants
	out.Imports, runtime = scope.imports()

	t, err := parsedTemplates()
	if err != nil {
		return nil, nil, err
	}
	var text bytes.Buffer
	if err := t.ExecuteTemplate(&text, "module.ts.tmpl", out); err != nil {
		return nil, nil, err
	}
	return text.Bytes(), runtime, nil
}

// analysis is what the guards and the tables of one module need to know of its schemas.
type analysis struct {
	guards *checks.Guards
	labels *labels
}

func analyse(entries []entry, options checks.GuardOptions) *analysis {
	schemas := make([]*graph.Node, len(entries))
	for i, e := range entries {
		schemas[i] = e.schema
	}
	return &analysis{guards: checks.NewGuards(checks.NewReach(schemas), options), labels: newLabels(entries)}
}

// hasFunctions reports whether a type gets a guard, a validator and a parser.
func hasFunctions(d *model.Decl) bool {
	switch d.Shape.(type) {
	case *model.Struct, *model.Enum:
		return true
	}
	return d.Role != model.Inline
}

func maxBodyBytes(d *model.Decl) int {
	if d.Role == model.Inline {
		return 0 // it is never a whole document
	}
	return d.Node.MaxBodyBytes
}

// Index returns index.ts, which re-exports the modules and the runtime's public names.
func Index(header string, modules []string, runtime string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\n", lineText(header))
	for _, m := range modules {
		fmt.Fprintf(&b, "export * from %s;\n", quote(m))
	}
	fmt.Fprintf(&b, "export { canonicalJson } from %s;\n", quote(runtime+"/canonical.js"))
	fmt.Fprintf(&b, "export { LimitError, ValidationError, type Violation } from %s;\n", quote(runtime+"/errors.js"))
	fmt.Fprintf(&b, "export { ExtractError, extract } from %s;\n", quote(runtime+"/extract.js"))
	fmt.Fprintf(&b, "export { feedback } from %s;\n", quote(runtime+"/feedback.js"))
	fmt.Fprintf(&b, "export type { JsonValue } from %s;\n", quote(runtime+"/json.js"))
	fmt.Fprintf(&b, "export { level2 as runtimeLevel } from %s;\n", quote(runtime+"/level.js"))
	return []byte(b.String())
}
