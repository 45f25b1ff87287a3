// Package gotype reads the Go types that users name, and checks them against their packages. What it
// returns is printed from a checked type, so none of the user's text reaches generated code. It only reads
// the disk, and the caller owns each model.GoType that it gets.
//
//	expr, err := gotype.Parse("[]github.com/google/uuid.UUID")
//	scope, err := gotype.Load(dir, "example.com/shop/order", []*gotype.Expr{expr})
//	goType, err := scope.Resolve(expr) // []uuid.UUID, with its import
package gotype

import (
	"fmt"
	"go/ast"
	"go/parser"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// Expr is a type that has been parsed, but not looked up.
type Expr struct {
	text   string
	syntax ast.Expr
	// paths holds, by qualifier, the import paths that it may stand for.
	paths map[string][]string
	// byName says that a qualifier is a package's name, and not a stand-in for its one path.
	byName bool
	// aliases has the qualifiers that stand for their one path all the same, and importsKeyword is where imports go.
	aliases        map[string]string
	importsKeyword string
	local          bool // it names a type of the output's own package
}

var withPath = regexp.MustCompile(`[\w~][\w.~/+-]*\.[\pL_][\pL\pN_]*`)

// Parse reads a type whose names have import paths, such as "[]github.com/google/uuid.UUID".
func Parse(text string) (*Expr, error) {
	paths := map[string][]string{}
	source := withPath.ReplaceAllStringFunc(text, func(name string) string {
		dot := strings.LastIndexByte(name, '.')
		qualifier := "p" + strconv.Itoa(len(paths))
		paths[qualifier] = []string{name[:dot]}
		return qualifier + name[dot:]
	})
	return parse(&Expr{text: text}, source, func(qualifier string) []string { return paths[qualifier] })
}

// implied holds the packages that the files of go-jsonschema import unasked.
var implied = map[string]string{"json": "encoding/json", "netip": "net/netip", "time": "time"}

// ParseImported reads a type as a Go file with the given imports would, such as "uuid.UUID".
func ParseImported(text string, imports []string) (*Expr, error) {
	return parseByName(&Expr{text: text, importsKeyword: "imports"}, imports)
}

// ParseAliased is ParseImported for x-go-type, where some imports have a name of their own. aliases has their paths.
func ParseAliased(text string, imports []string, aliases map[string]string) (*Expr, error) {
	return parseByName(&Expr{text: text, aliases: aliases, importsKeyword: "x-go-type-import"}, imports)
}

func parseByName(e *Expr, imports []string) (*Expr, error) {
	e.byName = true
	return parse(e, e.text, func(qualifier string) []string {
		if path, ok := e.aliases[qualifier]; ok {
			return []string{path}
		}
		if path, ok := implied[qualifier]; ok {
			return append(slices.Clip(imports), path)
		}
		return imports
	})
}

func parse(e *Expr, source string, pathsOf func(qualifier string) []string) (_ *Expr, err error) {
	const longest = 1000
	if len(source) <= longest {
		e.syntax, err = parser.ParseExpr(source)
	}
	if e.syntax == nil || err != nil {
		return nil, e.malformed()
	}
	e.paths = map[string][]string{}
	ast.Inspect(e.syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				e.paths[qualifier.Name] = pathsOf(qualifier.Name)
			}
			return false
		case *ast.Ident:
			e.local = e.local || predeclared(n.Name) == nil
		}
		return true
	})
	for _, paths := range e.paths {
		if i := slices.IndexFunc(paths, func(path string) bool { return !isImportPath(path) }); i >= 0 {
			return nil, fmt.Errorf("%q is not an import path; write one such as github.com/google/uuid", paths[i])
		}
	}
	return e, nil
}

// isImportPath refuses, too, what the go command would take for a pattern or a file.
func isImportPath(path string) bool {
	return module.CheckImportPath(path) == nil && !strings.Contains(path, "...") &&
		!slices.Contains([]string{"C", "all", "cmd", "main", "std", "tool", "work"}, path)
}

func (e *Expr) malformed() error {
	return fmt.Errorf("%.100q is not a Go type that can be used here; write a type's name, or a pointer, slice, array or map of such", e.text)
}
