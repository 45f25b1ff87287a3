package model

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const containers = impl.Array | impl.Object

// classes splits a set of kinds by JSON type, in the order in which variants are listed.
func classes(kinds graph.Kinds) []graph.Kinds {
	var found []graph.Kinds
	for _, class := range [...]graph.Kinds{impl.String, impl.Number, impl.Boolean, impl.Array, impl.Object, impl.Null} {
		if kinds&class != 0 {
			found = append(found, class)
		}
	}
	return found
}

// widen takes integers and fractions as one.
func widen(kinds graph.Kinds) graph.Kinds {
	if kinds&impl.Number != 0 {
		return kinds | impl.Number
	}
	return kinds
}

func kindsOf(values []*source.Value) graph.Kinds {
	var kinds graph.Kinds
	for _, v := range values {
		kinds |= graph.KindOf(v)
	}
	return kinds
}

// ownValues returns what const or enum allows, if the node has either.
func ownValues(n *graph.Node) ([]*source.Value, bool) {
	if n.Const != nil {
		return []*source.Value{n.Const}, true
	}
	return n.Enum, n.Enum != nil
}

// facts holds what is known of a node together with the schemas that apply to the same value.
type facts struct{ known map[*graph.Node]fact }

type fact struct {
	// kinds includes every kind of value that may be valid.
	kinds graph.Kinds
	// sensitive is the kinds whose values may get different verdicts. Of any other kind, one sample
	// speaks for all: {"minLength": 2} is sensitive to strings, and treats every number as it does 0.
	sensitive graph.Kinds
	// mentioned is the kinds that the schema describes. What only "not" or "if" says does not count.
	mentioned graph.Kinds
	strict    bool // some schema reads integers as draft 4 does
}

// and returns the facts of two schemas that both apply.
func (f fact) and(other fact) fact {
	return fact{f.kinds & other.kinds, f.sensitive | other.sensitive, f.mentioned | other.mentioned, f.strict || other.strict}
}

func newFacts() facts { return facts{map[*graph.Node]fact{}} }

// factsOf returns what is known of a node, with its parts and its branches.
func (fs facts) factsOf(n *graph.Node) fact {
	if f, ok := fs.known[n]; ok {
		return f
	}
	f := ownFact(n)
	include := func(other *graph.Node, describes bool) fact {
		g := fs.factsOf(other)
		f.sensitive |= g.sensitive
		f.strict = f.strict || g.strict
		if describes {
			f.mentioned |= g.mentioned
		}
		return g
	}
	for _, part := range n.Parts() {
		f.kinds &= include(part, true).kinds
	}
	for _, branches := range [...][]*graph.Node{n.AnyOf, n.OneOf} {
		var kinds graph.Kinds
		for _, branch := range branches {
			kinds |= include(branch, true).kinds
		}
		if len(branches) > 0 {
			f.kinds &= kinds
		}
	}
	for _, other := range [...]*graph.Node{n.Not, n.If} {
		if other != nil {
			include(other, false)
		}
	}
	for _, other := range [...]*graph.Node{n.Then, n.Else} {
		if other != nil {
			include(other, true)
		}
	}
	fs.known[n] = f
	return f
}

func ownFact(n *graph.Node) fact {
	if n.Never {
		return fact{}
	}
	f := fact{kinds: impl.AnyKind, strict: n.StrictInteger}
	for kind, none := range map[graph.Kinds]bool{
		impl.Number: n.Number.IsZero(), impl.String: n.String.IsZero(),
		impl.Array: n.Array.IsZero(), impl.Object: n.Object.IsZero(),
	} {
		if !none {
			f.sensitive |= kind
		}
	}
	if n.Types != 0 {
		f.kinds, f.mentioned = n.Types, widen(n.Types)
		if number := n.Types & impl.Number; number != 0 && number != impl.Number {
			f.sensitive |= impl.Number
		}
	}
	if values, ok := ownValues(n); ok {
		f.kinds &= kindsOf(values)
		f.sensitive |= widen(kindsOf(values))
	}
	f.mentioned = (f.mentioned | f.sensitive) & widen(f.kinds)
	f.sensitive &^= impl.Null
	return f
}

// samples has one value of each JSON type.
var samples = map[graph.Kinds]*source.Value{
	impl.Null: {}, impl.Boolean: {Kind: source.Bool}, impl.Number: {Kind: source.Number, Text: "0"},
	impl.String: {Kind: source.String}, impl.Array: {Kind: source.Array}, impl.Object: {Kind: source.Object},
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
