package vet

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// step is a call of a setter.
type step struct {
	setter
	call *ast.CallExpr
}

// split takes a chain of setters apart into what it starts from and its steps, in order.
func (c *checker) split(x ast.Expr) (start ast.Expr, steps []step) {
	for {
		x = ast.Unparen(x)
		receiver, s, ok := c.setterCall(x)
		if !ok {
			slices.Reverse(steps)
			return x, steps
		}
		steps = append(steps, s)
		x = receiver
	}
}

func (c *checker) setterCall(n ast.Node) (receiver ast.Expr, s step, ok bool) {
	receiver, builder := c.builderCall(n)
	if builder != nil {
		call, name := selectorCall(n)
		s.call = call
		s.setter, ok = builder.setter(name)
	}
	return receiver, s, ok
}

// builderCall returns the receiver of a call of a builder's method, or nothing for any other node.
func (c *checker) builderCall(n ast.Node) (receiver ast.Expr, builder *builderFact) {
	if call, _ := selectorCall(n); call != nil {
		selector := ast.Unparen(call.Fun).(*ast.SelectorExpr)
		if s := c.TypesInfo.Selections[selector]; s != nil && s.Kind() == types.MethodVal {
			return selector.X, c.builder(s.Recv())
		}
	}
	return nil, nil
}

func isBuild(n ast.Node) bool {
	_, name := selectorCall(n)
	return name == "Build" || name == "MustBuild"
}

func (c *checker) isConstructor(x ast.Expr) bool {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee := typeutil.StaticCallee(c.TypesInfo, call)
	return callee != nil && c.ImportObjectFact(callee, new(constructorFact))
}

func (c *checker) checkBuild(call *ast.CallExpr) {
	if receiver, builder := c.builderCall(call); builder != nil && isBuild(call) {
		c.checkBuilder(receiver, call.End(), nil, map[ast.Expr]bool{})
	}
}

// checkBuilder reports what a builder surely lacks. It does the same for each builder that was nested
// in it before the position where it is used. tags has the pointers of the members that its union fills.
func (c *checker) checkBuilder(x ast.Expr, used token.Pos, tags []string, seen map[ast.Expr]bool) {
	builder := c.builder(c.TypesInfo.TypeOf(x))
	if builder == nil || seen[x] {
		return
	}
	seen[x] = true
	start, steps := c.split(x)
	if v := c.variables[c.variable(start)]; v != nil && !v.escapes {
		start, steps = v.start, slices.Clone(v.steps)
		slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.call.End(), b.call.End()) })
	}
	if c.isConstructor(start) {
		c.checkComplete(x, builder, steps, tags)
	}
	for i, s := range steps {
		undone := slices.ContainsFunc(steps[i+1:], func(later step) bool { return c.undoes(later, s) })
		if !undone && s.call.End() <= used {
			for _, arg := range s.call.Args {
				c.checkBuilder(arg, arg.End(), s.Tags, seen)
			}
		}
	}
}

// undoes reports whether a step drops the builder that an earlier one nested.
func (c *checker) undoes(later, earlier step) bool {
	replacesMember := later.Replaces && later.Pointer == earlier.Pointer
	if later.Selects || replacesMember {
		return true
	}
	// Two entries of a map may be the same one unless their keys are constants that differ.
	if later.Name != earlier.Name || len(later.call.Args) != 2 || len(earlier.call.Args) != 2 {
		return false
	}
	a, knownA := c.text(later.call.Args[0])
	b, knownB := c.text(earlier.call.Args[0])
	return !knownA || !knownB || a == b
}

func (c *checker) checkComplete(x ast.Expr, builder *builderFact, steps []step, tags []string) {
	var members, setters []string
	for _, member := range builder.Required {
		pointer := impl.Member(member)
		isSet := slices.ContainsFunc(steps, func(s step) bool { return s.Pointer == pointer })
		if isSet || slices.Contains(tags, pointer) {
			continue
		}
		members = append(members, strconv.Quote(member))
		if i := slices.IndexFunc(builder.Setters, func(s setter) bool { return s.Pointer == pointer }); i >= 0 {
			setters = append(setters, builder.Setters[i].Name)
		}
	}
	switch {
	case len(members) > 0:
		c.report(x, "required", "%s is built without the required %s; call %s", builder.Of, listed(members), listed(setters))
	case len(steps) == 0 && len(builder.Setters) > 0 && builder.Setters[0].Selects:
		for _, s := range builder.Setters {
			setters = append(setters, s.Name)
		}
		c.report(x, "required", "%s is built without a variant; call one of %s", builder.Of, listed(setters))
	}
}
