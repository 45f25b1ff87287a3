package model

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func classLabel(kinds graph.Kinds) string {
	switch kinds {
	case impl.String:
		return "string"
	case impl.Integer:
		return "integer"
	case impl.Number, impl.Fraction:
		return "number"
	case impl.Boolean:
		return "boolean"
	case impl.Array:
		return "array"
	case impl.Object:
		return "object"
	case impl.Null:
		return "null"
	default:
		return "value"
	}
}

// kindLabel names the one variant of a kind.
func (b *builder) kindLabel(v *view) string {
	if !b.edition.TidyNames {
		return classLabel(v.kinds)
	}
	switch {
	case v.kinds == impl.Boolean:
		return "bool"
	case v.kinds == impl.Integer:
		return "int"
	case b.form(v) == formList:
		return "list"
	case b.form(v) == formMap:
		return "map"
	default:
		return classLabel(v.kinds)
	}
}

// branchLabel names one of several variants of a kind by what sets it apart, never by its position:
// its definition, its tag, its title, or a member that the others lack.
func (b *builder) branchLabel(a alternative, tags []*source.Value, distinctive []string) string {
	n := b.standsFor(a.branch)
	onlyNamesKind := b.edition.TidyNames && strings.EqualFold(a.branch.Title, classLabel(a.view.kinds))
	switch {
	case n.IsDefinition:
		return n.Definition
	case len(tags) > 0 && tags[0].Kind == source.String && tags[0].Text != "":
		return tags[0].Text
	case IsShortTitle(a.branch.Title) && !onlyNamesKind:
		return a.branch.Title
	case len(tags) > 0 && tags[0].Kind != source.String:
		return string(tags[0].JSON())
	case a.view.kinds == impl.Array:
		return b.arrayLabel(a.view)
	}
	p := b.planObject(a.view)
	for _, name := range distinctive {
		if slices.ContainsFunc(p.members, func(m plannedMember) bool { return m.name == name && m.required }) {
			return name
		}
	}
	switch {
	case len(distinctive) > 0:
		return distinctive[0]
	case p.isMap():
		return "map"
	default:
		return "object"
	}
}

func (b *builder) arrayLabel(v *view) string {
	p := planArray(v)
	if p.prefix > 0 {
		return "tuple"
	}
	item := b.view(p.item(0), impl.AnyKind)
	if n := item.primary(); n.IsDefinition {
		return n.Definition + " array"
	}
	if len(classes(item.kinds)) != 1 {
		return "array"
	}
	return classLabel(item.kinds) + " array"
}

// distinctive returns the members of one variant that no other declares, sorted.
func distinctive(members []map[string]bool, variant int) []string {
	return slices.DeleteFunc(sortedKeys(members[variant]), func(name string) bool {
		for i, others := range members {
			if i != variant && others[name] {
				return true
			}
		}
		return false
	})
}
