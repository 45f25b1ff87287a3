package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// union splits a view by kind, and then the objects and the arrays by their choices. So
// anyOf [string, Cat, Dog] has the case string with one variant, and the case object with two.
func (b *builder) union(v *view, at Site) Shape {
	u := &Union{IsPlain: b.edition.PlainUnions}
	described := v.described()
	for _, class := range classes(described) {
		if s := b.alternatives(v, class); len(s.alternatives) > 0 {
			u.add(b.unionCase(class, s, at))
		}
	}
	if c := b.otherCase(v, v.kinds&^described); c != nil {
		u.add(c)
	}
	if len(u.Variants) == 0 {
		return &Never{}
	}
	isOneThingOrNull := len(u.Variants) == 2 && described&impl.Null != 0
	if isOneThingOrNull && u.Variants[0].Label != "" && !u.IsPlain {
		u.Variants[0].Label = "value"
	}
	ofScalars := u.IsByKind() && !slices.ContainsFunc(u.Variants, func(v *Variant) bool {
		_, isOther := v.Use.Shape.(*Other)
		return isOther || v.Kinds&containers != 0 || v.Use.Custom != nil
	})
	for _, variant := range u.Variants {
		variant.ByValue = ofScalars
	}
	return u
}

func (u *Union) add(c *Case) {
	u.Cases = append(u.Cases, c)
	u.Variants = append(u.Variants, c.Variants...)
	for _, v := range c.Variants {
		v.Kinds = c.Kinds
	}
}

// alternatives returns what a view allows of one kind of value.
func (b *builder) alternatives(v *view, class graph.Kinds) splitting {
	var s splitting
	one := b.view(v.given, class)
	named := b.reusable(one, true)
	// Another type that serves the whole kind is one variant, even if it is a union itself.
	hasOtherType := named != nil && one != v && !slices.Contains(v.given, named)
	if class&containers != 0 && !hasOtherType {
		b.split(&s, one, nil)
	} else if one.kinds != 0 {
		s.alternatives = []alternative{{view: one}}
	}
	return s
}

// otherCase returns the case for the kinds that a schema without a type allows but does not describe, or nil.
func (b *builder) otherCase(v *view, kinds graph.Kinds) *Case {
	if kinds == 0 {
		return nil
	}
	other := b.view(v.given, kinds)
	if other.kinds == 0 {
		return nil // seen apart from the described kinds, they turn out to be refused
	}
	use := Use{Shape: &Other{Kinds: kinds}, Schema: b.schemaOf(other)}
	return &Case{Kinds: kinds, Variants: []*Variant{{Label: "other", Use: use}}}
}

// unionCase makes the variants for one kind of value.
func (b *builder) unionCase(class graph.Kinds, s splitting, at Site) *Case {
	c := &Case{Kinds: class, Exclusive: len(s.choices) == 1 && s.choices[0].Exclusive}
	alternatives := s.alternatives
	if !c.Exclusive {
		alternatives = withoutRepeats(alternatives)
	}
	views := make([]*view, len(alternatives))
	members := make([]map[string]bool, len(alternatives))
	for i, a := range alternatives {
		views[i] = a.view
		members[i] = declared(graph.Describing(a.view.decided...))
	}

	// Only a required tag can select a variant, but an optional one still gives good labels.
	var found tag
	if class == impl.Object && len(views) > 1 {
		found, c.Tagged = b.findTag(views, true)
		c.Tag = found.member
		if !c.Tagged {
			found, _ = b.findTag(views, false)
		}
	}
	for i, a := range alternatives {
		variant := &Variant{Members: sortedKeys(members[i])}
		variant.Use = b.use(a.view.given, class, at.to(Step{Kind: ToVariant, Variant: variant}))
		if a.branch != nil {
			variant.Doc = docOf(a.branch)
		}
		if c.Tagged {
			variant.Tags = found.values[i]
		}
		variant.discriminants = b.discriminantsOf(a.view, s.choices)
		d := variant.Use.Decl()
		switch namedByItsType := d != nil && d.Role != Inline && class&containers != 0; {
		case namedByItsType:
		case len(alternatives) == 1:
			variant.Label = b.kindLabel(a.view)
		case found.values != nil:
			variant.Label = b.branchLabel(a, found.values[i], nil)
		default:
			variant.Label = b.branchLabel(a, nil, distinctive(members, i))
		}
		c.Variants = append(c.Variants, variant)
	}

	hasRepeats := len(alternatives) < len(s.alternatives)
	c.Settles = s.settled(c.Tagged && !hasRepeats)
	return c
}

// settled returns the outermost choice if it holds as soon as one alternative accepts a value, and else nil.
// That is so for an anyOf. A oneOf also needs its other branches to fail, which othersFail says: each branch
// has tags of its own.
func (s splitting) settled(othersFail bool) *Choice {
	if len(s.choices) == 0 || s.looser {
		return nil
	}
	hasOneOf := slices.ContainsFunc(s.choices, func(c Choice) bool { return c.Exclusive })
	if hasOneOf && !othersFail {
		return nil
	}
	return &s.choices[0]
}

func withoutRepeats(all []alternative) []alternative {
	var kept []alternative
	seen := map[*view]bool{}
	for _, a := range all {
		if !seen[a.view] {
			seen[a.view] = true
			kept = append(kept, a)
		}
	}
	return kept
}

// tag is a member whose value tells some views of objects apart.
type tag struct {
	member string
	values [][]*source.Value // for each view
}

// findTag returns the first member, by name, that has only listed scalar values in each view, none of
// them in two.
func (b *builder) findTag(views []*view, mustBeRequired bool) (tag, bool) {
	candidates := make([]map[string]plannedMember, len(views))
	for i, v := range views {
		candidates[i] = map[string]plannedMember{}
		for _, m := range b.planObject(v).members {
			if !m.conditional && (m.required || !mustBeRequired) {
				candidates[i][m.name] = m
			}
		}
	}
	for _, name := range sortedKeys(candidates[0]) {
		if values := b.tagValues(name, candidates); values != nil {
			return tag{name, values}, true
		}
	}
	return tag{}, false
}

// tagValues returns the values that a member has in each of some objects, or nil if it is no tag.
func (b *builder) tagValues(name string, objects []map[string]plannedMember) [][]*source.Value {
	values := make([][]*source.Value, len(objects))
	seen := map[string]bool{}
	for i, members := range objects {
		m, ok := members[name]
		if !ok {
			return nil
		}
		member := b.view(m.nodes, impl.AnyKind)
		if len(member.values) == 0 || member.kinds&containers != 0 {
			return nil
		}
		values[i] = valuesOf(member)
		for _, value := range values[i] {
			text := table.Canonical(value)
			if seen[text] {
				return nil
			}
			seen[text] = true
		}
	}
	return values
}
