package table

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Defaults returns an object with the default of each property that has one, in the schema's order, or else nil.
// They are kept with the object since a reference has no row, and yet may have a default.
func Defaults(r graph.ObjectRules) *source.Value {
	var members []source.Member
	for _, p := range r.Properties {
		if value := nearestDefault(p.Schema); value != nil {
			members = append(members, source.Member{Name: p.Name, Value: value})
		}
	}
	if members == nil {
		return nil
	}
	return &source.Value{Kind: source.Object, Members: members}
}

// nearestDefault returns a schema's own default, or else one from its $ref or its allOf, of which later parts win.
func nearestDefault(n *graph.Node) *source.Value {
	for _, part := range slices.Backward(graph.Closure(n)) {
		if value := cmp.Or(part.Default, part.PartialDefault); value != nil {
			return value
		}
	}
	return nil
}

// AcceptsFilled is Accepts for the value with its defaults filled in.
func (t *Table) AcceptsFilled(n *graph.Node, v *source.Value) bool {
	filled, err := impl.FillDefaults(t.Schema(n), v.JSON())
	return err == nil && impl.Validate(t.Schema(n), filled) == nil
}
