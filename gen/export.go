package gen

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/tools/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Export returns a schema file, which may have a fragment, as one self-contained schema that a
// target accepts: "bundle", "mcp", "openai", "anthropic" or "gemini". The warnings list each
// constraint that moved into a description. What cannot be expressed at all is an *Error.
func Export(schema string, d Dialect, target string) (exported []byte, warnings []Diagnostic, err error) {
	api := export.Lookup(target)
	if api == nil && target != "bundle" {
		return nil, nil, public(problem("", "cannot export for %q; the targets are bundle, %s", target, targetNames()))
	}
	root, found, err := loadOne(schema, d)
	if err != nil {
		return nil, nil, public(err)
	}
	var result *export.Result
	if api == nil {
		result = &export.Result{Schema: export.Bundle(root)}
	} else if result, err = api.Export(root); err != nil {
		return nil, nil, public(err)
	}
	var text bytes.Buffer
	err = json.Indent(&text, result.Schema.JSON(), "", "  ")
	return append(text.Bytes(), '\n'), diagnostics(slices.Concat(found, result.Warnings)), err
}

func targetNames() string {
	var names []string
	for _, api := range export.Targets {
		names = append(names, api.Name)
	}
	return strings.Join(names, ", ")
}

// exportTitles returns how code spells the APIs that an output is exported for.
func (t *target) exportTitles() (titles []string) {
	for _, api := range export.Targets {
		if slices.Contains(t.Export, api.Name) {
			titles = append(titles, api.Title)
		}
	}
	return titles
}

// exportRoots exports each root for the APIs of its output. It drops the warnings, since generated
// code enforces what moved into descriptions.
func (r *run) exportRoots() error {
	r.exports = map[*model.Unit][]*export.Result{}
	for _, t := range r.targets {
		for i, name := range t.Export {
			if export.Lookup(name) == nil {
				return t.written.get("export").item(i).blame(problem("", "cannot generate an export for %q; the targets are %s", name, targetNames()))
			}
		}
		for _, u := range t.units {
			for _, api := range export.Targets {
				if !slices.Contains(t.Export, api.Name) || !slices.Contains(u.Decls, u.Root) {
					continue
				}
				result, err := api.Export(u.Input.Node)
				if err != nil {
					return err
				}
				r.exports[u] = append(r.exports[u], result)
			}
		}
		if len(t.Export) > 0 && !slices.ContainsFunc(t.units, func(u *model.Unit) bool { return r.exports[u] != nil }) {
			return t.written.get("export").blame(problem(t.Schemas[0], "there is no root to export; give one schema, as in FILE#/$defs/NAME"))
		}
	}
	return nil
}
