package checks

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// chooseLead lets the part of a guard lead that says most about what is inside a value. Whatever the lead
// is silent on is gone through twice: once to see that it is JSON, and once by the part that describes it.
func (p *Guards) chooseLead(g *Guard) {
	lead, widest := -1, g.ownBreadth()
	if g.Array == nil && g.Object == nil {
		widest = -1
	}
	for i, t := range g.Logic {
		_, isSchema := t.(Valid)
		isChoice := Branches(t) != nil && !hasUnknown(t)
		if !isSchema && !isChoice {
			continue
		}
		if breadth := p.breadth(t); breadth > widest {
			lead, widest = i, breadth
		}
	}
	g.breadth = max(widest, 0)
	if lead >= 0 {
		g.Lead = g.Logic[lead]
		g.Logic = slices.Delete(g.Logic, lead, lead+1)
	}
}

// ownBreadth counts the members that a guard describes itself. One that describes all members or items has
// the greatest breadth.
func (g *Guard) ownBreadth() int {
	if g.Array != nil && g.Array.Rest != Pass {
		return math.MaxInt
	}
	if g.Object == nil {
		return 0
	}
	if g.Object.Others != Pass {
		return math.MaxInt
	}
	breadth := len(g.Object.Patterns)
	for _, member := range g.Object.Listed {
		if member.Test != Pass {
			breadth++
		}
	}
	return breadth
}

func (p *Guards) breadth(t Test) int {
	if _, isSchema := t.(Valid); isSchema {
		return p.For(t).breadth
	}
	widest := 0
	for _, branch := range Branches(t) {
		widest = max(widest, p.breadth(branch))
	}
	return widest
}

// IsBounded reports whether a test spells out all that it looks at, so that no value can take it anywhere
// near the limit on nesting. Its check need not count the depth.
func (p *Guards) IsBounded(t Test) bool {
	if p.KindsOf(t)&Containers == 0 {
		return true
	}
	schema, isSchema := t.(Valid)
	if !isSchema {
		_, isAll := t.(All)
		if isAll {
			return p.areBounded(operands(t))
		}
		return Branches(t) != nil && p.areBounded(Branches(t))
	}
	if p.options.SkipUndescribed {
		facts := p.Of(schema.Node)
		return facts.Shallow && !facts.Remembers
	}
	bounded, ok := p.bounded[schema.Node]
	if !ok {
		facts := p.Of(schema.Node)
		bounded = facts.Shallow && !facts.Remembered && p.areBounded(p.For(t).leading())
		p.bounded[schema.Node] = bounded
	}
	return bounded
}

func (p *Guards) areBounded(tests []Test) bool {
	return !slices.ContainsFunc(tests, func(t Test) bool { return !p.IsBounded(t) })
}

// leading returns the tests that between them see all of a value. Pass stands for a part that may be any JSON.
func (g *Guard) leading() []Test {
	if g.Lead != nil {
		return []Test{g.Lead}
	}
	var tests []Test
	if g.Array != nil {
		tests = append(slices.Clone(g.Array.Prefix), g.Array.Rest)
	} else if g.Kinds&impl.Array != 0 {
		return []Test{Pass}
	}
	if g.Object == nil {
		if g.Kinds&impl.Object != 0 {
			return []Test{Pass}
		}
		return tests
	}
	for _, member := range g.Object.Listed {
		tests = append(tests, member.Test)
	}
	for _, members := range g.Object.Patterns {
		tests = append(tests, members.Test)
	}
	return append(tests, g.Object.Others)
}
