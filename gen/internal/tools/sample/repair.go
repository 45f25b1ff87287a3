package sample

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

var (
	always = &graph.Node{}
	never  = &graph.Node{Never: true}
)

// remedies finds a keyword that v fails, and returns schemas of which any one would mend that. For
// {"dependentRequired": {"a": ["b"]}} and the value {"a": 1}, they are "has b" and "lacks a".
func (s *Sampler) remedies(c conjunction, v *source.Value) (conjunction, []*graph.Node) {
	taken := func(n *graph.Node) bool { return slices.Contains(c.nodes, n) }
	for _, n := range slices.Backward(c.nodes) {
		if n.Not != nil && !slices.Contains(c.negated, n.Not) && s.accepts(v, n.Not) {
			c.negated = append(slices.Clip(c.negated), n.Not)
			if ways := s.waysToBreak(n.Not, v); len(ways) > 0 {
				return c, ways
			}
		}
		if n.If != nil {
			outcome, otherwise := n.Else, n.If
			if s.accepts(v, n.If) {
				outcome, otherwise = n.Then, s.not(n.If)
			}
			if outcome != nil && !taken(outcome) && !s.accepts(v, outcome) {
				return c, slices.DeleteFunc([]*graph.Node{outcome, otherwise}, taken)
			}
		}
		for _, branch := range n.OneOf {
			if !taken(branch) && !taken(s.not(branch)) && s.accepts(v, branch) && !s.accepts(v, n) {
				return c, []*graph.Node{s.not(branch)}
			}
		}
		for _, d := range n.Object.Dependencies {
			switch {
			case v.Get(d.Name) == nil:
			case slices.ContainsFunc(d.Required, func(name string) bool { return v.Get(name) == nil }):
				return c, []*graph.Node{having(d.Required...), lacking(d.Name)}
			case d.Schema != nil && !taken(d.Schema) && !s.accepts(v, d.Schema):
				return c, []*graph.Node{d.Schema, lacking(d.Name)}
			}
		}
	}
	return c, nil
}

// waysToBreak returns the breaches of n, first those that need the least change to v.
func (s *Sampler) waysToBreak(n *graph.Node, v *source.Value) []*graph.Node {
	if _, known := s.breaches[n]; !known {
		s.breaches[n] = slices.Concat(s.logicBreaches(n), scalarBreaches(n), s.arrayBreaches(&n.Array), s.objectBreaches(&n.Object))
	}
	rank := func(way *graph.Node) int {
		switch {
		case way.Types != 0 && way.Types&kindsOf[v.Kind] == 0:
			return 2
		case len(way.Object.Required) > 0 && v.Get(way.Object.Required[0]) == nil:
			return 1
		}
		return 0
	}
	ways := shuffled(s, s.breaches[n])
	slices.SortStableFunc(ways, func(a, b *graph.Node) int { return rank(a) - rank(b) })
	return ways
}

func (s *Sampler) not(n *graph.Node) *graph.Node {
	if s.negations[n] == nil {
		s.negations[n] = &graph.Node{Not: n}
	}
	return s.negations[n]
}

func all(schemas ...*graph.Node) *graph.Node { return &graph.Node{AllOf: schemas} }

func objectWith(rules graph.ObjectRules) *graph.Node {
	return &graph.Node{Types: impl.Object, Object: rules}
}

func having(names ...string) *graph.Node { return objectWith(graph.ObjectRules{Required: names}) }

func lacking(name string) *graph.Node {
	return objectWith(graph.ObjectRules{Properties: []graph.Property{{Name: name, Schema: never}}})
}
