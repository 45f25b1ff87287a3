package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func isNull(v *model.Variant) bool {
	_, ok := v.Use.Underlying().(*model.Null)
	return ok
}

func (e *emitter) variant(v *model.Variant) operand { return self.dot(e.names.Variants[v].Field) }

// isVariant returns the condition that a variant of the union x is set, or unless wanted is true, that it is not.
func (e *emitter) isVariant(x operand, v *model.Variant, wanted bool) condition {
	if v.ByValue {
		return compared(wanted, x.dot(naming.Kind).code(), "==", e.kindOf(v))
	}
	field := x.dot(e.names.Variants[v].Field).code()
	if isNull(v) {
		return holdsIf(wanted, field)
	}
	return compared(wanted, field, "!=", jen.Nil())
}

func (e *emitter) isSet(v *model.Variant) *jen.Statement { return e.isVariant(self, v, true).code }

func (e *emitter) areSet(s *model.Union) *jen.Statement {
	set := make([]jen.Code, len(s.Variants))
	for i, v := range s.Variants {
		set[i] = e.isSet(v)
	}
	return jen.Call(wrapped(set)...)
}

func (e *emitter) unionFields(s *model.Union) []jen.Code {
	if s.OfScalars() {
		return e.scalarFields(s)
	}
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

// variantType prints the type that names the variants of a union.
func (e *emitter) variantType(d *model.Decl, s *model.Union) []jen.Code {
	t := e.names.Types[d]
	var defs []jen.Code
	for _, v := range s.Variants {
		m := e.names.Variants[v]
		defs = append(defs, jen.Id(m.Constant).Id(t.VariantType).Op("=").Lit(m.Field))
	}
	return []jen.Code{
		comment(t.VariantType + " names a field of [" + t.Name + "].").Type().Id(t.VariantType).String(),
		comment("The variants of " + t.Name + ".").Const().Defs(defs...),
	}
}

func (e *emitter) variantMethod(d *model.Decl, s *model.Union) jen.Code {
	t := e.names.Types[d]
	var branches []jen.Code
	for _, v := range s.Variants {
		branches = append(branches, jen.Case(e.isSet(v)).Block(jen.Return(jen.Id(e.names.Variants[v].Constant))))
	}
	return comment(`Variant returns the field that is set, or "" if none is.`).
		Func().Params(jen.Id("v").Id(t.Name)).Id(naming.Variant).Params().Id(t.VariantType).Block(
		jen.Switch().Block(branches...),
		jen.Return(jen.Lit("")),
	)
}

// decodeUnion also returns the tables of choices that it refers to.
func (e *emitter) decodeUnion(d *model.Decl, s *model.Union) (body, tables []jen.Code) {
	var byKind []jen.Code
	for _, c := range s.Cases {
		var read []jen.Code
		switch {
		case len(c.Variants) == 1:
			read = e.decodeVariant(d, c.Variants[0])
		case c.Tagged && len(s.Cases) == 1:
			return []jen.Code{e.decodeByTag(d, c)}, nil // looking for the tag refuses other kinds
		case c.Tagged:
			read = []jen.Code{e.decodeByTag(d, c)}
		default:
			name := "choices" + e.suffixes[d]
			if tables != nil || !e.isLocal(d) {
				name = e.privateName(name)
			}
			read = e.decodeByTrial(d, c, name)
			tables = append(tables, e.choices(d, c, name))
		}
		byKind = append(byKind, jen.Case(e.kinds(c.Kinds)...).Block(read...))
	}
	return []jen.Code{jen.Switch(call("d", "Kind")).Block(append(byKind, refuseOthers())...)}, tables
}

func refuseOthers() jen.Code { return jen.Default().Block(call("d", "Refuse")) }

func (e *emitter) decodeByTag(d *model.Decl, c *model.Case) jen.Code {
	method, spell := "Tag", func(tag *source.Value) string { return tag.Text }
	for _, v := range c.Variants {
		if slices.ContainsFunc(v.Tags, func(tag *source.Value) bool { return tag.Kind != source.String }) {
			method, spell = "TagJSON", table.Canonical
		}
	}
	var branches []jen.Code
	for _, v := range c.Variants {
		labels := make([]jen.Code, len(v.Tags))
		for i, tag := range v.Tags {
			labels[i] = text(spell(tag))
		}
		branches = append(branches, cases(labels).Block(e.decodeVariant(d, v)...))
	}
	return jen.Switch(call("d", method, text(c.Tag))).Block(append(branches, refuseOthers())...)
}

func (e *emitter) decodeByTrial(d *model.Decl, c *model.Case, choices string) []jen.Code {
	var branches []jen.Code
	for i, v := range c.Variants {
		branches = append(branches, jen.Case(jen.Lit(i)).Block(e.decodeVariant(d, v)...))
	}
	// Within the head of the loop, Go would copy c for each turn.
	return []jen.Code{
		jen.Id("c").Op(":=").Add(call("d", "Choose", jen.Op("&").Id(choices))),
		jen.For(call("c", "Next")).Block(
			self.code().Op("=").Add(e.typeName(d)).Values(),
			jen.Switch(jen.Id("c").Dot("Variant")).Block(branches...),
		),
	}
}

func (e *emitter) choices(d *model.Decl, c *model.Case, name string) jen.Code {
	variants := make([]jen.Code, len(c.Variants))
	for i, v := range c.Variants {
		required, closed := checks.Outline(v)
		e.hint = e.suffixes[d] + "_" + e.names.Variants[v].Field
		var f matcherFields
		f.add(true, "Schema", e.schemaRef(v.Use.Schema))
		f.add(len(v.Members) > 0, "Members", stringList(v.Members))
		f.add(len(required) > 0, "Required", stringList(required))
		f.add(closed, "Closed", jen.True())
		variants[i] = jen.Values(f...)
	}
	var f matcherFields
	f.add(c.Exclusive, "Exclusive", jen.True())
	f.add(true, "Variants", jen.Index().Add(e.impl("Choice")).Custom(matcherLines, variants...))
	return jen.Var().Id(name).Op("=").Add(e.impl("Choices")).Values(f...)
}

func (e *emitter) decodeVariant(d *model.Decl, v *model.Variant) []jen.Code {
	var code []jen.Code
	if v.ByValue {
		code = append(code, self.dot(naming.Kind).code().Op("=").Add(e.kindOf(v)))
	}
	switch {
	case isNull(v) && v.ByValue:
		return append(code, assert(holds(call("d", "Null")))...)
	case isNull(v):
		return []jen.Code{e.variant(v).code().Op("=").Add(call("d", "Null"))}
	}
	e.hint = e.suffixes[d] + "_" + e.names.Variants[v].Field
	return append(code, e.readSlot(id("d"), e.variant(v), slotOf(v))...)
}

func (e *emitter) encodeUnion(s *model.Union) []jen.Code {
	branches := []jen.Code{jen.Case(jen.Op("!").Id("e").Dot("OneVariant").Add(e.areSet(s)))}
	for _, v := range s.Variants {
		write := []jen.Code{call("e", "Null")}
		if len(discriminants(v)) > 0 {
			write = e.encodeTagged(v)
		} else if !isNull(v) {
			write = e.writeSlot(id("e"), e.variant(v), slotOf(v))
		}
		branches = append(branches, jen.Case(e.isSet(v)).Block(write...))
	}
	return []jen.Code{jen.Switch().Block(branches...)}
}

func (e *emitter) checkUnion(s *model.Union) []condition {
	terms := []condition{holds(e.impl("ExactlyOne").Add(e.areSet(s)))}
	for _, v := range s.Variants {
		switch {
		case isNull(v):
		case v.ByValue:
			terms = append(terms, or(e.isVariant(self, v, false), e.checkSlot(e.variant(v), slotOf(v))))
		default:
			terms = append(terms, e.checkSlot(e.variant(v), slotOf(v)))
		}
	}
	return terms
}
