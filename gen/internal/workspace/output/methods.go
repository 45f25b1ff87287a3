package output

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// HandWrittenMethods returns the methods that the user's files add to a Go package, such as "Status.Scan".
func HandWrittenMethods(dir, packageName string) (map[string]bool, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	methods := map[string]bool{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || entry.IsDir() {
			continue
		}
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // another run may just have removed it
		if headerOf(content) != "" {
			continue
		}
		f, _ := parser.ParseFile(token.NewFileSet(), "", string(content), parser.SkipObjectResolution) // as much as parses
		for _, decl := range f.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv.NumFields() == 1 && f.Name.Name == packageName {
				methods[receiverName(fn)+"."+fn.Name.Name] = true
			}
		}
	}
	return methods, nil
}

func receiverName(method *ast.FuncDecl) string {
	for n := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := n.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
