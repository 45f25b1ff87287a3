package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// fewestCases is how many branches it takes for a switch to be faster than trying each.
	fewestCases = 4
	// mostCompared bounds the branches that are compared in pairs.
	mostCompared = 64
)

// Tagged passes for an object that passes the one case that its member Name selects.
type Tagged struct {
	test
	Name  string
	Cases []TaggedCase
}

// TaggedCase is a branch of a union, and the values of the tag that it takes.
type TaggedCase struct {
	Tags []string
	Test Test
}

// Branches returns the alternatives of a choice, and nil for any other test.
func Branches(t Test) []Test {
	switch t := t.(type) {
	case Any:
		return t
	case One:
		return t
	case Tagged:
		branches := make([]Test, len(t.Cases))
		for i, c := range t.Cases {
			branches[i] = c.Test
		}
		return branches
	default:
		return nil
	}
}

// simplifyChoice spares a choice from trying branches where it can. The result is the same for values of the
// allowed kinds.
func (p *Guards) simplifyChoice(t Test, allowed graph.Kinds) Test {
	branches := Branches(t)
	if branches == nil || hasUnknown(t) {
		return t
	}
	branches = slices.DeleteFunc(slices.Clone(branches), func(branch Test) bool { return p.KindsOf(branch)&allowed == 0 })
	if len(branches) == 0 {
		return Fail
	}
	if tagged, ok := p.byTag(branches, allowed); ok {
		if len(branches) >= fewestCases {
			return tagged
		}
		return Any(branches)
	}
	if _, isOne := t.(One); isOne && !p.areExclusive(branches, allowed) {
		return One(branches)
	}
	return Any(branches)
}

// Tags returns the strings that a member is limited to, or nil.
func (p *Guards) Tags(t Test) []string {
	if all, ok := t.(All); ok {
		for _, inner := range all {
			if tags := p.Tags(inner); tags != nil {
				return tags
			}
		}
	}
	schema, ok := t.(Valid)
	if !ok {
		return nil
	}
	var tags []string
	for _, v := range Listed(schema.Node) {
		if v.Kind != source.String {
			return nil
		}
		tags = append(tags, v.Text)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// byTag finds a member that all branches require, and for which no two take the same value.
func (p *Guards) byTag(branches []Test, allowed graph.Kinds) (Tagged, bool) {
	for _, branch := range branches {
		if g := p.For(branch); g.Kinds&allowed != impl.Object || g.Object == nil {
			return Tagged{}, false
		}
	}
	for _, candidate := range p.For(branches[0]).Object.Required() {
		if cases := p.casesBy(candidate.Name, branches); cases != nil {
			return Tagged{Name: candidate.Name, Cases: cases}, true
		}
	}
	return Tagged{}, false
}

func (p *Guards) casesBy(name string, branches []Test) []TaggedCase {
	var cases []TaggedCase
	taken := map[string]bool{}
	for _, branch := range branches {
		member := p.For(branch).Object.member(name)
		tags := p.Tags(member.Test)
		if !member.Required || tags == nil {
			return nil
		}
		for _, tag := range tags {
			if taken[tag] {
				return nil
			}
			taken[tag] = true
		}
		cases = append(cases, TaggedCase{tags, branch})
	}
	return cases
}

// member returns what is sure to be demanded of the member with a name, whether or not it is listed.
func (o *ObjectGuard) member(name string) *ListedMember {
	for _, m := range o.Listed {
		if m.Name == name {
			return m
		}
	}
	if len(o.Patterns) > 0 {
		return &ListedMember{Name: name, Test: Pass}
	}
	return &ListedMember{Name: name, Test: o.Others}
}

// areExclusive reports whether it is plain that no value passes two of the branches.
func (p *Guards) areExclusive(branches []Test, allowed graph.Kinds) bool {
	if len(branches) > mostCompared {
		return false
	}
	for i, branch := range branches {
		for _, earlier := range branches[:i] {
			if !p.exclude(p.For(branch), p.For(earlier), allowed) {
				return false
			}
		}
	}
	return true
}

func (p *Guards) exclude(a, b *Guard, allowed graph.Kinds) bool {
	shared := a.Kinds & b.Kinds & allowed
	if shared != impl.Object || a.Object == nil || b.Object == nil {
		return shared == 0
	}
	return p.refusesRequired(a.Object, b.Object) || p.refusesRequired(b.Object, a.Object)
}

// refusesRequired reports whether a takes no value that b takes, for a member that b requires.
func (p *Guards) refusesRequired(a, b *ObjectGuard) bool {
	return slices.ContainsFunc(b.Required(), func(required *ListedMember) bool {
		rival := a.member(required.Name).Test
		tags, rivalTags := p.Tags(required.Test), p.Tags(rival)
		if tags == nil || rivalTags == nil {
			return rival == Fail
		}
		taken := setOf(rivalTags)
		return !slices.ContainsFunc(tags, func(tag string) bool { return taken[tag] })
	})
}

// KindsOf returns the only kinds of value that may pass a test.
func (p *Guards) KindsOf(t Test) graph.Kinds {
	if schema, ok := t.(Valid); ok {
		return p.kinds.Of(schema.Node)
	}
	branches := Branches(t)
	if branches == nil && t != Fail {
		return impl.AnyKind
	}
	var kinds graph.Kinds
	for _, branch := range branches {
		kinds |= p.KindsOf(branch)
	}
	return kinds
}
