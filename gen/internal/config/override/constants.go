package override

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Constants holds the names of constants, by the schema of the enum and then by value.
type Constants map[*graph.Node]map[string]string

// ReadConstants reads go.constants. It is apart from Read, since only the model knows which schemas
// are enums.
func ReadConstants(targets config.Targets, m *model.Model) (Constants, error) {
	enums := map[*graph.Node][]*model.EnumValue{} // the variants of a union may share a schema
	for _, u := range m.Units {
		for _, d := range u.Decls {
			enums[d.Node] = append(enums[d.Node], model.Values(d.Shape)...)
		}
	}
	constants := Constants{}
	read := func(nodes []*graph.Node, names map[string]string, at config.Setting) error {
		for _, n := range nodes {
			if enums[n] != nil {
				constants[n] = names
				return checkConstants(enums[n], names, at)
			}
		}
		if target := nodes[0].Referent(); enums[target] != nil {
			return at.Blame(source.Errorf(nodes[0].Pos, "this schema only refers to an enum; name the constants of #%s instead", source.Fragment(target.Pointer)))
		}
		return at.Blame(source.Errorf(nodes[0].Pos, "this schema has no constants to name; point at an enum of strings or of numbers"))
	}
	for _, t := range targets {
		if err := config.EachPlace(t, t.Go.Constants, t.Written.Get("go", "constants"), read); err != nil {
			return nil, err
		}
	}
	return constants, nil
}

func checkConstants(enum []*model.EnumValue, names map[string]string, at config.Setting) error {
	var values []string
	for _, v := range enum {
		values = append(values, strconv.Quote(v.Value.Text))
	}
	for _, value := range slices.Sorted(maps.Keys(names)) {
		if !slices.Contains(values, strconv.Quote(value)) {
			return at.Key(value).Errorf("the enum has no value %q; use one of %.200s", value, strings.Join(values, ", "))
		}
		if !naming.IsExported(names[value]) {
			return at.Get(value).Errorf("%q cannot name a constant; use letters and digits, starting with a capital", names[value])
		}
	}
	return nil
}

// findEnums notes the schemas that go.constants points at, before it is known whether they have any.
func (s *Set) findEnums(t *config.Target) error {
	note := func(nodes []*graph.Node, _ map[string]string, _ config.Setting) error {
		for _, n := range nodes {
			s.enumSchemas[n] = true
		}
		return nil
	}
	return config.EachPlace(t, t.Go.Constants, t.Written.Get("go", "constants"), note)
}
