// Package golang prints a model as Go.
//
// A model and its names go in, and [Emit] gives files in memory. Neither is changed. The input order.json gives
//
//	order_types.go     the types and their constants
//	order_methods.go   their getters, and the functions of enums and unions
//	order_builders.go  their builders
//	order_codec.go     decodeOrder, encodeOrder and checkOrder, and the functions and methods that call them
//	order_schema.go    the tables that the runtime's engine evaluates
//	order_export.go    the schemas for model APIs, if any were asked for
//
// With TypesOnly there is only order_types.go, as plain*.go prints it.
//
// What to check comes from a checks.Plan. This package decides only how Go holds each value (slot.go).
package golang

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Package is one Go package to print.
type Package struct {
	Name       string
	ImportPath string
	Runtime    string // the import path of schemart
	Units      []Unit
	// Home returns the package that declares a unit's types.
	Home func(*model.Unit) *Package

	// Tags lists struct tag keys, such as yaml, that get the same value as json.
	Tags []string
	// Field returns what the user has said of the member that a schema declares. It may be nil.
	Field func(*graph.Node) FieldOptions
	// HandWritten has the methods that the user has added to the package, such as "Status.Scan".
	HandWritten map[string]bool

	NoBuilders, NoGetters, NoYAML bool
	// TypesOnly asks for plain types, which need no runtime (plain.go).
	TypesOnly bool
}

// FieldOptions is what the user has said of one field.
type FieldOptions struct {
	Tags map[string]string
	// Pointer, if set, says whether the field is a pointer.
	Pointer *bool
}

// Unit is the part of a package that comes from one input.
type Unit struct {
	*model.Unit
	Stem   string // starts the names of its files
	Header string // the sentence that marks them as generated
	Schema []byte // the root's self-contained JSON Schema
	// Exports holds the root as it is exported for APIs.
	Exports []*export.Result
}

// File is one printed file.
type File struct {
	Name    string
	Content []byte
}

type emitter struct {
	*Package
	model *model.Model
	names *naming.Names
	plan  *checks.Plan

	unit     Unit
	private  map[string]bool // the unexported names of the package
	suffixes map[*model.Decl]string
	imports  map[string]string // name by path
	tables
	printer

	groups    map[*model.Decl]*fieldGroups // of wide structs
	accessors map[accessKey]string         // the functions that their getters and setters share
	replaced  map[*model.Decl]bool         // by types of the user's
	indirect  map[*model.Field]bool
	sized     bool // some type has a limit on its size
	mayDoubt  bool // the checker that is being printed leaves something to the engine
	// borrowed holds the types of other packages whose codecs this one has yet to print.
	borrowed []*model.Decl
}

// Emit prints a package.
func Emit(m *model.Model, names *naming.Names, p *Package) ([]File, error) {
	e := &emitter{
		Package: p, model: m, names: names, tables: newTables(), replaced: m.Replaced(),
		private: map[string]bool{}, suffixes: map[*model.Decl]string{}, imports: map[string]string{},
		indirect: map[*model.Field]bool{},
		groups:   map[*model.Decl]*fieldGroups{}, accessors: map[accessKey]string{},
	}
	var decls []*model.Decl
	for _, e.unit = range p.Units {
		decls = append(decls, e.decls()...)
	}
	for _, d := range decls {
		e.suffixes[d] = names.Types[d].Name
		for _, prefix := range [...]string{"decode", "encode", "check", "rules", "parse", "fields", "schema", "choices", "source"} {
			e.private[prefix+e.suffixes[d]] = true
		}
		e.nameSchema(d.Schema, "schema"+e.suffixes[d])
		e.sized = e.sized || d.Node.MaxBodyBytes > 0
	}
	reached := model.Reachable(decls...)
	e.findImports(reached)
	e.findCycles(reached)
	if p.TypesOnly {
		return e.plainFiles(decls)
	}
	e.countPatterns(reached)
	e.plan = checks.NewPlan(m, func(f *model.Field) bool { return e.fieldSlot(f).zeroIsAbsent })
	if err := e.checkPointers(decls); err != nil {
		return nil, err
	}

	for _, e.unit = range p.Units {
		if len(e.decls()) > 0 {
			e.typesFile()
			e.methodsFile()
			e.buildersFile()
			e.codecFile()
			e.exportFile()
		}
	}
	e.schemaFiles()
	return e.finish()
}

// decls returns the types that the current unit declares.
func (e *emitter) decls() []*model.Decl {
	return slices.DeleteFunc(slices.Clone(e.unit.Decls), func(d *model.Decl) bool { return e.replaced[d] })
}

// privateName returns an unexported name that nothing else in the package has.
func (e *emitter) privateName(wanted string) string {
	name := wanted
	for n := 2; e.private[name]; n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	e.private[name] = true
	return name
}

func (e *emitter) isLocal(d *model.Decl) bool { return e.Home(d.Unit) == e.Package }

// codec returns the name of one of a type's unexported functions. A package prints its own copy of
// those for another package's types, so that no package has to export them.
func (e *emitter) codec(verb string, d *model.Decl) *jen.Statement {
	if e.suffixes[d] == "" {
		name := e.privateName("decode" + naming.Words(e.Home(d.Unit).Name) + e.names.Types[d].Name)
		e.suffixes[d] = name[len("decode"):]
		e.borrowed = append(e.borrowed, d)
	}
	return jen.Id(verb + e.suffixes[d])
}

func (e *emitter) impl(name string) *jen.Statement { return jen.Qual(e.Runtime+"/impl", name) }

func (e *emitter) runtime(name string) *jen.Statement { return jen.Qual(e.Runtime, name) }
