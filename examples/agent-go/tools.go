package main

import (
	"context"
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/examples/agent-go/site"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// brokenLinks stands in for a crawler.
var brokenLinks = map[string]site.Links{"https://shop.example.com/": {"/about-us"}}

func checkLinks(_ context.Context, check site.Check) (site.Links, error) {
	links, isKnown := brokenLinks[check.Page]
	if !isKnown {
		return nil, envelope.ToolError("That page is not on the customer's site.")
	}
	if check.Limit != nil {
		links = links[:min(int64(len(links)), *check.Limit)]
	}
	return links, nil
}

func fixLinks(_ context.Context, fix site.Fix) (patch site.Patch, err error) {
	for _, old := range slices.Sorted(maps.Keys(fix.Moves)) {
		patch.Diff += "-" + old + " +" + fix.Moves[old] + "\n"
	}
	return patch, nil
}
