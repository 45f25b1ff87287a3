package migrate

import (
	"maps"

	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// adopt returns a model with the overrides that give it the other generator's names, and no more of them
// than it takes. theirs finds those names for the parts of a model.
func adopt(m *pipeline.Modeled, theirs func(*pipeline.Modeled) Names) (*pipeline.Modeled, error) {
	typeNames := m.Overrides.TypeNames
	wanted := theirs(m)
	if len(wanted.Maps) > 0 {
		// A map becomes a type only once it has a name, so the model is built again with those names.
		maps.Copy(typeNames, wanted.Maps)
		var err error
		m, err = pipeline.ModelWith(m.Loaded, m.Overrides)
		if err != nil {
			return nil, err
		}
		wanted = theirs(m)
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
	hidden := hiddenNodes(m)
	// Names derive from one another, so one override may correct many. Each round adds only the outermost.
	for {
		current, err := pipeline.DraftGoNames(m)
		if err != nil {
			return nil, err
		}
		r := round{Modeled: m, current: current, wanted: wanted, hidden: hidden}
		added := r.adoptTypes()
		if added == 0 {
			added = r.adoptMembers()
		}
		if added == 0 {
			return m, nil
		}
	}
}

// hiddenNodes finds the schemas that a place in a config cannot single out. Those are the parts of an API
// description that stand where another schema does.
func hiddenNodes(m *pipeline.Modeled) map[*graph.Node]bool {
	count := map[string]int{}
	for _, n := range m.Graph.Nodes {
		count[n.Location()]++
	}
	hidden := map[*graph.Node]bool{}
	for _, n := range m.Graph.Nodes {
		hidden[n] = n.Derived && count[n.Location()] > 1
	}
	return hidden
}

// matchTargets is Match where packages[i] is what they made of m.Targets[i].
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
	hidden  map[*graph.Node]bool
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
	return name != "" && name != r.current.Types[d].Name && r.Overrides.TypeNames[d.Node] == "" && !r.hidden[d.Node]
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
	// Where one schema gives several enums, a name for its value would be given to each of them.
	enums := map[*graph.Node]int{}
	for d := range r.current.Types {
		if model.Values(d.Shape) != nil {
			enums[d.Node]++
		}
	}
	for _, u := range r.Model.Units {
		for _, d := range u.Decls {
			if s, isStruct := d.Shape.(*model.Struct); isStruct {
				added += r.adoptFields(s)
			}
			if enums[d.Node] == 1 && !r.hidden[d.Node] {
				added += r.adoptConstants(d.Node, model.Values(d.Shape))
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

func (r round) adoptConstants(n *graph.Node, values []*model.EnumValue) (added int) {
	for _, v := range values {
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
