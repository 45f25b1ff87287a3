package vet

import (
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// checkEmbedding reports a struct that gets its JSON methods from a generated type within it. Those know
// nothing of its other fields.
func (c *checker) checkEmbedding(at inspector.Cursor) {
	node := at.Node().(*ast.StructType)
	fields, ok := c.TypesInfo.TypeOf(node).(*types.Struct)
	if !ok {
		return
	}
	var outer types.Type = fields
	if spec, ok := at.Parent().Node().(*ast.TypeSpec); ok && c.TypesInfo.Defs[spec.Name] != nil {
		outer = c.TypesInfo.Defs[spec.Name].Type()
	}

	var embedded *types.Var
	var promoted []string
	for _, name := range [...]string{"MarshalJSON", "UnmarshalJSON"} {
		member, path, _ := types.LookupFieldOrMethod(outer, true, c.Pkg, name)
		method, isMethod := member.(*types.Func)
		if isMethod && len(path) > 1 && c.has(method.Signature().Recv().Type(), new(codecFact)) {
			embedded = fields.Field(path[0])
			promoted = append(promoted, name)
		}
	}
	var lost []string
	for i := range fields.NumFields() {
		if fields.Field(i) != embedded && isEncoded(fields, i) {
			lost = append(lost, fields.Field(i).Name())
		}
	}
	if embedded == nil || lost == nil {
		return
	}
	for _, field := range node.Fields.List {
		if field.Pos() <= embedded.Pos() && embedded.Pos() < field.End() {
			c.report(field, "embedding", "the embedded %s gives this struct its %s, so JSON loses %s; give the field a name",
				embedded.Name(), strings.Join(promoted, " and "), listed(lost))
		}
	}
}

// isEncoded reports whether encoding/json would write anything for a field. For an embedded sync.Mutex it would not.
func isEncoded(s *types.Struct, i int) bool {
	field := s.Field(i)
	if reflect.StructTag(s.Tag(i)).Get("json") == "-" {
		return false
	}
	name := typeName(field.Type())
	if !field.Embedded() || name == nil {
		return field.Exported()
	}
	inner, isStruct := name.Type().Underlying().(*types.Struct)
	if !isStruct {
		return field.Exported()
	}
	for member := range inner.Fields() {
		if member.Exported() {
			return true
		}
	}
	return false
}
