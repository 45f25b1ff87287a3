package vet

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// builderFact marks the type of a builder.
type builderFact struct {
	Of       string   // the type that it builds
	Required []string // the members that a new builder lacks
	Setters  []setter
}

// setter is a method that changes a builder and returns it.
type setter struct {
	Name string
	// Pointer is that of the member which it sets or adds to, where the builder keeps track of it.
	Pointer string
	// Replaces says that it drops what the member held, and Selects that it picks a union's variant.
	Replaces, Selects bool
	// Tags has the pointers of the members that it fills in the variant that it is given, as a discriminator asks.
	Tags []string
}

// constructorFact marks a function that returns an empty builder.
type constructorFact struct{}

// enumFact marks an enum, or the type that names the variants of a union.
type enumFact struct {
	Values []enumValue
}

// enumValue is a constant. Exact is its value in the form of go/constant, and Text that for readers.
type enumValue struct{ Name, Exact, Text string }

// codecFact marks a type that has its own JSON methods.
type codecFact struct{}

// unionFact marks a union.
type unionFact struct{}

// schemaFact marks a method JSONSchema.
type schemaFact struct{}

func (*schemaFact) AFact()      {}
func (*codecFact) AFact()       {}
func (*unionFact) AFact()       {}
func (*builderFact) AFact()     {}
func (*constructorFact) AFact() {}
func (*enumFact) AFact()        {}

func (b *builderFact) setter(name string) (setter, bool) {
	if i := slices.IndexFunc(b.Setters, func(s setter) bool { return s.Name == name }); i >= 0 {
		return b.Setters[i], true
	}
	return setter{}, false
}

// learn exports the facts about what the generated files declare.
func (c *checker) learn(files []*ast.File) {
	builders, enums := map[*types.TypeName]*builderFact{}, map[*types.TypeName]*enumFact{}
	var funcs []*ast.FuncDecl
	for _, f := range files {
		for _, decl := range f.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				funcs = append(funcs, fn)
			}
		}
	}
	for _, fn := range funcs {
		receiver, result := c.signature(fn)
		if receiver == nil {
			continue
		}
		switch {
		case fn.Name.Name == "MustBuild" && result != nil:
			builders[receiver] = &builderFact{Of: result.Name(), Required: taggedRequired(receiver)}
		case fn.Name.Name == "IsValid":
			enums[receiver] = &enumFact{}
		case fn.Name.Name == "Variant" && result != nil:
			enums[result] = &enumFact{}
			c.ExportObjectFact(receiver, &unionFact{})
		case fn.Name.Name == "JSONSchema":
			c.ExportObjectFact(c.TypesInfo.Defs[fn.Name], &schemaFact{})
		case fn.Name.Name == "MarshalJSON":
			c.ExportObjectFact(receiver, &codecFact{})
		}
	}
	for _, fn := range funcs {
		receiver, result := c.signature(fn)
		mayConstruct := fn.Recv == nil && fn.Name.IsExported() && fn.Type.Params.NumFields() == 0 && result != nil
		switch {
		case receiver == result && builders[result] != nil:
			builders[result].Setters = append(builders[result].Setters, c.readSetter(fn))
		case mayConstruct && builders[result] != nil:
			builders[result].Required = append(builders[result].Required, c.readRequired(fn)...)
			c.ExportObjectFact(c.TypesInfo.Defs[fn.Name], &constructorFact{})
		case mayConstruct && c.builder(result.Type()) != nil: // of another package, under an alias
			c.ExportObjectFact(c.TypesInfo.Defs[fn.Name], &constructorFact{})
		}
	}
	for _, f := range files {
		for n := range ast.Preorder(f) {
			if spec, ok := n.(*ast.TypeSpec); ok && declaresUnion(f, spec) {
				c.ExportObjectFact(c.TypesInfo.Defs[spec.Name], &unionFact{})
			}
			if name, ok := n.(*ast.Ident); ok {
				if k, ok := c.TypesInfo.Defs[name].(*types.Const); ok && enums[typeName(k.Type())] != nil {
					enum := enums[typeName(k.Type())]
					enum.Values = append(enum.Values, enumValue{k.Name(), k.Val().ExactString(), k.Val().String()})
				}
			}
		}
	}
	for name, fact := range builders {
		c.ExportObjectFact(name, fact)
	}
	for name, fact := range enums {
		c.ExportObjectFact(name, fact)
	}
}

// declaresUnion knows a union by the comment that opens its struct, since not every union has Variant.
func declaresUnion(f *ast.File, spec *ast.TypeSpec) bool {
	s, isStruct := spec.Type.(*ast.StructType)
	if !isStruct || len(s.Fields.List) == 0 {
		return false
	}
	byPosition := func(group *ast.CommentGroup, pos token.Pos) int { return cmp.Compare(group.Pos(), pos) }
	i, _ := slices.BinarySearchFunc(f.Comments, s.Fields.Opening, byPosition)
	if i == len(f.Comments) {
		return false
	}
	comment, first := f.Comments[i], s.Fields.List[0]
	standsAlone := comment.End() < first.Pos() && comment != first.Doc
	return standsAlone && comment.Text() == "Exactly one field is set.\n"
}

// signature returns the named types of a function's receiver and of its only result, or nil.
func (c *checker) signature(fn *ast.FuncDecl) (receiver, result *types.TypeName) {
	if fn.Recv != nil {
		receiver = typeName(c.TypesInfo.TypeOf(fn.Recv.List[0].Type))
	}
	if fn.Type.Results.NumFields() == 1 {
		result = typeName(c.TypesInfo.TypeOf(fn.Type.Results.List[0].Type))
	}
	return receiver, result
}

// taggedRequired returns the members whose pointers are in a tag of the builder, as in `required:"/id /lines"`.
func taggedRequired(builder *types.TypeName) (members []string) {
	fields, isStruct := builder.Type().Underlying().(*types.Struct)
	if !isStruct || fields.NumFields() != 2 {
		return nil
	}
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	pointers := reflect.StructTag(fields.Tag(1)).Get("required")
	for _, escaped := range strings.Split(" "+pointers, " /")[1:] {
		members = append(members, unescape.Replace(escaped))
	}
	return members
}

// readRequired finds the arguments of impl.Missing, which older generated code has instead of that tag.
func (c *checker) readRequired(constructor *ast.FuncDecl) (members []string) {
	for n := range ast.Preorder(constructor.Body) {
		if call, name := selectorCall(n); name == "Missing" {
			for _, arg := range call.Args {
				if member, ok := c.text(arg); ok {
					members = append(members, member)
				}
			}
		}
	}
	return members
}

// readSetter finds which member a setter marks as given, by its call of Set or Extend. One that assigns
// to the whole builder picks a variant, and its calls of Tag fill that variant's tags.
func (c *checker) readSetter(fn *ast.FuncDecl) setter {
	s := setter{Name: fn.Name.Name}
	for _, stmt := range fn.Body.List {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			if star, ok := stmt.Lhs[0].(*ast.StarExpr); ok && stmt.Tok == token.ASSIGN {
				s.Selects = s.Selects || types.Identical(c.TypesInfo.TypeOf(star.X), c.TypesInfo.TypeOf(fn.Recv.List[0].Type))
			}
		case *ast.ExprStmt:
			switch call, name := selectorCall(stmt.X); {
			case (name == "Set" || name == "Extend") && len(call.Args) == 1:
				if pointer, ok := c.text(call.Args[0]); ok {
					s.Pointer, s.Replaces = pointer, name == "Set"
				}
			case name == "Tag" && len(call.Args) == 3:
				if pointer, ok := c.text(call.Args[1]); ok {
					s.Tags = append(s.Tags, pointer)
				}
			}
		}
	}
	if pointer := c.storedMember(fn); pointer != "" {
		s.Pointer, s.Replaces = pointer, true
	}
	if s.Pointer == "" {
		s.Pointer = c.elementOwner(fn)
	}
	return s
}

// storedMember returns the pointer of the member that a setter has the runtime mark as given, from a call
// such as impl.StoreAt(b, &b.value.ID, v, &b.gaps, "/id").
func (c *checker) storedMember(fn *ast.FuncDecl) string {
	isGaps := func(x ast.Expr) bool { return types.ExprString(x) == "&b.gaps" }
	for n := range ast.Preorder(fn.Body) {
		call, _ := selectorCall(n)
		if call == nil {
			continue
		}
		if i := slices.IndexFunc(call.Args, isGaps); i >= 0 && i+1 < len(call.Args) {
			pointer, _ := c.text(call.Args[i+1])
			return pointer
		}
	}
	return ""
}

// elementOwner returns the pointer of the list or map that a setter nests a builder in, from an
// expression such as "/risks" + impl.Item(i).
func (c *checker) elementOwner(fn *ast.FuncDecl) string {
	for n := range ast.Preorder(fn.Body) {
		if sum, ok := n.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			if pointer, ok := c.text(sum.X); ok && strings.HasPrefix(pointer, "/") {
				return pointer
			}
		}
	}
	return ""
}

func (c *checker) text(x ast.Expr) (string, bool) {
	if value := c.TypesInfo.Types[x].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

// selectorCall returns a node as a call of the form x.Name(...). The name is empty if it is not one.
func selectorCall(n ast.Node) (call *ast.CallExpr, name string) {
	if call, ok := n.(*ast.CallExpr); ok {
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return call, selector.Sel.Name
		}
	}
	return nil, ""
}

// typeName returns the declaration of a named type or of a pointer to one, or else nil.
func typeName(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// has reports whether a named type, or a pointer to one, is marked with a fact.
func (c *checker) has(t types.Type, fact analysis.Fact) bool {
	name := typeName(t)
	return name != nil && c.ImportObjectFact(name, fact)
}

func (c *checker) builder(t types.Type) *builderFact {
	if name, fact := typeName(t), new(builderFact); name != nil && c.ImportObjectFact(name, fact) {
		return fact
	}
	return nil
}

func (c *checker) enum(t types.Type) *enumFact {
	if name, fact := typeName(t), new(enumFact); name != nil && c.ImportObjectFact(name, fact) {
		return fact
	}
	return nil
}
