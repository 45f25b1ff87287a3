package gen

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// nameConstants reads GoOutput.Constants. Only the model knows which schemas are enums.
func (r *run) nameConstants() error {
	enums := map[*graph.Node][]*model.EnumValue{} // the variants of a union may share a schema
	for _, u := range r.model.Units {
		for _, d := range u.Decls {
			if enum, ok := d.Shape.(*model.Enum); ok {
				enums[d.Node] = append(enums[d.Node], enum.Values...)
			}
		}
	}
	r.constantNames = map[*graph.Node]map[string]string{}
	for _, t := range r.targets {
		err := eachPlace(r, t, t.Go.Constants, t.written.get("go", "constants"), func(nodes []*graph.Node, names map[string]string, at setting) error {
			i := slices.IndexFunc(nodes, func(n *graph.Node) bool { return enums[n] != nil })
			if target := nodes[0].Referent(); i < 0 && enums[target] != nil {
				return at.blame(source.Errorf(nodes[0].Pos, "this schema only refers to an enum; name the constants of #%s instead", target.Pointer))
			} else if i < 0 {
				return at.blame(source.Errorf(nodes[0].Pos, "this schema has no constants to name; point at an enum of strings or of numbers"))
			}
			r.constantNames[nodes[i]] = names
			return checkConstants(enums[nodes[i]], names, at)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func checkConstants(enum []*model.EnumValue, names map[string]string, at setting) error {
	var values []string
	for _, v := range enum {
		values = append(values, strconv.Quote(v.Value.Text))
	}
	for _, value := range slices.Sorted(maps.Keys(names)) {
		if !slices.Contains(values, strconv.Quote(value)) {
			return at.key(value).blame(problem("", "the enum has no value %q; use one of %.200s", value, strings.Join(values, ", ")))
		}
		if !naming.IsExported(names[value]) {
			return at.get(value).blame(problem("", "%q cannot name a constant; use letters and digits, starting with a capital", names[value]))
		}
	}
	return nil
}
