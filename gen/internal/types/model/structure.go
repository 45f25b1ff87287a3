package model

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (b *builder) structure(v *view, at Site) Shape {
	p := b.planObject(b.view(v.given, impl.Object))
	s := &Struct{Forbidden: p.forbidden}
	if others := v.kinds &^ impl.Object; v.untyped {
		s.NonObject = others
	} else {
		s.Null = others != 0
	}
	for _, m := range p.members {
		s.Fields = append(s.Fields, b.field(m, at))
	}
	for _, g := range p.groups {
		extra := &Extra{Patterns: g.patterns}
		if len(g.patterns) > 0 && len(p.groups) > 1 {
			extra.Label = b.groupLabel(g)
		}
		isAlone := len(p.groups) == 1
		isOnlyPattern := len(g.patterns) > 0 && len(p.groups) == 2 && p.groups[1].patterns == nil
		extra.IsMain = b.edition.TidyNames && len(p.members) == 0 && (isAlone || isOnlyPattern)
		extra.Value = b.use(g.nodes, impl.AnyKind, at.to(Step{Kind: ToValue, Name: extra.Label}))
		s.Extras = append(s.Extras, extra)
	}
	return s
}

func (b *builder) field(m plannedMember, at Site) *Field {
	f := &Field{
		Name: m.name, Required: m.required, Conditional: m.conditional, Doc: docOf(m.declaredBy...), Nodes: m.declaredBy,
		Use: b.use(m.nodes, impl.AnyKind, at.to(Step{Kind: ToMember, Name: m.name})),
	}
	if free, isAny := f.Use.Shape.(*Any); isAny && b.edition.FitsTypes && (!m.required || m.conditional) {
		free.MarksNull = b.table.Accepts(f.Use.Schema, &source.Value{})
	}
	if m.conditional {
		return f
	}
	v := b.view(m.nodes, impl.AnyKind)
	if hasOneValue := m.required && len(v.values) == 1; hasOneValue && f.Use.Custom == nil {
		if b.listedBase(v) != nil {
			f.Preset = v.values[0].value
		} else if v.kinds&^containers == 0 {
			f.Fixed = v.values[0].value
		}
	}
	f.Default = b.defaultOf(m)
	return f
}

// defaultOf returns the nearest default that all the schemas of a member accept, or nil.
func (b *builder) defaultOf(m plannedMember) *source.Value {
	for _, n := range slices.Backward(m.declaredBy) {
		for ; n != nil; n = n.Forwards() {
			if n.Default != nil && b.accepts(m.nodes, n.Default) {
				return n.Default
			}
		}
	}
	return nil
}

// groupLabel names a group of extra members by its values, or else by the words in its pattern.
func (b *builder) groupLabel(g plannedGroup) string {
	n := b.standsFor(g.nodes[len(g.nodes)-1])
	if n.IsDefinition {
		return n.Definition
	}
	if IsShortTitle(n.Title) {
		return n.Title
	}
	literal := strings.TrimPrefix(g.patterns[0].Source, "^")
	if end := strings.IndexFunc(literal, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		literal = literal[:end]
	}
	if literal != "" {
		return literal
	}
	return "matching"
}

// IsShortTitle reports whether a title is fit to be a name.
func IsShortTitle(title string) bool {
	words := len(strings.Fields(title))
	return words > 0 && words <= 3
}

func (b *builder) mapping(v *view, at Site) Shape {
	p := b.planObject(b.view(v.given, impl.Object))
	g := p.groups[0]
	s := &Map{Value: b.use(g.nodes, impl.AnyKind, at.to(Step{Kind: ToValue}))}
	names := p.names
	if len(g.patterns) == 1 {
		key := graph.Node{Types: impl.String, String: graph.StringRules{Pattern: g.patterns[0]}}
		names = append(slices.Clone(names), b.once("key "+g.patterns[0].Source, key))
	}
	key := b.view(names, impl.String)
	if b.form(key) == formEnum {
		s.Key = b.use(names, impl.String, at.to(Step{Kind: ToKey}))
		if !b.narrowsReused(key) {
			return s
		}
	}
	s.Key = Use{Shape: &String{}, Schema: b.schemaOf(key)}
	return s
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
