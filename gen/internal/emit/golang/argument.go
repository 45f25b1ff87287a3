package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// argument is a setter's parameter, and the way from it to the content of a slot.
type argument struct {
	setter, name string
	use          model.Use
	param        *jen.Statement // its type
	prepare      []jen.Code
	value        *jen.Statement // shares no memory with the caller
	// clearsGaps says that making the value also drops the gaps of the one that it replaces.
	clearsGaps bool
	// delegate, for a variant, is what to pass to the setter of the whole union, if that will do.
	delegate *jen.Statement
}

// argument takes a value, or its builder. A nil builder counts as an empty one.
func (e *emitter) argument(name string, s slot, pointer *jen.Statement) argument {
	a := argument{name: name, use: s.Use}
	d := e.builderOf(s.Use)
	if d == nil {
		a.param, a.value = e.useType(s.Use), jen.Id(name)
		sharesMemory := !isScalar(s.Use) && !holdsScalars(s.Use)
		switch {
		case s.pointer && sharesMemory:
			a.value = e.copied(jen.Op("&").Id(name))
		case s.pointer:
			a.value = jen.Op("&").Id(name)
		case sharesMemory:
			a.value = e.copied(jen.Id(name))
		}
		return a
	}
	t := e.names.Types[s.Shape.(*model.Ref).Spelled()]
	a.param = jen.Op("*").Add(e.qualified(d, t.Builder))
	empty := e.qualified(d, t.New).Call()
	if e.isLocal(d) {
		a.value, a.clearsGaps = e.nest(d, jen.List(jen.Id(name), empty), pointer), true
	} else {
		builder := jen.Qual("cmp", "Or").Call(jen.Id(name), empty)
		a.value = e.impl("Adopt").Call(jen.Op("&").Id("b").Dot("gaps"), pointer, builder.Dot(naming.Build))
	}
	if !s.pointer {
		a.value = jen.Op("*").Add(a.value)
	}
	return a
}

// nest returns a pointer to a copy of the value of the first builder in a list that is not nil, or else nil.
func (e *emitter) nest(d *model.Decl, builders, pointer *jen.Statement) *jen.Statement {
	return e.impl("Nested").Call(jen.Op("&").Id("b").Dot("gaps"), pointer, builders).Assert(jen.Op("*").Add(e.typeName(d)))
}

// element is argument for an item or a map's value, where a nil pointer or a nil builder is null.
func (e *emitter) element(name string, u model.Use, pointer *jen.Statement) argument {
	s, d := itemSlot(u), e.builderOf(u)
	if s.pointer && d == nil {
		return argument{name: name, use: u, param: e.slotType(s), value: e.copied(jen.Id(name))}
	}
	a := e.argument(name, s, pointer)
	switch {
	case s.pointer && e.isLocal(d):
		a.value = e.nest(d, jen.Id(name), pointer)
	case s.pointer:
		nested := id("nested")
		a.prepare = []jen.Code{jen.Var().Add(nested()).Add(e.slotType(s)), jen.If(jen.Id(name).Op("!=").Nil()).Block(nested().Op("=").Add(a.value))}
		a.value = nested()
	}
	return a
}

// shortcuts returns an argument for each variant of a slot's union that has a setter of its own.
func (e *emitter) shortcuts(p settable, verb, name string, s slot, pointer expr) []argument {
	var all []argument
	for _, v := range s.Shortcuts() {
		setter := p.Shortcuts[naming.Shortcut{Verb: verb, Variant: v}]
		if setter == nil {
			continue
		}
		a := e.argument(name, slotOf(v), pointer())
		a.setter = *setter
		a.value = e.unionOf(s.Decl(), v, a.value)
		if s.pointer {
			a.value = jen.Op("&").Add(a.value)
		}
		if e.builderOf(s.Use) == nil && e.builderOf(v.Use) == nil {
			a.delegate = a.value
		}
		all = append(all, a)
	}
	return all
}

// apart returns what a setter starts with where a builder may be passed to itself, as in b.WithNext(b).
func (e *emitter) apart(p settable, helper, name string, u model.Use) []jen.Code {
	if e.builderOf(u) != p.owner {
		return nil
	}
	return []jen.Code{jen.Id(name).Op("=").Add(e.impl(helper)).Call(jen.Id("b"), jen.Id(name))}
}
