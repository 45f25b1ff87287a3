package model

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// objectPlan is what the parts of a view say of an object together. Parts are never merged: each
// member keeps the list of all the schemas that apply to it.
type objectPlan struct {
	members   []plannedMember
	forbidden []string
	groups    []plannedGroup
	names     []*graph.Node // propertyNames

	minProperties int
	maxProperties *int
	more          bool // there are constraints beyond these
}

type plannedMember struct {
	name                  string
	nodes                 []*graph.Node
	declaredBy            []*graph.Node
	required, conditional bool
}

type plannedGroup struct {
	patterns []*pattern.Pattern // none for the group that takes every name
	nodes    []*graph.Node
}

func (p *objectPlan) isMap() bool {
	return len(p.members) == 0 && len(p.forbidden) == 0 && len(p.groups) == 1 && len(p.groups[0].patterns) <= 1
}

// memberRules answers which schemas apply to a member, for one part.
type memberRules struct {
	graph.ObjectRules
	byName map[string]*graph.Node
	// evaluated holds the members that may escape the part's unevaluatedProperties. It is nil if any
	// may, or there is no such keyword.
	evaluated map[string]bool
}

func rulesOf(n *graph.Node) memberRules {
	r := memberRules{ObjectRules: n.Object, byName: make(map[string]*graph.Node, len(n.Object.Properties))}
	for _, p := range r.Properties {
		r.byName[p.Name] = p.Schema
	}
	if r.Unevaluated != nil {
		all := evaluating(n)
		if !slices.ContainsFunc(all, func(m *graph.Node) bool {
			return len(m.Object.Patterns) > 0 && m != n || m.Object.Additional != nil || m.Object.Unevaluated != nil && m != n
		}) {
			r.evaluated = declared(all)
		}
	}
	return r
}

// others returns the schema for the members that nothing else in the part speaks of, or nil.
func (r memberRules) others() *graph.Node {
	if r.evaluated != nil {
		return r.Unevaluated
	}
	return r.Additional
}

func (r memberRules) apply(name string) []*graph.Node {
	var nodes []*graph.Node
	for _, p := range r.Patterns {
		if p.Pattern.Runtime().Match(name) {
			nodes = append(nodes, p.Schema)
		}
	}
	if n := r.byName[name]; n != nil {
		nodes = append(nodes, n)
	}
	if nodes == nil && r.others() != nil && !r.evaluated[name] {
		nodes = append(nodes, r.others())
	}
	return nodes
}

func (b *builder) planObject(v *view) *objectPlan {
	if v.object != nil {
		return v.object
	}
	p := &objectPlan{more: v.finite || b.undecided(v.parts, impl.Object)}
	v.object = p
	var rules []memberRules
	for _, n := range v.parts {
		r := n.Object
		if r.IsZero() {
			continue
		}
		rules = append(rules, rulesOf(n))
		p.minProperties, p.maxProperties = max(p.minProperties, r.MinProperties), least(p.maxProperties, r.MaxProperties)
		if r.Names != nil {
			p.names = append(p.names, r.Names)
		}
		p.more = p.more || len(r.Dependencies) > 0 || r.Unevaluated != nil && (rules[len(rules)-1].evaluated == nil ||
			slices.ContainsFunc(closure(n), (*graph.Node).HasChoice))
	}
	b.planGroups(p, rules)
	b.planMembers(p, v, rules)
	return p
}

// planGroups sorts the members that are not listed by the schemas that their names select.
func (b *builder) planGroups(p *objectPlan, rules []memberRules) {
	var rest []*graph.Node
	var groups []plannedGroup
	for i, r := range rules {
		if r.others() != nil {
			rest = append(rest, r.others())
		}
		for _, pp := range r.Patterns {
			g := plannedGroup{[]*pattern.Pattern{pp.Pattern}, nil}
			for j, other := range rules {
				if j != i && len(other.Patterns) == 0 && other.Additional != nil {
					g.nodes = append(g.nodes, other.Additional)
				}
			}
			g.nodes = append(g.nodes, pp.Schema)
			groups = append(groups, g)
			// An unevaluatedProperties of another part may or may not see this pattern.
			p.more = p.more || slices.ContainsFunc(rules, func(o memberRules) bool { return o.Unevaluated != nil }) && len(rules) > 1
		}
	}
	// The order decides which group takes a name, and so must not be that of the schema's members.
	slices.SortStableFunc(groups, func(a, b plannedGroup) int { return strings.Compare(a.patterns[0].Source, b.patterns[0].Source) })
	// A name may match several patterns, and then its group checks only the first.
	p.more = p.more || len(groups) > 1

	restView := b.view(rest, impl.AnyKind)
	var views []*view
	for _, g := range groups {
		v := b.view(g.nodes, impl.AnyKind)
		switch i := slices.Index(views, v); {
		case v.kinds == 0:
			p.more = true
		case v == restView:
		case i >= 0:
			p.groups[i].patterns = append(p.groups[i].patterns, g.patterns...)
		default:
			views, p.groups = append(views, v), append(p.groups, g)
		}
	}
	if restView.kinds != 0 {
		p.groups = append(p.groups, plannedGroup{nodes: rest})
	}
}

func (b *builder) planMembers(p *objectPlan, v *view, rules []memberRules) {
	var order []string
	declaredBy, required := map[string][]*graph.Node{}, map[string]bool{}
	note := func(name string) {
		if _, ok := declaredBy[name]; !ok {
			order, declaredBy[name] = append(order, name), nil
		}
	}
	for _, r := range rules {
		for _, property := range r.Properties {
			note(property.Name)
			declaredBy[property.Name] = append(declaredBy[property.Name], property.Schema)
		}
	}
	always := setOf(v.parts)
	inBranches := map[string][]*graph.Node{}
	for _, n := range describing(v.roots...) {
		if always[n] || b.of(n).kinds&impl.Object == 0 {
			continue
		}
		for _, property := range n.Object.Properties {
			if hasShape(property.Schema) && b.view([]*graph.Node{property.Schema}, impl.AnyKind).described() != 0 {
				note(property.Name)
				inBranches[property.Name] = append(inBranches[property.Name], property.Schema)
			}
		}
	}
	for _, r := range rules {
		for _, name := range r.Required {
			note(name)
			required[name] = true
		}
		// Where unevaluatedProperties closes the object, no group takes what only a branch allows.
		for _, name := range sortedKeys(r.evaluated) {
			note(name)
		}
	}

	for _, name := range order {
		m := plannedMember{name: name, required: required[name], declaredBy: declaredBy[name]}
		for _, r := range rules {
			m.nodes = append(m.nodes, r.apply(name)...)
		}
		if b.view(m.nodes, impl.AnyKind).kinds == 0 && !m.required {
			p.forbidden = append(p.forbidden, name)
			continue
		}
		if m.declaredBy == nil && inBranches[name] != nil {
			b.planConditional(p, &m, v, rules, inBranches[name])
		}
		p.members = append(p.members, m)
	}
	if len(p.groups) == 0 {
		p.forbidden = nil
	}
}

// planConditional types a member that only branches declare, as any of their declarations.
func (b *builder) planConditional(p *objectPlan, m *plannedMember, v *view, rules []memberRules, declarations []*graph.Node) {
	closed := slices.IndexFunc(rules, func(r memberRules) bool { return r.evaluated[m.name] })
	switch {
	case closed < 0:
		// A value that fits no declaration must have a group to go to.
		if m.conditional = len(p.groups) > 0; !m.conditional {
			return
		}
	case rules[closed].Unevaluated.Referent().Never && len(rules[closed].Patterns) == 0:
		// The member is valid only under one of its declarations, be it one without a shape.
		declarations = nil
		for _, n := range evaluating(v.roots...) {
			if declaration := n.Object.Property(m.name); declaration != nil {
				declarations = append(declarations, declaration)
			}
		}
	default:
		return
	}
	m.declaredBy = declarations
	var distinct []*graph.Node
	for _, n := range declarations {
		if n = b.identity(n); !slices.Contains(distinct, n) {
			distinct = append(distinct, n)
		}
	}
	narrowed := append(slices.Clone(m.nodes), b.anyOf(distinct))
	if m.conditional && b.view(narrowed, impl.AnyKind).kinds == 0 {
		m.conditional = false
		return
	}
	m.nodes = narrowed
}
