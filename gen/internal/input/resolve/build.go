package resolve

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// reach returns a place's node, which buildReached fills in later.
func (l *loader) reach(p *place) *graph.Node {
	if p.node == nil {
		p.node = &graph.Node{ID: len(l.reached), Origin: p.Origin}
		l.reached = append(l.reached, p)
	}
	return p.node
}

// buildReached builds the nodes that were reached, and those that they reach. It works from a list,
// since a chain of references may be of any length.
func (l *loader) buildReached() {
	var waiting []link // the references that lead nowhere so far
	var problems []*source.Diagnostic
	follow := func(links []link) {
		for _, k := range links {
			if problem := l.follow(k); problem != nil {
				waiting = append(waiting, k)
				problems = append(problems, problem)
			}
		}
	}
	built := 0
	placesAtLastRetry := 0
	for {
		for ; built < len(l.reached); built++ {
			if built == MaxSchemas {
				l.errorf(l.reached[built].Pos, "there are more schemas than the limit of %d; load fewer at a time", MaxSchemas)
				return
			}
			l.build(l.reached[built])
			follow(l.links)
			l.links = l.links[:0]
		}
		l.reachDynamicAnchors()
		if built < len(l.reached) {
			continue
		}
		if len(waiting) == 0 || placesAtLastRetry == len(l.places) {
			l.errors = append(l.errors, problems...)
			return
		}
		// A file that was read since may have the $id that a reference missed.
		placesAtLastRetry = len(l.places)
		l.suggestions = 0
		retry := waiting
		waiting, problems = nil, nil
		follow(retry)
	}
}

// reachDynamicAnchors reaches every schema that a dynamic reference might be bound to.
func (l *loader) reachDynamicAnchors() {
	if len(l.dynamicRefs) == 0 {
		return
	}
	used := map[string]bool{}
	for _, ref := range l.dynamicRefs {
		used[ref.anchor] = true
	}
	for _, r := range l.entered {
		for _, name := range slices.Sorted(maps.Keys(r.dynamic)) {
			if used[name] {
				l.reach(r.dynamic[name])
			}
		}
	}
}

func (l *loader) build(p *place) {
	if p.problem != nil {
		l.fail(p.problem)
		return
	}
	if r := p.resource; !r.entered {
		r.entered = true
		l.entered = append(l.entered, r)
	}
	if p.Source.Kind != source.Object {
		if p.Source.Kind != source.Bool {
			l.errorf(p.Pos, "this is not a schema; write an object or a boolean")
		}
		p.node.Never = !p.Source.Bool
		return
	}
	schema := inForce(p)
	if !p.doc.embedded() {
		l.lint(p)
		schema = l.check(p, schema)
	}
	b := builder{l, p, p.node, schema}
	b.annotations()
	b.values()
	b.numbers()
	b.strings()
	b.arrays()
	b.objects()
	b.logic()
	if p.dialect.lenient {
		l.note(p)
	}
}

// hidesSiblings reports whether the schema has a $ref that stands for all of it.
func (p *place) hidesSiblings() bool {
	return p.dialect.hidesSiblings() && p.Source.Get("$ref") != nil
}

// inForce returns a schema with only the keywords that count.
func inForce(p *place) *source.Value {
	schema := &source.Value{Kind: source.Object, Pos: p.Pos, Members: make([]source.Member, 0, len(p.Source.Members))}
	hidden := p.hidesSiblings()
	for _, m := range p.Source.Members {
		if k := keywords[m.Name]; p.dialect.has(k) && (!hidden || !k.constrains()) {
			schema.Members = append(schema.Members, m)
		}
	}
	return schema
}
