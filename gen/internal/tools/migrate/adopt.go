package migrate

import (
	"maps"

	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// adopt returns a model with the overrides that give it go-jsonschema's names, and no more of them
// than it takes. packages[i] is what go-jsonschema made of m.Targets[i].
func adopt(m *pipeline.Modeled, packages []*Package) (*pipeline.Modeled, error) {
	typeNames := m.Overrides.TypeNames
	wanted := matchTargets(m, packages)
	if len(wanted.Maps) > 0 {
		// A map becomes a type only once it has a name, so the model is built again with those names.
		maps.Copy(typeNames, wanted.Maps)
		var err error
		m, err = pipeline.ModelWith(m.Loaded, m.Overrides)
		if err != nil {
			return nil, err
		}
		wanted = matchTargets(m, packages)
		clear(typeNames)
		for d, name := range wanted.Types {
			if _, isMap := d.Shape.(*model.Map); isMap && d.Role == model.Inline {
				typeNames[d.Node] = name
			}
		}
	}
	// Roots are named at once, since two of one name would be an error.
	for _, u := range m.Model.Units {
		if name := wanted.Types[u.Root]; name != "" {
			typeNames[u.Root.Node] = name
		}
	}
	// Names derive from one another, so one override may correct many. Each round adds only the outermost.
	for {
		current, err := pipeline.DraftGoNames(m)
		if err != nil {
			return nil, err
		}
		r := round{Modeled: m, current: current, wanted: wanted}
		added := r.adoptTypes()
		if added == 0 {
			added = r.adoptMembers()
		}
		if added == 0 {
			return m, nil
		}
	}
}

func matchTargets(m *pipeline.Modeled, packages []*Package) Names {
	homes := map[*model.Unit]*Package{}
	for i, t := range m.Targets {
		for _, u := range m.Units[t] {
			homes[u] = packages[i]
		}
	}
	return Match(m.Model, homes)
}

// round compares our names, as they stand, with theirs. Its adopt methods add overrides, and return
// how many.
type round struct {
	*pipeline.Modeled
	current *naming.Names
	wanted  Names
}

func (r round) adoptTypes() int {
	var outermost []*model.Decl
	for _, u := range r.Model.Units {
		for _, d := range u.Decls {
			if r.isMisnamed(d) && !r.isInsideMisnamed(d) {
				outermost = append(outermost, d)
			}
		}
	}
	for _, d := range outermost {
		r.Overrides.TypeNames[d.Node] = r.wanted.Types[d]
	}
	return len(outermost)
}

// isMisnamed reports whether a type lacks their name, and has no override yet.
func (r round) isMisnamed(d *model.Decl) bool {
	name := r.wanted.Types[d]
	return name != "" && name != r.current.Types[d].Name && r.Overrides.TypeNames[d.Node] == ""
}

func (r round) isInsideMisnamed(d *model.Decl) bool {
	for ; d.Role == model.Inline; d = d.Site.Parent {
		if r.isMisnamed(d.Site.Parent) {
			return true
		}
	}
	return false
}

func (r round) adoptMembers() (added int) {
	for _, u := range r.Model.Units {
		for _, d := range u.Decls {
			switch shape := d.Shape.(type) {
			case *model.Struct:
				added += r.adoptFields(shape)
			case *model.Enum:
				added += r.adoptConstants(d.Node, shape)
			}
		}
	}
	return added
}

func (r round) adoptFields(s *model.Struct) (added int) {
	for _, f := range s.Fields {
		name := r.wanted.Fields[f]
		if name == "" || name == r.current.Fields[f].Field || len(f.Nodes) == 0 {
			continue
		}
		n := f.Nodes[len(f.Nodes)-1]
		hasPlace := r.Overrides.IsField(n) && n.Document.Path != ""
		if hasPlace && r.Overrides.FieldNames[n] == "" {
			r.Overrides.FieldNames[n] = name
			added++
		}
	}
	return added
}

func (r round) adoptConstants(n *graph.Node, enum *model.Enum) (added int) {
	for _, v := range enum.Values {
		name := r.wanted.Constants[v]
		if name == "" || name == r.current.Constants[v] || r.Constants[n][v.Value.Text] != "" {
			continue
		}
		if r.Constants[n] == nil {
			r.Constants[n] = map[string]string{}
		}
		r.Constants[n][v.Value.Text] = name
		added++
	}
	return added
}
