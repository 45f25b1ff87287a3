package golang

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// locals are the names that generated functions declare or import, which no other import may have.
var locals = strings.Fields(`b c cmp d data dst e err gaps i item items json key more nested parsed pointer seen size
	text unmarshal v value format idn impl regex reply schemart`)

// findImports names the packages that the types come from.
func (e *emitter) findImports(decls []*model.Decl) {
	e.imports[e.Runtime] = "schemart"
	for _, name := range [...]string{"impl", "impl/format", "impl/idn", "impl/regex", "impl/reply"} {
		e.imports[e.Runtime+"/"+name] = name[strings.LastIndexByte(name, '/')+1:]
	}
	wanted := map[string]string{}
	var visit func(model.Shape)
	visit = func(s model.Shape) {
		for _, u := range s.Uses() {
			if visit(u.Shape); u.Custom != nil {
				for name, importPath := range u.Custom.Imports {
					wanted[importPath] = name
				}
			}
		}
	}
	for _, d := range decls {
		if visit(d.Shape); !e.isLocal(d) {
			wanted[e.Home(d.Unit).ImportPath] = e.Home(d.Unit).Name
		}
	}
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
		for slices.Contains(taken, strings.TrimRight(name, "0123456789")) || slices.Contains(taken, name) {
			name += "pkg"
		}
		e.imports[importPath], taken = name, append(taken, name)
	}
}

// param returns a setter's parameter, unless that would hide an import.
func (e *emitter) param(name string) string {
	for _, imported := range e.imports {
		if name == imported && !slices.Contains(locals, name) || name == "cmp" || name == "i" {
			return "value"
		}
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

func (e *emitter) isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	module, _, _ := strings.Cut(e.ImportPath, "/")
	return !strings.Contains(first, ".") && first != module && !strings.HasPrefix(importPath, e.Runtime)
}
