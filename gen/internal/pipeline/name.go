package pipeline

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Named is the types of a run with their names.
type Named struct {
	*Modeled
	// GoNames is always there, since settings and messages know a type by its Go name.
	GoNames *naming.Names
	// TSNames is nil unless some target has TypeScript.
	TSNames *naming.Names
}

// Name names all the types, and only then drops those that the setting "only" does not ask for. So leaving
// types out renames none of the rest.
func Name(m *Modeled) (*Named, error) {
	goNames, err := nameGo(m)
	if err != nil {
		return nil, err
	}
	named := &Named{Modeled: m, GoNames: goNames}
	if len(m.Targets.WithTS()) > 0 {
		named.TSNames, err = assign(m, naming.TypeScript, m.Overrides.TypeNames)
		if err != nil {
			return nil, err
		}
	}
	if err := m.Overrides.CheckNamesUsed(m.Graph, goNames); err != nil {
		return nil, err
	}
	var wanted []*model.Decl
	for _, t := range m.Targets {
		decls, err := named.wanted(t)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, decls...)
	}
	m.Model.Keep(wanted)
	return named, nil
}

// DraftGoNames returns the Go names that the overrides give as they stand, without Name's checks.
func DraftGoNames(m *Modeled) (*naming.Names, error) {
	return assign(m, naming.Go, m.Overrides.TypeNames)
}

// assign is the one place where the pipeline asks for names.
func assign(m *Modeled, language naming.Language, typeNames map[*graph.Node]string) (*naming.Names, error) {
	packages := make([]naming.Package, len(m.Targets))
	for i, t := range m.Targets {
		packages[i] = naming.Package{Units: m.Units[t], Prefix: t.Prefix}
		for _, api := range exportAPIs(t) {
			packages[i].Exports = append(packages[i].Exports, api.Title)
		}
	}
	options := naming.Options{
		Types:       typeNames,
		Constants:   m.Constants,
		Initialisms: m.Config.Initialisms,
		Fields:      func(n *graph.Node) string { return m.Overrides.FieldNames[n] },
	}
	if language == naming.Go {
		options.SuggestedTypes, options.SuggestedFields = m.Overrides.SuggestedTypes, m.Overrides.SuggestedFields
	}
	return naming.Assign(packages, language, options)
}

// nameGo names the types for Go. Where the user's own Money stands in for a schema that would be
// named Money too, the generated type yields and becomes MoneySchema.
func nameGo(m *Modeled) (*naming.Names, error) {
	names, err := DraftGoNames(m)
	if err != nil {
		return nil, err
	}
	yielding := map[*graph.Node]string{}
	for _, t := range m.Targets {
		for _, d := range m.decls(t) {
			name := names.Types[d].Name
			if !m.Overrides.Declares(t, name) {
				continue
			}
			canYield := m.Overrides.GoTypes[d.Node] != nil && m.Overrides.TypeNames[d.Node] == ""
			if !canYield {
				return nil, source.Errorf(d.Node.Pos, "the package in %s already declares %s; give this schema another name %s",
					t.Go.Dir, name, t.Written.Either("with --name", "under names"))
			}
			yielding[d.Node] = name + "Schema"
		}
	}
	if len(yielding) == 0 {
		return names, nil
	}
	typeNames := maps.Clone(m.Overrides.TypeNames)
	maps.Copy(typeNames, yielding)
	return assign(m, naming.Go, typeNames)
}

// wanted returns the types that a target asks for: all of them, unless it lists some under "only", by
// their Go names or by the names of their definitions. Those of the operations that it selects join them.
func (n *Named) wanted(t *config.Target) ([]*model.Decl, error) {
	if len(t.Only) == 0 {
		return n.decls(t), nil
	}
	byName := map[string]*model.Decl{}
	for _, d := range n.decls(t) {
		byName[n.goName(d)] = d
		if d.Node.IsDefinition && byName[d.Node.Definition] == nil {
			byName[d.Node.Definition] = d
		}
	}
	selected := selectedSchemas(t)
	wanted := slices.DeleteFunc(n.decls(t), func(d *model.Decl) bool { return !selected[d.Node] })
	for i, name := range t.Only {
		if byName[name] == nil {
			advice := nearestOr(name, slices.Sorted(maps.Keys(byName)), "give the name of a root or a definition")
			at := t.Written.Get("only").Item(i)
			return nil, at.Errorf("%s names no type %q; %s", at.Either("--only", "only"), name, advice)
		}
		wanted = append(wanted, byName[name])
	}
	return wanted, nil
}

func (n *Named) goName(d *model.Decl) string { return n.GoNames.Types[d].Name }
