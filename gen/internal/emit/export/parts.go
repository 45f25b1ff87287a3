package export

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Part is one entry of the $defs that several schemas share.
type Part struct {
	Key    string
	Schema *source.Value // in 2020-12; its references are "#/$defs/KEY"
	Uses   []*Part       // those that it refers to
}

// Parts writes each of the nodes once, and so all that they refer to. A part and those that it
// reaches say what the node's Bundle does. The keys favour the definitions of home.
func Parts(nodes []*graph.Node, home *graph.Document) map[*graph.Node]*Part {
	b := newBundler()
	shared := b.survey(&graph.Node{Refs: nodes})
	parts := map[*graph.Node]*Part{}
	for _, n := range shared {
		parts[n] = &Part{}
	}
	for _, n := range nodes {
		if parts[n] == nil { // a boolean, which would be written in place
			parts[n] = &Part{}
			shared = append(shared, n)
		}
	}
	for _, d := range b.name(shared, home) {
		parts[d.node].Key = d.name
	}
	for n, part := range parts {
		var out object
		b.write(&out, n, false)
		part.Schema = out.value()
		seen := map[*Part]bool{}
		for inner := children(n); len(inner) > 0; inner = inner[1:] {
			if used := parts[inner[0]]; used == nil {
				inner = append(inner, children(inner[0])...)
			} else if !seen[used] {
				seen[used] = true
				part.Uses = append(part.Uses, used)
			}
		}
	}
	return parts
}
