package migrate

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// API is the types and constants that the files of a Go package export.
type API struct {
	types     map[string]ast.Expr
	aliases   map[string]bool
	constants map[string]constant
}

type constant struct{ typ, value string }

type field struct {
	name, member string
	typ          ast.Expr
}

// Read adds what a file declares.
func (a *API) Read(name string, source []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("the code is not valid Go: %w", err)
	}
	if a.types == nil {
		a.types, a.aliases, a.constants = map[string]ast.Expr{}, map[string]bool{}, map[string]constant{}
	}
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if spec.Name.IsExported() {
					a.types[spec.Name.Name], a.aliases[spec.Name.Name] = spec.Type, spec.Assign.IsValid()
				}
			case *ast.ValueSpec:
				if group.Tok == token.CONST && spec.Type != nil && len(spec.Values) == 1 && spec.Names[0].IsExported() {
					if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
						a.constants[spec.Names[0].Name] = constant{types.ExprString(spec.Type), unquote(literal.Value)}
					}
				}
			}
		}
	}
	return nil
}

func unquote(literal string) string {
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return literal
}

func fieldsOf(t ast.Expr) (fields []field) {
	if s, ok := t.(*ast.StructType); ok {
		for _, f := range s.Fields.List {
			member := ""
			if f.Tag != nil {
				member = reflect.StructTag(unquote(f.Tag.Value)).Get("json")
				member = strings.TrimSuffix(strings.TrimSuffix(member, ",omitzero"), ",omitempty")
			}
			for _, name := range f.Names {
				fields = append(fields, field{name.Name, member, f.Type})
			}
		}
	}
	return fields
}

func unstar(x ast.Expr) ast.Expr {
	if star, ok := x.(*ast.StarExpr); ok {
		return unstar(star.X)
	}
	return x
}

// Differences says, in sentences, what a program that was written for a will find otherwise in ours.
func (a *API) Differences(ours *API) (all []string) {
	add := func(format string, args ...any) { all = append(all, fmt.Sprintf(format, args...)) }
	for _, name := range slices.Sorted(maps.Keys(a.types)) {
		before, after := a.underlying(name), ours.underlying(name)
		switch {
		case after == nil:
			add("type %s, which was %s, is gone", name, spell(a.types[name]))
			continue
		case spell(before) != spell(after):
			add("type %s was %s, and is %s", name, spell(before), spell(after))
		}
		now := fieldsOf(after)
		for _, f := range fieldsOf(before) {
			same := slices.IndexFunc(now, func(g field) bool { return g.name == f.name })
			moved := slices.IndexFunc(now, func(g field) bool { return g.member == f.member && f.member != "" })
			switch {
			case moved >= 0 && moved != same:
				add("field %s.%s is now %s", name, f.name, now[moved].name)
			case same < 0 && f.name == "AdditionalProperties" && slices.ContainsFunc(now, func(g field) bool { return g.name == "Extra" }):
				add("field %s.%s is now Extra", name, f.name)
			case same < 0:
				add("field %s.%s is gone", name, f.name)
			case spell(f.typ) != spell(now[same].typ):
				add("field %s.%s was %s, and is %s", name, f.name, spell(f.typ), spell(now[same].typ))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.constants)) {
		if after, ok := ours.constants[name]; !ok {
			add("constant %s, which was %q, is gone", name, a.constants[name].value)
		} else if after.value != a.constants[name].value {
			add("constant %s was %q, and is %q", name, a.constants[name].value, after.value)
		}
	}
	return all
}

// underlying returns what a type is declared as, seen through an alias, or nil.
func (a *API) underlying(name string) ast.Expr {
	if target, ok := a.types[name].(*ast.Ident); ok && a.aliases[name] && a.types[target.Name] != nil {
		return a.types[target.Name]
	}
	return a.types[name]
}

func spell(x ast.Expr) string {
	if s, ok := x.(*ast.StructType); ok && s.Fields.NumFields() > 0 {
		return "a struct"
	}
	return strings.ReplaceAll(types.ExprString(x), "interface{}", "any")
}
