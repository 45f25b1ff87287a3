package ts

import (
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// checkWriter prints the guards that package checks plans, as functions.
//
// A function named check$… takes a value and its depth, and passes only if the value is JSON throughout. So
// the first check to see a value looks at all of it. Any further ones get the depth known, with which they
// look only at what their schema mentions. One that is never first is named meets$…, and takes no depth.
//
// Where guards skip what is undescribed, no check sees all of a value. So the depth is never known, and each
// check counts it for itself.
type checkWriter struct {
	*scope
	*analysis
	tables *tableWriter

	// A condition may be folded away, so what it names is declared only once it is found in
	// finished code. offered holds how to declare each such name.
	offered map[string]func()
	pending []check
	// sets names the constant for each long list of values.
	sets map[string]string
}

// check is a function that is yet to be printed.
type check struct {
	name string
	test checks.Test
	subject
}

// function is a check as module.ts.tmpl prints it.
type function struct{ Name, Params, Body string }

// subject is a value that code tests.
type subject struct {
	code string
	// depth is the code for its depth. It is known for a value that is known to be JSON.
	depth string
	// schema is the schema whose guard is being printed.
	schema *graph.Node
	// narrowed says that the compiler may have narrowed its type, and would not let us compare it with
	// values of other types.
	narrowed bool
	// kind is the kind that it has been found to have, or 0.
	kind graph.Kinds
	// skims says that checks skip what is undescribed, and seen that one has found the value itself, though not
	// all that is in it, to be of a kind that JSON has.
	skims, seen bool
}

const (
	known = "guard.known"
	// uncounted is the depth in a check that is far from the limit on nesting.
	uncounted = "0"
	// longestInline is the length up to which a shared condition is repeated rather than called.
	longestInline = 120
)

// inner is a member or an item of s.
func (s subject) inner(code string) subject {
	depth := s.depth
	if depth == "depth" {
		depth = "depth + 1"
	}
	return subject{code: code, depth: depth, schema: s.schema, skims: s.skims}
}

// again is s after the test that leads.
func (s subject) again() subject {
	if !s.skims {
		s.depth = known
	}
	s.seen = true
	s.narrowed = true
	return s
}

func (s subject) as(kind graph.Kinds) subject {
	s.kind = kind
	s.narrowed = true
	return s
}

// isJSON is the test for a value that may be anything.
func (s subject) isJSON() condition {
	switch {
	case s.seen:
		return always
	case s.skims:
		return call("guard.hasKind", s.code)
	default:
		return s.isAllJSON()
	}
}

// isAllJSON must hold before anything goes through all of s without counting the depth.
func (s subject) isAllJSON() condition {
	if s.depth == known {
		return always
	}
	return call("guard.isJson", s.code, s.depth)
}

func newCheckWriter(s *scope, a *analysis, tables *tableWriter) *checkWriter {
	w := &checkWriter{scope: s, analysis: a, tables: tables, offered: map[string]func(){}, sets: map[string]string{}}
	for _, module := range []string{"guard", "engine"} {
		w.offer(module, func() { s.namespace(module) })
	}
	return w
}

// parameter is the value that a function is given.
func (w *checkWriter) parameter(depth string) subject {
	return subject{code: "value", depth: depth, skims: w.guards.SkipsUndescribed()}
}

func (w *checkWriter) offer(name string, declare func()) string {
	if _, ok := w.offered[name]; !ok {
		w.offered[name] = declare
	}
	return name
}

func (w *checkWriter) offerCheck(name string, t checks.Test, depth string, schema *graph.Node) string {
	c := check{name, t, w.parameter(depth)}
	c.schema = schema
	return w.offer(name, func() { w.pending = append(w.pending, c) })
}

func (w *checkWriter) offerConstant(name, value string) string {
	return w.offer(name, func() { w.constants = append(w.constants, binding{Name: name, Value: w.finish(value)}) })
}

// finish declares what a piece of code names.
func (w *checkWriter) finish(code string) string {
	for _, name := range token.FindAllString(code, -1) {
		if declare := w.offered[name]; declare != nil {
			w.offered[name] = nil
			declare()
		}
	}
	return code
}

// entry returns the expression that an exported guard returns.
func (w *checkWriter) entry(n *graph.Node, maxBytes int) string {
	t := checks.Schema(n)
	s := w.parameter("0")
	c := w.condition(t, s)
	if schema, ok := t.(checks.Valid); ok && w.guards.Of(n).Remembers && !w.isExpression(w.guards.For(t)) {
		c = call("guard.run", w.checkName(schema), "value")
	}
	if maxBytes > 0 {
		c = and(c, s.again().isAllJSON(), call("guard.fits", "value", strconv.Itoa(maxBytes)))
	}
	return indent(w.finish(returned(c)))
}

// forParser returns the guard that a parser asks, given the exported one. A text must keep to the limit on nesting
// and to the range of numbers even where the schema says nothing.
func (w *checkWriter) forParser(n *graph.Node, is string) string {
	isScalar := w.guards.KindsOf(checks.Schema(n))&checks.Containers == 0
	if isScalar || !w.guards.SkipsUndescribed() {
		return is
	}
	return w.finish("guard.throughout(" + is + ")")
}

func (w *checkWriter) functions() []function {
	var all []function
	for i := 0; i < len(w.pending); i++ {
		c := w.pending[i]
		body := w.body(w.guards.For(c.test), c.subject)
		parameter := func(name string) string {
			if body.mentions(name) {
				return name
			}
			return "_" + name
		}
		params := parameter("value") + ": unknown"
		if c.depth == "depth" {
			params += ", " + parameter("depth") + ": number"
		}
		var text block
		text.indent(body)
		all = append(all, function{c.name, params, w.finish(strings.Join(text, "\n")) + "\n"})
	}
	return all
}

// checkName names the function that checks all of a value against a schema.
func (w *checkWriter) checkName(t checks.Valid) string {
	depth, list := "depth", "nestedListOf$"
	if w.guards.IsBounded(t) {
		depth, list = uncounted, "listOf$"
	}
	// All lists of any strings, numbers or booleans share a check.
	if kinds := w.plainItems(w.guards.For(t)); kinds != 0 && !w.guards.Of(t.Node).Entry {
		return w.offerCheck(list+strings.Join(graph.KindNames(kinds), "_"), t, depth, t.Node)
	}
	return w.offerCheck("check$"+w.labels.of(t.Node), t, depth, t.Node)
}

// plainItems returns the kinds of a list's items, if that is all that its guard asks, and otherwise 0.
func (w *checkWriter) plainItems(g *checks.Guard) graph.Kinds {
	if g.Kinds != impl.Array || g.Array == nil || g.Lead != nil {
		return 0
	}
	if len(g.Logic)+len(g.Array.Prefix)+len(g.Array.Sizes)+len(g.Array.Whole) > 0 {
		return 0
	}
	item := w.guards.For(g.Array.Rest)
	if !item.IsSimple() || item.Kinds == impl.AnyKind || len(item.Values)+len(item.Strings)+len(item.Numbers) > 0 {
		return 0
	}
	return item.Kinds
}

// called says that s is valid under a schema, by a call of its function.
func (w *checkWriter) called(t checks.Valid, s subject) condition {
	facts, g := w.guards.Of(t.Node), w.guards.For(t)
	isScalar := g.Kinds&checks.Containers == 0
	isRemembered := facts.Remembered && !g.IsSimple()
	hasOneCaller := facts.Uses <= 1 && !facts.Entry
	switch {
	case isRemembered && isScalar:
		return call("guard.once", w.checkName(t), s.code, known)
	case isRemembered && s.skims:
		return call("guard.onceAt", w.checkName(t), s.code, s.depth)
	case isRemembered:
		return call("guard.once", w.checkName(t), s.code, s.depth)
	case s.depth == known && hasOneCaller && !isScalar:
		return call(w.offerCheck("meets$"+w.labels.of(t.Node), t, known, t.Node), s.code)
	case w.guards.IsBounded(t):
		return call(w.checkName(t), s.code)
	default:
		return call(w.checkName(t), s.code, s.depth)
	}
}

// outlined says that s passes a test that takes statements, by a call of a function made for it.
func (w *checkWriter) outlined(t checks.Test, s subject) condition {
	label := w.labels.used.unique(w.labels.of(s.schema) + "_rule")
	if s.depth == known {
		return call(w.offerCheck("meets$"+label, t, known, s.schema), s.code)
	}
	if s.skims && s.depth == uncounted {
		return call(w.offerCheck("check$"+label, t, uncounted, s.schema), s.code)
	}
	return call(w.offerCheck("check$"+label, t, "depth", s.schema), s.code, s.depth)
}
