package resolve

import (
	"bytes"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// link is a reference keyword that waits for its target.
type link struct {
	from    *place
	slot    int // in the node's Refs
	keyword string
	written *source.Value
}

// follow finds a link's target and puts it in its slot.
func (l *loader) follow(k link) *source.Diagnostic {
	if k.keyword == "$recursiveRef" && k.from.dialect.lenient {
		k.from.node.Refs[k.slot] = l.reach(k.from.recursion)
		return nil
	}
	target, problem := l.target(k.from, k.keyword, k.written)
	if problem != nil {
		return problem
	}
	k.from.node.Refs[k.slot] = l.reach(target)

	// A reference is dynamic only if it first lands on a dynamic anchor (2020-12 core, 8.2.3.2).
	_, fragment, _ := strings.Cut(k.written.Text, "#")
	anchor := unescape(fragment)
	if k.keyword == "$recursiveRef" {
		anchor = recursiveAnchor
	}
	if k.keyword != "$ref" && target.resource.dynamic[anchor] == target {
		l.dynamicRefs = append(l.dynamicRefs, dynamicRef{k.from.node, k.slot, anchor})
	}
	return nil
}

// target returns the schema that a reference leads to, without reaching it.
func (l *loader) target(from *place, keyword string, written *source.Value) (*place, *source.Diagnostic) {
	r := reference{from: from.doc, base: from.resource.uri, keyword: keyword, written: written}
	root, fragment, problem := l.startOf(r, from.resource.root)
	if problem != nil {
		return nil, problem
	}
	if root.doc.host != nil {
		l.componentsOf(root.doc.host) // which names the target, if it is one
	}
	return l.findFragment(r, root, fragment)
}

// startOf returns the resource in which a reference looks for its fragment. One without an address looks in own.
func (l *loader) startOf(r reference, own *place) (root *place, fragment string, problem *source.Diagnostic) {
	address, fragment, _ := strings.Cut(r.written.Text, "#")
	fragment = unescape(fragment)
	if address != "" {
		root, problem = l.findResource(r, address)
		return root, fragment, problem
	}
	// In a description, #/components/schemas/Pet is meant for the file, even below an $id.
	if own.dialect.lenient && strings.HasPrefix(fragment, "/") && own.written.Find(fragment) == nil {
		own = own.doc.root
	}
	return own, fragment, nil
}

func (l *loader) findResource(r reference, address string) (*place, *source.Diagnostic) {
	relative, err := url.Parse(address)
	if err != nil {
		// A file name such as "100%.json" is seldom escaped.
		relative, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	if err != nil {
		return nil, r.errorf("is not a URI; correct it")
	}
	r.relative = relative
	uri := absolute(r.base, r.relative).String()
	known := l.resources[uri]
	if own := slices.DeleteFunc(slices.Clone(known), func(p *place) bool { return p.doc != r.from }); len(own) > 0 {
		known = own
	}
	if len(known) > 0 {
		return l.only(r, uri, known)
	}
	doc, problem := l.locate(r)
	if problem != nil {
		return nil, problem
	}
	return l.index(doc), nil
}

// sharedID is an identifier with the first of the schemas that have it, and their number.
type sharedID struct {
	name  string
	first *place
	count int
}

// only returns the schema that an identifier stands for. Several may share it if they are the same.
func (l *loader) only(r reference, name string, candidates []*place) (*place, *source.Diagnostic) {
	first := candidates[0]
	id := sharedID{name, first, len(candidates)}
	if id.count == 1 || l.unambiguous[id] {
		return first, nil
	}
	for _, other := range candidates[1:] {
		if other != first && !bytes.Equal(first.Source.JSON(), other.Source.JSON()) {
			return nil, r.errorf("could mean the schema at %s or the one at %s; give each its own identifier", first.Pos, other.Pos)
		}
	}
	l.unambiguous[id] = true
	return first, nil
}

func (l *loader) findFragment(r reference, root *place, fragment string) (*place, *source.Diagnostic) {
	if tokens, ok := source.SplitPointer(fragment); ok {
		at, missing := l.descend(root, tokens)
		switch {
		case missing != "":
			if root != root.doc.root && root.doc.Value.Find(fragment) != nil {
				missing = fmt.Sprintf("it starts at the schema on line %d, which has an %s of its own; remove that, or put the file's URI before the \"#\"", root.Pos.Line, root.dialect.draft.idKeyword())
			}
			return nil, r.errorf("leads nowhere: %s", missing)
		case !isSchema(at.value):
			return nil, r.errorf("leads to a value that is not a schema, at %s; point it at an object or a boolean", at.value.Pos)
		}
		return l.placeAt(at, true), nil
	}
	anchors := root.resource.anchors
	if candidates := anchors[fragment]; candidates != nil {
		return l.only(r, fragment, candidates)
	}
	if root.written.Find("/"+fragment) != nil {
		return nil, r.errorf("names no anchor; start a JSON pointer with \"#/\"")
	}
	advice := l.suggest(fragment, func() []string { return slices.Sorted(maps.Keys(anchors)) }, "define it, or correct the reference")
	return nil, r.errorf("names no anchor; %s", advice)
}

// spot is any value of a document, with the nearest place at or above it.
type spot struct {
	value   *source.Value
	pointer string
	nearest *place
}

// descend follows a pointer. If it leads nowhere, missing says so and what to do.
func (l *loader) descend(from *place, tokens []string) (at spot, missing string) {
	at = spot{from.written, from.Pointer, from}
	for _, token := range tokens {
		if at.value.Child(token) == nil && at.nearest.dialect.lenient {
			at = l.pastReference(at)
		}
		next := at.value.Child(token)
		if next == nil {
			advice := l.suggest(token, func() []string { return memberNames(at.value) }, "add it, or correct the pointer")
			return at, fmt.Sprintf("%q has no %q; %s", at.nearest.doc.Name+"#"+at.pointer, token, advice)
		}
		at.value, at.pointer = next, at.pointer+"/"+source.EscapeToken(token)
		if p := l.places[next]; p != nil {
			at.nearest = p
		}
	}
	return at, ""
}

// placeAt reads a spot as a schema, though it may be within an unknown keyword.
func (l *loader) placeAt(at spot, stray bool) *place {
	if at.nearest.written == at.value {
		return at.nearest
	}
	p := l.scan(at.nearest, at.value, at.pointer, stray && !at.nearest.dialect.lenient)
	if name, isNamed := api.SchemaName(at.pointer); isNamed {
		p.define(name)
	} else if name := nameInPart(p); name != "" {
		p.define(name)
	}
	return p
}

// maxSuggestions bounds the searches for a similar name, each of which reads a whole object.
const maxSuggestions = 100

func (l *loader) suggest(name string, known func() []string, otherwise string) string {
	l.suggestions++
	if l.suggestions <= maxSuggestions {
		if nearest, ok := impl.Nearest(name, known()); ok {
			return fmt.Sprintf("did you mean %q?", nearest)
		}
	}
	return otherwise
}

func memberNames(v *source.Value) []string {
	names := make([]string, len(v.Members))
	for i, m := range v.Members {
		names[i] = m.Name
	}
	return names
}
