package pipeline

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
)

// editionsOf gives each schema the edition of the target that lists it. One that no target lists gets the
// oldest edition that reaches it, so that moving one output on changes nothing in another.
func editionsOf(c config.Config, targets config.Targets) map[*graph.Node]*edition.Edition {
	newestFirst := slices.SortedStableFunc(slices.Values(targets), func(a, b *config.Target) int {
		return c.EditionOf(b.Output) - c.EditionOf(a.Output)
	})
	editions := map[*graph.Node]*edition.Edition{}
	assign := func(t *config.Target, nodes []*graph.Node) {
		for _, n := range nodes {
			editions[n] = edition.Numbered(c.EditionOf(t.Output))
		}
	}
	for _, t := range newestFirst {
		assign(t, graph.Reachable(t.Nodes()...))
	}
	for _, t := range newestFirst {
		assign(t, t.Nodes())
	}
	return editions
}
