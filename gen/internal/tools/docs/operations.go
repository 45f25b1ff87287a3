package docs

import (
	"cmp"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

const operationsHeading = "Operations"

func (p *page) operations() []*graph.Operation {
	if outline := p.unit.Input.Outline; outline != nil {
		return outline.Operations
	}
	return nil
}

// addOperations adds the table that leads from each operation of an API to its types.
func (p *page) addOperations() {
	var rows [][]string
	for _, o := range p.operations() {
		label := markdown.Code(o.Method + " " + o.Path)
		if o.ID != "" {
			label += " (" + markdown.Code(o.ID) + ")"
		}
		if o.Source.IsSet("deprecated") {
			label += "\n**Deprecated.**"
		}
		if summary := markdown.Paragraphs(summaryOf(o)); summary != "" {
			label += "\n" + summary
		}
		rows = append(rows, []string{label, p.typeOfSchema(o.Params), p.bodies(o, graph.Request), p.bodies(o, graph.Response)})
	}
	if rows != nil {
		p.add("## " + operationsHeading)
		p.add(markdown.Table([]string{"Operation", "Parameters", "Takes", "Gives"}, rows))
	}
}

// summaryOf returns an operation's summary, or else the first paragraph of its description.
func summaryOf(o *graph.Operation) string {
	opening, _, _ := strings.Cut(strings.TrimSpace(textOf(o.Source.Get("description"))), "\n\n")
	return cmp.Or(textOf(o.Source.Get("summary")), opening)
}

// bodies returns a line for each body on one side, such as "404: [Error](#error)".
func (p *page) bodies(o *graph.Operation, side graph.Side) string {
	var lines []string
	for _, body := range o.Bodies {
		if body.Side != side {
			continue
		}
		content := cmp.Or(p.typeOfSchema(body.Schema), markdown.Text(body.MediaType), "no body")
		if body.Status != "" {
			content = markdown.Text(body.Status) + ": " + content
		}
		lines = append(lines, content)
	}
	return strings.Join(distinct(lines), "\n")
}

// typeOfSchema links to the type that is declared for a schema, or returns "".
func (p *page) typeOfSchema(n *graph.Node) string {
	for ; n != nil; n = n.Forwards() {
		d := p.bySchema[n]
		if d == nil {
			continue
		}
		if alias, isAlias := d.Shape.(*model.Ref); isAlias {
			d = alias.Decl
		}
		return p.typeOfShape(&model.Ref{Decl: d})
	}
	return ""
}
