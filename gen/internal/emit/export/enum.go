package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// listed returns the first of the schemas that lists its values, or nil.
func listed(nodes []*graph.Node) *graph.Node {
	if i := slices.IndexFunc(nodes, func(n *graph.Node) bool { return n.Const != nil || n.Enum != nil }); i >= 0 {
		return nodes[i]
	}
	return nil
}

func valuesOf(n *graph.Node) (keyword string, values []*source.Value) {
	if n.Const != nil {
		return "const", []*source.Value{n.Const}
	}
	return "enum", n.Enum
}

// describeEnum moves the values of v into its description.
func (s *shaper) describeEnum(v *variant) {
	n := listed(v.nodes)
	keyword, _ := valuesOf(n)
	s.constrain(v, []rule{{n, keyword, nil, "One of: " + spell(v.enum...)}})
	v.enum = nil
}

var typeOfKind = [...]string{
	source.Null: "null", source.Bool: "boolean", source.Number: "number",
	source.String: "string", source.Array: "array", source.Object: "object",
}

// enums returns a variant for each type among the values of n. Only those values are kept that all
// the schemas accept, so no other keyword is needed.
func (s *shaper) enums(n *graph.Node, nodes []*graph.Node) (variants []*variant) {
	_, values := valuesOf(n)
	seen := map[string]bool{}
	for _, value := range values {
		if seen[spell(value)] || slices.ContainsFunc(nodes, func(n *graph.Node) bool { return !s.table.Accepts(n, value) }) {
			continue
		}
		seen[spell(value)] = true
		typ := typeOfKind[value.Kind]
		i := slices.IndexFunc(variants, func(v *variant) bool { return v.typ == typ })
		if i < 0 {
			i = len(variants)
			variants = append(variants, &variant{nodes: nodes, kinds: kindsOfType[typ], typ: typ})
		}
		variants[i].enum = append(variants[i].enum, value)
	}
	for _, v := range variants {
		if v.typ == "number" && !slices.ContainsFunc(v.enum, func(x *source.Value) bool { return !impl.IsWhole(x.Text) }) {
			v.typ = "integer"
		}
		isContainer := v.typ == "array" || v.typ == "object"
		switch {
		case v.typ == "null", v.typ == "boolean" && len(v.enum) == 2:
			v.enum = nil
		case isContainer, v.typ == "boolean" && !s.closed, !s.limits.allowsEnum(v.enum, s.enumValues):
			if isContainer {
				s.free(v, "A JSON "+v.typ)
			}
			s.describeEnum(v)
		default:
			s.enumValues += len(v.enum)
		}
	}
	return variants
}
