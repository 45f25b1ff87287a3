package resolve

import (
	"cmp"

	"github.com/schemagen-go/schemagen/gen/internal/input/api/plain"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// This file has package plain translate the schemas that are read by the rules of an API.

// apiPlace is what those rules add to a place.
type apiPlace struct {
	// warnings count once the place is reached.
	warnings []*source.Diagnostic
	// recursion is where a $recursiveRef leads: to the nearest $recursiveAnchor, or else to the outermost schema.
	recursion *place
	// isEntry says that the description has named the schema, and about describes it unless it does so itself.
	isEntry bool
	about   string
	// alias is the schema in another file that has taken this entry's name, or nil.
	alias *place
}

func (p *place) standIn() *place { return cmp.Or(p.alias, p) }

// define makes a place a definition. It may have been reached already.
func (p *place) define(name string) {
	p.IsDefinition, p.Definition = true, name
	if p.node != nil {
		p.node.IsDefinition, p.node.Definition = true, name
	}
}

// rewrite gives a place its plain keywords. parent is nil at the top of a file.
func (l *loader) rewrite(p, parent *place) {
	if !p.dialect.lenient {
		return
	}
	p.recursion = p
	if parent != nil && parent.recursion != nil && !p.written.IsSet("$recursiveAnchor") {
		p.recursion = parent.recursion
	}
	inner, problem := plain.Unwrap(p.written)
	switch {
	case problem != nil:
		p.Source, p.problem = p.Pos.NewObject(), problem
	case inner != nil:
		l.scan(p, inner, p.Pointer+"/schema", p.stray)
		p.Source = p.Pos.NewObject().With("allOf", p.Pos.NewArray(inner))
	default:
		p.Source, p.warnings = plain.Rewrite(p.written)
	}
}

// note records what package plain needs to know of a place that was built.
func (l *loader) note(p *place) {
	l.warnings = append(l.warnings, p.warnings...)
	p.Document.IsDescribed = true
	if p.node.Description == "" {
		p.node.Description = p.about
	}
	l.notes[p.Source] = &plain.Note{
		Side:           cmp.Or(p.doc.reading.Side, l.impliedSide),
		OmitsOtherSide: p.doc.reading.OmitsOtherSide,
		AssertsFormats: !l.options.AnnotateFormats,
		Discriminator:  l.discriminatorOf(p),
	}
}

func (l *loader) splitParents(g *graph.Graph) {
	if len(l.notes) > 0 {
		l.warnings = append(l.warnings, plain.SplitParents(g, l.notes)...)
	}
}

func (l *loader) translate(g *graph.Graph) {
	if len(l.notes) > 0 {
		l.warnings = append(l.warnings, plain.Translate(g, l.notes)...)
	}
}
