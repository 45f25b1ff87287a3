package sample

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// endless is the size of a schema that has no finite value.
const endless = 1 << 20

// size estimates how many values the smallest document of n holds below its top. Choosing the
// smallest branch is what ends recursion.
func (s *Sampler) size(n *graph.Node) int {
	if size, known := s.sizes[n]; known {
		return size
	}
	s.sizes[n] = endless
	fresh := []*graph.Node{n}
	for i := 0; i < len(fresh); i++ {
		for _, child := range fresh[i].Children() {
			if _, known := s.sizes[child]; !known {
				s.sizes[child] = endless
				fresh = append(fresh, child)
			}
		}
	}
	// Every size starts as endless, and shrinks until none changes.
	for round, changed := 0, true; changed && round < maxDepth; round++ {
		changed = false
		for _, m := range slices.Backward(fresh) {
			if size := s.estimate(m); size < s.sizes[m] {
				s.sizes[m], changed = size, true
			}
		}
	}
	return s.sizes[n]
}

func (s *Sampler) estimate(n *graph.Node) (size int) {
	if n.Never {
		return endless
	}
	for _, part := range n.Parts() {
		size += s.sizes[part]
	}
	for _, union := range [][]*graph.Node{n.AnyOf, n.OneOf} {
		if len(union) > 0 {
			size += s.sizes[slices.MinFunc(union, func(a, b *graph.Node) int { return s.sizes[a] - s.sizes[b] })]
		}
	}
	for _, name := range n.Object.Required {
		size += 1 + s.sizes[n.Object.Property(name)]
	}
	if n.Array.MinItems > 0 {
		size += min(n.Array.MinItems, 1000) * (1 + s.sizes[n.Array.Items])
	}
	return min(size, endless)
}
