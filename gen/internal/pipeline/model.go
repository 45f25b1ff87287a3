package pipeline

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/config/override"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Modeled is the types of a run, which have no names yet.
type Modeled struct {
	*Loaded
	Overrides *override.Set
	Constants override.Constants
	Model     *model.Model
	// Units has a target's part of the model: one unit for each of its roots.
	Units map[*config.Target][]*model.Unit
}

// Model reads the user's overrides, and decides which types hold the documents of the schemas.
func Model(l *Loaded) (*Modeled, error) {
	overrides, err := override.Read(l.Config, l.Graph, l.Targets)
	if err != nil {
		return nil, err
	}
	return ModelWith(l, overrides)
}

// ModelWith is Model for a caller that has the overrides already.
func ModelWith(l *Loaded, overrides *override.Set) (*Modeled, error) {
	built, err := model.Build(l.Graph, modelOptions(l, overrides))
	if err != nil {
		return nil, err
	}
	constants, err := override.ReadConstants(l.Targets, built)
	if err != nil {
		return nil, err
	}
	units := map[*config.Target][]*model.Unit{}
	rest := built.Units // in the order of the graph's roots
	for _, t := range l.Targets {
		units[t] = rest[:len(t.Roots)]
		rest = rest[len(t.Roots):]
	}
	return &Modeled{Loaded: l, Overrides: overrides, Constants: constants, Model: built, Units: units}, nil
}

func modelOptions(l *Loaded, overrides *override.Set) model.Options {
	o := model.Options{
		Homes:          homesOf(l.Config, l.Targets),
		AssertsFormats: !l.Config.AnnotateFormats,
		Steered:        overrides.Steers,
		ExactNumbers:   l.Config.ExactNumbers,
		Named:          map[*graph.Node]bool{},
		FormatTypes:    overrides.FormatTypes,
	}
	for n := range overrides.TypeNames {
		o.Named[n] = true
	}
	for n := range overrides.SuggestedTypes {
		o.Named[n] = true
	}
	if len(overrides.GoTypes) > 0 {
		o.Custom = func(n *graph.Node) *model.GoType { return overrides.GoTypes[n] }
	}
	return o
}

// decls returns the types of a target.
func (m *Modeled) decls(t *config.Target) []*model.Decl {
	var all []*model.Decl
	for _, u := range m.Units[t] {
		all = append(all, u.Decls...)
	}
	return all
}
