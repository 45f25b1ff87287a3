package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// entryTest is Members, OtherMembers or Keys in one form: each member that it takes must pass value. Keys
// takes the members with a wrong name, and fails them.
type entryTest struct {
	// takesName answers for a known name, and takesKey gives the test for any key of a set.
	takesName func(name string) bool
	takesKey  func(keys keySet) Test
	value     Test
}

// keySet is what is known of the keys of a map or a group.
type keySet struct {
	patterns []*pattern.Pattern // if there are any, each key matches one
	excluded []*pattern.Pattern // no key matches these
	mayHave  func(name string) bool
	subject  subject
}

func (b *binder) entryTest(t Test) entryTest {
	switch t := t.(type) {
	case Members:
		return entryTest{
			takesName: t.Pattern.Runtime().Match,
			takesKey:  func(keys keySet) Test { return b.keyMatches(keys, []*pattern.Pattern{t.Pattern}) },
			value:     t.Test,
		}
	case OtherMembers:
		isListed := setOf(t.Names)
		return entryTest{
			takesName: func(name string) bool { return !isListed[name] && !matchesAny(t.Patterns, name) },
			takesKey:  func(keys keySet) Test { return not(anyOf(keys.among(t.Names), b.keyMatches(keys, t.Patterns))) },
			value:     t.Test,
		}
	default:
		names := t.(Keys).Test
		return entryTest{
			takesName: func(name string) bool {
				schema, ok := names.(Valid)
				return !ok || !b.model.Table.Accepts(schema.Node, text(name))
			},
			takesKey: func(keys keySet) Test { return not(b.subschema(names, keys.subject)) },
			value:    Fail,
		}
	}
}

// keyMatches binds the test that a key matches one of some patterns.
func (b *binder) keyMatches(keys keySet, patterns []*pattern.Pattern) Test {
	isOutside := func(p *pattern.Pattern) bool { return !slices.Contains(patterns, p) }
	if len(keys.patterns) > 0 && !slices.ContainsFunc(keys.patterns, isOutside) {
		return Pass
	}
	var tests []Test
	for _, p := range patterns {
		matches := Matches{Pattern: p}
		if keys.subject.knows(ruleID{test: matches}) {
			return Pass
		}
		if !slices.Contains(keys.excluded, p) {
			tests = append(tests, onString(matches))
		}
	}
	return anyOf(tests...)
}

func (keys keySet) among(names []string) Test {
	var possible []*source.Value
	for _, name := range names {
		if keys.mayHave(name) {
			possible = append(possible, text(name))
		}
	}
	if possible == nil {
		return Fail
	}
	return Among{Values: possible}
}

// onEntries binds a test on all the members of a group, or of a map if group is nil.
func (b *binder) onEntries(each entryTest, group *model.Extra, keys keySet, value subject) Test {
	bound := b.subschema(each.value, value)
	if bound == Pass {
		return Pass
	}
	return eachEntry(group, each.takesKey(keys), bound)
}

func eachEntry(group *model.Extra, key, value Test) Test {
	if key == Fail || value == Pass {
		return Pass
	}
	return EachEntry{value, key, group}
}
