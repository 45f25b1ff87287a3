package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Lookup returns the one schema that a name stands for: a type, or else all that an operation takes. Side is
// that of an operation's input or messages, that of a request or a response for its type, and otherwise empty.
func (c *Contents) Lookup(name string) (e *Entry, side graph.Side, problems []*source.Diagnostic) {
	found := c.byName[fold(name)]
	if exact := slices.IndexFunc(found, func(e *Entry) bool { return e.Name == name }); exact >= 0 {
		found = found[exact:]
	}
	o := slices.IndexFunc(c.operations, func(o *operation) bool { return IsNamed(&o.Operation, name) })
	// A schema and an operation may differ in letter case alone, as CreatePet and createPet do.
	spellsOperation := o >= 0 && c.operations[o].ID == name && (found == nil || found[0].Name != name)
	switch {
	case found != nil && !spellsOperation:
		note(&problems, found[0].problem)
		return found[0], c.sideOf(found[0]), problems
	case o >= 0 && c.description.Format == AsyncAPI:
		return anyMessageOf(c.operations[o])
	case o >= 0:
		return c.inputOf(c.operations[o])
	case c.description.Format == AsyncAPI && c.byName[fold(name+"payload")] != nil: // the name of a message
		return c.Lookup(name + "payload")
	}
	return nil, "", append(slices.Clone(c.problems), c.unknown(name))
}

// sideOf returns the side of an entry that is named after a request or a response, and is the body of one.
func (c *Contents) sideOf(e *Entry) graph.Side {
	for _, side := range []graph.Side{graph.Request, graph.Response} {
		isBody := func(b body) bool { return b.entry == e && b.Side == side }
		hasIt := func(o *operation) bool { return slices.ContainsFunc(o.bodies, isBody) }
		isNamedSo := e.Derived || strings.HasSuffix(fold(e.Name), string(side))
		if isNamedSo && slices.ContainsFunc(c.operations, hasIt) {
			return side
		}
	}
	return ""
}

func (c *Contents) unknown(name string) *source.Diagnostic {
	var known []string
	for _, e := range c.entries {
		known = append(known, e.Name)
	}
	for _, o := range c.operations {
		known = append(known, cmp.Or(o.ID, o.Name))
	}
	advice := "give the name of a schema or of an operation, or a JSON pointer"
	if nearest, ok := impl.Nearest(name, known); ok {
		advice = "did you mean " + nearest + "?"
	}
	return source.Errorf(source.Pos{File: c.top.Document.Path}, "there is no schema or operation named %q; %s", name, advice)
}

// anyMessageOf makes up a schema for the payload of any message of an operation, apart from its replies.
func anyMessageOf(o *operation) (*Entry, graph.Side, []*source.Diagnostic) {
	e := &Entry{Name: joined(o.Name, "message"), Derived: true}
	payloads, problems := o.Pos.NewArray(), slices.Clone(o.problems)
	side := sideOf(strings.ToLower(o.Method))
	for _, b := range o.bodies {
		if b.Side == side && b.entry != nil {
			payloads.Items, e.Parts = append(payloads.Items, b.entry.Value), append(e.Parts, b.entry.Spot)
			note(&problems, b.entry.problem)
		}
	}
	keyword := "anyOf"
	switch len(payloads.Items) {
	case 0:
		return nil, "", append(problems, source.Errorf(o.Pos, "no message of %s has a payload; name another operation", o.label()))
	case 1:
		keyword = "allOf"
	}
	e.Spot = o.at.holding(o.Pos.NewObject().With("description", o.description()).With(keyword, payloads))
	return e, side, problems
}

// description returns nil for an operation that has none.
func (o *operation) description() *source.Value {
	return cmp.Or(o.Source.Get("description"), o.Source.Get("summary"))
}

// inputOf makes up one object of all that an operation takes: its parameters, and its body as the member "body".
// Without parameters it is the body itself.
func (c *Contents) inputOf(o *operation) (*Entry, graph.Side, []*source.Diagnostic) {
	requests := slices.DeleteFunc(slices.Clone(o.bodies), func(b body) bool { return b.Side != graph.Request })
	inJSON := slices.IndexFunc(requests, func(b body) bool { return !b.leftOut })
	if len(requests) > 0 && inJSON < 0 {
		return nil, "", []*source.Diagnostic{source.Errorf(requests[0].Pos, "the body of %s is %s, which has no JSON form; name another operation", o.label(), requests[0].MediaType)}
	}

	pos := o.Pos
	e := objectOf(nil, o.at, pos)
	if o.params != nil {
		e.Value, e.Parts = o.params.Value, []Spot{o.params.Spot}
	}
	if inJSON >= 0 {
		e.addBody(requests[inJSON], o.params == nil)
	}
	description := cmp.Or(o.description(), pos.NewString("All that "+o.label()+" takes."))
	e.Value = e.Value.With("description", description)
	e.Name, e.Derived = joined(o.Name, "input"), true
	return e, graph.Request, o.problems
}

func (e *Entry) addBody(b body, standsAlone bool) {
	schema := b.Pos.NewObject() // a body without a schema may be anything
	if b.entry != nil {
		schema = schema.With("allOf", b.Pos.NewArray(b.entry.Value))
		e.Parts = append(e.Parts, b.entry.Spot)
	}
	if standsAlone {
		e.Value = schema
		return
	}
	name := "body"
	properties := e.Value.Get("properties")
	if properties.Get(name) != nil {
		name = "requestBody"
	}
	e.Value = e.Value.With("properties", properties.With(name, schema))
	if b.Required {
		required := append(slices.Clone(e.Value.ItemsOf("required")), b.Pos.NewString(name))
		e.Value = e.Value.With("required", b.Pos.NewArray(required...))
	}
}
