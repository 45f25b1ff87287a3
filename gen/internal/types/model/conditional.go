package model

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// splitByTag returns the alternatives of an object whose conditionals test one required member, or nil if it
// stays one struct. For
//
//	{"required": ["mode"], "properties": {"mode": {"enum": ["air", "sea", "rail"]}},
//	 "if": {"properties": {"mode": {"const": "air"}}}, "then": {"properties": {"flight": {"type": "string"}}}}
//
// they are an object whose mode is "air", which has a flight, and one whose mode is "sea" or "rail".
func (b *builder) splitByTag(v *view) []alternative {
	if !b.edition.SplitsObjects || v.kinds != impl.Object || v.finite {
		return nil
	}
	if v.byTag == nil {
		v.byTag = new([]alternative)
		*v.byTag = b.findSplitByTag(v)
	}
	return *v.byTag
}

func (b *builder) findSplitByTag(v *view) []alternative {
	if !slices.ContainsFunc(v.parts, func(n *graph.Node) bool { return n.If != nil }) {
		return nil
	}
	for _, m := range b.planObject(v).members {
		var branches []*graph.Node
		for _, n := range conditionalsOn(m.name, v.parts) {
			branches = append(branches, n.Then, n.Else)
		}
		branches = slices.DeleteFunc(branches, func(n *graph.Node) bool { return n == nil })
		if !m.required || m.conditional || !b.addMembers(branches, v.parts) {
			continue
		}
		member := b.view(m.nodes, impl.AnyKind)
		// Numbers are left out, since a condition may tell 1.0 from 1.
		if !member.finite || member.kinds&^(impl.String|impl.Boolean) != 0 {
			continue
		}
		alternatives := b.alternativesByValue(v, m.name, valuesOf(member))
		if len(alternatives) > 1 && len(alternatives)*len(declared(v.parts)) <= fewCopiedFields {
			return alternatives
		}
	}
	return nil
}

// alternativesByValue gives one alternative to the values of a tag that lead to the same schemas.
func (b *builder) alternativesByValue(v *view, tag string, values []*source.Value) []alternative {
	var order []string
	schemas, groups := map[string][]*graph.Node{}, map[string][]*source.Value{}
	for _, value := range values {
		nodes := b.concludeFor(v.decided, tag, value)
		key := ids(nodes)
		if groups[key] == nil {
			order = append(order, key)
		}
		schemas[key] = nodes
		groups[key] = append(groups[key], value)
	}
	var alternatives []alternative
	for _, key := range order {
		branch := b.havingTag(v.primary().Origin, tag, groups[key])
		narrowed := b.view(append(slices.Clone(schemas[key]), branch), impl.Object)
		if narrowed.kinds != 0 {
			alternatives = append(alternatives, alternative{narrowed, branch})
		}
	}
	return alternatives
}

// concludeFor returns what some schemas say of an object whose tag has a value. An else may hold the next if.
func (b *builder) concludeFor(nodes []*graph.Node, tag string, value *source.Value) []*graph.Node {
	for {
		outcomes := map[*graph.Node][]*graph.Node{}
		for _, n := range conditionalsOn(tag, graph.Closure(nodes...)) {
			outcome := []*graph.Node{n.Else}
			if b.passesFor(n.If, tag, value) {
				outcome = []*graph.Node{n.If, n.Then} // what the if evaluates counts too
			}
			outcomes[n] = slices.DeleteFunc(outcome, func(n *graph.Node) bool { return n == nil })
		}
		if len(outcomes) == 0 {
			return nodes
		}
		nodes = b.conclude(nodes, outcomes)
	}
}

func (b *builder) passesFor(condition *graph.Node, tag string, value *source.Value) bool {
	return !slices.ContainsFunc(graph.Closure(condition), func(n *graph.Node) bool {
		schema := n.Object.Property(tag)
		return schema != nil && !b.table.Accepts(schema, value)
	})
}

// conditionalsOn returns the parts whose if looks at one member of an object, and at nothing else.
func conditionalsOn(name string, parts []*graph.Node) []*graph.Node {
	looksElsewhere := func(n *graph.Node) bool {
		rest := *n
		rest.Object.Properties = slices.DeleteFunc(slices.Clone(n.Object.Properties), func(p graph.Property) bool { return p.Name == name })
		rest.Object.Required = slices.DeleteFunc(slices.Clone(n.Object.Required), func(other string) bool { return other == name })
		return narrows(&rest, impl.Object)
	}
	return slices.DeleteFunc(slices.Clone(parts), func(n *graph.Node) bool {
		return n.If == nil || slices.ContainsFunc(graph.Closure(n.If), looksElsewhere)
	})
}

// havingTag returns a schema for the objects whose tag has one of some values.
func (b *builder) havingTag(origin graph.Origin, tag string, values []*source.Value) *graph.Node {
	key := origin.Location() + " " + strconv.Quote(tag) + string((&source.Value{Kind: source.Array, Items: values}).JSON())
	origin.Source = nil
	member := graph.Node{Origin: origin, Enum: values}
	if len(values) == 1 {
		member = graph.Node{Origin: origin, Const: values[0]}
	}
	properties := []graph.Property{{Name: tag, Schema: b.once("tag "+key, member)}}
	return b.once("tagged "+key, graph.Node{Origin: origin, Object: graph.ObjectRules{Properties: properties}})
}
