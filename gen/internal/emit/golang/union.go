package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

func isNull(v *model.Variant) bool {
	_, ok := v.Use.Underlying().(*model.Null)
	return ok
}

func (e *emitter) variant(v *model.Variant) expr { return id("v").dot(e.names.Variants[v].Field) }

func (e *emitter) isSet(v *model.Variant) *jen.Statement {
	if isNull(v) {
		return e.variant(v)()
	}
	return e.variant(v)().Op("!=").Nil()
}

func (e *emitter) areSet(s *model.Union) *jen.Statement {
	set := make([]jen.Code, len(s.Variants))
	for i, v := range s.Variants {
		set[i] = e.isSet(v)
	}
	return listed("(", ")", set)
}

func (e *emitter) unionFields(s *model.Union) []jen.Code {
	fields := []jen.Code{jen.Comment("Exactly one field is set."), jen.Empty()}
	for _, v := range s.Variants {
		doc, t := v.Doc, e.slotType(variantSlot(v.Use))
		if isNull(v) {
			t = jen.Bool()
		}
		if _, other := v.Use.Shape.(*model.Other); other {
			doc.Description = e.names.Variants[v].Field + " holds a value of a kind that the schema allows but does not describe."
		} else if v.Use.Decl() != nil {
			doc = model.Doc{Deprecated: doc.Deprecated} // its type has the rest
		}
		fields = append(fields, comment(docParagraphs(doc)...).Id(e.names.Variants[v].Field).Add(t))
	}
	return fields
}

func (e *emitter) variantType(d *model.Decl, s *model.Union) []jen.Code {
	t := e.names.Types[d]
	var defs, branches []jen.Code
	for _, v := range s.Variants {
		m := e.names.Variants[v]
		defs = append(defs, jen.Id(m.Constant).Id(t.VariantType).Op("=").Lit(m.Field))
		branches = append(branches, jen.Case(e.isSet(v)).Block(jen.Return(jen.Id(m.Constant))))
	}
	return []jen.Code{
		comment(t.VariantType + " names a field of [" + t.Name + "].").Type().Id(t.VariantType).String(),
		comment("The variants of " + t.Name + ".").Const().Defs(defs...),
		comment(`Variant returns the field that is set, or "" if none is.`).
			Func().Params(jen.Id("v").Id(t.Name)).Id("Variant").Params().Id(t.VariantType).Block(
			jen.Switch().Block(branches...),
			jen.Return(jen.Lit("")),
		),
	}
}

// decodeUnion also returns the tables of choices that it refers to.
func (e *emitter) decodeUnion(d *model.Decl, s *model.Union) (body, tables []jen.Code) {
	refuse := jen.Default().Block(call("d", "Refuse"))
	var byKind []jen.Code
	for _, c := range s.Cases {
		var branches, choices []jen.Code
		asJSON := false
		for _, v := range c.Variants {
			for _, tag := range v.Tags {
				asJSON = asJSON || tag.Kind != source.String
			}
		}
		for i, v := range c.Variants {
			labels := []jen.Code{jen.Lit(i)}
			if c.Tagged {
				labels = tagLabels(v.Tags, asJSON)
			} else if len(c.Variants) > 1 {
				choices = append(choices, e.choice(v, c))
			}
			branches = append(branches, cases(labels).Block(e.decodeVariant(v, choices != nil)...))
		}

		var read []jen.Code
		switch {
		case len(c.Variants) == 1:
			read = e.decodeVariant(c.Variants[0], false)
		case c.Tagged:
			method := map[bool]string{false: "Tag", true: "TagJSON"}[asJSON]
			read = []jen.Code{jen.Switch(call("d", method, text(c.Tag))).Block(append(branches, refuse)...)}
		default:
			name := "choices" + e.suffixes[d]
			if tables != nil || !e.isLocal(d) {
				name = e.privateName(name)
			}
			tables = append(tables, jen.Var().Id(name).Op("=").Index().Add(e.impl("Choice")).Custom(matcherLines, choices...))
			method := map[bool]string{false: "ChooseAny", true: "ChooseOne"}[c.Exclusive]
			read = []jen.Code{jen.Switch(call("d", method, jen.Id(name))).Block(append(branches, refuse)...)}
		}
		if len(s.Cases) == 1 && c.Tagged {
			return read, nil // looking for the tag refuses other kinds
		}
		byKind = append(byKind, jen.Case(e.kinds(c.Kinds)...).Block(read...))
	}
	return []jen.Code{jen.Switch(call("d", "Kind")).Block(append(byKind, refuse)...)}, tables
}

func tagLabels(tags []*source.Value, asJSON bool) []jen.Code {
	labels := make([]jen.Code, len(tags))
	for i, tag := range tags {
		if labels[i] = text(tag.Text); asJSON {
			labels[i] = text(table.Canonical(tag))
		}
	}
	return labels
}

func (e *emitter) choice(v *model.Variant, c *model.Case) jen.Code {
	fields := []jen.Code{jen.Id("Schema").Op(":").Add(e.schemaRef(v.Use.Schema))}
	if len(v.Members) > 0 && !c.Exclusive {
		fields = append(fields, jen.Id("Members").Op(":").Add(stringList(v.Members)))
	}
	return jen.Values(fields...)
}

func (e *emitter) decodeVariant(v *model.Variant, verified bool) []jen.Code {
	if isNull(v) {
		return []jen.Code{e.variant(v)().Op("=").Add(call("d", "Null"))}
	}
	return e.decodeSlot(e.variant(v), variantSlot(v.Use), 0, verified)
}

func (e *emitter) encodeUnion(s *model.Union) []jen.Code {
	var branches []jen.Code
	for _, v := range s.Variants {
		write := []jen.Code{call("e", "Null")}
		if !isNull(v) {
			write = e.encodeSlot(e.variant(v), variantSlot(v.Use), 0)
		}
		branches = append(branches, jen.Case(e.isSet(v)).Block(write...))
	}
	return []jen.Code{
		jen.If(jen.Op("!").Id("e").Dot("OneVariant").Add(e.areSet(s))).Block(jen.Return()),
		jen.Switch().Block(branches...),
	}
}

func (e *emitter) checkUnion(s *model.Union) []jen.Code {
	body := []jen.Code{failIf(jen.Op("!").Add(e.impl("ExactlyOne")).Add(e.areSet(s)))}
	for _, c := range s.Cases {
		for _, v := range c.Variants {
			switch {
			case isNull(v):
			case len(c.Variants) > 1 && !c.Tagged:
				body = append(body, failIf(e.isSet(v))) // a parser might choose another
			default:
				body = append(body, e.checkSlot(e.variant(v), variantSlot(v.Use), 0)...)
			}
		}
	}
	return body
}
