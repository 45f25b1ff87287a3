package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func (e *emitter) getters(d *model.Decl) []jen.Code {
	if e.NoGetters {
		return nil
	}
	var code []jen.Code
	for position, f := range fieldsOf(d) {
		if f.Default == nil && e.hasSharedAccess(d, f) {
			code = append(code, e.sharedGetter(d, f, position)...)
		} else {
			code = append(code, e.getter(d, f, e.names.Fields[f], e.fieldSlot(f)))
		}
		if e.names.Fields[f].Has != "" {
			code = append(code, e.presenceTest(d, e.names.Fields[f]))
		}
	}
	if union, ok := d.Shape.(*model.Union); ok && !union.OfScalars() {
		for _, v := range union.Variants {
			if !isNull(v) {
				f := &model.Field{Use: v.Use, Doc: v.Doc}
				code = append(code, e.getter(d, f, e.names.Variants[v], variantSlot(v.Use)))
			}
		}
	}
	return code
}

// getter returns structs by pointer, so that calls can be chained through absent members.
func (e *emitter) getter(d *model.Decl, f *model.Field, m *naming.Member, s slot) jen.Code {
	e.hint = e.suffixes[d] + "_" + m.Field
	x := self.dot(m.Field)
	result := slot{Use: f.Use, pointer: recordOf(f.Use) != nil && !holdsScalars(f.Use)}
	value := s.content(x).code()
	if result.pointer {
		value = s.content(x).address()
	}
	zero, fallback := e.zero(result), e.defaultValue(f, result)

	if short := e.shortGetter(m.Field, s, result, fallback); short != nil {
		return e.getterHead(d, f, m).Add(e.slotType(result)).Add(returns(short))
	}

	unset := jen.Id("v").Op("==").Nil()
	isNull := s.isNull(x, true).code
	hasDefault := fallback != nil
	dereferences := s.pointer && !result.pointer
	// An absent member gives the default. A null gives the zero value, so it needs a test of its own only
	// where there is a default.
	var body []jen.Code
	switch {
	case s.boxed && !hasDefault:
		unset.Op("||").Add(x.code()).Dot("IsZero").Call().Op("||").Add(isNull)
	case s.boxed:
		unset.Op("||").Add(x.code()).Dot("IsZero").Call()
		body = []jen.Code{jen.If(isNull).Block(jen.Return(zero))}
	case hasDefault && s.Nullable && dereferences:
		body = []jen.Code{jen.If(isNull).Block(jen.Return(zero))}
	case hasDefault && s.omitsNil, dereferences:
		unset.Op("||").Add(x.code()).Op("==").Nil()
	case hasDefault && s.zeroIsAbsent:
		unset.Op("||").Add(s.isThere(x, false).code)
	}
	if !hasDefault {
		fallback = zero
	}
	body = append([]jen.Code{jen.If(unset).Block(jen.Return(fallback))}, append(body, jen.Return(value))...)
	return e.getterHead(d, f, m).Add(e.slotType(result)).Block(body...)
}

// shortGetter returns the one expression that most getters are, or nil. fallback is the field's default, if any.
func (e *emitter) shortGetter(name string, held, result slot, fallback *jen.Statement) *jen.Statement {
	field := e.impl("OrZero").Call(jen.Id("v")).Dot(name)
	dereferences := held.pointer && !result.pointer
	switch {
	case held.boxed && fallback == nil && result.pointer && !held.pointer:
		return e.impl("Held").Call(jen.Op("&").Add(field))
	case held.boxed && fallback == nil && !held.pointer:
		return field.Dot("Or").Call(e.zero(result))
	case held.boxed || (result.pointer && !held.pointer):
		return nil
	case fallback == nil && dereferences:
		return e.impl("Value").Call(field)
	case fallback == nil:
		return field
	case dereferences && !held.Nullable && isScalar(held.Use):
		return e.impl("ValueOr").Call(field, fallback)
	default:
		return nil
	}
}

// presenceTest prints the method that is true for a null too.
func (e *emitter) presenceTest(d *model.Decl, m *naming.Member) jen.Code {
	isThere := jen.Id("v").Op("!=").Nil().Op("&&").Op("!").Id("v").Dot(m.Field).Dot("IsZero").Call()
	return jen.Func().Params(jen.Id("v").Op("*").Add(e.typeName(d))).Id(m.Has).Params().Bool().Add(returns(isThere))
}

// getterHead prints a getter up to its result. It has a comment only if there is more to say than its name does.
func (e *emitter) getterHead(d *model.Decl, f *model.Field, m *naming.Member) *jen.Statement {
	doc := model.Doc{Deprecated: f.Doc.Deprecated}
	return comment(docParagraphs(doc)...).Func().Params(jen.Id("v").Op("*").Add(e.typeName(d))).Id(m.Get).Params()
}

func (e *emitter) zero(s slot) *jen.Statement {
	switch {
	case s.pointer || hasNil(s.Use):
		return jen.Nil()
	case s.Custom != nil:
		return jen.Op("*").New(e.useType(s.Use))
	case isScalar(s.Use):
		return scalarZero(s.Underlying())
	default:
		return e.useType(s.Use).Values()
	}
}

// defaultValue returns an expression that makes a field's default anew, or nil if it has none.
func (e *emitter) defaultValue(f *model.Field, result slot) *jen.Statement {
	switch {
	case f.Default == nil || f.Default.Kind == source.Null:
		return nil
	case isScalar(f.Use):
		return literal(f.Use.Underlying(), f.Default)
	}
	return e.decoded(f.Default, result)
}

// decoded returns an expression that makes a valid value anew, by decoding it.
func (e *emitter) decoded(v *source.Value, result slot) *jen.Statement {
	result.Nullable = false
	return e.impl("Decoded").Call(text(string(v.JSON())), e.typedReader(result))
}
