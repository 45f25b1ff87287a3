package api

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Selection says which parts of a description are wanted. The zero value is all of them.
type Selection struct {
	// Operations has ids, or a method and a path as in "GET /pets".
	Operations []string
	Tags       []string
	// Types has names of types. If one is that of no entry, it may be an inline type's, so everything is wanted.
	Types []string
}

// Chosen is the part of a description that a selection asks for.
type Chosen struct {
	Entries          []*Entry
	Errors, Warnings []*source.Diagnostic
	// IsNarrowed says that this need not be all of the description.
	IsNarrowed bool

	operations []*operation
	unselected []*graph.Operation
	resources  []resource
}

// IsNamed reports whether a text of Selection.Operations means an operation.
func IsNamed(o *graph.Operation, text string) bool {
	method, path, _ := strings.Cut(text, " ")
	byRoute := strings.EqualFold(method, o.Method) && path == o.Path
	return byRoute || text == o.ID || fold(text) == fold(o.Name)
}

// Has reports whether the selection names an operation, or one of its tags.
func (s Selection) Has(o *graph.Operation) bool {
	namesIt := func(text string) bool { return IsNamed(o, text) }
	isTag := func(tag string) bool { return slices.Contains(o.Tags, tag) }
	return slices.ContainsFunc(s.Operations, namesIt) || slices.ContainsFunc(s.Tags, isTag)
}

// Select returns what a selection asks for. What that refers to is left for the loader to reach.
func (c *Contents) Select(s Selection) *Chosen {
	isUnknown := func(name string) bool { return c.byName[fold(name)] == nil }
	byOperation := len(s.Operations)+len(s.Tags) > 0
	everything := slices.ContainsFunc(s.Types, isUnknown) || (!byOperation && len(s.Types) == 0)

	chosen := &Chosen{IsNarrowed: !everything}
	wanted := map[*Entry]bool{}
	for _, name := range s.Types {
		for _, e := range c.byName[fold(name)] {
			wanted[e] = true
		}
	}
	for _, o := range c.operations {
		if !everything && !s.Has(&o.Operation) {
			chosen.unselected = append(chosen.unselected, &o.Operation)
			continue
		}
		chosen.operations = append(chosen.operations, o)
		chosen.Errors = append(chosen.Errors, o.problems...)
		chosen.Warnings = append(chosen.Warnings, o.warnings...)
		for _, e := range o.entries() {
			wanted[e] = true
		}
	}
	leftOut := 0
	for _, e := range c.entries {
		switch {
		case wanted[e]:
		case !everything:
			continue
		case hasNoJSONForm(e.Spot):
			leftOut++
			continue
		}
		chosen.Entries = append(chosen.Entries, e)
		note(&chosen.Errors, e.problem)
	}
	for _, r := range c.resources {
		if everything || wanted[r.entry] {
			chosen.resources = append(chosen.resources, r)
		}
	}

	// What cannot be read may hide an operation with a tag, or one that was asked for by name.
	isMissing := func(text string) bool {
		return !slices.ContainsFunc(chosen.operations, func(o *operation) bool { return IsNamed(&o.Operation, text) })
	}
	switch {
	case everything || slices.ContainsFunc(s.Operations, isMissing):
		chosen.Errors = append(chosen.Errors, c.problems...)
	case len(s.Tags) > 0:
		chosen.Warnings = append(chosen.Warnings, c.problems...)
	}
	if c.description.IsHTTP() {
		chosen.Errors = append(chosen.Errors, checkNames(chosen.operations)...)
	}
	note(&chosen.Warnings, c.summary(chosen.operations, leftOut))
	return chosen
}

// summary says in one line what has no JSON form. A body that has one among its media does not count.
func (c *Contents) summary(operations []*operation, schemas int) *source.Diagnostic {
	counts := map[string]int{}
	for _, o := range operations {
		for _, b := range o.bodies {
			servesInstead := func(other body) bool { return other.Side == b.Side && other.Status == b.Status && !other.leftOut }
			if b.leftOut && !slices.ContainsFunc(o.bodies, servesInstead) {
				counts[essence(b.MediaType)]++
			}
		}
	}
	var parts []string
	for _, mediaType := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, counted(counts[mediaType], "body", "bodies")+" of "+mediaType)
	}
	if schemas > 0 {
		parts = append(parts, counted(schemas, "schema of a file", "schemas of files"))
	}
	if parts == nil {
		return nil
	}
	return source.Errorf(source.Pos{File: c.top.Document.Path}, "what has no JSON form gets no type: %s", strings.Join(parts, ", "))
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Outline says what the chosen entries are for, once they have nodes.
func (c *Chosen) Outline(nodeOf func(*Entry) *graph.Node) *graph.Outline {
	outline := &graph.Outline{Unselected: c.unselected}
	for _, o := range c.operations {
		operation := o.Operation
		if o.params != nil {
			operation.Params = nodeOf(o.params)
		}
		for _, b := range o.bodies {
			if b.entry != nil {
				b.Schema = nodeOf(b.entry)
			}
			operation.Bodies = append(operation.Bodies, b.Body)
		}
		outline.Operations = append(outline.Operations, &operation)
	}
	for _, r := range c.resources {
		r.Schema = nodeOf(r.entry)
		outline.Resources = append(outline.Resources, r.Resource)
	}
	return outline
}

// Entries returns all the entries, selected or not. Each comes after those that it holds.
func (c *Contents) Entries() []*Entry { return c.entries }
