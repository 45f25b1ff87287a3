package golang

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// discriminants returns those of a variant whose field holds a string, an integer or a boolean. A tag that is
// the field's zero comes first, since the runtime takes a zero for unset, and puts the first tag in its place.
func discriminants(v *model.Variant) []model.Discriminant {
	if v.Use.Custom != nil {
		return nil
	}
	var all []model.Discriminant
	for _, d := range v.Discriminants() {
		misfits := func(tag *source.Value) bool { return !holdsTag(d.Field.Use, tag) }
		if d.Field.Use.Custom != nil || slices.ContainsFunc(d.Tags, misfits) {
			continue
		}
		if i := slices.IndexFunc(d.Tags, isZeroTag); i > 0 {
			d.Tags = slices.Concat(d.Tags[i:], d.Tags[:i])
		}
		all = append(all, d)
	}
	return all
}

// holdsTag reports whether the runtime can store a tag in a field, and finds the same text there.
func holdsTag(field model.Use, tag *source.Value) bool {
	switch model.Base(field.Underlying()).(type) {
	case *model.String:
		return tag.Kind == source.String && tag.Text != ""
	case *model.Bool:
		return tag.Kind == source.Bool
	case *model.Integer, *model.Float:
		n, err := strconv.ParseInt(tag.Text, 10, 32)
		return tag.Kind == source.Number && err == nil && strconv.FormatInt(n, 10) == tag.Text
	default:
		return false
	}
}

func isZeroTag(tag *source.Value) bool {
	return tag.Kind != source.String && slices.Contains([]string{"0", "false"}, tagText(tag))
}

// tagText is a string's content, and the JSON of any other tag.
func tagText(tag *source.Value) string {
	if tag.Kind == source.String {
		return tag.Text
	}
	return string(tag.JSON())
}

// tagArguments returns a field's address, its member's pointer, and the tags.
func (e *emitter) tagArguments(variant *jen.Statement, d model.Discriminant) []jen.Code {
	arguments := []jen.Code{jen.Op("&").Add(variant).Dot(e.names.Fields[d.Field].Field), text(impl.Member(d.Field.Name))}
	for _, tag := range d.Tags {
		arguments = append(arguments, text(tagText(tag)))
	}
	return arguments
}

// withTagged prints the setter of a variant that has discriminants.
func (e *emitter) withTagged(p settable, v *model.Variant) jen.Code {
	a := e.argument("v", p.slot, text(p.pointer))
	if d := e.builderOf(v.Use); d != nil {
		// Even another package's builder is not built first, since that would fail for want of the tag.
		empty := e.qualified(d, e.names.Types[v.Use.Shape.(*model.Ref).Spelled()].New).Call()
		a.value = e.nest(d, jen.List(jen.Id(a.name), empty), text(p.pointer))
	}
	body := append(slices.Clone(p.forget), e.assign(p, a.value))
	for _, d := range discriminants(v) {
		d.Tags = d.Tags[:1]
		body = append(body, gaps("Tag", e.tagArguments(p.field()(), d)...))
	}
	return e.setter(p, p.With, []jen.Code{jen.Id(a.name).Add(a.param)}, body...)
}

// encodeTagged writes a variant that has discriminants. Tags that it must have and lacks go into a copy.
func (e *emitter) encodeTagged(v *model.Variant) []jen.Code {
	var code []jen.Code
	var needed []model.Discriminant
	for _, d := range discriminants(v) {
		if d.Required && !d.Field.Use.Nullable {
			needed = append(needed, d)
		} else {
			code = append(code, call("e", "CheckTag", e.tagArguments(e.variant(v).code(), d)...))
		}
	}
	variant := e.variant(v).code
	for i, d := range needed {
		tagged := e.impl("Tagged").Call(append([]jen.Code{jen.Id("e"), variant()}, e.tagArguments(variant(), d)...)...)
		if i == len(needed)-1 {
			return append(code, e.codec("encode", v.Use.Decl()).Call(jen.Id("e"), tagged))
		}
		variant = id("tagged" + strconv.Itoa(i))
		code = append(code, variant().Op(":=").Add(tagged))
	}
	return append(code, e.codec("encode", v.Use.Decl()).Call(jen.Id("e"), variant()))
}
