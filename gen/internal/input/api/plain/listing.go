package plain

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// listing is the constants that a schema lists for something.
type listing struct {
	values []*source.Value // without null
	// isComplete says that nothing else is valid there, null aside.
	isComplete bool
}

func (l listing) has(value *source.Value) bool {
	text := table.Canonical(value)
	return slices.ContainsFunc(l.values, func(v *source.Value) bool { return table.Canonical(v) == text })
}

func (l listing) lacks(value *source.Value) bool { return !l.has(value) }

// or is for two schemas of which either may apply.
func (l listing) or(other listing) listing {
	added := slices.DeleteFunc(slices.Clone(other.values), l.has)
	return listing{slices.Concat(l.values, added), l.isComplete && other.isComplete}
}

// and is for two schemas that both apply.
func (l listing) and(other listing) listing {
	switch {
	case l.isComplete && other.isComplete:
		return listing{slices.DeleteFunc(slices.Clone(l.values), other.lacks), true}
	case l.isComplete:
		return l
	case other.isComplete:
		return other
	}
	return l.or(other)
}

// lister finds listings through parts and nested unions.
type lister struct {
	// own returns what a schema's own keywords list.
	own   func(*graph.Node) listing
	known map[*graph.Node]listing
}

func (ls lister) of(n *graph.Node) listing {
	if found, ok := ls.known[n]; ok {
		return found
	}
	found := ls.own(n)
	for _, part := range n.Parts() {
		found = found.and(ls.of(part))
	}
	for _, branches := range [][]*graph.Node{n.AnyOf, n.OneOf} {
		inBranches := listing{isComplete: len(branches) > 0}
		for _, branch := range branches {
			inBranches = inBranches.or(ls.of(branch))
		}
		found = found.and(inBranches)
	}
	ls.known[n] = found
	return found
}

func ownValues(n *graph.Node) listing {
	switch {
	case n.Const != nil:
		return listing{slices.DeleteFunc([]*source.Value{n.Const}, isNullValue), true}
	case n.Enum != nil:
		return listing{slices.DeleteFunc(slices.Clone(n.Enum), isNullValue), true}
	}
	return listing{isComplete: n.Never || n.Types == impl.Null}
}

// memberLister lists the constants that an object's schema has for one member. Where no object is valid, the
// listing is complete and empty.
func memberLister(member string) lister {
	values := lister{own: ownValues, known: map[*graph.Node]listing{}}
	own := func(n *graph.Node) listing {
		if n.Never || (n.Types != 0 && n.Types&impl.Object == 0) {
			return listing{isComplete: true}
		}
		if schema := n.Object.Property(member); schema != nil {
			return values.of(schema)
		}
		return listing{}
	}
	return lister{own: own, known: map[*graph.Node]listing{}}
}
