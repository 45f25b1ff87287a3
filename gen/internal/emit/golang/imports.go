package golang

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// locals are the names that generated functions declare or import, which no other import may have.
var locals = strings.Fields(`at b c cmp d data dst e err f gaps overhead i item items json key more nested parsed pointer seen size
	text unmarshal v value fmt format idn impl regex reply schemart slog`)

// findImports names the packages that the types come from.
func (e *emitter) findImports(decls []*model.Decl) {
	e.imports[e.Runtime] = "schemart"
	for _, name := range [...]string{"impl", "impl/format", "impl/idn", "impl/regex", "impl/reply"} {
		e.imports[e.Runtime+"/"+name] = path.Base(name)
	}
	wanted := e.wantedImports(decls)
	// No import may be named init, and generated code may itself import time.
	taken := append(slices.Clone(locals), "init", "time")
	for _, importPath := range slices.Sorted(maps.Keys(wanted)) {
		if e.imports[importPath] != "" || importPath == "encoding/json" {
			continue
		}
		name := wanted[importPath]
		if importPath == "time" {
			e.imports[importPath] = importPath
			continue
		}
		// Locals may be numbered, as in item2.
		for slices.Contains(taken, strings.TrimRight(name, "0123456789")) || slices.Contains(taken, name) {
			name += "pkg"
		}
		e.imports[importPath] = name
		taken = append(taken, name)
	}
}

// wantedImports returns the names, by import path, of the other packages that declare these types or the
// user's types within them.
func (e *emitter) wantedImports(decls []*model.Decl) map[string]string {
	wanted := map[string]string{}
	var visit func(model.Shape)
	visit = func(s model.Shape) {
		for _, u := range s.Uses() {
			visit(u.Shape)
			if u.Custom == nil {
				continue
			}
			for name, importPath := range u.Custom.Imports {
				wanted[importPath] = name
			}
		}
	}
	for _, d := range decls {
		visit(d.Shape)
		if !e.isLocal(d) {
			home := e.Home(d.Unit)
			wanted[home.ImportPath] = home.Name
		}
	}
	return wanted
}

// param returns a setter's parameter, unless that would hide an import.
func (e *emitter) param(name string) string {
	isUsedInSetters := name == "cmp" || name == "i"
	isImport := slices.Contains(slices.Collect(maps.Values(e.imports)), name)
	// An import that is among the locals, such as format, is one of the runtime's that setters do without.
	hidesImport := isImport && !slices.Contains(locals, name)
	if isUsedInSetters || hidesImport {
		return "value"
	}
	return name
}

var qualified = regexp.MustCompile(`([\pL_][\pL\pN_]*)\.([\pL_][\pL\pN_]*)`)

// customType prints a type of the user's, which has been parsed and checked before.
func customType(t *model.GoType) *jen.Statement {
	code, from := jen.Null(), 0
	for _, m := range qualified.FindAllStringSubmatchIndex(t.Expr, -1) {
		code.Op(t.Expr[from:m[0]]).Qual(t.Imports[t.Expr[m[2]:m[3]]], t.Expr[m[4]:m[5]])
		from = m[1]
	}
	return code.Op(t.Expr[from:])
}

// isStandard reports whether a path is the standard library's. The user's own module may lack a dot too.
func (e *emitter) isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	module, _, _ := strings.Cut(e.ImportPath, "/")
	return !strings.Contains(first, ".") && first != module && !strings.HasPrefix(importPath, e.Runtime)
}
