package vet

import (
	"go/ast"
	"go/token"
	"go/types"
)

// checkComparison reports == and != on a union that holds pointers. To compare with the zero value is fine.
func (c *checker) checkComparison(x *ast.BinaryExpr) {
	compares := x.Op == token.EQL || x.Op == token.NEQ
	if !compares || isEmptyLiteral(x.X) || isEmptyLiteral(x.Y) {
		return
	}
	if union := c.pointerUnion(c.TypesInfo.TypeOf(x.X)); union != nil {
		c.report(x, "union", "%s compares the pointers in %s, and not its value; use Equal", x.Op, union.Name())
	}
}

func (c *checker) checkMapKey(m *ast.MapType) {
	if union := c.pointerUnion(c.TypesInfo.TypeOf(m.Key)); union != nil {
		c.report(m.Key, "union", "%s holds pointers, so a map does not find an equal key; use its JSON as the key", union.Name())
	}
}

func isEmptyLiteral(x ast.Expr) bool {
	literal, ok := ast.Unparen(x).(*ast.CompositeLit)
	return ok && len(literal.Elts) == 0
}

// pointerUnion returns a union with a pointer in it that == on a type would compare, or nil.
func (c *checker) pointerUnion(t types.Type) *types.TypeName {
	if t == nil {
		return nil
	}
	switch shape := t.Underlying().(type) {
	case *types.Array:
		return c.pointerUnion(shape.Elem())
	case *types.Struct:
		for field := range shape.Fields() {
			_, isPointer := field.Type().Underlying().(*types.Pointer)
			if isPointer && c.has(t, new(unionFact)) {
				return typeName(t)
			}
			if union := c.pointerUnion(field.Type()); union != nil {
				return union
			}
		}
	}
	return nil
}
