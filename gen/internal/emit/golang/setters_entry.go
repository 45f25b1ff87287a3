package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// container returns the list or map that a setter adds to, and what must come before. If it is a variant of the
// field's union, any other that is set stays so. Build then fails, and nothing is dropped in silence. group is set
// where the map is within a struct.
func (e *emitter) container(p settable, variant *model.Variant, group *model.Extra) (content expr, before []jen.Code) {
	if p.tracked {
		before = append(before, gaps("Extend", text(p.pointer)))
	}
	if p.slot.boxed {
		before = append(before, jen.List(p.field()().Dot("Present"), p.field()().Dot("Null")).Op("=").List(jen.True(), jen.False()))
	}
	if variant == nil && group == nil {
		return p.content(), before
	}
	holder := p.slot.content(operand("b.value").dot(p.Field))
	if p.slot.pointer {
		before = append(before, e.allocated(holder.address))
	}
	if variant != nil {
		holder = holder.dot(e.names.Variants[variant].Field)
	}
	if variant != nil && group != nil {
		before = append(before, e.allocated(holder.code))
	}
	if group != nil {
		holder = holder.dot(e.names.Extras[group].Field)
	}
	return holder.code, before
}

// allocated prints a statement after which a pointer is not nil.
func (e *emitter) allocated(pointer expr) jen.Code {
	return pointer().Op("=").Add(e.impl("OrZero")).Call(pointer())
}

// add prints the setters that append to a field's list, if it has one.
func (e *emitter) add(p settable) []jen.Code {
	list, variant := p.slot.List()
	if list == nil {
		return nil
	}
	content, before := e.container(p, variant, nil)
	pointer := func() *jen.Statement { return p.below(e.impl("Item").Call(jen.Len(content()))) }
	whole := e.element("item", list.Item, pointer())
	whole.setter = p.Add
	var code []jen.Code
	for _, a := range append(e.shortcuts(p, "Add", "item", itemSlot(list.Item), pointer), whole) {
		if a.delegate != nil {
			code = append(code, e.delegating(p, a, p.Add))
			continue
		}
		body := slices.Concat(e.apart(p, "Apart", a.name, a.use), before, a.prepare)
		head := e.setterHead(p, a.setter, jen.Id(a.name).Add(a.param))
		code = append(code, e.storing(head, body, "StoreItem", content, a.value))
	}
	return code
}

// put prints the setters of one entry in a field's map, if it has one.
func (e *emitter) put(p settable) []jen.Code {
	members, variant, group := p.slot.Entries()
	if members == nil {
		return nil
	}
	content, before := e.container(p, variant, group)
	key := func() *jen.Statement { return tested{"key", slot{Use: members.Key}}.as(jen.String()) }
	pointer := func() *jen.Statement { return p.below(e.impl("Member").Call(key())) }
	whole := e.element("value", members.Value, pointer())
	whole.setter = p.Put
	keyParam := jen.Id("key").Add(e.useType(members.Key))
	var code []jen.Code
	for _, a := range append(e.shortcuts(p, "Put", "value", itemSlot(members.Value), pointer), whole) {
		if a.delegate != nil {
			code = append(code, e.delegating(p, a, p.Put, keyParam))
			continue
		}
		body := slices.Concat(e.apart(p, "Apart", a.name, a.use), before)
		if e.isBuilt(members.Value) && !a.clearsGaps {
			body = append(body, gaps("Forget", pointer()))
		}
		body = append(body, a.prepare...)
		head := e.setterHead(p, a.setter, keyParam, jen.Id(a.name).Add(a.param))
		code = append(code, e.storing(head, body, "StoreEntry", content, jen.Id("key"), a.value))
	}
	return code
}

// delegating prints a setter for one variant that calls the setter for the whole union. Only Put has a key.
func (e *emitter) delegating(p settable, a argument, whole string, key ...jen.Code) jen.Code {
	arguments := []jen.Code{a.delegate}
	if key != nil {
		arguments = slices.Insert(arguments, 0, jen.Code(jen.Id("key")))
	}
	return e.setterHead(p, a.setter, append(key, jen.Id(a.name).Add(a.param))...).Add(returns(call("b", whole, arguments...)))
}
