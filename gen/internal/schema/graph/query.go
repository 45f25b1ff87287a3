package graph

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
)

// IsZero reports whether no keyword is set.
func (r NumberRules) IsZero() bool { return r == NumberRules{} }

// IsZero reports whether no keyword is set.
func (r StringRules) IsZero() bool { return r == StringRules{} }

// IsZero reports whether no keyword that has an effect is set.
func (r ArrayRules) IsZero() bool {
	return len(r.Prefix) == 0 && r.Items == nil && r.MinItems == 0 && r.MaxItems == nil && !r.Unique &&
		len(r.UniqueBy) == 0 && r.Contains == nil && r.Unevaluated == nil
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

// Listed returns the schemas that properties and patternProperties give to a name. If there are none,
// Additional applies.
func (r ObjectRules) Listed(name string) []*Node {
	var schemas []*Node
	if own := r.Property(name); own != nil {
		schemas = append(schemas, own)
	}
	for _, p := range r.Patterns {
		if p.Pattern.Runtime().Match(name) {
			schemas = append(schemas, p.Schema)
		}
	}
	return schemas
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

// Branches returns the schemas that describe the same value as n under some condition: those of anyOf,
// oneOf, then, else and dependentSchemas. It leaves out not and if, which only test the value.
func (n *Node) Branches() []*Node {
	branches := slices.Concat(n.AnyOf, n.OneOf, []*Node{n.Then, n.Else})
	for _, d := range n.Object.Dependencies {
		branches = append(branches, d.Schema)
	}
	return slices.DeleteFunc(branches, func(b *Node) bool { return b == nil })
}

// Reachable returns the given nodes and all that they reach, each once, depth first.
func Reachable(from ...*Node) []*Node { return digraph.PreOrder(from, (*Node).Children) }

// Closure returns the nodes with all their Parts, each once, and each after its parts. A value is valid
// under the nodes exactly if it obeys the own keywords of each of these.
func Closure(nodes ...*Node) []*Node { return digraph.PostOrder(nodes, (*Node).Parts) }

// Describing is Closure with the Branches too: every schema that may describe the same value.
func Describing(nodes ...*Node) []*Node {
	return digraph.PostOrder(nodes, func(n *Node) []*Node { return slices.Concat(n.Parts(), n.Branches()) })
}

// Evaluating is Describing with the schemas of if too: all whose members and items count as evaluated for
// the unevaluated keywords.
func Evaluating(nodes ...*Node) []*Node {
	return digraph.PostOrder(nodes, func(n *Node) []*Node {
		next := slices.Concat(n.Parts(), n.Branches())
		if n.If != nil {
			next = append(next, n.If)
		}
		return next
	})
}
