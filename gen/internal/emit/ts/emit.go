// Package ts emits TypeScript.
//
// A unit of the model and its names go in, and [Emit] gives the text of its modules. [Runtime] gives the files
// that such modules import. Nothing that goes in is changed, and nothing is written to disk.
//
// For a root named Pet, pet.types.ts has the type (types.go, struct.go, array.go). pet.ts re-exports it, and has:
//
//	isPet                     a guard in straight-line code, from the plan of checks (check*.go)
//	validatePet, parsePet     these ask the guard first, and the engine only if it says no
//	redactPet                 a copy for logs, if a Pet can hold a secret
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
	// Open keeps the index signatures that an edition would leave out.
	Open bool
	// TypesOnly asks for one module, which has the types and needs no runtime.
	TypesOnly bool
	// Types is the import specifier of the unit's own module of types.
	Types string
}

// Code is the modules of a unit.
type Code struct {
	// Main is the module that others import. It re-exports Types, which is nil if Main holds the types itself.
	Main, Types []byte
}

// typesModule is what types.ts.tmpl prints.
type typesModule struct {
	Header  string
	Imports []string
	Decls   []declaration
	// JSON is the definition of JsonValue, for a module that needs it and has no runtime.
	JSON string
}

// module is what module.ts.tmpl prints. Every string in it is already code.
type module struct {
	Header    string
	Imports   []string
	Types     string
	Decls     []companions
	Constants []binding
	Checks    []function
	Tables    []binding
	Parts     []binding
}

type binding struct{ Doc, Name, Value string }

// declaration is a type, and its constants if it is an enum.
type declaration struct {
	Doc, Name, Type string
	Interface       bool
	Constants       []binding
	// Presets has the value of each member that has only one.
	Presets []binding
}

// companions is the functions and the builder that are exported with a type.
type companions struct {
	Name                string
	Is, Validate, Parse string
	Redact              string // empty for a type that can hold no secret
	Guard, Table        string
	Standard, Part      string // empty for an inline type
	Accepts             string // the guard that the parser asks
	MaxBytes            int

	Builder *builder
}

var parsedTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.ParseFS(templates.Files, "*.tmpl")
})

// Emit returns the modules of a unit, which must declare some type.
func Emit(m *model.Model, u *model.Unit, names *naming.Names, o Options) (Code, error) {
	scope := newScope(u, names, o)
	types, err := render("types.ts.tmpl", newTypesModule(scope.forTypes()))
	if err != nil || o.TypesOnly {
		return Code{Main: types}, err
	}
	main, err := render("module.ts.tmpl", newModule(m, scope))
	return Code{Main: main, Types: types}, err
}

func newTypesModule(scope *scope) typesModule {
	out := typesModule{Header: scope.options.Header}
	for _, d := range scope.unit.Decls {
		out.Decls = append(out.Decls, typeWriter{scope}.declare(d))
	}
	out.Imports = scope.imports()
	if scope.declaresJSON {
		out.JSON = jsonValue
	}
	return out
}

func newModule(m *model.Model, scope *scope) module {
	u, names, o := scope.unit, scope.names, scope.options
	var entries []entry
	for _, d := range u.Decls {
		if hasFunctions(d) {
			entries = append(entries, entry{names.Types[d].Name, d.Schema})
		}
	}
	analysis := analyse(entries, checks.GuardOptions{
		Accepts:         func(n *graph.Node, v *source.Value) bool { return m.Table.Accepts(n, asParsed(v)) },
		SkipUndescribed: u.Decls[0].Edition.GuardsSkipUndescribed,
	})
	tables := &tableWriter{scope: scope, analysis: analysis, compiled: m.Table, seen: map[*graph.Node]bool{}, files: map[*graph.Document]string{}}
	guards := newCheckWriter(scope, analysis, tables)
	types := typeWriter{scope}
	parts := newPartWriter(u)

	out := module{Header: o.Header, Types: quote(o.Types)}
	for _, d := range u.Decls {
		if !hasFunctions(d) {
			continue
		}
		scope.importType("errors", "Violation")
		scope.namespace("report")
		name := names.Types[d]
		decl := companions{Name: scope.typeName(d), Is: name.Is, Validate: name.Validate, Parse: name.Parse, MaxBytes: maxBodyBytes(d)}
		decl.Guard, decl.Table = guards.entry(d.Schema, decl.MaxBytes), tables.named(d.Schema)
		decl.Accepts = guards.forParser(d.Schema, name.Is)
		if tables.reachesSecret(d.Schema) {
			scope.importType("json", "JsonValue")
			decl.Redact = name.Redact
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
	out.Imports = scope.imports()
	return out
}

func render[Module module | typesModule](name string, data Module) ([]byte, error) {
	t, err := parsedTemplates()
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.ExecuteTemplate(&text, name, data)
	return text.Bytes(), err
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
	if d.Node.IsMinor && d.Target() != d {
		return false // those of the type that it is an alias of serve
	}
	switch asWritten(d).(type) {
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

// NewStream starts the builder of a type named Stream, in a module that has one.
const NewStream = "\nexport function newStream("

// Index returns index.ts, which re-exports the modules and the runtime's public names. runtime is empty if
// no module needs it. hasOwnStream says that a module has the function [NewStream], which then keeps its name.
func Index(header string, modules []string, runtime string, hasOwnStream bool) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\n", lineText(header))
	for _, m := range modules {
		fmt.Fprintf(&b, "export * from %s;\n", quote(m))
	}
	if runtime == "" {
		fmt.Fprintf(&b, "\n/** Any value that JSON can spell. */\nexport type JsonValue = %s;\n", jsonValue)
		return []byte(b.String())
	}
	fmt.Fprintf(&b, "export { canonicalJson } from %s;\n", quote(runtime+"/canonical.js"))
	fmt.Fprintf(&b, "export { LimitError, ValidationError, type Violation } from %s;\n", quote(runtime+"/errors.js"))
	fmt.Fprintf(&b, "export { ExtractError, extract } from %s;\n", quote(runtime+"/extract.js"))
	fmt.Fprintf(&b, "export { feedback } from %s;\n", quote(runtime+"/feedback.js"))
	fmt.Fprintf(&b, "export { load, merge, withDefaults } from %s;\n", quote(runtime+"/load.js"))
	for _, name := range []string{"repair", "retry", "tolerant"} {
		fmt.Fprintf(&b, "export { %s } from %s;\n", name, quote(runtime+"/"+name+".js"))
	}
	if !hasOwnStream {
		fmt.Fprintf(&b, "export { newStream } from %s;\n", quote(runtime+"/stream.js"))
	}
	fmt.Fprintf(&b, "export { tool, toolError, tools } from %s;\n", quote(runtime+"/tools.js"))
	fmt.Fprintf(&b, "export type { JsonValue } from %s;\n", quote(runtime+"/json.js"))
	fmt.Fprintf(&b, "export { level3 as runtimeLevel } from %s;\n", quote(runtime+"/level.js"))
	return []byte(b.String())
}
