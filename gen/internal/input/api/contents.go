package api

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Entry is a schema that gets a type.
type Entry struct {
	Name string
	Spot
	// Parts are the schemas from elsewhere that a made-up one holds, each at its own place.
	Parts []Spot
	// Derived says that the name is not the user's.
	Derived bool
	// About describes a derived entry, for a schema that does not describe itself.
	About string
	// IsMinor says that this is only another name for a schema, given by a response that is not the main one.
	IsMinor bool

	// problem is why the entry cannot be read.
	problem *source.Diagnostic
}

// Contents is all that a description holds. Reading it judges nothing: a problem stays with its operation
// or entry, and counts only if that is selected.
type Contents struct {
	description *Description
	top         Spot
	follow      Follow

	entries []*Entry
	// byName finds entries by their folded names.
	byName map[string][]*Entry
	// loose has the entries that are named after a body in another file.
	loose []*Entry
	// shared has the entries of the bodies and messages that operations may have in common.
	shared     map[*source.Value]*Entry
	operations []*operation
	// operationsByName finds the first operation with a folded name.
	operationsByName map[string]*operation
	resources        []resource
	// problems hide parts of the document, and so belong to no operation.
	problems []*source.Diagnostic
}

// operation is a graph.Operation whose schemas have no nodes yet.
type operation struct {
	graph.Operation
	at       Spot
	params   *Entry
	bodies   []body
	problems []*source.Diagnostic
	warnings []*source.Diagnostic
}

type body struct {
	graph.Body
	entry *Entry // nil where there is no JSON schema
	// leftOut says that the body has no JSON form.
	leftOut bool
}

// ReadNamed lists the schemas that the document names, and reads nothing else.
func (d *Description) ReadNamed(top Spot, follow Follow) *Contents {
	c := &Contents{
		description: d, top: top, follow: follow,
		byName: map[string][]*Entry{}, shared: map[*source.Value]*Entry{}, operationsByName: map[string]*operation{},
	}
	if d.Schemas == "" {
		return c
	}
	tokens, _ := source.SplitPointer(d.Schemas)
	holder := top
	for _, token := range tokens {
		holder = c.resolve(holder.get(token), &c.problems)
	}
	for name, schema := range holder.members() {
		c.add(&Entry{Name: name, Spot: schema})
	}
	return c
}

// Read lists all that the document holds.
func (d *Description) Read(top Spot, follow Follow) *Contents {
	c := d.ReadNamed(top, follow)
	switch d.Format {
	case CRD:
		c.readResources()
	case AsyncAPI:
		c.readChannels()
	default:
		c.readPaths()
	}
	c.nameLoose()
	return c
}

func (c *Contents) add(e *Entry) *Entry {
	c.entries = append(c.entries, e)
	c.byName[fold(e.Name)] = append(c.byName[fold(e.Name)], e)
	return e
}

// resolve follows references to an object. If one is broken, or there is something else, it adds to problems and
// returns a spot without a value.
func (c *Contents) resolve(s Spot, problems *[]*source.Diagnostic) Spot {
	return c.resolveAs(source.Object, s, problems)
}

// resolveList is resolve for an array, and returns its items.
func (c *Contents) resolveList(s Spot, problems *[]*source.Diagnostic) []Spot {
	return c.resolveAs(source.Array, s, problems).items()
}

func (c *Contents) resolveAs(kind source.Kind, s Spot, problems *[]*source.Diagnostic) Spot {
	target, problem := c.follow.resolve(s)
	if problem == nil {
		problem = target.checkKind(kind)
	}
	if problem != nil {
		note(problems, problem)
		return Spot{}
	}
	return target
}

func note(problems *[]*source.Diagnostic, problem *source.Diagnostic) {
	if problem != nil {
		*problems = append(*problems, problem)
	}
}

func (o *operation) label() string { return o.Method + " " + o.Path }

// entries returns those of the operation's parameters and bodies.
func (o *operation) entries() []*Entry {
	all := []*Entry{o.params}
	for _, b := range o.bodies {
		all = append(all, b.entry)
	}
	return slices.DeleteFunc(all, func(e *Entry) bool { return e == nil })
}
