package ts

import (
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// partWriter prints the JSON Schemas behind a module's Standard Schemas. Each definition is written
// once, as a function that names those it refers to, so a bundle holds only what a schema reaches.
type partWriter struct {
	parts   map[*graph.Node]*export.Part
	names   map[*export.Part]string
	labels  map[string]int
	pending []*export.Part
}

func newPartWriter(u *model.Unit) *partWriter {
	var nodes []*graph.Node
	for _, d := range u.Decls {
		if d.Role != model.Inline {
			nodes = append(nodes, d.Node)
		}
	}
	return &partWriter{parts: export.Parts(nodes, u.Input.Document), names: map[*export.Part]string{}, labels: map[string]int{}}
}

// named returns the function that gives the schema of a root or a definition.
func (w *partWriter) named(d *model.Decl) string { return w.name(w.parts[d.Node]) }

func (w *partWriter) name(p *export.Part) string {
	if w.names[p] == "" {
		label := "json$" + word(p.Key)
		if w.labels[label]++; w.labels[label] > 1 {
			label += "$" + strconv.Itoa(w.labels[label])
		}
		w.names[p], w.pending = label, append(w.pending, p)
	}
	return w.names[p]
}

var singleQuoteEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

func (w *partWriter) functions() []binding {
	var all []binding
	for i := 0; i < len(w.pending); i++ {
		p := w.pending[i]
		items := []string{quote(p.Key), "'" + visible(singleQuoteEscapes.Replace(string(p.Schema.JSON()))) + "'"}
		for _, used := range p.Uses {
			items = append(items, w.name(used))
		}
		all = append(all, binding{Name: w.names[p], Value: indent(array(items))})
	}
	return all
}
