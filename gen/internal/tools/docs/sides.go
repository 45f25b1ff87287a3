package docs

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// This file is about the members of an API's schemas that travel one way: readOnly ones and writeOnly ones.

// bodiesAsSent maps the schema of each body to that schema as it is on the body's side. So the example of a
// response has the readOnly id, and no writeOnly password.
func bodiesAsSent(loaded *pipeline.Loaded) (map[*graph.Node]*graph.Node, error) {
	hasOperations := func(root *graph.Root) bool { return root.Outline != nil && len(root.Outline.Operations) > 0 }
	if !slices.ContainsFunc(loaded.Graph.Roots, hasOperations) {
		return nil, nil
	}
	asSent := map[*graph.Node]*graph.Node{}
	for _, side := range []graph.Side{graph.Request, graph.Response} {
		sided, err := loaded.OfSide(side)
		if err != nil {
			return nil, err
		}
		for i, root := range loaded.Graph.Roots {
			sent := bodiesOn(side, sided.Graph.Roots[i])
			for j, body := range bodiesOn(side, root) {
				// A named schema may travel both ways.
				if body != nil && body.Derived {
					asSent[body] = sent[j]
				}
			}
		}
	}
	return asSent, nil
}

func bodiesOn(side graph.Side, root *graph.Root) (schemas []*graph.Node) {
	if root.Outline == nil {
		return nil
	}
	for _, o := range root.Outline.Operations {
		for _, body := range o.Bodies {
			if body.Side == side {
				schemas = append(schemas, body.Schema)
			}
		}
	}
	return schemas
}

// whenRequired returns the cell that says whether an object needs a member. The graph has made a member that
// travels one way optional, so for that it looks at what the schema wrote.
func whenRequired(object *graph.Node, f *model.Field) string {
	if f.Required {
		return "yes"
	}
	isMember := func(name *source.Value) bool { return name.Text == f.Name }
	listsIt := func(part *graph.Node) bool { return slices.ContainsFunc(part.Source.ItemsOf("required"), isMember) }
	if !slices.ContainsFunc(graph.Closure(object), listsIt) {
		return ""
	}
	for _, n := range graph.Closure(f.Nodes...) {
		switch {
		case n.ReadOnly:
			return "in responses"
		case n.WriteOnly:
			return "in requests"
		}
	}
	return ""
}
