package checks

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Kinds finds the kinds of value that schemas may accept, and keeps its answers. Start with Kinds{}.
type Kinds map[*graph.Node]graph.Kinds

// Of returns the kinds that type, const and enum leave, through references, allOf, anyOf and oneOf. No
// value of another kind is valid.
func (known Kinds) Of(n *graph.Node) graph.Kinds {
	n = n.Referent()
	if kinds, ok := known[n]; ok {
		return kinds
	}
	kinds := ownKinds(n) & known.ofAny(n.AnyOf) & known.ofAny(n.OneOf)
	for _, part := range n.Parts() {
		kinds &= known.Of(part)
	}
	known[n] = kinds
	return kinds
}

// ofAny returns the kinds that a choice leaves. Without branches there is no choice, which leaves all.
func (known Kinds) ofAny(branches []*graph.Node) graph.Kinds {
	if len(branches) == 0 {
		return impl.AnyKind
	}
	var kinds graph.Kinds
	for _, branch := range branches {
		kinds |= known.Of(branch)
	}
	return kinds
}

// ownKinds is what a schema's own type, const and enum admit.
func ownKinds(n *graph.Node) graph.Kinds {
	if n.Never {
		return 0
	}
	kinds := impl.AnyKind
	if n.Types != 0 {
		kinds = n.Types
	}
	if values := Listed(n); values != nil {
		var among graph.Kinds
		for _, v := range values {
			among |= kindsOfValue[v.Kind]
		}
		kinds &= among
	}
	return kinds
}

var kindsOfValue = [...]graph.Kinds{
	source.Null: impl.Null, source.Bool: impl.Boolean, source.Number: impl.Number,
	source.String: impl.String, source.Array: impl.Array, source.Object: impl.Object,
}

// Listed returns the value of a schema's const, or else those of its enum, or nil.
func Listed(n *graph.Node) []*source.Value {
	if n.Const != nil {
		return []*source.Value{n.Const}
	}
	return n.Enum
}
