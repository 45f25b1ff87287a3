package plain

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func saysNullable(n *graph.Node) bool {
	return n.Source.IsSet("nullable") || n.Source.IsSet("x-nullable")
}

// isNullable is also true for {"allOf": [{"$ref": "pet"}, {"nullable": true}]}, which can mean nothing else.
func isNullable(n *graph.Node) bool {
	saysOnlyThat := func(part *graph.Node) bool { return saysNullable(part) && !part.Constrains() && len(part.Parts()) == 0 }
	return saysNullable(n) || slices.ContainsFunc(n.AllOf, saysOnlyThat)
}

// allowNull makes a schema accept null too. Where that is more than a matter of its type and its enum, the schema
// becomes a choice between what it was and null.
func allowNull(n *graph.Node) {
	null := &source.Value{Kind: source.Null, Pos: n.Pos}
	if len(n.Parts()) > 0 || n.HasChoice() {
		was := *n
		was.Origin = derivedFrom(n, n.Source)
		was.Annotations, was.MaxBodyBytes = graph.Annotations{Format: n.Format}, 0
		isNull := &graph.Node{Origin: derivedFrom(n, n.Pos.NewObject().With("type", n.Pos.NewString("null"))), Types: impl.Null}
		*n = graph.Node{ID: n.ID, Origin: n.Origin, Annotations: n.Annotations, MaxBodyBytes: n.MaxBodyBytes, AnyOf: []*graph.Node{&was, isNull}}
		return
	}
	if n.Types != 0 {
		n.Types |= impl.Null
	}
	if n.Const != nil && n.Enum == nil {
		n.Const, n.Enum = nil, []*source.Value{n.Const}
	}
	if n.Enum != nil && !slices.ContainsFunc(n.Enum, isNullValue) {
		n.Enum = append(slices.Clone(n.Enum), null)
	}
}

func isNullValue(v *source.Value) bool { return v.Kind == source.Null }
