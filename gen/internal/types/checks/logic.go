package checks

import (
	"slices"
)

// The functions here combine tests, and work out what does not depend on the value.

func verdictOf(passes bool) Test {
	if passes {
		return Pass
	}
	return Fail
}

func allOf(tests ...Test) Test { return combine[All](tests, Pass, Fail) }

func anyOf(tests ...Test) Test { return combine[Any](tests, Fail, Pass) }

// combine drops the neutral tests, and ends at a decisive one.
func combine[List interface {
	All | Any
	Test
}](tests []Test, neutral, decisive Verdict) Test {
	var kept List
	unknown := false
	for _, t := range tests {
		inner, isList := t.(List)
		if !isList {
			inner = List{t}
		}
		for _, t := range inner {
			switch t {
			case decisive:
				return decisive
			case neutral:
			case Unknown:
				unknown = true
			default:
				kept = append(kept, t)
			}
		}
	}
	if unknown {
		kept = append(kept, Unknown)
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	default:
		return kept
	}
}

func not(t Test) Test {
	switch t := t.(type) {
	case Verdict:
		return [...]Verdict{Fail: Pass, Pass: Fail, Unknown: Unknown}[t]
	case Not:
		return t.Test
	case All:
		return anyOf(mapTests(t, not)...)
	case Any:
		return allOf(mapTests(t, not)...)
	case Within:
		return Within{not(t.Test), t.Step, !t.Needed}
	default:
		return Not{t}
	}
}

func ifThenElse(condition, then, otherwise Test) Test {
	switch {
	case then == Pass:
		return anyOf(condition, otherwise)
	case otherwise == Pass:
		return anyOf(not(condition), then)
	default:
		return anyOf(allOf(condition, then), allOf(not(condition), otherwise))
	}
}

func oneOf(tests []Test) Test {
	open := slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return t == Fail })
	if i := slices.IndexFunc(open, func(t Test) bool { return t == Pass }); i >= 0 {
		return not(anyOf(slices.Delete(open, i, i+1)...))
	}
	if len(open) <= 1 {
		return anyOf(open...)
	}
	return One(open)
}

func mapTests(tests []Test, f func(Test) Test) []Test {
	mapped := make([]Test, len(tests))
	for i, t := range tests {
		mapped[i] = f(t)
	}
	return mapped
}

// assuming returns a bound test without Unknown. With Fail, each Unknown is taken to count against the
// value, so the result passes only where the test surely does. With Pass it fails only where the test surely does.
func assuming(t Test, worst Verdict) Test {
	if isExact(t) {
		return t
	}
	same := func(t Test) Test { return assuming(t, worst) }
	opposite := func(t Test) Test { return assuming(t, not(worst).(Verdict)) }
	switch t := t.(type) {
	case All:
		return allOf(mapTests(t, same)...)
	case Any:
		return anyOf(mapTests(t, same)...)
	case Not:
		return not(opposite(t.Test))
	case One:
		if worst == Pass {
			return anyOf(mapTests(t, same)...)
		}
		// One surely passes, and no second one may.
		return allOf(anyOf(mapTests(t, same)...), oneOf(mapTests(t, opposite)))
	case Within:
		if t.Needed {
			return thereAnd(t.Step, same(t.Test))
		}
		return ifThere(t.Step, same(t.Test))
	case Items:
		return eachItem(same(t.Test))
	case EachEntry:
		return eachEntry(t.Group, opposite(t.Key), same(t.Test))
	case CountItems:
		if t.Operator == AtLeast {
			return countItems(same(t.Test), t.Operator, t.N)
		}
		return countItems(opposite(t.Test), t.Operator, t.N)
	default:
		return worst
	}
}

// inside returns the tests directly within a bound one.
func inside(t Test) []Test {
	switch t := t.(type) {
	case All:
		return t
	case Any:
		return t
	case One:
		return t
	case Not:
		return []Test{t.Test}
	case Within:
		return []Test{t.Test}
	case Items:
		return []Test{t.Test}
	case CountItems:
		return []Test{t.Test}
	case EachEntry:
		return []Test{t.Key, t.Test}
	default:
		return nil
	}
}

func isExact(t Test) bool {
	return t != Unknown && !slices.ContainsFunc(inside(t), func(t Test) bool { return !isExact(t) })
}

// weight is roughly how much code a bound test takes, and how much time.
func weight(t Test) int {
	const loop = 4
	total := 0
	switch t := t.(type) {
	case Verdict, All, Any, One, Not:
	case Items, CountItems, EachEntry, UniqueByFields:
		total = loop
	case Among:
		total = min(len(t.Values), loop)
	default:
		total = 1
	}
	for _, inner := range inside(t) {
		total += weight(inner)
	}
	return total
}

// lighten replaces as much of a bound test by Unknown as it takes to bring it down to a weight. Of a list it
// keeps the lightest tests, which say that a member is there or has some value, and most often decide.
func lighten(t Test, most int) Test {
	if weight(t) <= most {
		return t
	}
	keepLightest := func(tests []Test) []Test {
		kept := []Test{Unknown}
		left := most
		for _, t := range slices.SortedStableFunc(slices.Values(tests), func(a, b Test) int { return weight(a) - weight(b) }) {
			t = lighten(t, left)
			left -= weight(t)
			kept = append(kept, t)
		}
		return kept
	}
	switch t := t.(type) {
	case All:
		return allOf(keepLightest(t)...)
	case Any:
		return anyOf(keepLightest(t)...)
	case Within:
		if most > 1 {
			return Within{lighten(t.Test, most-1), t.Step, t.Needed}
		}
	}
	return Unknown
}
