package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

// checkConstant reports a constant outside its enum. It returns false for any constant, whose parts
// need no check of their own.
func (c *checker) checkConstant(at inspector.Cursor) bool {
	x, ok := at.Node().(ast.Expr)
	if !ok || c.TypesInfo.Types[x].Value == nil {
		return true
	}
	t, value := c.TypesInfo.Types[x].Type, c.TypesInfo.Types[x].Value
	enum := c.enum(t)
	if enum == nil || slices.ContainsFunc(enum.Values, func(v enumValue) bool { return v.Exact == value.ExactString() }) {
		return false
	}
	// A constant of this package that has the enum's type is reported where it is declared.
	if name, ok := x.(*ast.Ident); ok {
		if k := c.TypesInfo.Uses[name]; k != nil && k.Pkg() == c.Pkg && types.Identical(k.Type(), t) {
			return false
		}
	}
	if !c.mayBeOutside(at.Parent().Node(), value) {
		texts := make([]string, len(enum.Values))
		for i, v := range enum.Values {
			texts[i] = v.Text
		}
		c.report(x, "enum", "%s is not a value of %s; use one of %s", value, typeName(t).Name(), listed(texts))
	}
	return false
}

// mayBeOutside reports whether a constant is put to a use other than that of a value of its enum.
func (c *checker) mayBeOutside(parent ast.Node, value constant.Value) bool {
	switch parent := parent.(type) {
	case *ast.BinaryExpr:
		if parent.Op != token.EQL && parent.Op != token.NEQ { // a bound, or an operand
			return true
		}
	case *ast.AssignStmt:
		if parent.Tok != token.ASSIGN && parent.Tok != token.DEFINE {
			return true
		}
	case *ast.SelectorExpr:
		if parent.Sel.Name == "IsValid" {
			return true
		}
	case *ast.CallExpr:
		if _, _, ok := c.setterCall(parent); ok {
			return false
		}
	}
	// The zero value stands for none, as beside an error.
	if value.Kind() == constant.String {
		return constant.StringVal(value) == ""
	}
	return constant.Sign(value) == 0
}

func (c *checker) checkSwitch(s *ast.SwitchStmt) {
	var cases []ast.Expr
	for _, clause := range s.Body.List {
		list := clause.(*ast.CaseClause).List
		if list == nil {
			return
		}
		cases = append(cases, list...)
	}
	if s.Tag == nil {
		c.checkFieldSwitch(s, cases)
		return
	}
	t := c.TypesInfo.TypeOf(s.Tag)
	enum := c.enum(t)
	if _, isBasic := t.Underlying().(*types.Basic); enum == nil || !isBasic {
		return
	}
	covered := map[string]bool{}
	for _, x := range cases {
		value := c.TypesInfo.Types[x].Value
		if value == nil {
			return
		}
		covered[value.ExactString()] = true
	}
	var missing []string
	for _, v := range enum.Values {
		if !covered[v.Exact] {
			missing = append(missing, v.Name)
		}
	}
	c.reportCases(s, typeName(t).Name(), missing)
}

// checkFieldSwitch checks a switch whose cases each ask whether a field of one union is set.
func (c *checker) checkFieldSwitch(s *ast.SwitchStmt, cases []ast.Expr) {
	var union ast.Expr
	covered := map[string]bool{}
	for _, x := range cases {
		if test, ok := ast.Unparen(x).(*ast.BinaryExpr); ok && test.Op == token.NEQ && c.TypesInfo.Types[test.Y].IsNil() {
			x = test.X
		}
		field, ok := ast.Unparen(x).(*ast.SelectorExpr)
		if !ok {
			return
		}
		if union != nil && types.ExprString(union) != types.ExprString(field.X) {
			return // the cases are about different values
		}
		union = field.X
		covered[field.Sel.Name] = true
	}
	if union == nil {
		return
	}
	name := typeName(c.TypesInfo.TypeOf(union))
	if name == nil {
		return
	}
	fields, ok := name.Type().Underlying().(*types.Struct)
	if !ok || !c.has(name.Type(), new(unionFact)) {
		return
	}
	var missing []string
	for field := range fields.Fields() {
		if !covered[field.Name()] {
			missing = append(missing, field.Name())
		}
	}
	c.reportCases(s, name.Name(), missing)
}

func (c *checker) reportCases(s *ast.SwitchStmt, over string, missing []string) {
	if len(missing) > 0 {
		c.report(s, "switch", "this switch over %s misses %s; add a case for each, or a default", over, listed(missing))
	}
}
