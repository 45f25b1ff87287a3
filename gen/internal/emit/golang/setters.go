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

// setterHead prints a setter up to its body. Its name and its parameters say what it does, so it has no comment.
func (e *emitter) setterHead(p settable, name string, params ...jen.Code) *jen.Statement {
	builder := func() *jen.Statement { return jen.Op("*").Id(e.names.Types[p.owner].Builder) }
	return comment(docParagraphs(model.Doc{Deprecated: p.deprecated})...).
		Func().Params(jen.Id("b").Add(builder())).Id(name).Params(params...).Add(builder())
}

func (e *emitter) setter(p settable, name string, params []jen.Code, body ...jen.Code) jen.Code {
	return e.setterHead(p, name, params...).Block(append(body, jen.Return(jen.Id("b")))...)
}

// storing prints a setter whose last step is a function of the runtime that changes a variable and returns b.
func (e *emitter) storing(head *jen.Statement, before []jen.Code, function string, variable expr, args ...jen.Code) jen.Code {
	args = slices.Insert(args, 0, jen.Code(jen.Id("b")), jen.Code(jen.Op("&").Add(variable())))
	return literalFunc(head, append(slices.Clone(before), jen.Return(e.impl(function).Call(args...)))...)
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
			code = append(code, e.storing(e.setterHead(p, p.SetNull), p.forget, "Store", p.field(), null))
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
		case len(discriminants(v)) > 0:
			code = append(code, e.withTagged(p, v))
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
	entries, _, _ := u.Entries()
	return e.isBuilt(u) || (list != nil && e.isBuilt(list.Item)) || (entries != nil && e.isBuilt(entries.Value))
}

// isBuilt reports whether a value, or one of its variants, comes from a builder.
func (e *emitter) isBuilt(u model.Use) bool {
	return e.builderOf(u) != nil || slices.ContainsFunc(u.Shortcuts(), func(v *model.Variant) bool { return e.builderOf(v.Use) != nil })
}

func (e *emitter) assign(p settable, value jen.Code) jen.Code {
	return p.field()().Op("=").Add(e.boxed(p, value))
}

// boxed returns the field's value for the content of its slot.
func (e *emitter) boxed(p settable, content jen.Code) jen.Code {
	if !p.slot.boxed {
		return content
	}
	return e.slotType(p.slot).Values(jen.Id("Value").Op(":").Add(content), jen.Id("Present").Op(":").True())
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
	const name = "v"
	var code []jen.Code
	for _, a := range e.shortcuts(p, "With", name, p.slot, func() *jen.Statement { return text(p.pointer) }) {
		code = append(code, e.withArgument(p, a))
	}
	return append(code, e.withValue(p, name))
}

// withItems takes a list as variadic arguments. With none it sets an empty list.
func (e *emitter) withItems(p settable, list *model.List) jen.Code {
	const name = "items"
	item := e.element("item", list.Item, p.below(e.impl("Item").Call(jen.Id("i"))))
	params := []jen.Code{jen.Id(name).Op("...").Add(item.param)}
	if e.builderOf(list.Item) == nil {
		copied := e.impl("Items").Call(jen.Id(name))
		if isScalar(list.Item) && !list.Item.Nullable {
			copied = jen.Append(e.useType(p.slot.Use).Values(), jen.Id(name).Op("..."))
		}
		return e.storing(e.setterHead(p, p.With, params...), p.forget, "Store", p.field(), e.boxed(p, copied))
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
		a.value = e.nest(d, jen.Id(name), text(p.pointer))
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
	head := e.setterHead(p, a.setter, jen.Id(a.name).Add(a.param))
	_, inStruct := p.owner.Shape.(*model.Struct)
	if inStruct && p.forget != nil && e.builderOf(a.use) == nil {
		return e.storing(head, nil, "StoreAt", p.field(), e.boxed(p, a.value), jen.Op("&").Id("b").Dot("gaps"), text(p.pointer))
	}
	body := e.apart(p, "Apart", a.name, a.use)
	if !inStruct || !a.clearsGaps {
		body = append(body, p.forget...)
	}
	return e.storing(head, slices.Concat(body, a.prepare), "Store", p.field(), e.boxed(p, a.value))
}
