package golang

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen"
)

const ownRuntime = "github.com/schemagen-go/schemagen/schemart"

// Runtime returns a copy of the runtime's packages that the generated files import, directly or not,
// for use under another import path. Each package is one file, whose content is the same for every run
// that may share it. Names are relative to the runtime's folder.
func Runtime(importPath, header string, generated [][]byte) ([]File, error) {
	needed := []string{"."}
	note := func(content []byte) error {
		f, err := parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range f.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if dir, ok := strings.CutPrefix(imported, importPath+"/impl"); ok && !slices.Contains(needed, "impl"+dir) {
				needed = append(needed, "impl"+dir)
			}
		}
		return nil
	}
	for _, content := range generated {
		if err := note(content); err != nil {
			return nil, err
		}
	}

	var files []File
	for i := 0; i < len(needed); i++ {
		p, err := readRuntimePackage(needed[i], importPath)
		if err != nil {
			return nil, err
		}
		content := p.file(header)
		if err := note(content); err != nil {
			return nil, err
		}
		files = append(files, File{path.Join(needed[i], p.name+".go"), content})
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// runtimePackage is the source files of one package of the runtime, taken apart to be joined.
type runtimePackage struct {
	importPath string // of the copy of schemart
	name       string
	doc        []byte
	// standard and own hold the line of each import, by path.
	standard, own map[string]string
	bodies        [][]byte
}

func readRuntimePackage(dir, importPath string) (*runtimePackage, error) {
	names, err := fs.Glob(schemagen.Runtime, path.Join("schemart", dir, "*.go"))
	if err != nil {
		return nil, err
	}
	p := &runtimePackage{importPath: importPath, standard: map[string]string{}, own: map[string]string{}}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		if err := p.add(name); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *runtimePackage) add(name string) error {
	content, err := schemagen.Runtime.ReadFile(name)
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	f, err := parser.ParseFile(positions, name, content, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return err
	}
	offset := func(pos token.Pos) int { return positions.Position(pos).Offset }
	if bytes.Contains(content[:offset(f.Package)], []byte("//go:build")) {
		return fmt.Errorf("%s has a build constraint, so it cannot be joined with its package", name)
	}

	p.name = f.Name.Name
	if f.Doc != nil {
		p.doc = content[offset(f.Doc.Pos()):offset(f.Package)]
	}
	for _, spec := range f.Imports {
		p.addImport(spec)
	}
	headEnd := f.Name.End()
	for _, imports := range f.Decls {
		headEnd = imports.End()
	}
	if body := bytes.TrimSpace(content[offset(headEnd):]); len(body) > 0 {
		p.bodies = append(p.bodies, body)
	}
	return nil
}

// addImport notes an import, and points it at the copy if it is one of the runtime's.
func (p *runtimePackage) addImport(spec *ast.ImportSpec) {
	imported, _ := strconv.Unquote(spec.Path.Value)
	group, alias := p.standard, ""
	if spec.Name != nil {
		alias = spec.Name.Name + " "
	}
	if below, isOwn := strings.CutPrefix(imported, ownRuntime); isOwn {
		group, imported = p.own, p.importPath+below
		if below == "" && path.Base(imported) != "schemart" {
			alias = "schemart "
		}
	}
	group[imported] = "\t" + alias + strconv.Quote(imported) + "\n"
}

func (p *runtimePackage) file(header string) []byte {
	var groups []string
	for _, lines := range []map[string]string{p.standard, p.own} {
		var group strings.Builder
		for _, imported := range slices.Sorted(maps.Keys(lines)) {
			group.WriteString(lines[imported])
		}
		if group.Len() > 0 {
			groups = append(groups, group.String())
		}
	}
	head := fmt.Appendf(nil, "// %s\n\n%spackage %s", header, p.doc, p.name)
	if len(groups) > 0 {
		head = fmt.Appendf(head, "\n\nimport (\n%s)", strings.Join(groups, "\n"))
	}
	return append(bytes.Join(slices.Insert(p.bodies, 0, head), []byte("\n\n")), '\n')
}
