package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mentions is what the schemas of an object say of members by name.
type mentions struct {
	order  []string // each name once, as first met
	byName map[string]*mention
}

type mention struct {
	always     []*graph.Node // its schemas under the properties of the parts
	inBranches []*graph.Node // those under anyOf, oneOf, then, else and dependentSchemas
	required   bool
}

func (m *mentions) of(name string) *mention {
	if m.byName[name] == nil {
		m.byName[name] = &mention{}
		m.order = append(m.order, name)
	}
	return m.byName[name]
}

// findMentions meets the names in the order that the fields get: those that always apply, those of
// branches, and last those that are only required.
func (b *builder) findMentions(v *view, rules []memberRules) mentions {
	found := mentions{byName: map[string]*mention{}}
	for _, r := range rules {
		for _, property := range r.Properties {
			m := found.of(property.Name)
			m.always = append(m.always, property.Schema)
		}
	}
	isPart := setOf(v.parts)
	for _, n := range graph.Describing(v.decided...) {
		if isPart[n] || b.factsOf(n).kinds&impl.Object == 0 {
			continue
		}
		for _, property := range n.Object.Properties {
			if b.givesType(property.Schema) {
				m := found.of(property.Name)
				m.inBranches = append(m.inBranches, property.Schema)
			}
		}
	}
	for _, r := range rules {
		for _, name := range r.Required {
			found.of(name).required = true
		}
		// Where unevaluatedProperties closes the object, no group takes what only a branch allows.
		for _, name := range sortedKeys(r.evaluated) {
			found.of(name)
		}
	}
	return found
}

// givesType reports whether a schema would give its place a type other than Any or Never.
func (b *builder) givesType(n *graph.Node) bool {
	return hasShape(n) && b.view([]*graph.Node{n}, impl.AnyKind).described() != 0
}

// planMembers gives a field to every member that is mentioned, unless no value is valid for it.
func (b *builder) planMembers(p *objectPlan, v *view, rules []memberRules) {
	found := b.findMentions(v, rules)
	for _, name := range found.order {
		mention := found.byName[name]
		m := plannedMember{name: name, required: mention.required, declaredBy: mention.always}
		for _, r := range rules {
			m.nodes = append(m.nodes, r.apply(name)...)
		}
		if b.view(m.nodes, impl.AnyKind).kinds == 0 && !m.required {
			p.forbidden = append(p.forbidden, name)
			continue
		}
		if mention.always == nil && mention.inBranches != nil {
			b.planBranchMember(p, &m, v, rules, mention.inBranches)
		}
		p.members = append(p.members, m)
	}
	if isClosed := len(p.groups) == 0; isClosed {
		p.forbidden = nil // such names are refused like any other
	}
}

// planBranchMember gives a member that only branches declare the type of any of their declarations. That
// is sound in two cases, and in all others the member keeps the type that the parts give it:
//
//   - The object is open. A value that fits no declaration can then be kept with the extra members.
//   - unevaluatedProperties is false. The member is then valid only under one of its declarations.
func (b *builder) planBranchMember(p *objectPlan, m *plannedMember, v *view, rules []memberRules, declarations []*graph.Node) {
	closer := slices.IndexFunc(rules, func(r memberRules) bool { return r.evaluated[m.name] })
	switch {
	case closer < 0 && len(p.groups) > 0:
		m.conditional = true
	case closer >= 0 && rules[closer].Unevaluated.Referent().Never && len(rules[closer].Patterns) == 0:
		declarations = allDeclarations(v, m.name)
	default:
		return
	}
	m.declaredBy = declarations
	var distinct []*graph.Node
	for _, n := range declarations {
		if target := b.standsFor(n); !slices.Contains(distinct, target) {
			distinct = append(distinct, target)
		}
	}
	narrowed := append(slices.Clone(m.nodes), b.anyOf(distinct))
	if m.conditional && b.view(narrowed, impl.AnyKind).kinds == 0 {
		m.conditional = false // no value would ever go to such a field
		return
	}
	m.nodes = narrowed
}

// allDeclarations returns every schema that may evaluate a member, also one that gives it no type.
func allDeclarations(v *view, name string) []*graph.Node {
	var declarations []*graph.Node
	for _, n := range graph.Evaluating(v.decided...) {
		if declaration := n.Object.Property(name); declaration != nil {
			declarations = append(declarations, declaration)
		}
	}
	return declarations
}
