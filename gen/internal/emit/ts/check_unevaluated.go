package ts

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// unevaluated is an unevaluatedProperties whose evaluated members are the same for every valid value.
type unevaluated struct {
	schema   *graph.Node
	names    []string
	patterns []*pattern.Pattern
}

// unevaluatedMembers returns nil where n has no unevaluatedProperties that could refuse a member.
// It is not static if a branch that may not apply evaluates members of its own.
func unevaluatedMembers(n *graph.Node) (rest *unevaluated, static bool) {
	if n.Object.Unevaluated == nil || n.Object.Unevaluated.IsTrue() {
		return nil, true
	}
	takesAll := func(m *graph.Node) bool { return m.Object.Additional != nil || m != n && m.Object.Unevaluated != nil }
	rest = &unevaluated{schema: n.Object.Unevaluated}
	named := map[string]bool{}
	for _, part := range closure(n, (*graph.Node).Parts) {
		if takesAll(part) {
			return nil, true
		}
		for _, p := range part.Object.Properties {
			if !named[p.Name] {
				named[p.Name], rest.names = true, append(rest.names, p.Name)
			}
		}
		for _, p := range part.Object.Patterns {
			rest.patterns = append(rest.patterns, p.Pattern)
		}
	}
	return rest, !slices.ContainsFunc(closure(n, evaluating), func(m *graph.Node) bool {
		return takesAll(m) ||
			slices.ContainsFunc(m.Object.Properties, func(p graph.Property) bool { return !named[p.Name] }) ||
			slices.ContainsFunc(m.Object.Patterns, func(p graph.PatternProperty) bool { return !slices.Contains(rest.patterns, p.Pattern) })
	})
}

// evaluating returns the schemas on the same value whose evaluated members count as n's.
func evaluating(n *graph.Node) []*graph.Node {
	next := slices.Concat(n.Parts(), n.AnyOf, n.OneOf, []*graph.Node{n.If, n.Then, n.Else})
	for _, d := range n.Object.Dependencies {
		next = append(next, d.Schema)
	}
	return next
}

func closure(n *graph.Node, edges func(*graph.Node) []*graph.Node) []*graph.Node {
	all, seen := []*graph.Node{n}, map[*graph.Node]bool{n: true, nil: true}
	for i := 0; i < len(all); i++ {
		for _, next := range edges(all[i]) {
			if !seen[next] {
				seen[next], all = true, append(all, next)
			}
		}
	}
	return all
}

func (w *checkWriter) unevaluated(rest *unevaluated) block {
	var each, cases block
	for _, name := range rest.names {
		cases.line("case ", quote(name), ":")
	}
	if cases != nil {
		cases.indent(block{"continue;"})
	}
	each.nest("switch (key)", cases)
	var terms []condition
	for _, p := range rest.patterns {
		terms = append(terms, call(w.matcher(p)+".test", "key"))
	}
	each.require(or(append(terms, w.condition(rest.schema, "member", known))...))
	return eachMember(each)
}
