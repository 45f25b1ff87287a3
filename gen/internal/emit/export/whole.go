package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Whole returns n's schema as it was written if that says all there is to know, and else its Bundle.
func Whole(n *graph.Node) *source.Value {
	elsewhere := func(other *graph.Node) bool { return other.Document != n.Document }
	if n.Pointer != "" || n.Source.Get("$schema") == nil || slices.ContainsFunc(graph.Reachable(n), elsewhere) {
		return Bundle(n)
	}
	return n.Source
}
