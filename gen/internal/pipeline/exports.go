package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// exportsByUnit holds each root as it is exported for the APIs of its target.
type exportsByUnit map[*model.Unit][]*export.Result

// exportAPIs returns the known APIs that a target is exported for, in a fixed order.
func exportAPIs(t *config.Target) []*export.Target {
	return slices.DeleteFunc(slices.Clone(export.Targets), func(api *export.Target) bool { return !slices.Contains(t.Export, api.Name) })
}

// ExportNames lists the APIs that a schema can be exported for, for a message.
func ExportNames() string {
	var names []string
	for _, api := range export.Targets {
		names = append(names, api.Name)
	}
	return strings.Join(names, ", ")
}

// exportRoots exports each root for the APIs of its target. It drops the warnings, since generated
// code enforces what moved into descriptions.
func exportRoots(m *Modeled) (exportsByUnit, error) {
	exports := exportsByUnit{}
	for _, t := range m.Targets {
		at := t.Written.Get("export")
		for i, name := range t.Export {
			if export.Lookup(name) == nil {
				return nil, at.Item(i).Errorf("cannot generate an export for %q; the targets are %s", name, ExportNames())
			}
		}
		hasRoot := false
		for _, u := range m.Units[t] {
			if !slices.Contains(u.Decls, u.Root) {
				continue // it has only definitions, or its root was left out
			}
			hasRoot = true
			for _, api := range exportAPIs(t) {
				result, err := api.Export(u.Input.Node)
				if err != nil {
					return nil, err
				}
				exports[u] = append(exports[u], result)
			}
		}
		if len(t.Export) > 0 && !hasRoot {
			return nil, at.Blame(source.Problem(t.Schemas[0], "%s", whyNoExport(t)))
		}
	}
	return exports, nil
}

// whyNoExport tells a target that has no root what to list instead, with an example from its own file.
func whyNoExport(t *config.Target) string {
	root := t.Roots[0]
	if operations := exampleOperations(root); operations != "" {
		advice := "an API description is exported by operation; give each as an input, as in " + operations
		if t.SelectsOperations() {
			advice += ", and drop " + t.Written.Either("--operation and --operation-tag", "operations and operationTags")
		}
		return advice
	}
	example := "FILE#/$defs/NAME"
	switch {
	case root.Outline != nil && len(root.Outline.Resources) > 0:
		example = root.Document.Path + "#" + root.Outline.Resources[0].Schema.Definition
	case len(root.Definitions) > 0:
		example = firstDefinition(root)
	}
	return "there is no root to export; give one schema, as in " + example
}

// exampleOperations spells the inputs that name the first two of a root's operations which can be exported.
func exampleOperations(root *graph.Root) string {
	if root.Outline == nil {
		return ""
	}
	isRequest := func(b graph.Body) bool { return b.Side == graph.Request }
	isJSONRequest := func(b graph.Body) bool { return isRequest(b) && b.Schema != nil }
	var inputs []string
	for _, o := range root.Outline.Operations {
		takesJSON := !slices.ContainsFunc(o.Bodies, isRequest) || slices.ContainsFunc(o.Bodies, isJSONRequest)
		if takesJSON && len(inputs) < 2 {
			inputs = append(inputs, root.Document.Path+"#"+source.Fragment(cmp.Or(o.ID, o.Name)))
		}
	}
	return strings.Join(inputs, " ")
}
