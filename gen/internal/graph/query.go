package graph

import "slices"

// IsZero reports whether no keyword is set.
func (r NumberRules) IsZero() bool { return r == NumberRules{} }

// IsZero reports whether no keyword is set.
func (r StringRules) IsZero() bool { return r == StringRules{} }

// IsZero reports whether no keyword that has an effect is set.
func (r ArrayRules) IsZero() bool {
	return len(r.Prefix) == 0 && r.Items == nil && r.MinItems == 0 && r.MaxItems == nil && !r.Unique &&
		r.Contains == nil && r.Unevaluated == nil
}

// IsZero reports whether no keyword that has an effect is set.
func (r ObjectRules) IsZero() bool {
	return len(r.Properties) == 0 && len(r.Patterns) == 0 && r.Additional == nil && r.Names == nil &&
		len(r.Required) == 0 && r.MinProperties == 0 && r.MaxProperties == nil && len(r.Dependencies) == 0 &&
		r.Unevaluated == nil
}

// Property returns the schema that properties gives to a name, or nil.
func (r ObjectRules) Property(name string) *Node {
	for _, p := range r.Properties {
		if p.Name == name {
			return p.Schema
		}
	}
	return nil
}

// Parts returns the schemas that always apply to the same value: Refs, then AllOf.
func (n *Node) Parts() []*Node {
	if len(n.AllOf) == 0 {
		return n.Refs
	}
	return slices.Concat(n.Refs, n.AllOf)
}

// HasChoice reports whether n has anyOf, oneOf, not or if.
func (n *Node) HasChoice() bool {
	return len(n.AnyOf) > 0 || len(n.OneOf) > 0 || n.Not != nil || n.If != nil
}

// Constrains reports whether n has a keyword that bears on validity, other than its Parts.
func (n *Node) Constrains() bool {
	return n.Never || n.Types != 0 || n.Const != nil || n.Enum != nil || n.HasChoice() ||
		!n.Number.IsZero() || !n.String.IsZero() || !n.Array.IsZero() || !n.Object.IsZero()
}

// IsTrue reports whether n plainly accepts everything.
func (n *Node) IsTrue() bool {
	n = n.Referent()
	return !n.Constrains() && len(n.Refs)+len(n.AllOf) == 0
}

// Forwards returns the one schema that n stands for, if it says nothing else, or nil.
func (n *Node) Forwards() *Node {
	if len(n.Refs)+len(n.AllOf) != 1 || n.Constrains() {
		return nil
	}
	return n.Parts()[0]
}

// Referent follows Forwards to its end.
func (n *Node) Referent() *Node {
	for next := n.Forwards(); next != nil; next = n.Forwards() {
		n = next
	}
	return n
}

// Children returns every schema that n refers to.
func (n *Node) Children() []*Node {
	children := slices.Concat(n.Refs, n.AllOf, n.AnyOf, n.OneOf, n.Array.Prefix)
	for _, p := range n.Object.Properties {
		children = append(children, p.Schema)
	}
	for _, p := range n.Object.Patterns {
		children = append(children, p.Schema)
	}
	for _, d := range n.Object.Dependencies {
		children = append(children, d.Schema)
	}
	children = append(children, n.Not, n.If, n.Then, n.Else, n.Array.Items, n.Array.Contains, n.Array.Unevaluated,
		n.Object.Additional, n.Object.Names, n.Object.Unevaluated)
	return slices.DeleteFunc(children, func(c *Node) bool { return c == nil })
}

// Reachable returns the given nodes and all that they reach, each once, depth first.
func Reachable(from ...*Node) []*Node {
	var all []*Node
	seen := map[*Node]bool{}
	stack := slices.Clone(from)
	slices.Reverse(stack)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[n] {
			continue
		}
		seen[n] = true
		all = append(all, n)
		children := n.Children()
		slices.Reverse(children)
		stack = append(stack, children...)
	}
	return all
}
