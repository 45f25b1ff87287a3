package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

const (
	// stepsPerMerge is the budget of one attempt, which is only a short cut.
	stepsPerMerge = 30_000
	// lookalikes is how many schemas of each bucket a schema is tried against.
	lookalikes = 3
)

// probes are the values whose verdicts go into a fingerprint.
var probes = []*source.Value{
	{}, {Kind: source.Bool}, {Kind: source.Array}, {Kind: source.Object}, text(""), text("a"), text("0"),
	{Kind: source.Number, Text: "0"}, {Kind: source.Number, Text: "1"}, {Kind: source.Number, Text: "-1.5"}, {Kind: source.Number, Text: "1000"},
}

// merge gives one term to schemas that are written differently and proved to mean the same, from
// the leaves up. Without it, a respelt leaf makes all above it differ, and proving a large oneOf
// equal to its twin is then a hard search.
func (s *solver) merge(roots []*graph.Node) {
	byMeaning, buckets := map[*term]*term{}, map[string][]*term{}
	for _, n := range s.bottomUp(roots) {
		t := s.schema(n)
		if t.op != opSchema || s.steps > s.ceiling {
			continue
		}
		delete(s.unfolded, t) // its parts may have been merged since
		mark := s.fingerprint(n)
		keys := []string{mark + "/" + n.Pointer[strings.LastIndexByte(n.Pointer, '/')+1:], mark}
		twin := byMeaning[s.unfold(t)]
		for _, key := range keys {
			for _, other := range buckets[key][:min(lookalikes, len(buckets[key]))] {
				if twin == nil && s.provedEqual(t, other) {
					twin = other
				}
			}
		}
		if twin != nil {
			s.merged[t] = twin
			continue
		}
		byMeaning[s.unfold(t)] = t
		for _, key := range keys {
			buckets[key] = append(buckets[key], t)
		}
	}
}

func (s *solver) provedEqual(a, b *term) bool {
	return s.askWithin(stepsPerMerge, s.but(a, b)).empty && s.askWithin(stepsPerMerge, s.but(b, a)).empty
}

// bottomUp returns a node of each class, after its subschemas as far as recursion allows. Those that
// apply to the same value always come first, so merging into an earlier term never makes a cycle of them.
func (s *solver) bottomUp(roots []*graph.Node) (order []*graph.Node) {
	entered, placed := map[int]bool{}, map[int]bool{}
	var enter, place func(*graph.Node)
	place = func(n *graph.Node) {
		n = n.Referent()
		if placed[s.classes[n]] {
			return
		}
		placed[s.classes[n]] = true
		for _, e := range s.beside(n) {
			place(e.Node)
		}
		if n.Not != nil {
			place(n.Not)
		}
		order = append(order, n)
	}
	enter = func(n *graph.Node) {
		n = n.Referent()
		if entered[s.classes[n]] {
			return
		}
		entered[s.classes[n]] = true
		for _, child := range n.Children() {
			enter(child)
		}
		place(n)
	}
	for _, n := range roots {
		enter(n)
	}
	return order
}

// fingerprint is mostly the same for schemas that mean the same, and seldom for others.
func (s *solver) fingerprint(n *graph.Node) string {
	var marks []string
	nodes := s.beneath(n)
	for _, n := range nodes {
		for _, p := range n.Object.Properties {
			marks = append(marks, p.Name)
		}
		marks = append(marks, n.Object.Required...)
		if n.Array.Items != nil {
			marks = append(marks, fmt.Sprint(s.schema(n.Array.Items).id))
		}
	}
	for name, tag := range tagsOf(nodes) {
		marks = append(marks, name+tag)
	}
	for _, v := range listed(nodes) {
		marks = append(marks, identity(v))
	}
	for i, v := range probes {
		if s.eval(s.schema(n), v) {
			marks = append(marks, fmt.Sprint(i))
		}
	}
	slices.Sort(marks)
	return strings.Join(slices.Compact(marks), "\x00")
}
