package pipeline

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// homesOf gives each schema the home of the target that lists it, or else of the one that reaches it. If several
// reach it, it gets the oldest of their editions, so that moving one output on changes nothing in another.
func homesOf(c config.Config, targets config.Targets) map[*graph.Node]model.Home {
	newestFirst := slices.SortedStableFunc(slices.Values(targets), func(a, b *config.Target) int {
		return c.EditionOf(b.Output) - c.EditionOf(a.Output)
	})
	homeOf := func(t *config.Target) model.Home {
		return model.Home{Edition: edition.Numbered(c.EditionOf(t.Output)), Output: slices.Index(targets, t) + 1}
	}
	homes := map[*graph.Node]model.Home{}
	for _, t := range newestFirst {
		own := homeOf(t)
		for _, n := range graph.Reachable(t.Nodes()...) {
			home := own
			if _, isShared := homes[n]; isShared {
				home.Output = 0
			}
			homes[n] = home
		}
	}
	for _, t := range newestFirst {
		own := homeOf(t)
		for _, n := range t.Nodes() {
			homes[n] = own
		}
	}
	return homes
}
