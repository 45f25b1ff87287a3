package compat

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

const (
	// manyBranches is the size from which grouping by a member pays. It has a price: taking one
	// branch no longer rules out the others at sight.
	manyBranches = 100
	// mostUntagged bounds the branches that have to be compared with every group of tagged ones.
	mostUntagged = 4
)

// overlap holds of values that fit two branches. Branches that list different values, for the value
// itself or for one member, cannot both fit, which saves a large union from being searched pair by pair.
func (s *solver) overlap(branches []*graph.Node) *term {
	if t, ok := s.overlapBy(branches, surelyListed); ok {
		return t
	}
	all := s.twoOf(s.schemas(branches))
	if len(branches) < manyBranches {
		return all
	}
	counts := map[string]int{}
	for _, b := range branches {
		for _, n := range surely(b) {
			for _, p := range n.Object.Properties {
				if surelyListed(p.Schema) != nil {
					counts[p.Name]++
				}
			}
		}
	}
	if len(counts) == 0 {
		return all
	}
	tag := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
	tagged, ok := s.overlapBy(branches, func(b *graph.Node) []*source.Value {
		for _, n := range surely(b) {
			if schema := n.Object.Property(tag); schema != nil && !s.exempt[schema] && surelyListed(schema) != nil {
				return surelyListed(schema)
			}
		}
		return nil
	})
	if !ok {
		return all
	}
	// The tags tell branches apart only in an object that has the member.
	return s.or(tagged, s.but(all, s.member(tag, s.top)))
}

// overlapBy is twoOf for just the branches that have a tag in common, or have none.
func (s *solver) overlapBy(branches []*graph.Node, tags func(*graph.Node) []*source.Value) (t *term, ok bool) {
	var untagged []*term
	groups := map[string][]*term{}
	for _, b := range branches {
		values := tags(b)
		if values == nil {
			untagged = append(untagged, s.schema(b))
		}
		for _, v := range values {
			groups[identity(v)] = append(groups[identity(v)], s.schema(b))
		}
	}
	if len(groups) == 0 || len(untagged) > mostUntagged {
		return nil, false
	}
	ways := []*term{s.twoOf(untagged)}
	for _, tag := range slices.Sorted(maps.Keys(groups)) {
		ways = append(ways, s.twoOf(slices.Concat(groups[tag], untagged)))
	}
	return s.or(ways...), true
}

// surely returns n and the schemas that always apply with it.
func surely(n *graph.Node) []*graph.Node {
	return digraph.BreadthFirst([]*graph.Node{n}, (*graph.Node).Parts)
}

// surelyListed returns a list that has every value valid under n, once each, or nil.
func surelyListed(n *graph.Node) []*source.Value { return listed(surely(n)) }
