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
	// forget is what comes before the field is given a whole new value.
	forget []jen.Code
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

// setter prints one setter. Its name and its parameters say what it does, so it has no comment.
func (e *emitter) setter(p settable, name string, params []jen.Code, body ...jen.Code) jen.Code {
	builder := func() *jen.Statement { return jen.Op("*").Id(e.names.Types[p.owner].Builder) }
	// gofmt leaves a short body on one line.
	braces := jen.Options{Open: "{", Close: "}", Separator: ";"}
	return comment(docParagraphs(model.Doc{Deprecated: p.deprecated})...).
		Func().Params(jen.Id("b").Add(builder())).Id(name).Params(params...).Add(builder()).Custom(braces, append(body, jen.Return(jen.Id("b")))...)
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
		if p.tracked || e.takesBuilders(f.Use) {
			p.forget = []jen.Code{gaps("Set", text(p.pointer))}
		}
		switch {
		case f.Preset != nil:
			// It has only one value.
		case e.hasSharedAccess(d, f):
			code = append(code, e.sharedSetter(p, f, position)...)
		default:
			code = append(code, e.with(p)...)
		}
		if p.slot.Nullable && !isAny(f.Use) {
			null := jen.Nil()
			if p.slot.boxed {
				null = e.slotType(p.slot).Values(jen.Id("Present").Op(":").True(), jen.Id("Null").Op(":").True())
			}
			code = append(code, e.setter(p, p.SetNull, nil, append(slices.Clone(p.forget), p.field()().Op("=").Add(null))...))
		}
		if f.Use.Custom == nil {
			code = slices.Concat(code, e.add(p), e.put(p))
		}
	}
	for _, extra := range s.Extras {
		code = append(code, e.put(settable{Member: e.names.Extras[extra], owner: d, slot: slot{Use: model.Use{Shape: extraMap(extra)}}})...)
	}
	return code
}

func (e *emitter) unionSetters(d *model.Decl, s *model.Union) []jen.Code {
	var code []jen.Code
	for _, v := range s.Variants {
		p := settable{Member: e.names.Variants[v], owner: d, slot: slotOf(v), deprecated: v.Doc.Deprecated}
		p.forget = []jen.Code{jen.Op("*").Id("b").Op("=").Id(e.names.Types[d].Builder).Values()}
		if v.ByValue {
			p.forget = append(p.forget, jen.Id("b").Dot("value").Dot(naming.Kind).Op("=").Add(e.kindOf(v)))
		}
		switch {
		case isNull(v) && v.ByValue:
			code = append(code, e.setter(p, p.With, nil, p.forget...))
		case isNull(v):
			code = append(code, e.setter(p, p.With, nil, append(p.forget, p.field()().Op("=").True())...))
		default:
			code = append(code, e.with(p)...)
		}
	}
	return code
}

// takesBuilders reports whether setters take builders for a use or its elements, which may have gaps.
func (e *emitter) takesBuilders(u model.Use) bool {
	if u.Custom != nil {
		return false
	}
	list, _ := u.List()
	entries, _ := u.Map()
	return e.isBuilt(u) || (list != nil && e.isBuilt(list.Item)) || (entries != nil && e.isBuilt(entries.Value))
}

// isBuilt reports whether a value, or one of its variants, comes from a builder.
func (e *emitter) isBuilt(u model.Use) bool {
	return e.builderOf(u) != nil || slices.ContainsFunc(u.Shortcuts(), func(v *model.Variant) bool { return e.builderOf(v.Use) != nil })
}

func (e *emitter) assign(p settable, value jen.Code) jen.Code {
	if p.slot.boxed {
		value = e.slotType(p.slot).Values(jen.Id("Value").Op(":").Add(value), jen.Id("Present").Op(":").True())
	}
	return p.field()().Op("=").Add(value)
}

// with prints the setters of a whole field or variant.
func (e *emitter) with(p settable) []jen.Code {
	if p.slot.Custom == nil {
		if list, ok := p.slot.Underlying().(*model.List); ok {
			return []jen.Code{e.withItems(p, list)}
		}
		if _, isNull := p.slot.Shape.(*model.Null); isNull {
			return []jen.Code{e.withNull(p)}
		}
	}
	name := e.param(p.Param)
	var code []jen.Code
	for _, a := range e.shortcuts(p, "With", name, p.slot, func() *jen.Statement { return text(p.pointer) }) {
		code = append(code, e.withArgument(p, a))
	}
	return append(code, e.withValue(p, name))
}

// withItems takes a list as variadic arguments. With none it sets an empty list.
func (e *emitter) withItems(p settable, list *model.List) jen.Code {
	name := e.param(p.Param)
	item := e.element("item", list.Item, p.below(e.impl("Item").Call(jen.Id("i"))))
	params := []jen.Code{jen.Id(name).Op("...").Add(item.param)}
	if e.builderOf(list.Item) == nil {
		copied := e.impl("Items").Call(jen.Id(name))
		if isScalar(list.Item) && !list.Item.Nullable {
			copied = jen.Append(e.useType(p.slot.Use).Values(), jen.Id(name).Op("..."))
		}
		return e.setter(p, p.With, params, append(slices.Clone(p.forget), e.assign(p, copied))...)
	}
	allocate := e.assign(p, jen.Make(e.useType(p.slot.Use), jen.Len(jen.Id(name))))
	store := p.content()().Index(jen.Id("i")).Op("=").Add(item.value)
	fill := jen.For(jen.List(jen.Id("i"), jen.Id("item")).Op(":=").Range().Id(name)).Block(append(item.prepare, store)...)
	return e.setter(p, p.With, params, slices.Concat(e.apart(p, "AllApart", name, list.Item), p.forget, []jen.Code{allocate, fill})...)
}

// withNull takes no argument, since the field can only be null.
func (e *emitter) withNull(p settable) jen.Code {
	value := jen.Struct().Values()
	if p.slot.pointer {
		value = jen.Op("&").Add(value)
	}
	return e.setter(p, p.With, nil, append(slices.Clone(p.forget), e.assign(p, value))...)
}

// withValue takes one value, or its builder. A nil builder leaves an optional member out, and is null for a
// required one that may be.
func (e *emitter) withValue(p settable, name string) jen.Code {
	_, inStruct := p.owner.Shape.(*model.Struct)
	d := e.builderOf(p.slot.Use)
	needsValue := p.tracked && !p.slot.Nullable
	mayBeNil := inStruct && d != nil && !needsValue
	a := e.argument(name, p.slot, text(p.pointer))
	a.setter = p.With
	switch {
	case !mayBeNil:
		return e.withArgument(p, a)
	case e.isLocal(d) && !p.slot.boxed:
		a.value = nest(jen.Id(name), text(p.pointer))
		return e.withArgument(p, a)
	}
	unset := jen.Nil()
	if p.slot.boxed {
		unset = e.slotType(p.slot).Values()
	}
	body := slices.Concat(e.apart(p, "Apart", name, p.slot.Use), p.forget)
	body = append(body, p.field()().Op("=").Add(unset), jen.If(jen.Id(name).Op("!=").Nil()).Block(e.assign(p, a.value)))
	return e.setter(p, p.With, []jen.Code{jen.Id(name).Add(a.param)}, body...)
}

func (e *emitter) withArgument(p settable, a argument) jen.Code {
	body := e.apart(p, "Apart", a.name, a.use)
	if _, inStruct := p.owner.Shape.(*model.Struct); !inStruct || !a.clearsGaps {
		body = append(body, p.forget...)
	}
	body = append(slices.Concat(body, a.prepare), e.assign(p, a.value))
	return e.setter(p, a.setter, []jen.Code{jen.Id(a.name).Add(a.param)}, body...)
}

// container returns the list or map that a setter adds to, and what must come before. If it is a variant of the
// field's union, that takes the place of any other.
func (e *emitter) container(p settable, variant *model.Variant) (content expr, before []jen.Code) {
	if p.tracked {
		before = append(before, gaps("Extend", text(p.pointer)))
	}
	if variant == nil {
		if p.slot.boxed {
			before = append(before, jen.List(p.field()().Dot("Present"), p.field()().Dot("Null")).Op("=").List(jen.True(), jen.False()))
		}
		return p.content(), before
	}
	field := operand("b.value").dot(p.Field)
	held := p.slot.content(field).dot(e.names.Variants[variant].Field)
	isOther := []condition{compared(true, held.code(), "==", jen.Nil())}
	if p.slot.pointer && !p.slot.boxed {
		isOther = slices.Insert(isOther, 0, compared(true, field.code(), "==", jen.Nil()))
	} else if p.slot.boxed {
		isOther = slices.Insert(isOther, 0, p.slot.isNull(field, true))
	}
	empty := e.useType(p.slot.Use).Values()
	if p.slot.pointer {
		empty = jen.Op("&").Add(empty)
	}
	return held.code, append(before, jen.If(or(isOther...).code).Block(append(slices.Clone(p.forget), e.assign(p, empty))...))
}

// add prints the setters that append to a field's list, if it has one.
func (e *emitter) add(p settable) []jen.Code {
	list, variant := p.slot.List()
	if list == nil {
		return nil
	}
	content, before := e.container(p, variant)
	pointer := func() *jen.Statement { return p.below(e.impl("Item").Call(jen.Len(content()))) }
	whole := e.element("item", list.Item, pointer())
	whole.setter = p.Add
	var code []jen.Code
	for _, a := range append(e.shortcuts(p, "Add", "item", itemSlot(list.Item), pointer), whole) {
		body := slices.Concat(e.apart(p, "Apart", a.name, a.use), before, a.prepare)
		body = append(body, content().Op("=").Append(content(), a.value))
		if a.delegate != nil {
			code = append(code, e.delegating(p, a, p.Add))
		} else {
			code = append(code, e.setter(p, a.setter, []jen.Code{jen.Id(a.name).Add(a.param)}, body...))
		}
	}
	return code
}

// put prints the setters of one entry in a field's map, if it has one.
func (e *emitter) put(p settable) []jen.Code {
	members, variant := p.slot.Map()
	if members == nil {
		return nil
	}
	content, before := e.container(p, variant)
	key := func() *jen.Statement { return tested{"key", slot{Use: members.Key}}.as(jen.String()) }
	pointer := func() *jen.Statement { return p.below(e.impl("Member").Call(key())) }
	whole := e.element("value", members.Value, pointer())
	whole.setter = p.Put
	keyParam := jen.Id("key").Add(e.useType(members.Key))
	var code []jen.Code
	for _, a := range append(e.shortcuts(p, "Put", "value", itemSlot(members.Value), pointer), whole) {
		body := slices.Concat(e.apart(p, "Apart", a.name, a.use), before)
		if e.isBuilt(members.Value) && !a.clearsGaps {
			body = append(body, gaps("Forget", pointer()))
		}
		body = append(body, a.prepare...)
		body = append(body, e.impl("SetEntry").Call(jen.Op("&").Add(content()), jen.Id("key"), a.value))
		if a.delegate != nil {
			code = append(code, e.delegating(p, a, p.Put, keyParam))
		} else {
			code = append(code, e.setter(p, a.setter, []jen.Code{keyParam, jen.Id(a.name).Add(a.param)}, body...))
		}
	}
	return code
}

// delegating prints a setter for one variant that calls the setter for the whole union. Only Put has a key.
func (e *emitter) delegating(p settable, a argument, whole string, key ...jen.Code) jen.Code {
	builder := func() *jen.Statement { return jen.Op("*").Id(e.names.Types[p.owner].Builder) }
	arguments := []jen.Code{a.delegate}
	if key != nil {
		arguments = slices.Insert(arguments, 0, jen.Code(jen.Id("key")))
	}
	return comment(docParagraphs(model.Doc{Deprecated: p.deprecated})...).
		Func().Params(jen.Id("b").Add(builder())).Id(a.setter).Params(append(key, jen.Id(a.name).Add(a.param))...).Add(builder()).
		Add(returns(call("b", whole, arguments...)))
}
