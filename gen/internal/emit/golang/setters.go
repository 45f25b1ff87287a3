package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// settable is a field or a variant as its setters see it.
type settable struct {
	*naming.Member
	owner      *model.Decl
	slot       slot
	pointer    string // within the owner's JSON
	tracked    bool   // it is a gap until it is set
	deprecated bool
}

func (p settable) field() expr { return id("b").dot("value").dot(p.Field) }

// content is the list or map that the field holds.
func (p settable) content() expr { return p.slot.value(p.field()) }

// below returns the pointer of something within the field.
func (p settable) below(step *jen.Statement) *jen.Statement {
	if p.pointer == "" {
		return step
	}
	return text(p.pointer).Op("+").Add(step)
}

// gaps calls a method of the builder's gaps: the required members that have not been set yet.
func gaps(method string, args ...jen.Code) jen.Code {
	return jen.Id("b").Dot("gaps").Dot(method).Call(args...)
}

func (e *emitter) setter(p settable, name, doc string, params []jen.Code, body ...jen.Code) jen.Code {
	builder := func() *jen.Statement { return jen.Op("*").Id(e.names.Types[p.owner].Builder) }
	return comment(docParagraphs(model.Doc{Description: name + " " + doc, Deprecated: p.deprecated})...).
		Func().Params(jen.Id("b").Add(builder())).Id(name).Params(params...).Add(builder()).Block(append(body, jen.Return(jen.Id("b")))...)
}

func (e *emitter) structSetters(d *model.Decl, s *model.Struct) []jen.Code {
	var code []jen.Code
	for position, f := range s.Fields {
		p := settable{
			Member:     e.names.Fields[f],
			owner:      d,
			slot:       e.fieldSlot(f),
			pointer:    impl.Member(f.Name),
			tracked:    isTracked(f),
			deprecated: f.Doc.Deprecated,
		}
		var forget []jen.Code
		if p.tracked || e.takesBuilders(f.Use) {
			forget = []jen.Code{gaps("Set", text(p.pointer))}
		}
		doc := "sets " + p.Field + "."
		switch {
		case f.Preset != nil:
			// It has only one value.
		case e.hasSharedAccess(d, f):
			code = append(code, e.sharedSetter(p, doc, f, position)...)
		default:
			code = append(code, e.with(p, doc, forget))
		}
		if p.slot.Nullable && !isAny(f.Use) {
			null := jen.Nil()
			if p.slot.boxed {
				null = e.slotType(p.slot).Values(jen.Id("Present").Op(":").True(), jen.Id("Null").Op(":").True())
			}
			code = append(code, e.setter(p, p.SetNull, "sets "+p.Field+" to null.", nil,
				append(slices.Clone(forget), p.field()().Op("=").Add(null))...))
		}
		switch shape := f.Use.Underlying().(type) {
		case *model.List:
			if f.Use.Custom == nil {
				code = append(code, e.add(p, shape))
			}
		case *model.Map:
			if f.Use.Custom == nil {
				code = append(code, e.put(p, shape))
			}
		}
	}
	for _, extra := range s.Extras {
		members := extraMap(extra)
		code = append(code, e.put(settable{Member: e.names.Extras[extra], owner: d, slot: slot{Use: model.Use{Shape: members}}}, members))
	}
	return code
}

func (e *emitter) unionSetters(d *model.Decl, s *model.Union) []jen.Code {
	var code []jen.Code
	for _, v := range s.Variants {
		p := settable{Member: e.names.Variants[v], owner: d, slot: variantSlot(v.Use), deprecated: v.Doc.Deprecated}
		reset := jen.Op("*").Id("b").Op("=").Id(e.names.Types[d].Builder).Values()
		doc := "makes " + p.Field + " the variant."
		if isNull(v) {
			code = append(code, e.setter(p, p.With, doc, nil, reset, p.field()().Op("=").True()))
		} else {
			code = append(code, e.with(p, doc, []jen.Code{reset}))
		}
	}
	return code
}

// takesBuilders reports whether setters take builders for a use or its elements, which may have gaps.
func (e *emitter) takesBuilders(u model.Use) bool {
	switch s := u.Underlying().(type) {
	case *model.List:
		return u.Custom == nil && e.builderOf(s.Item) != nil
	case *model.Map:
		return u.Custom == nil && e.builderOf(s.Value) != nil
	default:
		return e.builderOf(u) != nil
	}
}

// argument is a setter's parameter.
type argument struct {
	param   *jen.Statement // its type
	prepare []jen.Code     // cuts its ties to the caller's memory
	value   *jen.Statement // the slot's content
}

func (e *emitter) argument(name string, s slot, pointer *jen.Statement) argument {
	d := e.builderOf(s.Use)
	if d == nil {
		a := argument{param: e.useType(s.Use), value: jen.Id(name)}
		if s.pointer {
			a.value = jen.Op("&").Id(name)
		}
		if !isScalar(s.Use) {
			a.prepare = []jen.Code{e.detach(jen.Id(name))}
		}
		return a
	}
	t, gaps := e.names.Types[d], jen.Op("&").Id("b").Dot("gaps")
	a := argument{param: jen.Op("*").Add(e.qualified(d, t.Builder)), value: call(name, "nest", gaps, pointer)}
	e.nested[d] = true
	if !e.isLocal(d) {
		a.value = e.impl("Adopt").Call(gaps, pointer, jen.Qual("cmp", "Or").Call(jen.Id(name), e.qualified(d, t.New).Call()).Dot(naming.Build))
	}
	if !s.pointer {
		a.value = jen.Op("*").Add(a.value)
	}
	return a
}

// element is argument for an item or a map's value, where a pointer stands for a nullable scalar.
func (e *emitter) element(name string, u model.Use, pointer *jen.Statement) argument {
	s := itemSlot(u)
	if s.pointer && e.builderOf(u) == nil {
		return argument{e.slotType(s), []jen.Code{e.detach(jen.Id(name))}, jen.Id(name)}
	}
	a := e.argument(name, s, pointer)
	if s.pointer { // a nil builder is null
		nested := id("nested")
		a.prepare = []jen.Code{jen.Var().Add(nested()).Add(e.slotType(s)), jen.If(jen.Id(name).Op("!=").Nil()).Block(nested().Op("=").Add(a.value))}
		a.value = nested()
	}
	return a
}

// apart returns what a setter starts with where a builder may be passed to itself, as in b.WithNext(b).
func (e *emitter) apart(p settable, helper, name string, u model.Use) []jen.Code {
	if e.builderOf(u) != p.owner {
		return nil
	}
	return []jen.Code{jen.Id(name).Op("=").Add(e.impl(helper)).Call(jen.Id("b"), jen.Id(name))}
}

func (e *emitter) assign(p settable, value jen.Code) jen.Code {
	if p.slot.boxed {
		value = e.slotType(p.slot).Values(jen.Id("Value").Op(":").Add(value), jen.Id("Present").Op(":").True())
	}
	return p.field()().Op("=").Add(value)
}

// with prints the setter of a whole field or variant. Its body starts with the statements in before.
func (e *emitter) with(p settable, doc string, before []jen.Code) jen.Code {
	if p.slot.Custom == nil {
		if list, ok := p.slot.Underlying().(*model.List); ok {
			return e.withItems(p, list, doc, before)
		}
		if _, isNull := p.slot.Shape.(*model.Null); isNull {
			return e.withNull(p, doc, before)
		}
	}
	return e.withValue(p, doc, before)
}

// withItems takes a list as variadic arguments.
func (e *emitter) withItems(p settable, list *model.List, doc string, before []jen.Code) jen.Code {
	name := e.param(p.Param)
	item := e.element("item", list.Item, p.below(e.impl("Item").Call(jen.Id("i"))))
	var body []jen.Code
	if e.builderOf(list.Item) == nil {
		copied := jen.Append(e.useType(p.slot.Use).Values(), jen.Id(name).Op("..."))
		body = append(slices.Clone(before), e.assign(p, copied))
		if item.prepare != nil {
			body = append(body, e.detach(p.field()()))
		}
	} else {
		allocate := e.assign(p, jen.Make(e.useType(p.slot.Use), jen.Len(jen.Id(name))))
		store := p.content()().Index(jen.Id("i")).Op("=").Add(item.value)
		fill := jen.For(jen.List(jen.Id("i"), jen.Id("item")).Op(":=").Range().Id(name)).Block(append(item.prepare, store)...)
		body = slices.Concat(e.apart(p, "AllApart", name, list.Item), before, []jen.Code{allocate, fill})
	}
	params := []jen.Code{jen.Id(name).Op("...").Add(item.param)}
	return e.setter(p, p.With, doc+" With no arguments it sets an empty list.", params, body...)
}

// withNull takes no argument, since the field can only be null.
func (e *emitter) withNull(p settable, doc string, before []jen.Code) jen.Code {
	value := jen.Struct().Values()
	if p.slot.pointer {
		value = jen.Op("&").Add(value)
	}
	return e.setter(p, p.With, doc, nil, append(slices.Clone(before), e.assign(p, value))...)
}

// withValue takes one value, or its builder.
func (e *emitter) withValue(p settable, doc string, before []jen.Code) jen.Code {
	name := e.param(p.Param)
	a := e.argument(name, p.slot, text(p.pointer))
	body := slices.Concat(e.apart(p, "Apart", name, p.slot.Use), before, a.prepare)
	unlessNil := func(meaning string, otherwise jen.Code) {
		doc += " A nil builder " + meaning + "."
		body = append(body, p.field()().Op("=").Add(otherwise), jen.If(jen.Id(name).Op("!=").Nil()).Block(e.assign(p, a.value)))
	}
	_, inStruct := p.owner.Shape.(*model.Struct)
	takesBuilder := e.builderOf(p.slot.Use) != nil
	needsValue := p.tracked && !p.slot.Nullable
	switch {
	case !inStruct || !takesBuilder || needsValue:
		body = append(body, e.assign(p, a.value))
	case p.slot.boxed:
		unlessNil("leaves it out", e.slotType(p.slot).Values())
	case p.slot.Nullable:
		unlessNil("is null", jen.Nil())
	default:
		unlessNil("leaves it out", jen.Nil())
	}
	return e.setter(p, p.With, doc, []jen.Code{jen.Id(name).Add(a.param)}, body...)
}

// extend returns what must come before adding to a field's list or map.
func (p settable) extend() []jen.Code {
	var code []jen.Code
	if p.tracked {
		code = append(code, gaps("Extend", text(p.pointer)))
	}
	if p.slot.boxed {
		code = append(code, jen.List(p.field()().Dot("Present"), p.field()().Dot("Null")).Op("=").List(jen.True(), jen.False()))
	}
	return code
}

func (e *emitter) add(p settable, list *model.List) jen.Code {
	item := e.element("item", list.Item, p.below(e.impl("Item").Call(jen.Len(p.content()()))))
	body := slices.Concat(e.apart(p, "Apart", "item", list.Item), p.extend(), item.prepare)
	body = append(body, p.content()().Op("=").Append(p.content()(), item.value))
	params := []jen.Code{jen.Id("item").Add(item.param)}
	return e.setter(p, p.Add, "appends to "+p.Field+".", params, body...)
}

func (e *emitter) put(p settable, members *model.Map) jen.Code {
	key := func() *jen.Statement { return tested{"key", slot{Use: members.Key}}.as(jen.String()) }
	pointer := func() *jen.Statement { return p.below(e.impl("Member").Call(key())) }
	value := e.element("value", members.Value, pointer())
	body := append(e.apart(p, "Apart", "value", members.Value), p.extend()...)
	if e.builderOf(members.Value) != nil {
		body = append(body, gaps("Forget", pointer()))
	}
	body = append(body, value.prepare...)
	body = append(body,
		jen.If(p.content()().Op("==").Nil()).Block(p.content()().Op("=").Add(e.useType(p.slot.Use)).Values()),
		p.content()().Index(jen.Id("key")).Op("=").Add(value.value),
	)
	params := []jen.Code{jen.Id("key").Add(e.useType(members.Key)), jen.Id("value").Add(value.param)}
	return e.setter(p, p.Put, "sets one entry of "+p.Field+".", params, body...)
}
