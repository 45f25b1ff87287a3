package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
)

// union is an anyOf or a oneOf.
type union struct {
	owner    *graph.Node
	keyword  string
	branches []*graph.Node
}

func unionsOf(nodes []*graph.Node) (unions []union) {
	for _, n := range nodes {
		for _, u := range []union{{n, "anyOf", n.AnyOf}, {n, "oneOf", n.OneOf}} {
			if len(u.branches) > 0 {
				unions = append(unions, u)
			}
		}
	}
	return unions
}

func (u union) rule() rule {
	r := rules{node: u.owner}
	if u.keyword == "anyOf" {
		r.schema(u.keyword, graph.Node{AnyOf: u.branches})
	} else {
		r.schema(u.keyword, graph.Node{OneOf: u.branches})
	}
	return r.list[0]
}

// onlyConstrains reports whether the branches say no more than which members go together.
func (u union) onlyConstrains() bool {
	return !slices.ContainsFunc(flatten(nil, u.branches...), func(n *graph.Node) bool {
		bare := *n
		bare.Object.Required, bare.Object.Dependencies, bare.Not = nil, nil, nil
		return bare.Constrains()
	})
}

// expand returns the variants for each choice of one branch from each union. combined is how many such
// choices the earlier unions gave. The described unions are not expanded, but put into words.
func (s *shaper) expand(nodes []*graph.Node, unions []union, combined int, described ...union) (variants []*variant) {
	s.variants++
	impossible := slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Never })
	if impossible || s.variants > maxVariants {
		return nil
	}
	if len(unions) == 0 || listed(nodes) != nil {
		return s.variantsOf(nodes, slices.Concat(described, unions))
	}
	u, unions := unions[0], unions[1:]
	// A union within a branch only adds to the count, while one beside it multiplies.
	tooMany := combined > 1 && combined*len(u.branches) > maxCombined
	if u.onlyConstrains() || tooMany {
		return s.expand(nodes, unions, combined, append(slices.Clip(described), u)...)
	}
	if len(unions) > 0 {
		combined *= len(u.branches)
	}
	var branches [][]*variant
	for _, branch := range u.branches {
		with := flatten(nodes, branch)
		own := s.expand(with, slices.Concat(unions, unionsOf(with[len(nodes):])), combined, described...)
		for _, v := range own {
			v.notes = slices.Insert(v.notes, 0, describe(with[len(nodes):]))
		}
		branches = append(branches, own)
		variants = append(variants, own...)
	}
	if u.keyword == "oneOf" && overlap(branches) {
		exclusive := []rule{{u.owner, "oneOf", nil, "Must fit no other alternative."}}
		for _, v := range variants {
			s.constrain(v, exclusive)
		}
	}
	return variants
}

// overlap reports whether a value may fit two of the branches.
func overlap(branches [][]*variant) bool {
	var earlier []*variant
	for _, branch := range branches {
		for _, a := range branch {
			for _, b := range earlier {
				shared := a.enum == nil || b.enum == nil || slices.ContainsFunc(a.enum, func(x *source.Value) bool {
					return slices.ContainsFunc(b.enum, func(y *source.Value) bool { return table.Canonical(x) == table.Canonical(y) })
				})
				if a.kinds&b.kinds != 0 && shared && !differ(a, b) {
					return true
				}
			}
		}
		earlier = append(earlier, branch...)
	}
	return false
}
