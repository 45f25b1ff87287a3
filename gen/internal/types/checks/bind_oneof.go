package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// one binds a oneOf. In a variant of a union, one branch is known to pass. The others, its rivals, then need
// only be shown to fail, so each of them gets just its lightest tests.
func (b *binder) one(branches One, s subject) Test {
	own := slices.IndexFunc(branches, s.isKnownToPass)
	if own < 0 {
		return b.exactlyOne(branches, s, heaviest)
	}
	bound := b.exactlyOne(branches, s, heaviestRival)
	if isExact(bound) {
		return bound
	}
	rivals := slices.Delete(slices.Clone(branches), own, own+1)
	if hasTag := b.hasOptionalTag(rivals, s); hasTag != Fail {
		return anyOf(hasTag, Unknown)
	}
	return bound
}

// exactlyOne binds each branch with tests of at most a weight.
func (b *binder) exactlyOne(branches One, s subject, most int) Test {
	var open []Test
	for _, branch := range branches {
		if t := lighten(b.plain(branch, s), most); t != Fail {
			open = append(open, t)
		}
		if len(open) > mostRivals {
			return Unknown
		}
	}
	return oneOf(open)
}

// hasOptionalTag returns the test that a field is there which no rival accepts, or Fail if there is no such
// field. Many schemas give each branch {"properties": {"type": {"const": …}}} and do not require "type".
func (b *binder) hasOptionalTag(rivals []Test, s subject) Test {
	object, isStruct := s.shape.(*model.Struct)
	if !isStruct {
		return Fail
	}
	for _, f := range object.Fields {
		if _, isFinite := b.part(s, f.Use).values(); !isFinite {
			continue
		}
		mayAccept := func(rival Test) bool { return !b.refusesField(rival, f, s) }
		if !slices.ContainsFunc(rivals, mayAccept) {
			return there(ToField{f})
		}
	}
	return Fail
}

// refusesField reports whether a branch surely fails for each value that a field can hold.
func (b *binder) refusesField(branch Test, f *model.Field, s subject) bool {
	schema, isSchema := branch.(Valid)
	if !isSchema {
		return branch == Fail
	}
	onlyIfAbsent := ifThere(ToField{f}, Fail)
	for _, n := range graph.Closure(schema.Node) {
		for _, r := range b.rulesOf(n) {
			member, isMember := r.Test.(Member)
			if isMember && member.Name == f.Name && b.onField(member.Test, f, s) == onlyIfAbsent {
				return true
			}
		}
	}
	return false
}
