package model

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// objectPlan is what the parts of a view say of an object together. Parts are never merged: each
// member keeps the list of all the schemas that apply to it.
type objectPlan struct {
	members   []plannedMember
	forbidden []string
	groups    []plannedGroup
	names     []*graph.Node // propertyNames
}

type plannedMember struct {
	name        string
	nodes       []*graph.Node // all that apply to it, patterns and additionalProperties included
	declaredBy  []*graph.Node // those under properties, for its documentation
	required    bool
	conditional bool // as in Field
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
	// evaluated holds the members that some schema on the same value lists, and that the part's
	// unevaluatedProperties may therefore skip. It is nil if the part has no such keyword, or if another schema
	// also evaluates members that it does not list.
	evaluated map[string]bool
}

func rulesOf(n *graph.Node) memberRules {
	r := memberRules{ObjectRules: n.Object, byName: make(map[string]*graph.Node, len(n.Object.Properties))}
	for _, p := range r.Properties {
		r.byName[p.Name] = p.Schema
	}
	if r.Unevaluated == nil || r.Additional != nil {
		return r
	}
	evaluatesUnlisted := func(m *graph.Node) bool {
		o := m.Object
		return m != n && (len(o.Patterns) > 0 || o.Additional != nil || o.Unevaluated != nil)
	}
	if all := graph.Evaluating(n); !slices.ContainsFunc(all, evaluatesUnlisted) {
		r.evaluated = declared(all)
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

// apply returns the schemas that the part gives to the member with a name.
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
	p := &objectPlan{}
	v.object = p
	var rules []memberRules
	for _, n := range v.parts {
		r := n.Object
		if r.IsZero() {
			continue
		}
		rules = append(rules, rulesOf(n))
		if r.Names != nil {
			p.names = append(p.names, r.Names)
		}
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
			g := plannedGroup{patterns: []*pattern.Pattern{pp.Pattern}}
			// To another part, a name that matches this pattern is just an additional member.
			for j, other := range rules {
				if j != i && len(other.Patterns) == 0 && other.Additional != nil {
					g.nodes = append(g.nodes, other.Additional)
				}
			}
			g.nodes = append(g.nodes, pp.Schema)
			groups = append(groups, g)
		}
	}
	// The order decides which group takes a name, and so must not be that of the schema's members.
	slices.SortStableFunc(groups, func(a, b plannedGroup) int { return strings.Compare(a.patterns[0].Source, b.patterns[0].Source) })

	restView := b.view(rest, impl.AnyKind)
	var views []*view
	for _, g := range groups {
		v := b.view(g.nodes, impl.AnyKind)
		switch i := slices.Index(views, v); {
		case v.kinds == 0: // such names are refused
		case v == restView: // the last group takes these names anyway
		case i >= 0: // patterns with the same values share a group
			p.groups[i].patterns = append(p.groups[i].patterns, g.patterns...)
		default:
			views = append(views, v)
			p.groups = append(p.groups, g)
		}
	}
	if restView.kinds != 0 {
		p.groups = append(p.groups, plannedGroup{nodes: rest})
	}
}
