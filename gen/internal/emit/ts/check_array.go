package ts

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
)

// isList says that s is an array.
func (w *checkWriter) isList(s subject) condition {
	if s.depth == "depth" {
		return call("guard.isArray", s.code, s.depth)
	}
	return call(w.isArray(), s.code)
}

// array checks s, which is an array.
func (w *checkWriter) array(a *checks.ArrayGuard, s subject) block {
	var b block
	length, shortest := s.code+".length", 0
	for _, size := range a.Sizes {
		b.require(w.condition(size, s))
		if size.Operator == checks.AtLeast {
			shortest = max(shortest, size.N)
		}
	}
	for i, t := range a.Prefix {
		absent := never
		if i >= shortest {
			absent = compare(length, "<=", i)
		}
		b.require(or(absent, w.condition(t, s.inner(s.code+"["+strconv.Itoa(i)+"]"))))
	}

	if rest := w.condition(a.Rest, s.inner("item")); rest == never {
		b.require(compare(length, "<=", len(a.Prefix)))
	} else if !a.SkipsRest {
		var each block
		each.require(rest)
		b.nest(eachItem(s, len(a.Prefix)), each.declaringItem(s))
	}

	// Comparing items goes through all of them.
	comparesItems := slices.ContainsFunc(a.Whole, func(t checks.Test) bool { return t == checks.Unique{} })
	hasOnlyScalars := len(a.Prefix) == 0 && w.guards.KindsOf(a.Rest)&checks.Containers == 0
	if comparesItems && !hasOnlyScalars {
		b.require(s.again().isAllJSON())
	}

	counts := 0
	for _, t := range a.Whole {
		if count, ok := t.(checks.CountItems); ok {
			b.add(w.countItems(count, s.again(), numbered("contained", counts)))
			counts++
		} else {
			b.require(w.condition(t, s.again()))
		}
	}
	return b
}

func eachItem(s subject, from int) string {
	return "for (let i = " + strconv.Itoa(from) + "; i < " + s.code + ".length; i++)"
}

func (b block) declaringItem(s subject) block {
	if !b.mentions("item") {
		return b
	}
	return append(block{"const item: unknown = " + s.code + "[i];"}, b...)
}

func (w *checkWriter) countItems(t checks.CountItems, s subject, counter string) block {
	var b, each block
	each.when(w.condition(t.Test, s.inner("item")), counter+"++;")
	b.line("let ", counter, " = 0;")
	b.nest(eachItem(s, 0), each.declaringItem(s))
	b.require(compare(counter, string(t.Operator), t.N))
	return b
}
