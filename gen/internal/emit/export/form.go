package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// form is what a model writes for a value: any one of its variants. Both the exported schema and the
// plan for reading a reply are made from it, so they cannot disagree.
type form struct {
	origin      *graph.Node
	description string
	variants    []*variant
	unfinished  bool // it is being made, and has been reached from within
	// originals has the strings of the document by their stand-ins, which the variants list.
	originals map[string]string
}

func (f *form) isEmpty() bool { return !f.unfinished && len(f.variants) == 0 }

// use is a form in a place, with what is said of it there.
type use struct {
	*form
	remark string
}

// variant is one way to write a value.
type variant struct {
	// nodes are the schemas that a value written this way obeys.
	nodes []*graph.Node
	// kinds are those of the value, and typ is the type of what is written. An empty typ allows all.
	kinds graph.Kinds
	typ   string

	notes    []string
	keywords object
	enum     []*source.Value

	// text says that the value is written as JSON text in a string.
	text bool

	prefix []use
	items  *use
	// entries says that an object is written as a list of keys and values.
	entries *entries

	members []*member
	// rest is additionalProperties, for a target that allows it. Without it or open, there are no others.
	rest *use
	open bool
	// box says that the object stands for the value of its one member.
	box bool
}

type entries struct{ key, value use }

type member struct {
	name string
	// original is the name in the document, where name is a stand-in for it.
	original *string
	use
	absent reply.Absence // how a reply leaves it out; empty if it is required
	spread bool          // it lists entries that become members of the object around it
}

func (v *variant) member(name string) *member {
	if i := slices.IndexFunc(v.members, func(m *member) bool { return m.name == name }); i >= 0 {
		return v.members[i]
	}
	return nil
}

func boxed(name string, content use) *variant {
	return &variant{typ: "object", box: true, members: []*member{{name: name, use: content}}}
}

func formOf(origin *graph.Node, variants ...*variant) use {
	return use{form: &form{origin: origin, variants: variants}}
}

// unlisted returns the forms within v, other than those of its members.
func (v *variant) unlisted() (forms []*form) {
	for _, u := range v.prefix {
		forms = append(forms, u.form)
	}
	for _, u := range []*use{v.items, v.rest} {
		if u != nil {
			forms = append(forms, u.form)
		}
	}
	if v.entries != nil {
		forms = append(forms, v.entries.key.form, v.entries.value.form)
	}
	return forms
}

func (v *variant) children() []*form {
	forms := v.unlisted()
	for _, m := range v.members {
		forms = append(forms, m.form)
	}
	return forms
}

func (f *form) children() (forms []*form) {
	for _, v := range f.variants {
		forms = append(forms, v.children()...)
	}
	return forms
}

// reachable returns the given forms and all that they reach, each once, the nearest first.
func reachable(from ...*form) []*form { return digraph.BreadthFirst(from, (*form).children) }

// stringVariants returns the part of f that is written as a string.
func (f *form) stringVariants() *form {
	return &form{variants: slices.DeleteFunc(slices.Clone(f.variants), func(v *variant) bool { return v.typ != "string" })}
}

// words returns the strings that f allows, if it allows only some, and nothing else.
func (f *form) words() (words []string) {
	for _, v := range f.variants {
		if v.typ != "string" || v.enum == nil {
			return nil
		}
		for _, value := range v.enum {
			words = append(words, value.Text)
		}
	}
	return words
}
