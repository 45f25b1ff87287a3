package sample

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// A breach of a schema is another schema, whose values are likely to be invalid under the first. The breaches
// of {"minLength": 2, "required": ["a"]} are "a string of at most 1 character" and "an object without a".
//
// They are hints for the builders, and need be neither complete nor right, since the engine checks each value.
// That sets them apart from the clauses of package compat, on which proofs rest.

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
	if r.Unique || r.UniqueBy != nil {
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
	rest := cmp.Or(r.Additional, r.Unevaluated)
	limitsRest := rest != nil && !rest.IsTrue()
	if limitsRest || r.Names != nil {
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
