package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// This file turns what package api finds in a description into places.

// selectDescribed reads an input that is an API description. isAlone says that it is the only input.
func (l *loader) selectDescribed(doc *document, input Input, isAlone bool) selection {
	if problem := doc.description.CheckVersion(); problem != nil {
		l.fail(problem)
		return selection{doc: doc}
	}
	named := l.componentsOf(doc).contents
	wanted := *cmp.Or(input.Selection, &api.Selection{})
	isPointer := strings.HasPrefix(input.Fragment, "/")
	switch {
	case input.Fragment == "":
		return l.selectEntries(doc, l.contentsOf(doc).Select(wanted), true)
	case input.Fragment == doc.description.Schemas:
		return l.selectEntries(doc, named.Select(api.Selection{Types: wanted.Types}), false)
	case isPointer || doc.root.resource.anchors[input.Fragment] != nil:
		return l.selectFragment(doc, input.Fragment)
	}
	entry, side, problems := l.contentsOf(doc).Lookup(input.Fragment)
	l.errors = append(l.errors, problems...)
	if entry == nil {
		return selection{doc: doc}
	}
	if isAlone {
		l.impliedSide = side
	}
	return selection{doc: doc, schema: l.placeOfEntry(entry, doc)}
}

func (l *loader) selectEntries(doc *document, chosen *api.Chosen, isWhole bool) selection {
	l.errors = append(l.errors, chosen.Errors...)
	l.warnings = append(l.warnings, chosen.Warnings...)
	s := selection{doc: doc, isNarrowed: chosen.IsNarrowed}
	for _, e := range chosen.Entries {
		s.definitions = append(s.definitions, l.placeOfEntry(e, doc))
	}
	if isWhole {
		nodeOf := func(e *api.Entry) *graph.Node { return l.reach(l.placeOfEntry(e, doc)) }
		s.outline = func() *graph.Outline { return chosen.Outline(nodeOf) }
	}
	return s
}

// contentsOf reads all of a description, once. Every entry gets its name, so that no name depends on the selection.
func (l *loader) contentsOf(doc *document) *api.Contents {
	c := l.componentsOf(doc)
	if c.whole == nil {
		c.whole = doc.description.Read(topOf(doc), l.follower(doc))
		for _, e := range c.whole.Entries() {
			l.placeOfEntry(e, doc)
		}
	}
	return c.whole
}

func topOf(doc *document) api.Spot { return api.Spot{Document: doc.Document, Value: doc.Value} }

// placeOfEntry returns an entry's place, which is a definition.
func (l *loader) placeOfEntry(e *api.Entry, host *document) *place {
	for _, part := range e.Parts {
		l.placeOfSpot(part, host)
	}
	p := l.placeOfSpot(e.Spot, host)
	if p.alias != nil {
		return p.alias
	}
	if !p.isEntry {
		p.define(e.Name)
		p.isEntry, p.Derived, p.IsMinor, p.about = true, e.Derived, e.IsMinor, e.About
		if !e.Derived {
			l.nameTarget(p)
		}
	}
	return p.standIn()
}

func (l *loader) placeOfSpot(s api.Spot, host *document) *place {
	return l.scan(l.index(host.components.parts[s.Document]), s.Value, s.Pointer, false)
}

// nameTarget handles an entry such as Pet: {$ref: pet.yaml}. The schema in the other file takes the entry's name and
// its role, so that there is one type, whichever of the two a reference leads to.
func (l *loader) nameTarget(entry *place) {
	ref := entry.Source.Get("$ref")
	if !isString(ref) || len(entry.Source.Members) > 1 {
		return
	}
	target, _ := l.target(entry, "$ref", ref) // an error is reported if the entry is reached
	if target == nil || target.isEntry || target.doc.description != nil || target.doc.host == nil {
		return
	}
	target.define(entry.Definition)
	target.isEntry = true
	entry.alias, entry.IsDefinition = target, false
}

// follower returns the means to follow references that lead to other things than schemas.
func (l *loader) follower(host *document) api.Follow {
	return func(from *graph.Document, ref *source.Value) (api.Spot, *source.Diagnostic) {
		at, problem := l.spotOf(host.components.parts[from], ref)
		if problem != nil {
			return api.Spot{}, problem
		}
		host.components.parts[at.nearest.Document] = at.nearest.doc
		return api.Spot{Document: at.nearest.Document, Pointer: at.pointer, Value: at.value}, nil
	}
}

// spotOf returns what a reference leads to, whatever that is.
func (l *loader) spotOf(from *document, ref *source.Value) (spot, *source.Diagnostic) {
	r := reference{from: from, base: from.base, keyword: "$ref", written: ref}
	root, fragment, problem := l.startOf(r, l.index(from))
	if problem != nil {
		return spot{}, problem
	}
	tokens, isPointer := source.SplitPointer(fragment)
	if !isPointer {
		return spot{}, r.errorf("has a fragment that is no JSON pointer; start it with \"#/\"")
	}
	at, missing := l.descend(root, tokens)
	if missing != "" {
		return spot{}, r.errorf("leads nowhere: %s", missing)
	}
	return at, nil
}

// pastReference follows the $ref of an object that a pointer passes through, as when components.schemas is kept in
// another file. It returns the spot itself where there is none to follow.
func (l *loader) pastReference(at spot) spot {
	ref := at.value.Get("$ref")
	if !isString(ref) || l.passing[ref] {
		return at
	}
	l.passing[ref] = true
	defer delete(l.passing, ref)
	next, problem := l.spotOf(at.nearest.doc, ref)
	if problem != nil {
		return at
	}
	return next
}

// nameInPart returns the key of a schema that stands in a plain map in a part of a description, as Pet does in
// models.yaml#/Pet. It returns "" for all others.
func nameInPart(p *place) string {
	tokens, _ := source.SplitPointer(p.Pointer)
	if p.doc.host == nil || p.doc.description != nil || len(tokens) == 0 {
		return ""
	}
	leadsIntoSchema := func(token string) bool { return keywords[token].holds != noSchemas || token == "schema" }
	if slices.ContainsFunc(tokens, leadsIntoSchema) {
		return ""
	}
	return tokens[len(tokens)-1]
}

// qualifyNamesakes tells apart the schemas that are named after files or keys alike, in the parts of each description.
func (l *loader) qualifyNamesakes() {
	byHost := map[*document][]*place{}
	for _, p := range l.reached {
		isInPart := p.doc.host != nil && p.doc.description == nil
		if isInPart && !p.isEntry && (p.IsDefinition || p.Pointer == "") {
			byHost[p.doc.host] = append(byHost[p.doc.host], p)
		}
	}
	for host, places := range byHost {
		all := make([]api.Loose, len(places))
		for i, p := range places {
			all[i] = api.Loose{Name: cmp.Or(p.Definition, api.Stem(p.doc.Name)), Document: p.Document}
		}
		c := l.componentsOf(host)
		for i, words := range cmp.Or(c.whole, c.contents).Qualify(all) {
			places[i].node.Qualifier = words
		}
	}
}

// warnOfPlainReading tells those who generate edition 1 from a description what they lack.
func (l *loader) warnOfPlainReading(doc *document, input Input) {
	described := api.Describe(doc.Value)
	if described == nil || (doc.description == nil && input.Fragment == "") {
		return // the latter is refused, with advice of its own
	}
	l.warnf(source.Pos{File: doc.Path}, "this is %s, but edition 1 reads it as plain JSON Schema, without nullable, discriminators or operations; "+
		"pass --edition 2 (edition: 2 in a config) to read it by its own rules", described)
}
