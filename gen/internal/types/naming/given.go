package naming

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// IsReservedIn reports whether a Go struct needs a name for a method or a field of its own.
func IsReservedIn(s *model.Struct, name string) bool {
	return slices.Contains(methods, name) || name == "NonObject" && s.NonObject != 0 || name == "Null" && s.Null
}

// grantGivenConstants comes before the types, so that those which the user did not name yield.
func (n *namer) grantGivenConstants() {
	if n.language != Go || len(n.Constants) == 0 {
		return
	}
	decls, givenTypes := n.pkg.decls(), map[string]bool{}
	for _, d := range decls {
		givenTypes[n.given(d)] = true
	}
	for _, d := range decls {
		enum, ok := d.Shape.(*model.Enum)
		if !ok {
			continue
		}
		for _, value := range enum.Values {
			name := n.Constants[d.Node][value.Value.Text]
			if name == "" {
				continue
			}
			if givenTypes[name] || !n.scope.take(&claim{rank: rankGiven, text: name, result: new(string)}, name) {
				n.problems = append(n.problems, source.Errorf(d.Node.Pos,
					"the name %s, given to the value %s, is given to a type or another constant too; give each its own", name, value.Value.JSON()))
			}
			n.names.Constants[value] = name
		}
	}
}
