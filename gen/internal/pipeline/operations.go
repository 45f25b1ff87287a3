package pipeline

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func selectionOf(o config.Output) *api.Selection {
	return &api.Selection{Operations: o.Operations, Tags: o.OperationTags, Types: o.Only}
}

// checkOperationsExist refuses an operation or a tag that selects nothing.
func checkOperationsExist(targets config.Targets) error {
	for _, t := range targets {
		var all []*graph.Operation
		var ids, tags []string
		for _, root := range t.Roots {
			if root.Outline != nil {
				all = slices.Concat(all, root.Outline.Operations, root.Outline.Unselected)
			}
		}
		for _, o := range all {
			ids = append(ids, cmp.Or(o.ID, o.Method+" "+o.Path))
			tags = append(tags, o.Tags...)
		}
		if t.SelectsOperations() && len(all) == 0 {
			return t.Written.Blame(source.Problem(t.Schemas[0], "there are no operations to select here; give a whole API description, without a fragment"))
		}
		for i, text := range t.Operations {
			if !slices.ContainsFunc(all, func(o *graph.Operation) bool { return api.IsNamed(o, text) }) {
				return t.Written.Get("operations").Item(i).Errorf("there is no operation %q; %s", text, nearestOr(text, ids, `give its operationId, or such as "GET /pets"`))
			}
		}
		for i, tag := range t.OperationTags {
			if !slices.Contains(tags, tag) {
				return t.Written.Get("operationTags").Item(i).Errorf("no operation has the tag %q; %s", tag, nearestOr(tag, tags, "check the description"))
			}
		}
	}
	return nil
}

func nearestOr(name string, known []string, otherwise string) string {
	if nearest, ok := impl.Nearest(name, known); ok {
		return "did you mean " + nearest + "?"
	}
	return otherwise
}

// selectedSchemas returns the schemas of the operations that a target asks for.
func selectedSchemas(t *config.Target) map[*graph.Node]bool {
	schemas := map[*graph.Node]bool{}
	for _, root := range t.Roots {
		if root.Outline == nil {
			continue
		}
		for _, o := range root.Outline.Operations {
			if selectionOf(t.Output).Has(o) {
				schemas[o.Params] = true
				for _, b := range o.Bodies {
					schemas[b.Schema] = true
				}
			}
		}
	}
	return schemas
}
