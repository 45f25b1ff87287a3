package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

// history is all that may happen to the builder in a local variable, on any path and in any order.
// So what it lacks is lacking for certain.
type history struct {
	start ast.Expr // what the variable's first value starts from
	steps []step
	// escapes says that other code may reach the builder, or that the variable may hold another.
	escapes bool
}

type variables map[*types.Var]*history

// variable returns the local variable that an expression names, or nil.
func (c *checker) variable(x ast.Expr) *types.Var {
	if name, ok := x.(*ast.Ident); ok {
		if v, ok := c.TypesInfo.ObjectOf(name).(*types.Var); ok && !v.IsField() && v.Parent() != c.Pkg.Scope() {
			return v
		}
	}
	return nil
}

func (c *checker) findVariables(file inspector.Cursor) variables {
	all := variables{}
	for at := range file.Preorder((*ast.Ident)(nil)) {
		name := at.Node().(*ast.Ident)
		v := c.variable(name)
		if v == nil || c.builder(v.Type()) == nil {
			continue
		}
		value := assigned(at)
		start, steps := c.split(value)
		switch h := all[v]; {
		case h == nil:
			all[v] = &history{start: start, steps: steps, escapes: c.TypesInfo.Defs[name] == nil || !c.isConstructor(start)}
		case value != nil:
			h.escapes = h.escapes || c.variable(start) != v
		default:
			c.follow(at, v, h)
		}
	}
	return all
}

// assigned returns the value that is given to the name at a cursor, or nil.
func assigned(at inspector.Cursor) ast.Expr {
	name := at.Node().(*ast.Ident)
	switch parent := at.Parent().Node().(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Lhs, ast.Expr(name)); i >= 0 && len(parent.Lhs) == len(parent.Rhs) {
			return parent.Rhs[i]
		}
	case *ast.ValueSpec:
		if i := slices.Index(parent.Names, name); i >= 0 && len(parent.Names) == len(parent.Values) {
			return parent.Values[i]
		}
	}
	return nil
}

// follow adds the chain that starts at a use of a variable to its history.
func (c *checker) follow(at inspector.Cursor, v *types.Var, h *history) {
	for {
		x := at.Node().(ast.Expr)
		switch parent := at.Parent().Node().(type) {
		case *ast.ParenExpr:
			at = at.Parent()
			continue
		case *ast.SelectorExpr:
			at = at.Parent().Parent()
			if receiver, s, ok := c.setterCall(at.Node()); ok && receiver == x {
				h.steps = append(h.steps, s)
				continue
			}
			if receiver, _ := c.builderCall(at.Node()); receiver == x && isBuild(at.Node()) {
				return
			}
		case *ast.CallExpr:
			if _, _, ok := c.setterCall(parent); ok { // a setter takes a copy
				return
			}
		case *ast.AssignStmt:
			if i := slices.Index(parent.Rhs, x); i >= 0 && c.variable(parent.Lhs[i]) == v {
				return
			}
		case *ast.BinaryExpr:
			if parent.Op == token.EQL || parent.Op == token.NEQ {
				return
			}
		case *ast.ExprStmt:
			return
		}
		h.escapes = true
		return
	}
}
