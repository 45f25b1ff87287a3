package override

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func (s *Set) readNames(t *config.Target) error {
	if t.Root != "" {
		at := t.Written.Get("root")
		if len(t.Roots) != 1 || t.Roots[0].Node == nil {
			return at.Blame(source.Problem(t.Schemas[0], "%s needs exactly one schema that is more than definitions; use %s instead",
				at.Either("--root", "root"), at.Either("--name FILE#POINTER=NAME", "names")))
		}
		if err := s.nameType([]*graph.Node{t.Roots[0].Node}, t.Root, at); err != nil {
			return err
		}
	}
	return config.EachPlace(t, t.Names, t.Written.Get("names"), s.nameType)
}

func (s *Set) nameType(nodes []*graph.Node, name string, at config.Setting) error {
	if !naming.IsExported(name) {
		return at.Errorf("%q cannot name a type; use letters and digits, starting with a capital", name)
	}
	for _, n := range nodes {
		s.TypeNames[n] = name
		s.namedAt[n] = at
	}
	return nil
}

// CheckNamesUsed refuses a name that the user gave to a schema that has no type of its own.
func (s *Set) CheckNamesUsed(g *graph.Graph, names *naming.Names) error {
	type namedSchema struct{ location, name string }
	used := map[namedSchema]bool{}
	for d, t := range names.Types {
		used[namedSchema{d.Node.Location(), t.Name}] = true
	}
	for _, n := range g.Nodes {
		name := s.TypeNames[n]
		if name == "" || used[namedSchema{n.Location(), name}] {
			continue
		}
		at := s.namedAt[n]
		if target := n.Referent(); target != n {
			return at.Blame(source.Errorf(n.Pos, "this schema only refers to another, so it has no type to name %s; name #%s instead", name, source.Fragment(target.Pointer)))
		}
		return at.Blame(source.Errorf(n.Pos, "this schema has no type of its own to name %s; name the schema around it instead", name))
	}
	return nil
}
