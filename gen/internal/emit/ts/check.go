package ts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// checkWriter compiles schemas to functions.
//
// A check takes a value and its depth, and passes only if the value is JSON throughout. So the first
// check to see a value looks at all of it, and any further ones get the depth known, with which
// they look only at what their schema mentions.
type checkWriter struct {
	*scope
	*analysis
	tables *tableWriter
	oracle *table.Table

	// A condition may be folded away, so what it names is declared only once it is found in
	// finished code. offered holds how to declare each such name.
	offered map[string]func()
	pending []entry
	enums   map[*graph.Node]*enum
	fixed   map[*graph.Node]bool
}

// function is a check as module.ts.tmpl prints it.
type function struct{ Name, Params, Body string }

const (
	known      = "guard.known"
	containers = impl.Array | impl.Object
	// longestInline is the length up to which a shared condition is repeated rather than called.
	longestInline = 120
)

func newCheckWriter(s *scope, a *analysis, tables *tableWriter, oracle *table.Table) *checkWriter {
	w := &checkWriter{
		scope: s, analysis: a, tables: tables, oracle: oracle,
		offered: map[string]func(){}, enums: map[*graph.Node]*enum{}, fixed: map[*graph.Node]bool{},
	}
	for _, module := range []string{"guard", "engine"} {
		w.offer(module, func() { s.namespace(module) })
	}
	return w
}

func (w *checkWriter) offer(name string, declare func()) string {
	if _, ok := w.offered[name]; !ok {
		w.offered[name] = declare
	}
	return name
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
	n = n.Referent()
	c := w.condition(n, "value", "0")
	if w.reach.Of(n).Remembers && c != never && !w.isPlain(n) {
		c = call("guard.run", w.name(n), "value")
	}
	if maxBytes > 0 {
		c = and(c, call("guard.fits", "value", strconv.Itoa(maxBytes)))
	}
	return indent(w.finish(returned(c)))
}

func returned(c condition) string {
	if code := broken(c.holds, c.operator); code != c.holds {
		return "(" + code + ")"
	}
	return c.holds
}

func (w *checkWriter) name(n *graph.Node) string {
	return w.offerCheck("check$"+w.labels.of(n), n)
}

func (w *checkWriter) offerCheck(name string, n *graph.Node) string {
	return w.offer(name, func() { w.pending = append(w.pending, entry{name, n}) })
}

func (w *checkWriter) functions() []function {
	var all []function
	for i := 0; i < len(w.pending); i++ {
		name, n := w.pending[i].name, w.pending[i].schema
		body := w.body(n)
		parameter := func(name string) string {
			if body.mentions(name) {
				return name
			}
			return "_" + name
		}
		params := parameter("value") + ": unknown"
		if w.kinds.Of(n)&containers != 0 && !w.isFixed(n) {
			params += ", " + parameter("depth") + ": number"
		}
		var text block
		text.indent(body)
		all = append(all, function{name, params, w.finish(strings.Join(text, "\n")) + "\n"})
	}
	return all
}

// condition says that the variable v, which nothing has narrowed, is valid.
func (w *checkWriter) condition(n *graph.Node, v, depth string) condition {
	if n = n.Referent(); w.isPlain(n) {
		c, f := w.plain(n, w.kinds.Of(n), v, depth), w.reach.Of(n)
		if len(c.holds) <= longestInline || f.Uses <= 1 && !f.Entry {
			return c
		}
	}
	return w.called(n, v, depth)
}

// called is condition for a variable that the compiler may have narrowed, and would not let us
// compare with values of other types.
func (w *checkWriter) called(n *graph.Node, v, depth string) condition {
	n = n.Referent()
	switch kinds := w.kinds.Of(n); {
	case kinds == 0:
		return never
	case n.IsTrue():
		return isJSON(v, depth)
	case w.reach.Of(n).Remembered && kinds&containers == 0:
		return call("guard.once", w.name(n), v, known)
	case w.reach.Of(n).Remembered:
		return call("guard.once", w.name(n), v, depth)
	case kinds&containers == 0:
		return call(w.name(n), v)
	case w.isFixed(n):
		return call(w.listName(n), v)
	default:
		return call(w.listName(n), v, depth)
	}
}

// listName is name, except that all lists of any strings, numbers or booleans share a check.
func (w *checkWriter) listName(n *graph.Node) string {
	item := n.Array.Items
	if item == nil || w.reach.Of(n).Entry {
		return w.name(n)
	}
	item = item.Referent()
	list, scalar := *n, *item
	list.Types, list.Array.Items, scalar.Types = 0, nil, 0
	if n.Types != impl.Array || !list.IsTrue() || hasLogic(n) || item.Types == 0 || !scalar.IsTrue() || hasLogic(item) {
		return w.name(n)
	}
	suffix := "$nestedList"
	if w.isFixed(n) {
		suffix = "$list"
	}
	return w.offerCheck(strings.Join(graph.KindNames(item.Types), "_")+suffix, n)
}

func isJSON(v, depth string) condition {
	if depth == known {
		return always
	}
	return call("guard.isJson", v, depth)
}

func hasLogic(n *graph.Node) bool { return len(n.Refs)+len(n.AllOf) > 0 || n.HasChoice() }

// ruled returns the kinds of container that a schema allows and has keywords for.
func (w *checkWriter) ruled(n *graph.Node) graph.Kinds {
	var kinds graph.Kinds
	object := n.Object
	if object.Additional != nil && object.Additional.IsTrue() {
		object.Additional = nil
	}
	if !object.IsZero() {
		kinds |= impl.Object
	}
	if !n.Array.IsZero() {
		kinds |= impl.Array
	}
	return kinds & w.kinds.Of(n)
}

// isPlain reports whether a schema comes to one expression that calls no other check.
func (w *checkWriter) isPlain(n *graph.Node) bool {
	return w.kinds.Of(n) == 0 || checks.Listed(n) != nil || !hasLogic(n) && w.ruled(n) == 0
}

func (w *checkWriter) body(n *graph.Node) block {
	kinds, ruled := w.kinds.Of(n), w.ruled(n)
	if w.isPlain(n) {
		return block{"return " + returned(w.plain(n, kinds, "value", "depth")) + ";"}
	}
	if w.isFixed(n) {
		return w.fixedBody(n)
	}
	if branches := w.separateBranches(n); branches != nil {
		terms := make([]condition, len(branches))
		for i, branch := range branches {
			if terms[i] = w.called(branch, "value", "depth"); branch.Referent().Types != 0 {
				terms[i] = w.condition(branch, "value", "depth")
			}
		}
		return block{"return " + returned(or(terms...)) + ";"}
	}
	rest, static := checks.UnevaluatedMembers(n)
	if !static && ruled&impl.Object != 0 || hasUnevaluatedItems(n) && ruled&impl.Array != 0 {
		c := and(isJSON("value", "depth"), call("engine.accepts", w.tables.named(n), "value"))
		return block{"return " + c.holds + ";"}
	}

	var b block
	isObject, isArray := call("guard.isObject", "value", "depth"), call("guard.isArray", "value", "depth")
	switch {
	case ruled == 0:
		b.require(w.plain(n, kinds, "value", "depth"))
	case kinds == impl.Object:
		b.require(objectTest(n.Object, "depth"))
		b.add(w.object(n, rest))
	case kinds == impl.Array:
		b.require(isArray)
		b.add(w.array(n.Array))
	default:
		opening := "if ("
		branch := func(c condition, body block) {
			b.line(opening, c.holds, ") {")
			b.indent(body)
			opening = "} else if ("
		}
		if ruled&impl.Object != 0 {
			branch(isObject, w.object(n, rest))
		}
		if ruled&impl.Array != 0 {
			branch(isArray, w.array(n.Array))
		}
		if kinds != impl.AnyKind {
			kinds &^= ruled
		}
		if others := w.plain(n, kinds, "value", "depth"); others == never {
			b.line("} else {")
		} else {
			b.line(opening, others.fails, ") {")
		}
		b.indent(block{"return false;"})
		b.line("}")
	}
	b.add(w.logic(n))
	b.line("return true;")
	return b
}

// separateBranches returns the branches of a schema that is only a union, if the first branch to
// pass decides, and no two look inside the same value.
func (w *checkWriter) separateBranches(n *graph.Node) []*graph.Node {
	rest := *n
	rest.AnyOf, rest.OneOf = nil, nil
	if !rest.IsTrue() || len(rest.Parts()) > 0 || len(n.AnyOf) > 0 && len(n.OneOf) > 0 ||
		w.overlap(n.AnyOf)&containers != 0 || w.overlap(n.OneOf) != 0 {
		return nil
	}
	return slices.Concat(n.AnyOf, n.OneOf)
}

// overlap returns the kinds that more than one branch allows.
func (w *checkWriter) overlap(branches []*graph.Node) graph.Kinds {
	var seen, twice graph.Kinds
	for _, branch := range branches {
		kinds := w.kinds.Of(branch)
		twice |= seen & kinds
		seen |= kinds
	}
	return twice
}

// logic checks the schemas that apply to the same value, which by now is known to be JSON.
func (w *checkWriter) logic(n *graph.Node) block {
	each := func(nodes ...*graph.Node) []condition {
		terms := make([]condition, len(nodes))
		for i, node := range nodes {
			if terms[i] = always; node != nil {
				terms[i] = w.called(node, "value", known)
			}
		}
		return terms
	}
	var b block
	for _, part := range each(n.Parts()...) {
		b.require(part)
	}
	if len(n.AnyOf) > 0 {
		b.require(or(each(n.AnyOf...)...))
	}
	if w.overlap(n.OneOf) != 0 {
		b.line("let matches = 0;")
		for _, branch := range each(n.OneOf...) {
			if branch == always {
				b.line("matches++;")
			} else if branch != never {
				b.line("if (", branch.holds, ") matches++;")
			}
		}
		b.require(compare("matches", "===", 1))
	} else if len(n.OneOf) > 0 {
		b.require(or(each(n.OneOf...)...))
	}
	if n.Not != nil {
		b.require(each(n.Not)[0].not())
	}
	if n.If != nil {
		c := each(n.If, n.Then, n.Else)
		b.require(choose(c[0], c[1], c[2]))
	}
	return b
}

// choose evaluates test once, and then one of two conditions.
func choose(test, then, otherwise condition) condition {
	switch {
	case then == always || test == never:
		return or(and(test, then), otherwise)
	case otherwise == always || test == always:
		return or(test.not(), then)
	}
	return condition{
		holds: "(" + test.holds + " ? " + then.holds + " : " + otherwise.holds + ")",
		fails: test.holds + " ? " + then.fails + " : " + otherwise.fails,
	}
}
