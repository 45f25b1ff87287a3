package output

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// CheckGoNames refuses Go files that declare a name which another run has declared in the folder.
func (folder Folder) CheckGoNames(files []File) error {
	others, err := folder.Others()
	if err != nil {
		return err
	}
	holders := map[string]string{}
	for _, other := range others {
		if slices.ContainsFunc(files, func(f File) bool { return filepath.Base(f.Path) == other }) {
			continue // it is being replaced
		}
		content, _ := os.ReadFile(filepath.Join(folder.Dir, other)) // its own run may just have removed it
		for _, name := range declaredIn(content) {
			holders[name] = other
		}
	}
	if len(holders) == 0 {
		return nil
	}
	for _, f := range files {
		for _, name := range declaredIn(f.Content) {
			if other := holders[name]; other != "" {
				return source.Problem(filepath.Join(folder.Dir, other), "this file, from another run, declares %s, and so would %s; "+
					"pass --prefix if that is no root or definition, or else give both schemas to one run, write to another folder, or remove that schema's files if they are out of date", name, filepath.Base(f.Path))
			}
		}
	}
	return nil
}

// declaredIn returns the package-level names of a Go file, or of as much of it as parses.
func declaredIn(content []byte) []string {
	f, _ := parser.ParseFile(token.NewFileSet(), "", string(content), parser.SkipObjectResolution)
	var names []string
	for _, decl := range f.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}
