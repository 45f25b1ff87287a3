package resolve

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// selection is what an input names: one schema, or only definitions.
type selection struct {
	doc         *document
	schema      *place
	definitions []*place
	holder      *source.Value // the object that has the definitions
	// outline is nil unless the input is a whole API description. It needs the definitions' nodes.
	outline func() *graph.Outline
	// isNarrowed says that only some operations or types of a description were asked for.
	isNarrowed bool
}

func (s selection) tops() []*place {
	if s.schema != nil {
		return []*place{s.schema}
	}
	return s.definitions
}

func (s selection) walk(visit func(*place)) {
	for _, top := range s.tops() {
		top.walk(visit)
	}
}

// selectAll indexes every input before any reference is followed, so that their order does not matter.
func (l *loader) selectAll(inputs []Input) []selection {
	docs := make([]*document, len(inputs))
	for i, input := range inputs {
		docs[i] = l.openInput(input)
	}
	if len(l.errors) > 0 {
		return nil
	}
	var selections []selection
	for i, doc := range docs {
		if doc.host == doc {
			selections = append(selections, l.selectDescribed(doc, inputs[i], len(inputs) == 1))
			continue
		}
		l.warnOfPlainReading(doc, inputs[i])
		selections = append(selections, l.selectFragment(doc, inputs[i].Fragment))
	}
	return selections
}

func (l *loader) selectFragment(doc *document, fragment string) selection {
	root := l.index(doc)
	if fragment == "" && doc.description != nil {
		fragment = doc.description.Schemas
	}
	if doc.Value.Find(fragment) == nil {
		fragment = unescape(fragment)
	}
	tokens, ok := source.SplitPointer(fragment)
	if !ok {
		if anchored := root.resource.anchors[fragment]; len(anchored) == 1 {
			return selection{doc: doc, schema: anchored[0]}
		}
		l.errorf(source.Pos{File: doc.Path}, "the fragment %q is not a JSON pointer; start it with \"/\"", fragment)
		return selection{doc: doc}
	}
	at, missing := l.descend(root, tokens)
	switch {
	case missing != "":
		l.errorf(at.value.Pos, "%s", missing)
	case !isSchema(at.value):
		l.errorf(at.value.Pos, "this is not a schema; write an object or a boolean")
	case holdsDefinitions(at):
		return selection{doc: doc, holder: at.value, definitions: l.scanDefinitions(at.nearest, at.value, at.pointer)}
	default:
		return selection{doc: doc, schema: l.placeAt(at, false).standIn()}
	}
	return selection{doc: doc}
}

// holdsDefinitions tells an object of schemas from a schema.
func holdsDefinitions(at spot) bool {
	if at.nearest.written == at.value || at.value.Kind != source.Object {
		return false
	}
	below := at.pointer[len(at.nearest.Pointer):]
	if api.HoldsNamedSchemas(below) || keywords[below[1:]].holds >= schemaMap {
		return true
	}
	for _, m := range at.value.Members {
		if m.Value.Kind != source.Object || keywords[m.Name].holds != noSchemas {
			return false
		}
	}
	return len(at.value.Members) > 0
}

func (l *loader) root(s selection) *graph.Root {
	root := &graph.Root{Document: s.doc.Document}
	if s.schema != nil {
		root.Node = l.reach(s.schema)
	}
	listed := map[*place]bool{s.schema: true}
	s.walk(func(p *place) {
		if p.IsDefinition && !listed[p] {
			listed[p] = true
			root.Definitions = append(root.Definitions, l.reach(p))
		}
	})
	if s.outline != nil {
		root.Outline = s.outline()
	}
	return root
}
