package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// API is the types, constants and methods that the files of a Go package export.
type API struct {
	types     map[string]ast.Expr
	aliases   map[string]bool
	constants map[string]constant
	methods   map[string][]string // by their type
}

type constant struct {
	typ, value string
	// same is set instead where the constant is declared as another, or as true or false.
	same string
}

type field struct {
	name, member, tag string
	typ               ast.Expr
}

// Read adds what a file declares.
func (a *API) Read(name string, source []byte) error {
	decls, err := parseDecls(name, source)
	a.add(decls)
	return err
}

func parseDecls(name string, source []byte) ([]ast.Decl, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the code is not valid Go: %w", err)
	}
	return file.Decls, nil
}

func (a *API) add(decls []ast.Decl) {
	if a.types == nil {
		a.types, a.aliases, a.constants, a.methods = map[string]ast.Expr{}, map[string]bool{}, map[string]constant{}, map[string][]string{}
	}
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv.NumFields() == 1 && decl.Name.IsExported() {
				owner := types.ExprString(unstar(decl.Recv.List[0].Type))
				a.methods[owner] = append(a.methods[owner], decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				a.addSpec(spec, decl.Tok)
			}
		}
	}
}

func (a *API) addSpec(spec ast.Spec, keyword token.Token) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		if spec.Name.IsExported() {
			a.types[spec.Name.Name], a.aliases[spec.Name.Name] = spec.Type, spec.Assign.IsValid()
		}
	case *ast.ValueSpec:
		if keyword != token.CONST || len(spec.Values) != 1 || !spec.Names[0].IsExported() {
			return
		}
		switch value := spec.Values[0].(type) {
		case *ast.BasicLit, *ast.UnaryExpr:
			if spec.Type != nil {
				a.constants[spec.Names[0].Name] = constant{typ: types.ExprString(spec.Type), value: unquote(types.ExprString(value))}
			}
		case *ast.Ident:
			a.constants[spec.Names[0].Name] = constant{same: value.Name}
		}
	}
}

func unquote(literal string) string {
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return literal
}

// fieldsOf returns the exported fields of a struct type.
func fieldsOf(t ast.Expr) (fields []field) {
	s, ok := t.(*ast.StructType)
	if !ok {
		return nil
	}
	for _, f := range s.Fields.List {
		var tag string
		if f.Tag != nil {
			tag = unquote(f.Tag.Value)
		}
		member := reflect.StructTag(tag).Get("json")
		member = strings.TrimSuffix(strings.TrimSuffix(member, ",omitzero"), ",omitempty")
		for _, name := range f.Names {
			if name.IsExported() {
				fields = append(fields, field{name.Name, member, tag, f.Type})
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

// valueOf returns the value of a constant, and whether there is one of that name.
func (a *API) valueOf(name string) (string, bool) {
	k, exists := a.constants[name]
	return cmp.Or(a.constants[k.same].value, k.same, k.value), exists
}

// declaring follows aliases, and returns the name of the type at their end.
func (a *API) declaring(name string) string {
	for range len(a.types) { // a file that does not compile may have a cycle
		target, ok := a.types[name].(*ast.Ident)
		if !ok || !a.aliases[name] || a.types[target.Name] == nil {
			break
		}
		name = target.Name
	}
	return name
}

// underlying returns what a type is declared as, seen through aliases, or nil.
func (a *API) underlying(name string) ast.Expr { return a.types[a.declaring(name)] }

var structFields = regexp.MustCompile(`struct\{.+\}`)

func spell(x ast.Expr) string {
	if s, ok := x.(*ast.StructType); ok && s.Fields.NumFields() > 0 {
		return "a struct"
	}
	text := strings.ReplaceAll(types.ExprString(x), "interface{}", "any")
	return structFields.ReplaceAllString(text, "struct{...}")
}
