package resolve

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// place is a value that stands where a schema does. Indexing finds the places of a whole document
// and judges none, so that what nothing reaches does not matter.
type place struct {
	graph.Origin
	// written is the value in the file. Source differs from it where the rules of an API rewrite it.
	written  *source.Value
	doc      *document
	resource *resource
	dialect  dialect
	children []*place // in the order written
	// problem is why the schema's $schema or $id cannot be used.
	problem *source.Diagnostic
	// stray says that the place is within an unknown keyword, where $id identifies nothing.
	stray bool
	// node is nil until something reaches the place.
	node *graph.Node

	apiPlace
}

// resource is a schema with a URI of its own, and all below it up to the next such.
type resource struct {
	uri     *url.URL
	root    *place
	anchors map[string][]*place
	// dynamic holds the dynamic anchors, and $recursiveAnchor under the name recursiveAnchor.
	dynamic map[string]*place
	entered bool
}

// recursiveAnchor is a name that no $dynamicAnchor can have.
const recursiveAnchor = "#"

func isSchema(v *source.Value) bool { return v.Kind == source.Object || v.Kind == source.Bool }

// index finds a document's places, once, and returns the one at its top.
func (l *loader) index(doc *document) *place {
	if doc.root != nil {
		return doc.root
	}
	p := &place{Origin: graph.Origin{Document: doc.Document, Pos: doc.Value.Pos, Source: doc.Value}, written: doc.Value, doc: doc}
	p.resource = &resource{uri: doc.base, root: p}
	p.dialect, p.problem = l.documentDialect(doc)
	doc.root, l.places[doc.Value] = p, p
	if doc.description == nil {
		l.readDialect(p)
		l.rewrite(p, nil)
		l.identify(p)
		l.scanChildren(p)
		return p
	}
	pointer := doc.description.Schemas
	if schemas := doc.Value.Find(pointer); schemas != nil && pointer != "" {
		p.children = l.scanDefinitions(p, schemas, pointer)
	}
	return p
}

// scan makes a place of v, and of the schemas within it.
func (l *loader) scan(parent *place, v *source.Value, pointer string, stray bool) *place {
	if p := l.places[v]; p != nil {
		return p
	}
	p := &place{
		Origin:  graph.Origin{Document: parent.Document, Pointer: pointer, Pos: v.Pos, Source: v},
		written: v, doc: parent.doc, resource: parent.resource, dialect: parent.dialect, problem: parent.problem, stray: stray,
	}
	l.places[v] = p
	// $schema counts only at the top of a resource, or of a schema in some other kind of document.
	hasID := v.Get("$id") != nil || v.Get("id") != nil
	isOutermost := parent == p.doc.root && (stray || p.doc.description != nil)
	if hasID || isOutermost {
		l.readDialect(p)
	}
	l.rewrite(p, parent)
	l.identify(p)
	l.scanChildren(p)
	return p
}

func (l *loader) readDialect(p *place) {
	if named := p.Source.Get("$schema"); named != nil {
		p.dialect, p.problem = l.dialectOf(named, p.doc)
		p.dialect.named = true
		if p.doc.host != nil {
			p.dialect = p.dialect.forAPI()
		}
	}
}

func (l *loader) scanChildren(p *place) {
	child := func(v *source.Value, pointer string) {
		if isSchema(v) {
			p.children = append(p.children, l.scan(p, v, pointer, p.stray))
		}
	}
	for _, m := range p.Source.Members {
		k := keywords[m.Name]
		if k.holds == noSchemas || !p.dialect.has(k) {
			continue
		}
		pointer := p.Pointer + "/" + m.Name
		switch {
		case k.holds == definitions:
			p.children = append(p.children, l.scanDefinitions(p, m.Value, pointer)...)
		case k.holds == schemaMap:
			for _, entry := range m.Value.Members {
				child(entry.Value, pointer+"/"+source.EscapeToken(entry.Name))
			}
		case m.Value.Kind == source.Array:
			for i, item := range m.Value.Items {
				child(item, pointer+"/"+strconv.Itoa(i))
			}
		case k.holds == oneSchema:
			child(m.Value, pointer)
		}
	}
}

func (l *loader) scanDefinitions(parent *place, object *source.Value, pointer string) []*place {
	var places []*place
	for _, m := range object.Members {
		if isSchema(m.Value) {
			p := l.scan(parent, m.Value, pointer+"/"+source.EscapeToken(m.Name), parent.stray)
			p.IsDefinition, p.Definition = true, m.Name
			places = append(places, p)
		}
	}
	return places
}

// identify records the URI and the anchors that a schema gives itself.
func (l *loader) identify(p *place) {
	draft := p.dialect.draft
	// Before 2019-09, $ref hides an $id beside it. At the top of a file its meaning is clear.
	hidden := p.hidesSiblings() && p != p.doc.root
	// Before OpenAPI 3.1, an $id is no more than a label.
	isLabel := p.dialect.lenient && p.dialect.hidesSiblings() && !p.dialect.named
	if id := p.Source.Get(draft.idKeyword()); isString(id) && !hidden && !isLabel {
		address, fragment, _ := strings.Cut(id.Text, "#")
		if address != "" {
			l.startResource(p, address, id.Pos)
		}
		if fragment != "" {
			p.addAnchor(unescape(fragment))
		}
	}
	if anchor := p.Source.Get("$anchor"); isString(anchor) && draft >= Draft2019 {
		p.addAnchor(anchor.Text)
	}
	if anchor := p.Source.Get("$dynamicAnchor"); isString(anchor) && draft == Draft2020 {
		p.addAnchor(anchor.Text)
		p.addDynamicAnchor(anchor.Text)
	}
	if draft == Draft2019 && p == p.resource.root && isTrue(p.Source.Get("$recursiveAnchor")) {
		p.addDynamicAnchor(recursiveAnchor)
	}
}

func (l *loader) startResource(p *place, address string, pos source.Pos) {
	relative, err := url.Parse(address)
	if err != nil {
		p.problem = source.Errorf(pos, "%s %q is not a URI; correct or remove it", p.dialect.draft.idKeyword(), address)
		return
	}
	uri := absolute(p.resource.uri, relative)
	if p != p.doc.root && uri.String() == p.resource.uri.String() {
		return
	}
	p.resource = &resource{uri: uri, root: p}
	if !p.stray {
		l.resources[uri.String()] = append(l.resources[uri.String()], p)
	}
}

func (p *place) addAnchor(name string) {
	r := p.resource
	if r.anchors == nil {
		r.anchors = map[string][]*place{}
	}
	if !p.stray || r.anchors[name] == nil {
		r.anchors[name] = append(r.anchors[name], p)
	}
}

func (p *place) addDynamicAnchor(name string) {
	r := p.resource
	if r.dynamic == nil {
		r.dynamic = map[string]*place{}
	}
	if r.dynamic[name] == nil {
		r.dynamic[name] = p
	}
}

// walk calls visit for p and each place within it, in the order written.
func (p *place) walk(visit func(*place)) {
	visit(p)
	for _, child := range p.children {
		child.walk(visit)
	}
}

func isString(v *source.Value) bool { return v != nil && v.Kind == source.String }

func isTrue(v *source.Value) bool { return v != nil && v.Bool }
