package sample

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

var (
	always = &graph.Node{}
	never  = &graph.Node{Never: true}
)

// remedies finds a keyword that v fails, and returns schemas of which any one would mend that.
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

// waysToBreak orders the breaches of n: first those that need no other kind of value than v.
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

func (s *Sampler) logicBreaches(n *graph.Node) (ways []*graph.Node) {
	for _, part := range n.Parts() {
		ways = append(ways, s.not(part))
	}
	for _, union := range [][]*graph.Node{n.AnyOf, n.OneOf} {
		var none []*graph.Node
		for _, branch := range union {
			none = append(none, s.not(branch))
		}
		if none != nil {
			ways = append(ways, all(none...))
		}
	}
	const mostPaired = 8
	for i, a := range n.OneOf[:min(len(n.OneOf), mostPaired)] {
		for _, b := range n.OneOf[:i] {
			ways = append(ways, all(a, b))
		}
	}
	if n.Not != nil {
		ways = append(ways, n.Not)
	}
	if n.Then != nil {
		ways = append(ways, all(n.If, s.not(n.Then)))
	}
	if n.Else != nil {
		ways = append(ways, all(s.not(n.If), s.not(n.Else)))
	}
	return ways
}

func scalarBreaches(n *graph.Node) (ways []*graph.Node) {
	if others := impl.AnyKind &^ n.Types; n.Types != 0 && others != 0 {
		ways = append(ways, &graph.Node{Types: others})
	}
	r := n.Number
	for _, outside := range []graph.NumberRules{
		{ExclusiveMaximum: r.Minimum}, {Maximum: r.ExclusiveMinimum}, {ExclusiveMinimum: r.Maximum}, {Minimum: r.ExclusiveMaximum},
	} {
		if !outside.IsZero() {
			ways = append(ways, &graph.Node{Types: impl.Number, Number: outside})
		}
	}
	if r.MultipleOf != "" {
		ways = append(ways, &graph.Node{Types: impl.Integer}, &graph.Node{Types: impl.Fraction})
	}
	text := func(rules graph.StringRules) { ways = append(ways, &graph.Node{Types: impl.String, String: rules}) }
	if least := n.String.MinLength; least > 0 {
		text(graph.StringRules{MaxLength: new(least - 1)})
	}
	if most := n.String.MaxLength; most != nil {
		text(graph.StringRules{MinLength: *most + 1})
	}
	if n.String.Pattern != nil || n.String.Format != nil {
		text(graph.StringRules{}) // strings looks at what is negated
	}
	return ways
}

func (s *Sampler) arrayBreaches(r *graph.ArrayRules) (ways []*graph.Node) {
	add := func(rules graph.ArrayRules) { ways = append(ways, &graph.Node{Types: impl.Array, Array: rules}) }
	if r.MinItems > 0 {
		add(graph.ArrayRules{MaxItems: new(r.MinItems - 1)})
	}
	if r.MaxItems != nil {
		add(graph.ArrayRules{MinItems: *r.MaxItems + 1})
	}
	for i, item := range slices.Concat(r.Prefix, []*graph.Node{cmp.Or(r.Items, r.Unevaluated)}) {
		if item != nil && !item.IsTrue() {
			add(graph.ArrayRules{MinItems: i + 1, Prefix: append(slices.Repeat([]*graph.Node{always}, i), s.not(item))})
		}
	}
	if r.Unique {
		add(graph.ArrayRules{MinItems: 2}) // array looks at what is negated
	}
	if r.Contains != nil {
		add(graph.ArrayRules{Items: s.not(r.Contains)})
		if r.MinContains != nil && *r.MinContains > 1 {
			add(graph.ArrayRules{Contains: r.Contains, MaxContains: new(*r.MinContains - 1)})
		}
		if r.MaxContains != nil {
			add(graph.ArrayRules{Contains: r.Contains, MinContains: new(*r.MaxContains + 1)})
		}
	}
	return ways
}

func (s *Sampler) objectBreaches(r *graph.ObjectRules) (ways []*graph.Node) {
	spoil := func(name string, schema *graph.Node) {
		if !schema.IsTrue() {
			ways = append(ways, objectWith(graph.ObjectRules{
				Required: []string{name}, Properties: []graph.Property{{Name: name, Schema: s.not(schema)}},
			}))
		}
	}
	for _, name := range r.Required {
		ways = append(ways, lacking(name))
	}
	for _, p := range r.Properties {
		spoil(p.Name, p.Schema)
	}
	for _, p := range r.Patterns {
		if name, ok := p.Pattern.Sample(s.rand, 0, -1); ok {
			spoil(name, p.Schema)
		}
	}
	// For a fault in a member that is not listed, object chooses the name.
	if rest := cmp.Or(r.Additional, r.Unevaluated); rest != nil && !rest.IsTrue() || r.Names != nil {
		ways = append(ways, unlisted)
	}
	if r.MinProperties > 0 {
		ways = append(ways, objectWith(graph.ObjectRules{MaxProperties: new(r.MinProperties - 1)}))
	}
	if r.MaxProperties != nil {
		ways = append(ways, objectWith(graph.ObjectRules{MinProperties: *r.MaxProperties + 1}))
	}
	for _, d := range r.Dependencies {
		for _, name := range d.Required {
			ways = append(ways, all(having(d.Name), lacking(name)))
		}
		if d.Schema != nil {
			ways = append(ways, all(having(d.Name), s.not(d.Schema)))
		}
	}
	return ways
}

// unlisted asks for a member that the negated schemas do not list, and refuse.
var unlisted = &graph.Node{Types: impl.Object}

func matches(p *pattern.Pattern, text string) bool {
	rules := &impl.StringRules{Pattern: p.Runtime()}
	return impl.ValidateText(&impl.Schema{String: rules}, []byte(text)) == nil
}
