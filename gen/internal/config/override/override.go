// Package override finds out what the user has said about single schemas. The settings of a run and
// the keywords that its schemas have for other Go generators go in; a Set comes out, keyed by the nodes of the graph.
//
//	names: {/properties/items: Lines}
//
// gives TypeNames[the node at /properties/items] = "Lines". The steps of the pipeline only read a Set.
// Package migrate, which works out the settings that it will print, also adds names to one.
package override

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
)

// Set is the overrides of one run.
type Set struct {
	TypeNames   map[*graph.Node]string
	FieldNames  map[*graph.Node]string
	Fields      map[*graph.Node]Field
	GoTypes     map[*graph.Node]*model.GoType
	FormatTypes map[string]*model.GoType
	// SuggestedTypes and SuggestedFields are the Go names that an API description asks for. Unlike the user's own,
	// they yield where they are taken.
	SuggestedTypes, SuggestedFields map[*graph.Node]string
	Warnings                        []*source.Diagnostic

	namedAt      map[*graph.Node]config.Setting // where each of TypeNames was written
	fieldSchemas map[*graph.Node]bool
	enumSchemas  map[*graph.Node]bool // whose constants the user names
	wishes       map[*config.Target][]*typeWish
	scopes       map[*config.Target]*gotype.Scope // only for targets with wishes
	steersAll    bool
}

// Read finds the schemas that the settings name, and looks up the Go types that they ask for.
func Read(c config.Config, g *graph.Graph, targets config.Targets) (*Set, error) {
	s := &Set{
		TypeNames:       map[*graph.Node]string{},
		FieldNames:      map[*graph.Node]string{},
		Fields:          map[*graph.Node]Field{},
		GoTypes:         map[*graph.Node]*model.GoType{},
		FormatTypes:     map[string]*model.GoType{},
		SuggestedTypes:  map[*graph.Node]string{},
		SuggestedFields: map[*graph.Node]string{},
		namedAt:         map[*graph.Node]config.Setting{},
		fieldSchemas:    fieldSchemas(g),
		enumSchemas:     map[*graph.Node]bool{},
		wishes:          map[*config.Target][]*typeWish{},
		scopes:          map[*config.Target]*gotype.Scope{},
	}
	for _, t := range targets {
		if err := s.readNames(t); err != nil {
			return nil, err
		}
		if err := s.findEnums(t); err != nil {
			return nil, err
		}
	}
	if err := s.readGo(c, g, targets.WithGo()); err != nil {
		return nil, err
	}
	return s, nil
}

// readGo reads what concerns only Go. The config comes after the schemas, so it has the last word.
func (s *Set) readGo(c config.Config, g *graph.Graph, targets config.Targets) error {
	if len(targets) == 0 {
		return nil
	}
	if err := s.readExtensions(targets); err != nil {
		return err
	}
	if err := s.readCodegenKeywords(c, targets); err != nil {
		return err
	}
	if err := s.readFormatTypes(c, g, targets[0]); err != nil {
		return err
	}
	for _, t := range targets {
		if err := s.readFields(t); err != nil {
			return err
		}
		if err := s.readTypes(t); err != nil {
			return err
		}
		if err := s.grantWishes(t); err != nil {
			return err
		}
	}
	return nil
}

// warn adds a warning, once.
func (s *Set) warn(at config.Setting, format string, args ...any) {
	warning := source.Errorf(at.Pos, format, args...)
	if !slices.ContainsFunc(s.Warnings, func(known *source.Diagnostic) bool { return *known == *warning }) {
		s.Warnings = append(s.Warnings, warning)
	}
}

// SteerAll makes Steers true of every schema, so that no two share a type. It is for a caller that may name any.
func (s *Set) SteerAll() { s.steersAll = true }

// Steers reports whether the user has said anything of a schema's type, field or constants.
func (s *Set) Steers(n *graph.Node) bool {
	_, hasFieldSettings := s.Fields[n]
	isSuggested := s.SuggestedTypes[n] != "" || s.SuggestedFields[n] != ""
	return s.steersAll || hasFieldSettings || isSuggested || s.TypeNames[n] != "" || s.FieldNames[n] != "" || s.GoTypes[n] != nil || s.enumSchemas[n]
}
