package graph

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// KindOf returns the kind of a value.
func KindOf(v *source.Value) Kinds {
	if v.Kind == source.Number && impl.IsWhole(v.Text) {
		return impl.Integer
	}
	return [...]Kinds{
		source.Null: impl.Null, source.Bool: impl.Boolean, source.Number: impl.Fraction,
		source.String: impl.String, source.Array: impl.Array, source.Object: impl.Object,
	}[v.Kind]
}

// KindsSpokenOf returns the kinds that n has keywords for, such as String for minLength. The type keyword
// does not count.
func (n *Node) KindsSpokenOf() Kinds {
	var kinds Kinds
	if !n.Object.IsZero() {
		kinds |= impl.Object
	}
	if !n.Array.IsZero() {
		kinds |= impl.Array
	}
	if !n.String.IsZero() {
		kinds |= impl.String
	}
	if !n.Number.IsZero() {
		kinds |= impl.Number
	}
	return kinds
}

// KindNames returns the fewest names for a set of kinds. They are those of the type keyword, and
// "fraction", for which it has none.
func KindNames(kinds Kinds) []string {
	var names []string
	for _, t := range [...]struct {
		kinds Kinds
		name  string
	}{
		{impl.Object, "object"}, {impl.Array, "array"}, {impl.String, "string"}, {impl.Number, "number"},
		{impl.Integer, "integer"}, {impl.Fraction, "fraction"}, {impl.Boolean, "boolean"}, {impl.Null, "null"},
	} {
		if kinds&t.kinds == t.kinds {
			names = append(names, t.name)
			kinds &^= t.kinds
		}
	}
	return names
}
