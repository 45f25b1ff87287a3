package pipeline

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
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
			return nil, at.Blame(source.Problem(t.Schemas[0], "there is no root to export; give one schema, as in FILE#/$defs/NAME"))
		}
	}
	return exports, nil
}
