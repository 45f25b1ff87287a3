package model

import (
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// OtherNames returns the patterns by which a type's schemas speak of members that they do not list, and whether
// they speak of all such members. The Extras of a Struct do not tell: to them, a schema that allows anything is
// the same as none.
func (d *Decl) OtherNames() (patterns []*pattern.Pattern, all bool) {
	allows := func(n *graph.Node) bool { return n != nil && !n.Referent().Never }
	for _, n := range graph.Evaluating(d.Schema) {
		for _, p := range n.Object.Patterns {
			if allows(p.Schema) {
				patterns = append(patterns, p.Pattern)
			}
		}
		if allows(n.Object.Additional) || allows(n.Object.Unevaluated) || allows(n.Object.Names) {
			all = true
		}
	}
	return patterns, all
}
