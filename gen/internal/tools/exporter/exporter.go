// Package exporter is schemagen export. The path of a schema and the name of a target go in; indented
// JSON and warnings come out, which the caller owns. Package export does the rewriting.
//
//	text, warnings, err := exporter.Export("order.json", dialect, "openai")
package exporter

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Export returns a schema as one self-contained schema that the target accepts.
func Export(path string, d config.Dialect, target string) ([]byte, []*source.Diagnostic, error) {
	api := export.Lookup(target)
	if api == nil && target != "bundle" {
		return nil, nil, source.Problem("", "cannot export for %q; the targets are bundle, %s", target, pipeline.ExportNames())
	}
	schema, err := pipeline.LoadSchema(path, d)
	if err != nil {
		return nil, nil, err
	}
	result, err := rewrite(schema.Root, api)
	if err != nil {
		return nil, nil, err
	}
	var text bytes.Buffer
	err = json.Indent(&text, result.Schema.JSON(), "", "  ")
	return append(text.Bytes(), '\n'), slices.Concat(schema.Warnings, result.Warnings), err
}

// rewrite exports a schema for an API, or only bundles it if that is nil.
func rewrite(root *graph.Node, api *export.Target) (*export.Result, error) {
	if api == nil {
		return &export.Result{Schema: export.Bundle(root)}, nil
	}
	return api.Export(root)
}
