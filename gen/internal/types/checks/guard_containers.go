package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// ArrayGuard has one test for each item of an array.
type ArrayGuard struct {
	Prefix []Test
	Rest   Test
	// SkipsRest says that the items after the Prefix need not even be JSON.
	SkipsRest bool
	// Sizes bound the length.
	Sizes []Size
	// Whole has the tests that compare or count items.
	Whole []Test
}

func newArrayGuard(tests []Test) *ArrayGuard {
	a := &ArrayGuard{Rest: Pass}
	// reach gives the first items tests of their own, starting from what applies to them so far.
	reach := func(length int) {
		for len(a.Prefix) < length {
			a.Prefix = append(a.Prefix, a.Rest)
		}
	}
	for _, t := range tests {
		switch t := t.(type) {
		case Size:
			a.Sizes = append(a.Sizes, t)
		case Item:
			reach(t.Position + 1)
			a.Prefix[t.Position] = allOf(a.Prefix[t.Position], t.Test)
		case Items:
			reach(t.From)
			for i := t.From; i < len(a.Prefix); i++ {
				a.Prefix[i] = allOf(a.Prefix[i], t.Test)
			}
			a.Rest = allOf(a.Rest, t.Test)
		default:
			a.Whole = append(a.Whole, t)
		}
	}
	return a
}

// ObjectGuard has the tests for each member of an object.
type ObjectGuard struct {
	// Listed has each name that some test mentions, with all that applies to it, patterns included.
	Listed []*ListedMember

	// An unlisted member must pass each of the Patterns that it matches, or Others if it matches none.
	Patterns []Members
	Others   Test
	// Unmatched is like Others, for the schemas that know only some of the Patterns.
	Unmatched []OtherMembers
	// SkipsUnlisted says that the unlisted members that match no pattern need not even be JSON.
	SkipsUnlisted bool

	// Keys tests every name, and Sizes bound their number.
	Keys  Test
	Sizes []Size
	// Whole has the tests that relate members to each other.
	Whole []Test

	// IsBranch says that the schema is a branch of a union, where it pays to fail early.
	IsBranch bool
}

// ListedMember is what an object demands of the member with one name.
type ListedMember struct {
	Name     string
	Test     Test
	Required bool
}

func newObjectGuard(tests []Test) *ObjectGuard {
	o := &ObjectGuard{Others: Pass, Keys: Pass}
	byName := map[string]*ListedMember{}
	list := func(name string) *ListedMember {
		if byName[name] == nil {
			byName[name] = &ListedMember{Name: name, Test: Pass}
			o.Listed = append(o.Listed, byName[name])
		}
		return byName[name]
	}
	var required []string
	var others []OtherMembers
	for _, t := range tests {
		switch t := t.(type) {
		case Has:
			required = append(required, t.Name)
		case Member:
			member := list(t.Name)
			member.Test = allOf(member.Test, t.Test)
		case Members:
			o.Patterns = append(o.Patterns, t)
		case OtherMembers:
			others = append(others, t)
			for _, name := range t.Names {
				list(name)
			}
		case Keys:
			o.Keys = allOf(o.Keys, t.Test)
		case Size:
			o.Sizes = append(o.Sizes, t)
		default:
			o.Whole = append(o.Whole, t)
		}
	}
	for _, name := range required {
		list(name).Required = true
	}
	for _, t := range o.Patterns {
		o.applyPattern(t)
	}
	for _, t := range others {
		o.applyOthers(t)
	}
	return o
}

func (o *ObjectGuard) applyPattern(t Members) {
	for _, member := range o.Listed {
		if t.Pattern.Runtime().Match(member.Name) {
			member.Test = allOf(member.Test, t.Test)
		}
	}
}

func (o *ObjectGuard) applyOthers(t OtherMembers) {
	exempt := setOf(t.Names)
	for _, member := range o.Listed {
		if !exempt[member.Name] && !matchesAny(t.Patterns, member.Name) {
			member.Test = allOf(member.Test, t.Test)
		}
	}
	own := make([]*pattern.Pattern, len(o.Patterns))
	for i, members := range o.Patterns {
		own[i] = members.Pattern
	}
	if slices.Equal(own, t.Patterns) {
		o.Others = allOf(o.Others, t.Test)
	} else {
		o.Unmatched = append(o.Unmatched, t)
	}
}

// OnlyListed reports whether an object's unlisted members have no bearing on its validity.
func (o *ObjectGuard) OnlyListed() bool {
	return o.Others == Pass && o.Keys == Pass && len(o.Patterns)+len(o.Unmatched)+len(o.Sizes) == 0
}

// IsClosed reports whether an object may have only the listed members, and nothing else is asked of their names.
func (o *ObjectGuard) IsClosed() bool {
	return o.Others == Fail && o.Keys == Pass && len(o.Patterns)+len(o.Unmatched)+len(o.Sizes) == 0
}

// Required returns the members that must be present.
func (o *ObjectGuard) Required() []*ListedMember {
	return slices.DeleteFunc(slices.Clone(o.Listed), func(m *ListedMember) bool { return !m.Required })
}

// OnlyRequires reports whether an object is valid just if it has the Required members.
func (o *ObjectGuard) OnlyRequires() bool {
	hasTest := func(m *ListedMember) bool { return m.Test != Pass }
	return o.OnlyListed() && len(o.Whole) == 0 && !slices.ContainsFunc(o.Listed, hasTest)
}
