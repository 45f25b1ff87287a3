package ts

import (
	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// partWriter prints the JSON Schemas behind a module's Standard Schemas. Each definition is written
// once, as a function that names those it refers to, so a bundle holds only what a schema reaches.
type partWriter struct {
	parts   map[*graph.Node]*export.Part
	names   map[*export.Part]string
	labels  tally
	pending []*export.Part
}

func newPartWriter(u *model.Unit) *partWriter {
	var nodes []*graph.Node
	for _, d := range u.Decls {
		if d.Role != model.Inline {
			nodes = append(nodes, d.Node)
		}
	}
	return &partWriter{parts: export.Parts(nodes, u.Input.Document), names: map[*export.Part]string{}, labels: tally{}}
}

// named returns the function that gives the schema of a root or a definition.
func (w *partWriter) named(d *model.Decl) string { return w.name(w.parts[d.Node]) }

func (w *partWriter) name(p *export.Part) string {
	if w.names[p] == "" {
		w.names[p] = w.labels.unique("json$" + word(p.Key))
		w.pending = append(w.pending, p)
	}
	return w.names[p]
}

// functions prints the parts that have been named, and those that they name in turn.
func (w *partWriter) functions() []binding {
	var all []binding
	for i := 0; i < len(w.pending); i++ {
		p := w.pending[i]
		items := []string{quote(p.Key), quoteJSON(string(p.Schema.JSON()))}
		for _, used := range p.Uses {
			items = append(items, w.name(used))
		}
		all = append(all, binding{Name: w.names[p], Value: indent(array(items))})
	}
	return all
}
