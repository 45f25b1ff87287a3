// Package golang prints a model as Go. Each unit becomes four files: its types, their builders,
// their codecs, and the tables from which the runtime's engine reports violations.
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/model"
	"github.com/schemagen-go/schemagen/gen/internal/naming"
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

	NoBuilders, NoGetters, NoYAML bool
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

	unit     Unit
	private  map[string]bool // the unexported names of the package
	suffixes map[*model.Decl]string
	imports  map[string]string // name by path
	tables

	indirect  map[*model.Field]bool
	checkable map[*model.Decl]bool
	nested    map[*model.Decl]bool // builders that other builders of the package take
	sized     bool                 // some type has a limit on its size
	// borrowed holds the types of other packages whose codecs this one has yet to print.
	borrowed []*model.Decl
}

// Emit prints a package.
func Emit(m *model.Model, names *naming.Names, p *Package) ([]File, error) {
	e := &emitter{
		Package: p, model: m, names: names, tables: newTables(),
		private: map[string]bool{}, suffixes: map[*model.Decl]string{}, imports: map[string]string{},
		checkable: map[*model.Decl]bool{}, nested: map[*model.Decl]bool{},
	}
	var decls []*model.Decl
	for _, u := range p.Units {
		decls = append(decls, u.Decls...)
	}
	for _, d := range decls {
		e.suffixes[d] = names.Types[d].Name
		for _, prefix := range [...]string{"decode", "encode", "check", "parse", "schema", "choices", "source"} {
			e.private[prefix+e.suffixes[d]] = true
		}
		e.nameSchema(d.Schema, "schema"+e.suffixes[d])
		e.sized = e.sized || d.Node.MaxBodyBytes > 0
	}
	reached := model.Reachable(decls...)
	e.findImports(reached)
	e.indirect = e.findCycles(reached)
	if err := e.checkPointers(decls); err != nil {
		return nil, err
	}

	var parts []part
	for _, e.unit = range p.Units {
		if len(e.unit.Decls) > 0 {
			parts = append(parts, part{e.unit, "types", e.typesFile()}, part{e.unit, "codec", e.codecFile()})
		}
	}
	parts = append(parts, e.builderFiles()...)
	return e.render(append(parts, e.schemaFiles()...))
}

// part is the declarations of one file.
type part struct {
	unit  Unit
	name  string
	decls []jen.Code
}

// render formats the files side by side, which is most of the generator's time.
func (e *emitter) render(parts []part) ([]File, error) {
	parts = slices.DeleteFunc(parts, func(p part) bool { return len(p.decls) == 0 })
	files, errs := make([]File, len(parts)), make([]error, len(parts))
	var wg sync.WaitGroup
	for i, p := range parts {
		wg.Go(func() {
			f := jen.NewFilePathName(e.ImportPath, e.Name)
			f.HeaderComment("// " + p.unit.Header)
			for importPath, name := range e.imports {
				if name == path.Base(importPath) {
					f.ImportName(importPath, name)
				} else {
					f.ImportAlias(importPath, name)
				}
			}
			for _, decl := range p.decls {
				f.Add(decl).Line()
			}
			var b bytes.Buffer
			files[i].Name = p.unit.Stem + "_" + p.name + ".go"
			if err := f.Render(&b); err != nil {
				errs[i] = fmt.Errorf("%s: the generator wrote invalid Go; please report this with the schema: %.300s", files[i].Name, err)
			}
			files[i].Content = groupImports(b.Bytes(), e.isStandard)
		})
	}
	wg.Wait()
	return files, errors.Join(errs...)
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
