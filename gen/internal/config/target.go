package config

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Target is an Output whose schemas have been read.
type Target struct {
	Output
	// Roots has one entry for each file or fragment that the output lists. It is never empty.
	Roots []*graph.Root
	// Graph is that of the whole run.
	Graph *graph.Graph
}

// Targets is the targets of a run, in the order of their outputs.
type Targets []*Target

// WithGo returns the targets that have a Go folder.
func (all Targets) WithGo() Targets {
	return slices.DeleteFunc(slices.Clone(all), func(t *Target) bool { return t.Go.Dir == "" })
}

// WithTS returns the targets that have a TypeScript folder.
func (all Targets) WithTS() Targets {
	return slices.DeleteFunc(slices.Clone(all), func(t *Target) bool { return t.TS.Dir == "" })
}

// Nodes returns the schemas that the target lists, and their definitions.
func (t *Target) Nodes() []*graph.Node {
	var nodes []*graph.Node
	for _, root := range t.Roots {
		nodes = append(nodes, root.Definitions...)
		if root.Node != nil {
			nodes = append(nodes, root.Node)
		}
	}
	return nodes
}

// Lists reports whether a document holds one of the target's roots.
func (t *Target) Lists(doc *graph.Document) bool {
	return slices.ContainsFunc(t.Roots, func(root *graph.Root) bool { return root.Document == doc })
}
