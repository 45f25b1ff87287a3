package stream

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// claim is that one value will be valid under one schema. It stands until it has a fault, which is for good.
type claim struct {
	schema *impl.Schema
	fault  *fault
	// rounds counts the times that the claims about the value were settled while this one stood.
	rounds int
	// matters says that the claim stands, and still bears on the verdict. One within a branch that has fallen does not.
	matters bool
	// isListed says that the claim allows only values that it lists.
	isListed bool

	// These are about the same value.
	parts                      []*claim
	choices                    []choice
	condition, then, otherwise *claim

	// settled counts the listed members that are known to be valid.
	settled int
	// naming is nil until a name is checked.
	naming *naming
}

type choice struct {
	keyword  string
	branches []*claim
}

// fault is a violation that no continuation can mend.
type fault struct {
	node *node
	// member is the name that the node may not have, if that is the fault.
	member            *string
	keyword, location string
	// demand and got are the halves of the message. The second may be empty.
	demand, got string
}

func (f *fault) violation() schemart.Violation {
	v := schemart.Violation{Pointer: f.node.pointer(), Keyword: f.keyword, SchemaLocation: f.location, Message: f.demand}
	if f.member != nil {
		v.Pointer += impl.Member(*f.member)
	}
	if f.got != "" {
		v.Message += "; got " + f.got
	}
	return v
}

func (c *claim) hasFallen() bool { return c != nil && c.fault != nil }

// within returns the claims about the same value that c rests on.
func (c *claim) within() []*claim {
	all := slices.Clone(c.parts)
	for _, choice := range c.choices {
		all = append(all, choice.branches...)
	}
	return slices.DeleteFunc(append(all, c.condition, c.then, c.otherwise), func(c *claim) bool { return c == nil })
}

// inherited returns the fault that follows from the claims within, or nil. A oneOf counts as an anyOf here.
func (c *claim) inherited() *fault {
	for _, part := range c.parts {
		if part.hasFallen() {
			return part.fault
		}
	}
	for _, choice := range c.choices {
		if !slices.ContainsFunc(choice.branches, func(b *claim) bool { return !b.hasFallen() }) {
			return choice.fault(c.schema)
		}
	}
	switch {
	case c.condition == nil:
	case c.condition.hasFallen() && c.otherwise.hasFallen():
		return c.otherwise.fault
	case c.then.hasFallen() && (c.otherwise.hasFallen() || c.condition.isCertain()):
		return c.then.fault
	}
	return nil
}

// isCertain reports whether a condition holds, whatever follows. It knows that only of one like
// {"properties": {"mode": {"const": "air"}}}, once each of its members has come.
func (c *claim) isCertain() bool {
	s, r := c.schema, c.schema.Object
	if c.hasFallen() || r == nil || s.Logic != nil || s.Const != nil || s.Enum != nil {
		return false
	}
	isUnlisted := func(name string) bool { return property(r, name) == nil }
	looksAtOthers := r.Patterns != nil || r.Additional != nil || r.Names != nil || r.Unevaluated != nil || r.Dependencies != nil ||
		r.MinProperties > 0 || r.MaxProperties.Set || slices.ContainsFunc(r.Required, isUnlisted)
	return !looksAtOthers && c.settled == len(r.Properties)
}

// fault speaks for the branches that stood longest.
func (c choice) fault(holder *impl.Schema) *fault {
	last := slices.MaxFunc(c.branches, func(a, b *claim) int { return a.rounds - b.rounds }).fault
	var demands []string
	for _, b := range c.branches {
		if b.fault.node == last.node && !slices.Contains(demands, b.fault.demand) {
			demands = append(demands, b.fault.demand)
		}
	}
	if len(demands) == 1 || last.member != nil {
		return last
	}
	const mostDemands = 20
	if len(demands) > mostDemands {
		demands = append(demands[:mostDemands], "…")
	}
	return &fault{node: last.node, keyword: c.keyword, location: holder.At + "/" + c.keyword, demand: strings.Join(demands, ", or "), got: last.got}
}

// listsValues works out isListed, from that of the claims within.
func (c *claim) listsValues() bool {
	isListed := func(c *claim) bool { return c.isListed }
	isOpen := func(b *claim) bool { return !b.hasFallen() && !b.isListed }
	listsAll := func(c choice) bool { return !slices.ContainsFunc(c.branches, isOpen) }
	return c.schema.Const != nil || c.schema.Enum != nil || slices.ContainsFunc(c.parts, isListed) || slices.ContainsFunc(c.choices, listsAll)
}

func property(r *impl.ObjectRules, name string) *impl.Schema {
	if i, found := searchProperties(r, name); found {
		return r.Properties[i].Schema
	}
	return nil
}

func searchProperties(r *impl.ObjectRules, name string) (position int, found bool) {
	return slices.BinarySearchFunc(r.Properties, name, func(p impl.Property, name string) int { return strings.Compare(p.Name, name) })
}
