package checks

import (
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Rule is what one keyword of a schema demands, or one entry of it.
type Rule struct {
	Test Test
	// Part is the least of the schema that the engine must evaluate in order to decide the rule.
	Part impl.Keywords

	// keyword and entry tell the rules of one schema apart.
	keyword, entry string
}

// Rules returns what the own keywords of a schema demand. A value is valid if it passes these for each
// schema of graph.Closure.
//
// This is the one place that says what a keyword means for generated code, in any language.
func Rules(n *graph.Node) []Rule {
	var r rules
	r.ofAnyKind(n)
	r.ofNumbers(n.Number)
	r.ofStrings(n.String)
	r.ofArrays(n.Array)
	r.ofObjects(n)
	r.ofLogic(n)
	return r
}

type rules []Rule

func (r *rules) add(keyword string, t Test) { r.addEntry(keyword, "", t) }

func (r *rules) addEntry(keyword, entry string, t Test) {
	if t != Pass {
		*r = append(*r, Rule{Test: t, Part: parts[keyword], keyword: keyword, entry: entry})
	}
}

// parts has the keywords that the engine can evaluate without the rest of their schema.
var parts = map[string]impl.Keywords{
	"anyOf": impl.AnyOf, "oneOf": impl.OneOf, "not": impl.Not, "if": impl.IfThenElse,
	"uniqueItems": impl.UniqueItems, "minContains": impl.Contains, "maxContains": impl.Contains,
	graph.ListMapKeys: impl.UniqueKeys,
}

// valid is the test for a subschema, which may be absent.
func valid(n *graph.Node) Test {
	switch {
	case n == nil || n.IsTrue():
		return Pass
	case n.Referent().Never:
		return Fail
	default:
		return Valid{Node: n.Referent()}
	}
}

func eachValid(nodes []*graph.Node) []Test {
	tests := make([]Test, len(nodes))
	for i, n := range nodes {
		tests[i] = valid(n)
	}
	return tests
}

func (r *rules) ofAnyKind(n *graph.Node) {
	if n.Never {
		r.add("false", Fail)
	}
	if n.Types != 0 {
		r.add("type", OfKind{Kinds: n.Types})
	}
	if n.StrictInteger {
		r.addEntry("type", "digits", OnlyDigits{})
	}
	if n.Const != nil {
		r.add("const", Among{Values: []*source.Value{n.Const}})
	}
	if n.Enum != nil {
		r.add("enum", Among{Values: n.Enum, Enum: n})
	}
}

func (r *rules) ofNumbers(n graph.NumberRules) {
	bound := func(keyword string, operator Operator, literal string) {
		if literal != "" {
			r.add(keyword, Compare{Operator: operator, Literal: literal})
		}
	}
	bound("minimum", AtLeast, n.Minimum)
	bound("exclusiveMinimum", MoreThan, n.ExclusiveMinimum)
	bound("maximum", AtMost, n.Maximum)
	bound("exclusiveMaximum", LessThan, n.ExclusiveMaximum)
	if n.MultipleOf != "" {
		r.add("multipleOf", MultipleOf{Literal: n.MultipleOf})
	}
}

// ofSize adds the two keywords whose names are min and max, followed by a suffix.
func (r *rules) ofSize(of graph.Kinds, suffix string, least int, most *int) {
	if least > 0 {
		r.add("min"+suffix, Size{Of: of, Operator: AtLeast, N: least})
	}
	if most != nil {
		r.add("max"+suffix, Size{Of: of, Operator: AtMost, N: *most})
	}
}

func (r *rules) ofStrings(s graph.StringRules) {
	r.ofSize(impl.String, "Length", s.MinLength, s.MaxLength)
	if s.Pattern != nil {
		r.add("pattern", Matches{Pattern: s.Pattern})
	}
	if s.Format != nil {
		r.add("format", HasFormat{Format: s.Format})
	}
}

func (r *rules) ofArrays(a graph.ArrayRules) {
	r.ofSize(impl.Array, "Items", a.MinItems, a.MaxItems)
	for i, item := range a.Prefix {
		r.addEntry("prefixItems", strconv.Itoa(i), Item{valid(item), i})
	}
	if a.Items != nil {
		r.add("items", Items{valid(a.Items), len(a.Prefix)})
	} else if valid(a.Unevaluated) != Pass {
		// Other schemas may have evaluated the items that fail.
		r.add("unevaluatedItems", Any{Items{valid(a.Unevaluated), len(a.Prefix)}, Unknown})
	}
	if a.Unique {
		r.add("uniqueItems", Unique{})
	}
	if len(a.UniqueBy) > 0 {
		r.add(graph.ListMapKeys, UniqueBy{Names: a.UniqueBy})
	}
	if a.Contains == nil {
		return
	}
	least := 1
	if a.MinContains != nil {
		least = *a.MinContains
	}
	if least > 0 {
		r.add("minContains", CountItems{valid(a.Contains), AtLeast, least})
	}
	if a.MaxContains != nil {
		r.add("maxContains", CountItems{valid(a.Contains), AtMost, *a.MaxContains})
	}
}

func (r *rules) ofObjects(n *graph.Node) {
	o := n.Object
	for _, name := range o.Required {
		r.addEntry("required", name, Has{Name: name})
	}
	r.ofSize(impl.Object, "Properties", o.MinProperties, o.MaxProperties)
	others := OtherMembers{Test: valid(o.Additional)}
	for _, p := range o.Properties {
		r.addEntry("properties", p.Name, Member{valid(p.Schema), p.Name})
		others.Names = append(others.Names, p.Name)
	}
	for _, p := range o.Patterns {
		r.addEntry("patternProperties", p.Pattern.Source, Members{valid(p.Schema), p.Pattern})
		others.Patterns = append(others.Patterns, p.Pattern)
	}
	if others.Test != Pass {
		r.add("additionalProperties", others)
	}
	if valid(o.Names) != Pass {
		r.add("propertyNames", Keys{valid(o.Names)})
	}
	for _, d := range o.Dependencies {
		demands := All{valid(d.Schema)}
		for _, name := range d.Required {
			demands = append(demands, Has{Name: name})
		}
		lacksTrigger := Member{Fail, d.Name}
		r.addEntry(d.Keyword, d.Name, Any{lacksTrigger, demands})
	}
	if rest, static := UnevaluatedMembers(n); rest != nil {
		var t Test = OtherMembers{valid(rest.Schema), rest.Names, rest.Patterns}
		if !static {
			t = Any{t, Unknown} // a branch may have evaluated the members that fail
		}
		r.add("unevaluatedProperties", t)
	}
}

func (r *rules) ofLogic(n *graph.Node) {
	if len(n.AnyOf) > 0 {
		r.add("anyOf", Any(eachValid(n.AnyOf)))
	}
	if len(n.OneOf) > 0 {
		r.add("oneOf", One(eachValid(n.OneOf)))
	}
	if n.Not != nil {
		r.add("not", Not{valid(n.Not)})
	}
	if n.If != nil {
		r.add("if", If{valid(n.If), valid(n.Then), valid(n.Else)})
	}
}
