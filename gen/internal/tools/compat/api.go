package compat

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// CompareAPI returns the changes that can break code written against before.
func CompareAPI(before, after *Surface) (changes []Change) {
	now := map[string]symbol{}
	for _, s := range after.symbols {
		now[s.name] = s
	}
	replaced := map[string]bool{} // names whose own change says it all
	isReplaced := func(name string) bool { return replaced[name] }
	for _, was := range before.symbols {
		is, kept := now[was.name]
		target := before.aliases[was.name]
		leftItsTarget := was.noun == "type" && target != "" && after.resolved(target) != after.resolved(was.name)
		c := Change{Direction: API, Level: Breaking, Pos: is.pos, Input: was.input}
		switch {
		case was.isBorrowed || replaced[was.owner] || slices.ContainsFunc(was.follows, isReplaced):
			continue
		case !kept || is.noun != was.noun:
			c.Pos, c.Gone = was.pos, true
			c.Rule, c.Message = APINameRemoved, fmt.Sprintf("the %s %s is gone", was.noun, was.name)
		case leftItsTarget:
			c.Rule, c.Message = APITypeChanged, fmt.Sprintf("the type %s is now %s, and was %s", is.name, cmp.Or(after.aliases[is.name], is.typ), target)
		case target != "":
			continue // an alias changes with its target
		case after.resolved(is.typ) != after.resolved(was.typ):
			c.Rule, c.Message = APITypeChanged, typeChange(was, is)
		case is.owner != was.owner:
			c.Rule, c.Message = APITypeChanged, fmt.Sprintf("the %s %s now belongs to %s, and no longer to %s", is.noun, is.name, is.owner, was.owner)
		case is.value != was.value:
			c.Rule, c.Message = apiValueChanged, fmt.Sprintf("the %s %s is now %s, and was %s", is.noun, is.name, is.value, was.value)
		default:
			continue
		}
		c.Gist = Gist{Noun: was.noun, Subject: was.name, Cause: strings.TrimPrefix(c.Message, "the "+was.noun+" "+was.name+" ")}
		changes = append(changes, c)
		replaced[was.name] = true
	}
	slices.SortStableFunc(changes, byPosition)
	return changes
}

func typeChange(was, is symbol) string {
	if is.noun == "setter" {
		return fmt.Sprintf("the setter %s now takes %s, and took %s", is.name, is.typ, was.typ)
	}
	return fmt.Sprintf("the %s %s is now %s, and was %s", is.noun, is.name, is.typ, was.typ)
}

var identifier = regexp.MustCompile(`[\pL\pN_]+`)

// resolved spells a type without aliases. Where Impact has become another name for Urgency, []Impact is []Urgency.
func (s *Surface) resolved(typ string) string {
	return identifier.ReplaceAllStringFunc(typ, func(name string) string { return cmp.Or(s.aliases[name], name) })
}
