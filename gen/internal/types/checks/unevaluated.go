package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// Unevaluated is an unevaluatedProperties, read as if it were additionalProperties: Schema applies to each
// member that is not among Names and matches none of Patterns.
type Unevaluated struct {
	Schema   *graph.Node
	Names    []string
	Patterns []*pattern.Pattern
}

// UnevaluatedMembers reads the unevaluatedProperties of n. rest is nil if it can refuse no member.
//
// static says that rest is right for every value. It is false if a branch that may not apply evaluates
// further members, as here, where b is allowed only beside a:
//
//	{"if": {"required": ["a"]}, "then": {"properties": {"b": true}}, "unevaluatedProperties": false}
func UnevaluatedMembers(n *graph.Node) (rest *Unevaluated, static bool) {
	if n.Object.Unevaluated == nil || n.Object.Unevaluated.IsTrue() {
		return nil, true
	}
	evaluatesAll := func(m *graph.Node) bool {
		hasInnerUnevaluated := m != n && m.Object.Unevaluated != nil
		return m.Object.Additional != nil || hasInnerUnevaluated
	}

	rest = &Unevaluated{Schema: n.Object.Unevaluated}
	named := map[string]bool{}
	// The nearest come first, so that a schema's own members are listed before those of its bases.
	for _, part := range digraph.BreadthFirst([]*graph.Node{n}, (*graph.Node).Parts) {
		if evaluatesAll(part) {
			return nil, true
		}
		for _, p := range part.Object.Properties {
			if !named[p.Name] {
				named[p.Name] = true
				rest.Names = append(rest.Names, p.Name)
			}
		}
		for _, p := range part.Object.Patterns {
			rest.Patterns = append(rest.Patterns, p.Pattern)
		}
	}

	isNewName := func(p graph.Property) bool { return !named[p.Name] }
	isNewPattern := func(p graph.PatternProperty) bool { return !slices.Contains(rest.Patterns, p.Pattern) }
	evaluatesMore := func(m *graph.Node) bool {
		return evaluatesAll(m) || slices.ContainsFunc(m.Object.Properties, isNewName) || slices.ContainsFunc(m.Object.Patterns, isNewPattern)
	}
	return rest, !slices.ContainsFunc(graph.Evaluating(n), evaluatesMore)
}
