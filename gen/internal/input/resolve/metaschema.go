package resolve

import (
	"net/url"
	"slices"
	"sync"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// draftMetaschemas maps each Draft to a function that compiles its metaschema on first use.
var draftMetaschemas sync.Map

func draftMetaschema(d Draft) (*impl.Schema, error) {
	compile, ok := draftMetaschemas.Load(d)
	if !ok {
		compile, _ = draftMetaschemas.LoadOrStore(d, sync.OnceValues(func() (*impl.Schema, error) {
			uri, err := url.Parse(d.uri())
			if err != nil {
				return nil, err
			}
			l := newLoader(Options{AnnotateFormats: true})
			doc, err := l.openEmbedded(embeddedFile(d.uri()), uri)
			if err != nil {
				return nil, err
			}
			if schema := l.compile(doc); schema != nil {
				return schema, nil
			}
			return nil, source.Diagnostics(l.errors)
		}))
	}
	return compile.(func() (*impl.Schema, error))()
}

// compile builds the table of one document, or returns nil if there were errors. The loader cannot be used again.
func (l *loader) compile(doc *document) *impl.Schema {
	root := &graph.Root{Document: doc.Document, Node: l.reach(l.index(doc))}
	l.buildReached()
	if !l.finish(&graph.Graph{Roots: []*graph.Root{root}}) {
		return nil
	}
	return table.New().Schema(root.Node)
}

// checkCustom checks the inputs that name a custom metaschema against it. Such a metaschema may ask
// anything of a subschema, so it is given the whole resource, not one schema at a time.
func (l *loader) checkCustom(selections []selection) {
	if len(l.errors) > 0 {
		return
	}
	compiled := map[*document]*impl.Schema{}
	for _, s := range selections {
		for _, top := range s.tops() {
			top.walk(func(p *place) {
				meta := p.dialect.custom
				namesDialect := p == p.resource.root && p.Source.Get("$schema") != nil
				startsDialect := p == top || namesDialect
				if meta == nil || !startsDialect {
					return
				}
				if _, ok := compiled[meta]; !ok {
					compiled[meta] = l.compileCustom(meta)
				}
				if compiled[meta] == nil {
					return
				}
				for _, v := range l.violations(compiled[meta], p.Source) {
					l.errorf(v.pos, "%s; correct it to fit the metaschema %q", v.text, meta.Name)
				}
			})
		}
	}
}

// compileCustom needs a loader of its own, since formats are not asserted in a metaschema.
func (l *loader) compileCustom(meta *document) *impl.Schema {
	o := l.options
	o.AnnotateFormats, o.AssumeObjects = true, false
	inner := newLoader(o)
	fresh := map[*document]*document{}
	for key, ways := range l.opened {
		for _, known := range ways {
			if doc := known.doc; doc != nil {
				fresh[doc] = inner.newDocument(doc.Document, doc.base, doc.within, opener{reading: &doc.reading})
				inner.opened[key] = append(inner.opened[key], outcome{doc: fresh[doc]})
			}
		}
	}
	for _, doc := range l.inputs {
		inner.addInput(fresh[doc])
	}
	schema := inner.compile(fresh[meta])
	l.errors = append(l.errors, inner.errors...)
	l.missing = append(l.missing, inner.missing...)
	for _, file := range inner.files {
		if !slices.Contains(l.files, file) {
			l.files = append(l.files, file)
		}
	}
	return schema
}
