// Package table compiles the graph to the form that the runtime's engine evaluates. The generator
// runs these tables itself, and the emitters print them.
//
// A node goes in, and [Table.Schema] gives its impl.Schema. For {"type": "string", "minLength": 2} that is a
// schema with the kind String and one string rule. A [Table] compiles each node once and shares the result,
// so callers change neither the result nor the node.
package table

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Table compiles each node once. It is not safe for concurrent use, but its schemas are.
type Table struct {
	schemas  map[*graph.Node]*impl.Schema
	nodes    map[*impl.Schema]*graph.Node
	patterns map[*impl.Pattern]*pattern.Pattern
	formats  map[*formats.Format]*impl.Format
	parents  map[*impl.Schema][]*impl.Schema
}

// New returns an empty Table.
func New() *Table {
	return &Table{
		schemas:  map[*graph.Node]*impl.Schema{},
		nodes:    map[*impl.Schema]*graph.Node{},
		patterns: map[*impl.Pattern]*pattern.Pattern{},
		formats:  map[*formats.Format]*impl.Format{},
		parents:  map[*impl.Schema][]*impl.Schema{},
	}
}

// Accepts reports whether a value is valid under a node. A value past one of the engine's limits is not.
func (t *Table) Accepts(n *graph.Node, v *source.Value) bool {
	return impl.Validate(t.Schema(n), v.JSON()) == nil
}

// Node returns the node that a schema was compiled from.
func (t *Table) Node(s *impl.Schema) *graph.Node { return t.nodes[s] }

// Pattern returns the pattern that p was compiled from.
func (t *Table) Pattern(p *impl.Pattern) *pattern.Pattern { return t.patterns[p] }

// Format returns the format that f was compiled from.
func (t *Table) Format(f *impl.Format) *formats.Format {
	for format, compiled := range t.formats {
		if compiled == f {
			return format
		}
	}
	return nil
}

// Schema compiles a node and all that it reaches. A bare reference compiles to its target, and
// cycles are plain pointers. It returns nil for nil.
func (t *Table) Schema(n *graph.Node) *impl.Schema {
	if n == nil {
		return nil
	}
	n = n.ReferentOrSecret()
	if s, ok := t.schemas[n]; ok {
		return s
	}
	s := &impl.Schema{At: n.Location(), Never: n.Never, Type: n.Types, StrictInteger: n.StrictInteger, Secret: n.IsSecret()}
	t.schemas[n], t.nodes[s] = s, n
	if n.Const != nil {
		s.Const = values([]*source.Value{n.Const})
	}
	if n.Enum != nil {
		s.Enum = values(n.Enum)
		s.Never = s.Never || len(n.Enum) == 0
	}
	if !n.Number.IsZero() {
		s.Number = (*impl.NumberRules)(&n.Number)
	}
	if !n.String.IsZero() {
		s.String = t.stringRules(n.String)
	}
	if !n.Array.IsZero() {
		s.Array = t.arrayRules(n.Array)
	}
	if !n.Object.IsZero() {
		s.Object = t.objectRules(n.Object)
	}
	if parts := n.Parts(); len(parts) > 0 || n.HasChoice() {
		s.Logic = &impl.Logic{
			AllOf: t.all(parts), AnyOf: t.all(n.AnyOf), OneOf: t.all(n.OneOf), Not: t.Schema(n.Not),
			If: t.Schema(n.If), Then: t.Schema(n.Then), Else: t.Schema(n.Else),
		}
	}
	for _, child := range n.Children() {
		t.noteChild(s, t.Schema(child))
	}
	return s
}

func (t *Table) all(nodes []*graph.Node) []*impl.Schema {
	var schemas []*impl.Schema
	for _, n := range nodes {
		schemas = append(schemas, t.Schema(n))
	}
	return schemas
}

func (t *Table) stringRules(r graph.StringRules) *impl.StringRules {
	rules := &impl.StringRules{MinLength: r.MinLength, MaxLength: bound(r.MaxLength)}
	if r.Pattern != nil {
		rules.Pattern = t.pattern(r.Pattern)
	}
	if f := r.Format; f != nil {
		if t.formats[f] == nil {
			t.formats[f] = &impl.Format{Hint: f.Hint, Check: f.Check}
		}
		rules.Format = t.formats[f]
	}
	return rules
}

func (t *Table) pattern(p *pattern.Pattern) *impl.Pattern {
	t.patterns[p.Runtime()] = p
	return p.Runtime()
}

func (t *Table) arrayRules(r graph.ArrayRules) *impl.ArrayRules {
	return &impl.ArrayRules{
		Prefix: t.all(r.Prefix), Items: t.Schema(r.Items), ItemsKeyword: r.ItemsKeyword,
		MinItems: r.MinItems, MaxItems: bound(r.MaxItems), Unique: r.Unique, UniqueBy: r.UniqueBy,
		Contains: t.Schema(r.Contains), MinContains: bound(r.MinContains), MaxContains: bound(r.MaxContains),
		ContainsEvaluates: r.Contains != nil && r.ContainsEvaluates,
		Unevaluated:       t.Schema(r.Unevaluated),
	}
}

func (t *Table) objectRules(r graph.ObjectRules) *impl.ObjectRules {
	rules := &impl.ObjectRules{
		Additional: t.Schema(r.Additional), Names: t.Schema(r.Names),
		MinProperties: r.MinProperties, MaxProperties: bound(r.MaxProperties),
		Unevaluated: t.Schema(r.Unevaluated),
	}
	if defaults := Defaults(r); defaults != nil {
		rules.Defaults = string(defaults.JSON())
	}
	if len(r.Required) > 0 {
		rules.Required = r.Required
	}
	for _, p := range r.Properties {
		rules.Properties = append(rules.Properties, impl.Property{Name: p.Name, Schema: t.Schema(p.Schema)})
	}
	slices.SortFunc(rules.Properties, func(a, b impl.Property) int { return strings.Compare(a.Name, b.Name) })
	for _, p := range r.Patterns {
		rules.Patterns = append(rules.Patterns, impl.PatternProperty{Pattern: t.pattern(p.Pattern), Schema: t.Schema(p.Schema)})
	}
	for _, d := range r.Dependencies {
		rules.Dependencies = append(rules.Dependencies, impl.Dependency{
			Keyword: d.Keyword, Name: d.Name, Required: d.Required, Schema: t.Schema(d.Schema),
		})
	}
	return rules
}

func bound(n *int) impl.Bound {
	if n == nil {
		return impl.Bound{}
	}
	return impl.Bound{N: *n, Set: true}
}
