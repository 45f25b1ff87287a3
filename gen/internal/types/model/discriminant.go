package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Discriminant is a field that a discriminator names, as one variant has it. Cat's petType may be any string, while
// the variant Cat of the union Pet has only the tag "cat". So the union sets that field, and checks it.
type Discriminant struct {
	Field *Field
	// Tags is the variant's values for the field, without null. A union sets the first.
	Tags []*source.Value
	// Required and Nullable hold for the variant, whatever the field allows.
	Required, Nullable bool
}

// discriminant is a Discriminant by the name of its field, whose struct may be yet to be built.
type discriminant struct {
	Discriminant
	member string
}

// discriminantsOf returns the tags that an alternative has by the discriminators of the choices that led to it.
func (b *builder) discriminantsOf(v *view, choices []Choice) []discriminant {
	var members []string
	for _, c := range choices {
		if c.Holder.Discriminator != "" {
			members = append(members, c.Holder.Discriminator)
		}
	}
	if members == nil || v.kinds != impl.Object {
		return nil
	}
	var found []discriminant
	for _, m := range b.planObject(v).members {
		if m.conditional || !slices.Contains(members, m.name) {
			continue
		}
		member := b.view(m.nodes, impl.AnyKind)
		tags := slices.DeleteFunc(valuesOf(member), func(tag *source.Value) bool { return tag.Kind == source.Null })
		if len(tags) > 0 && member.kinds&containers == 0 {
			d := Discriminant{Tags: tags, Required: m.required, Nullable: member.kinds&impl.Null != 0}
			found = append(found, discriminant{d, m.name})
		}
	}
	return found
}

// Discriminants returns the fields that the union sets in this variant. A Preset is not among them: it needs no help.
func (v *Variant) Discriminants() []Discriminant {
	object, isStruct := v.Use.Underlying().(*Struct)
	if !isStruct {
		return nil
	}
	var all []Discriminant
	for _, d := range v.discriminants {
		i := slices.IndexFunc(object.Fields, func(f *Field) bool { return f.Name == d.member })
		if i >= 0 && object.Fields[i].Preset == nil && !object.Fields[i].Conditional {
			d.Field = object.Fields[i]
			all = append(all, d.Discriminant)
		}
	}
	return all
}

// Narrows reports whether the field's own type allows more than the variant does.
func (d Discriminant) Narrows() bool {
	if d.Required != d.Field.Required || d.Nullable != d.Field.Use.Nullable {
		return true
	}
	switch own := d.Field.Use.Underlying().(type) {
	case *Constant:
		return false
	case *Enum:
		return len(own.Values) > len(d.Tags)
	default:
		return true
	}
}

// NeedsTags reports whether a value of some variant's type needs a certain tag to be one of the union.
func (s *Union) NeedsTags() bool {
	return slices.ContainsFunc(s.Variants, func(v *Variant) bool {
		return slices.ContainsFunc(v.Discriminants(), Discriminant.Narrows)
	})
}
