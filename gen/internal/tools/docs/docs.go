// Package docs prints the reference of a schema as Markdown. Named types go in, and a page for each schema comes out.
//
// A page has a section for each type of the model, under the type's Go name. The shape of the type gives the table of
// its members or variants (section.go, types.go). All else that the schema demands is put into words from the graph:
// the keywords about one value in constraints.go, and those that combine schemas in rules.go and clause.go. So
//
//	{"properties": {"id": {"type": "string", "maxLength": 9}}, "dependentRequired": {"id": ["kind"]}}
//
// gives a row that ends in "Has at most 9 characters.", and the rule "If it has `id`, it also has `kind`."
//
// All of the schema's own text passes through package markdown.
package docs

import (
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// For returns the reference of one schema file, which may have a fragment. Its types have the names of the latest edition.
func For(schema string, d config.Dialect) (text string, warnings []*source.Diagnostic, err error) {
	c := config.Config{Dialect: d, Edition: edition.Latest, Outputs: []config.Output{{Schemas: []string{schema}}}}
	loaded, err := pipeline.Load(c)
	if err != nil {
		return "", nil, err
	}
	if n := len(loaded.Graph.Roots); n > 1 {
		return "", nil, source.Problem(schema, "these are %d schemas; name one, or list them in a config's output with docs.dir", n)
	}
	modeled, err := pipeline.Model(loaded)
	if err != nil {
		return "", nil, err
	}
	named, err := pipeline.Name(modeled)
	if err != nil {
		return "", nil, err
	}
	unit := named.Model.Units[0]
	if len(unit.Decls) == 0 {
		return "", nil, source.Problem(schema, "this gives no type; point at a schema, or at an object of named schemas")
	}
	b, err := newBook(named)
	if err != nil {
		return "", nil, err
	}
	text = b.addPage(unit, "").print()
	return text, append(loaded.Warnings, b.warnings...), nil
}

// AddPages adds to a run's files a page for each schema whose output has a folder for them.
func AddPages(named *pipeline.Named, out *pipeline.Emitted) error {
	if !slices.ContainsFunc(named.Targets, func(t *config.Target) bool { return t.Docs.Dir != "" }) {
		return nil
	}
	b, err := newBook(named)
	if err != nil {
		return err
	}
	var pages []*page
	for _, t := range named.Targets {
		if t.Docs.Dir == "" {
			continue
		}
		var sources []output.Source
		for i, stem := range pipeline.Stems(named.Units[t]) {
			unit, path := named.Units[t][i], filepath.Join(t.Docs.Dir, stem+".md")
			if slices.ContainsFunc(pages, func(p *page) bool { return paths.Same(p.path, path) }) {
				return t.Written.Get("docs", "dir").Blame(source.Problem(path, "two outputs write this page; give one of them another folder"))
			}
			sources = append(sources, output.Source{Path: unit.Input.Document.Path})
			if len(unit.Decls) > 0 {
				pages = append(pages, b.addPage(unit, path))
			}
		}
		out.Own(t.Docs.Dir, ".md", sources)
	}
	for _, p := range pages {
		header := output.Source{Path: p.unit.Input.Document.Path}.PageHeader()
		out.Add(p.path, []byte(header+"\n\n"+p.print()))
	}
	out.Warnings = append(out.Warnings, b.warnings...)
	return nil
}
