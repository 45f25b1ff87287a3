package export

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// forMCP writes the bundle as a tool's schema: a plain object at the root, and only patterns that
// RE2 reads, since the Go SDK compiles them.
func forMCP(t *Target, n *graph.Node) (*Result, error) {
	l := &loosener{Target: t, copies: map[*graph.Node]*graph.Node{}, loose: looseNodes(n)}
	top, isObject := asObject(n, l.copy(n))
	var plan reply.Plan
	if !isObject {
		top, plan = inBox(l.copy(n)), boxPlan
		l.warnings = append(l.warnings, wrapped(t, n))
	}
	top, placed, misplaced := placeHeaders(t, plainRoot(top))
	b := newBundler()
	b.header = func(n *graph.Node) *source.Value { return placed[n] }
	schema := b.bundle(top)
	spellOutBooleans(schema.Get("properties"))
	return t.result(schema, plan, slices.Concat(l.warnings, misplaced, refusedKeys(top)))
}

// refusedKeys warns of the members at the root for which some hosts cannot pass a tool to their model.
// They keep their names, since any other client sends those.
func refusedKeys(root *graph.Node) (warnings []*source.Diagnostic) {
	top, _ := inlineTop(root)
	for _, p := range top.Object.Properties {
		if alphabet(plainKey).refuses(p.Name) {
			warnings = append(warnings, source.Errorf(cmp.Or(p.Schema.Pos, top.Pos),
				"hosts that use Anthropic's models refuse a tool with the member %q; serve them the export for anthropic", p.Name))
		}
	}
	return warnings
}

func meansObject(n *graph.Node) bool {
	nodes := flatten(nil, n)
	kinds := kindsMeant(nodes)
	if kinds != impl.AnyKind {
		return kinds == impl.Object
	}
	meansOther := func(branch *graph.Node) bool { return !meansObject(branch) }
	onlyObjects := func(u union) bool { return !slices.ContainsFunc(u.branches, meansOther) }
	return slices.ContainsFunc(unionsOf(nodes), onlyObjects)
}

func isForeign(p *pattern.Pattern) bool {
	if p == nil {
		return false
	}
	_, err := regexp.Compile(p.Source)
	return err != nil
}

func hasForeignKey(p graph.PatternProperty) bool { return isForeign(p.Pattern) }

// looseNodes returns the nodes that reach a pattern that has to go, and so will accept more.
func looseNodes(root *graph.Node) map[*graph.Node]bool {
	hasForeign := func(n *graph.Node) bool {
		return isForeign(n.String.Pattern) || slices.ContainsFunc(n.Object.Patterns, hasForeignKey)
	}
	return digraph.LeadingTo([]*graph.Node{root}, (*graph.Node).Children, hasForeign)
}

// loosener copies schemas without their foreign patterns. A keyword that would refuse more once its
// subschema accepts more, such as not, goes too, so that no valid document is turned away.
type loosener struct {
	*Target
	loose    map[*graph.Node]bool
	copies   map[*graph.Node]*graph.Node
	warnings []*source.Diagnostic
}

func (l *loosener) copy(n *graph.Node) *graph.Node {
	if !l.loose[n] {
		return n
	}
	if l.copies[n] != nil {
		return l.copies[n]
	}
	c := new(*n)
	l.copies[n] = c
	for _, r := range l.loosen(c) {
		c.Description = prose(c.Description, r.sentence)
		l.warnings = append(l.warnings, r.moved(l.Target))
	}
	a, o := &c.Array, &c.Object
	for _, list := range []*[]*graph.Node{&c.Refs, &c.AllOf, &c.AnyOf, &c.OneOf, &a.Prefix} {
		*list = slices.Clone(*list)
		for i, child := range *list {
			(*list)[i] = l.copy(child)
		}
	}
	for _, child := range []**graph.Node{&c.Then, &c.Else, &a.Items, &a.Contains, &a.Unevaluated, &o.Additional, &o.Names, &o.Unevaluated} {
		*child = l.copy(*child)
	}
	o.Properties, o.Patterns, o.Dependencies = slices.Clone(o.Properties), slices.Clone(o.Patterns), slices.Clone(o.Dependencies)
	for i, p := range o.Properties {
		o.Properties[i].Schema = l.copy(p.Schema)
	}
	for i, p := range o.Patterns {
		o.Patterns[i].Schema = l.copy(p.Schema)
	}
	for i, d := range o.Dependencies {
		o.Dependencies[i].Schema = l.copy(d.Schema)
	}
	return c
}

// loosen removes keywords from c, and returns them.
func (l *loosener) loosen(c *graph.Node) []rule {
	r := rules{node: c}
	isLoose := func(n *graph.Node) bool { return l.loose[n] }
	// What counts as evaluated may depend on a keyword that goes, here or in a schema applied in place.
	applied := slices.Concat(c.Parts(), c.AnyOf, c.OneOf, []*graph.Node{c.If, c.Then, c.Else})
	for _, d := range c.Object.Dependencies {
		applied = append(applied, d.Schema)
	}
	foreignKeys := slices.ContainsFunc(c.Object.Patterns, hasForeignKey)
	if foreignKeys || slices.ContainsFunc(applied, isLoose) {
		if c.Object.Unevaluated != nil {
			r.schema("unevaluatedProperties", graph.Node{Object: graph.ObjectRules{Unevaluated: c.Object.Unevaluated}})
		}
		if c.Array.Unevaluated != nil {
			r.schema("unevaluatedItems", graph.Node{Array: graph.ArrayRules{Unevaluated: c.Array.Unevaluated}})
		}
		c.Object.Unevaluated, c.Array.Unevaluated = nil, nil
	}
	if foreignKeys {
		r.schema("patternProperties", graph.Node{Object: graph.ObjectRules{Patterns: c.Object.Patterns}})
		c.Object.Patterns, c.Object.Additional = slices.DeleteFunc(slices.Clone(c.Object.Patterns), hasForeignKey), nil
	}
	if isForeign(c.String.Pattern) {
		r.pattern()
		c.String.Pattern = nil
	}
	if isLoose(c.Not) {
		r.schema("not", graph.Node{Not: c.Not})
		c.Not = nil
	}
	if isLoose(c.If) {
		r.schema("if", graph.Node{If: c.If, Then: c.Then, Else: c.Else})
		c.If, c.Then, c.Else = nil, nil, nil
	}
	if isLoose(c.Array.Contains) && c.Array.MaxContains != nil {
		r.counts("Contains", 0, c.Array.MaxContains, "item may match contains", "items may match contains")
		c.Array.MaxContains = nil
	}
	if slices.ContainsFunc(c.OneOf, isLoose) {
		r.add("oneOf", nil, "Must fit exactly one alternative.")
		if c.AnyOf != nil {
			either := &graph.Node{AnyOf: c.AnyOf}
			l.loose[either] = true
			c.AllOf = append(slices.Clip(c.AllOf), either)
		}
		c.AnyOf, c.OneOf = c.OneOf, nil
	}
	return r.list
}
