package ts

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// body prints the statements of a check.
func (w *checkWriter) body(g *checks.Guard, s subject) block {
	if w.isExpression(g) || w.isOnlyAny(g) {
		return block{"return " + returned(w.expression(g, s)) + ";"}
	}
	var b block
	if g.Lead != nil {
		s.narrowed = true
		b.add(w.statements(g.Lead, s, 0))
		s = s.again()
	}
	if !w.leadSettlesKinds(g) {
		b.add(w.byKind(g, s))
	}
	rest := s.again()
	if g.Kinds == impl.Object && g.Object != nil {
		rest = rest.as(impl.Object)
	}
	for i, t := range g.Logic {
		b.add(w.statements(t, rest, i+1))
	}
	b.line("return true;")
	return b
}

// leadSettlesKinds reports whether a guard asks nothing of any one kind beyond what its lead does.
func (w *checkWriter) leadSettlesKinds(g *checks.Guard) bool {
	hasOwnTests := g.Array != nil || g.Object != nil || len(g.Strings)+len(g.Numbers) > 0
	return g.Lead != nil && !hasOwnTests && w.guards.KindsOf(g.Lead) == g.Kinds
}

// isOnlyAny reports whether a guard is nothing but a choice that the first branch to pass decides.
func (w *checkWriter) isOnlyAny(g *checks.Guard) bool {
	_, isAny := g.Lead.(checks.Any)
	return isAny && len(g.Logic) == 0 && w.leadSettlesKinds(g)
}

// isExpression reports whether a guard comes to one expression that looks into no value.
func (w *checkWriter) isExpression(g *checks.Guard) bool {
	isComplex := func(t checks.Test) bool { return !w.guards.For(t).IsSimple() }
	return g.IsSimple() || (w.isOnlyAny(g) && !slices.ContainsFunc(checks.Branches(g.Lead), isComplex))
}

func (w *checkWriter) expression(g *checks.Guard, s subject) condition {
	if g.Lead != nil {
		return w.condition(g.Lead, s)
	}
	return w.simple(g, g.Kinds, s)
}

// byKind prints the tests that a guard has for each kind of value.
func (w *checkWriter) byKind(g *checks.Guard, s subject) block {
	var b block
	switch {
	case g.Array == nil && g.Object == nil:
		b.require(w.simple(g, g.Kinds, s))
		return b
	case g.Kinds == impl.Object:
		b.require(w.isObject(g.Object, s))
		b.add(w.object(g.Object, s.as(impl.Object)))
		return b
	case g.Kinds == impl.Array:
		b.require(w.isList(s))
		b.add(w.array(g.Array, s.as(impl.Array)))
		return b
	}

	opening, remaining := "if (", g.Kinds
	branch := func(c condition, body block) {
		b.line(opening, c.holds, ") {")
		b.indent(body)
		opening = "} else if ("
	}
	if g.Object != nil {
		branch(w.isObject(g.Object, s), w.object(g.Object, s.as(impl.Object)))
		remaining &^= impl.Object
	}
	if g.Array != nil {
		branch(w.isList(s), w.array(g.Array, s.as(impl.Array)))
		remaining &^= impl.Array
	}
	if g.Kinds == impl.AnyKind {
		remaining = impl.AnyKind // which has the shortest test
	}
	switch others := w.simple(g, remaining, s); others {
	case always:
	case never:
		b.line("} else {")
		b.indent(block{"return false;"})
	default:
		branch(others.not(), block{"return false;"})
	}
	b.line("}")
	return b
}

// statements makes a check fail unless s passes a test. position tells the variables of several apart.
func (w *checkWriter) statements(t checks.Test, s subject, position int) block {
	var b block
	switch t := t.(type) {
	case checks.One:
		matches := numbered("matches", position)
		b.line("let ", matches, " = 0;")
		for _, branch := range w.conditions(t, s) {
			b.when(branch, matches+"++;")
		}
		b.require(compare(matches, "===", 1))
	case checks.Tagged:
		var cases block
		for _, c := range t.Cases {
			var check block
			check.require(w.condition(c.Test, s))
			check.line("break;")
			cases.clause(quoteAll(c.Tags), check)
		}
		cases.line("default:")
		cases.indent(block{"return false;"})
		// The cast keeps the compiler from narrowing the member.
		b.nest("switch (("+s.code+" as guard.Members | null | undefined)?.["+quote(t.Name)+"])", cases)
	default:
		b.require(w.condition(t, s))
	}
	return b
}

func numbered(name string, position int) string {
	if position == 0 {
		return name
	}
	return name + strconv.Itoa(position)
}

func (w *checkWriter) conditions(tests []checks.Test, s subject) []condition {
	terms := make([]condition, len(tests))
	for i, t := range tests {
		terms[i] = w.condition(t, s)
	}
	return terms
}

// condition says that s passes a test.
func (w *checkWriter) condition(t checks.Test, s subject) condition {
	switch t := t.(type) {
	case checks.Verdict:
		return w.verdict(t, s)
	case checks.Valid:
		return w.valid(t, s)
	case checks.Any:
		return or(w.conditions(t, s)...)
	case checks.All:
		if len(t) == 0 {
			return s.isJSON()
		}
		return and(w.condition(t[0], s), and(w.conditions(t[1:], s.again())...))
	case checks.Not:
		return and(s.isJSON(), w.condition(t.Test, s.again()).not())
	case checks.If:
		c := w.conditions([]checks.Test{t.Test, t.Then, t.Else}, s.again())
		return and(s.isJSON(), choose(c[0], c[1], c[2]))
	case checks.Among:
		if s.narrowed {
			s.code = "(" + s.code + " as unknown)"
		}
		return w.among(t.Values, s)
	}
	if s.kind == checks.KindConcerned(t) {
		if c, ok := w.onKind(t, s); ok {
			return c
		}
	}
	return w.outlined(t, s)
}

func (w *checkWriter) verdict(v checks.Verdict, s subject) condition {
	switch v {
	case checks.Pass:
		return s.isJSON()
	case checks.Fail:
		return never
	default:
		table := w.offer("schema$"+w.labels.of(s.schema), func() { w.tables.named(s.schema) })
		return call("engine.accepts", table, s.code)
	}
}

// valid says that s is valid under a schema: in place if that is short, and otherwise by a call.
func (w *checkWriter) valid(t checks.Valid, s subject) condition {
	g := w.guards.For(t)
	if g.Kinds == 0 {
		return never
	}
	if s.kind == impl.Object && g.Kinds&impl.Object == 0 {
		return never
	}
	if s.kind == impl.Object && onlyRequires(g) {
		return and(hasEach(g.Object, s)...)
	}
	// The values of an enum that has a name are spelled in its own check.
	isNamedEnum := len(g.Values) > 1 && w.enums[t.Node] != nil
	if s.narrowed || isNamedEnum || !w.isExpression(g) {
		return w.called(t, s)
	}
	s.schema = t.Node
	c, facts := w.expression(g, s), w.guards.Of(t.Node)
	isShared := facts.Uses > 1 || facts.Entry
	if isShared && len(c.holds) > longestInline {
		return w.called(t, s)
	}
	return c
}

func onlyRequires(g *checks.Guard) bool {
	return g.Object != nil && g.Object.OnlyRequires() && g.Lead == nil && len(g.Logic) == 0
}
