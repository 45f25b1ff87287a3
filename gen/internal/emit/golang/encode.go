package golang

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// encoder prints the function that writes a type.
func (e *emitter) encoder(d *model.Decl) []jen.Code {
	var body, beside []jen.Code
	switch s := d.Shape.(type) {
	case *model.Struct:
		body, beside = e.encodeStruct(d, s)
	case *model.Tuple:
		body = e.encodeTuple(s)
	case *model.Union:
		body = e.encodeUnion(s)
	case *model.Any, *model.Never:
		body = []jen.Code{call("e", "Any", jen.Id("v.Value"))}
	default:
		body = []jen.Code{e.writeShape(id("e"), declared(d))}
	}
	head := jen.Func().Add(e.codec("encode", d)).Params(e.encoderParam(), jen.Id("v").Op("*").Add(e.typeName(d)))
	return append([]jen.Code{head.Block(body...)}, beside...)
}

func (e *emitter) encoderParam() jen.Code { return jen.Id("e").Op("*").Add(e.impl("Encoder")) }

// quotedName is a member's name as an encoder writes it.
func quotedName(name string) string { return string(impl.AppendQuoted(nil, name)) + ":" }

// encodeStruct also returns the functions that a wide struct is split into.
func (e *emitter) encodeStruct(d *model.Decl, s *model.Struct) (body, parts []jen.Code) {
	stops := []condition{holdsIf(false, call("e", "Object"))}
	if s.NonObject != 0 {
		isSet := compared(true, self.dot(naming.NonObject).code(), "!=", jen.Nil())
		stops = slices.Insert(stops, 0, and(isSet, holds(call("e", "Instead", self.code(), jen.Lit(naming.NonObject)))))
	}
	if s.Null {
		stops = slices.Insert(stops, 0, and(holds(self.dot(naming.Null).code()), holds(call("e", "Instead", self.code(), jen.Lit(naming.Null)))))
	}
	if len(s.Fields) > widestStruct {
		var calls []jen.Code
		calls, parts = e.encodeWideStruct(d, s)
		body = append(body, calls...)
	} else {
		body = append(body, e.encodeFields(d, s.Fields)...)
	}
	for _, extra := range s.Extras {
		x := self.dot(e.names.Extras[extra].Field).code()
		switch {
		case isAny(extra.Value) && len(s.Extras) == 1 && e.listsAllNames(d, s):
			body = append(body, call("e", "Unlisted", x, e.schemaRef(d.Schema)))
		case isAny(extra.Value):
			body = append(body, call("e", "Extra", x))
		default:
			body = append(body, e.impl("WriteExtra").Call(jen.Id("e"), x, e.writer(itemSlot(extra.Value))))
		}
	}
	body = append(body, call("e", "EndObject"))
	if len(stops) == 1 {
		return []jen.Code{jen.If(call("e", "Object")).Block(body...)}, parts
	}
	return slices.Insert(body, 0, jen.Code(jen.If(or(stops...).code).Block(jen.Return()))), parts
}

func (e *emitter) encodeFields(d *model.Decl, fields []*model.Field) []jen.Code {
	var code []jen.Code
	for _, f := range fields {
		e.hint = e.suffixes[d] + "_" + e.names.Fields[f].Field
		code = append(code, e.encodeMember(text(quotedName(f.Name)), self.dot(e.names.Fields[f].Field), f)...)
	}
	return code
}

// encodeMember writes the field x with its quoted name, unless it is absent.
func (e *emitter) encodeMember(name jen.Code, x operand, f *model.Field) []jen.Code {
	if write := e.writeOptional(name, x, f); write != nil {
		return []jen.Code{write}
	}
	return e.encodeField(x, f, call("e", "Name", name))
}

// writeOptional returns the one call that writes a member unless it is absent, or nil if the runtime has none.
func (e *emitter) writeOptional(name jen.Code, x operand, f *model.Field) jen.Code {
	s := e.fieldSlot(f)
	value := slot{Use: s.Use}
	value.Nullable = false
	write := func(function string, args ...jen.Code) jen.Code {
		return e.impl(function).Call(append([]jen.Code{jen.Id("e"), name}, args...)...)
	}
	switch {
	case s.Custom != nil || isFixed(f) || (s.boxed && s.pointer):
		return nil
	case s.boxed:
		return write("WriteNullable", x.address(), e.writer(value))
	case !s.omitsNil:
		return nil
	case s.pointer:
		return write("WriteOptional", x.code(), e.writer(value))
	}
	switch shape := s.Underlying().(type) {
	case *model.List:
		if s.Decl() == nil || e.hasNamedWriter(itemSlot(shape.Item)) {
			return write("WriteOptionalList", x.code(), e.writer(itemSlot(shape.Item)))
		}
	case *model.Map:
		if s.Decl() == nil || e.hasNamedWriter(itemSlot(shape.Value)) {
			return write("WriteOptionalMap", x.code(), e.writer(itemSlot(shape.Value)))
		}
	}
	return nil
}

// encodeField writes a field after begin, a call that gives the encoder back.
func (e *emitter) encodeField(x operand, f *model.Field, begin *jen.Statement) []jen.Code {
	s := e.fieldSlot(f)
	var write []jen.Code
	switch {
	case isFixed(f):
		fixed := call("e", "Raw", jen.Index().Byte().Call(text(string(f.Fixed.JSON()))))
		return []jen.Code{begin, jen.If(x.code().Op("==").Nil()).Block(fixed).Else().Block(e.writeSlot(id("e"), x, s)...)}
	case isFilledIn(f):
		v := tested{x, slot{Use: f.Use}}
		filled := jen.Qual("cmp", "Or").Call(v.as(e.shapeType(v.shape())), literal(v.shape(), f.Preset))
		write = []jen.Code{begin.Dot(writeKind(v.shape())).Call(filled)}
	case s.boxed || (s.Nullable && !isAny(s.Use)):
		write = append([]jen.Code{begin}, e.writeSlot(id("e"), x, s)...)
	default:
		write = e.writeSlot(firstThen(begin, "e"), x, s)
	}
	if isThere := s.isThere(x, true); !isThere.isTrue() {
		return []jen.Code{jen.If(isThere.code).Block(write...)}
	}
	return write
}

// isFilledIn reports whether a field's zero stands for its one value, which is another.
func isFilledIn(f *model.Field) bool {
	return f.Preset != nil && !slices.Contains([]string{`""`, "0", "false"}, table.Canonical(f.Preset))
}

// isFixed reports whether a field is a list or a map whose nil stands for its one value.
func isFixed(f *model.Field) bool { return f.Fixed != nil && hasNil(f.Use) }

func (e *emitter) encodeTuple(s *model.Tuple) []jen.Code {
	stop := call("e", "Stopped")
	if set := e.tupleItemsSet(s); len(set) > 1 {
		stop = jen.Op("!").Id("e").Dot("NoHole").Add(listed("(", ")", set))
	}
	body := []jen.Code{jen.If(stop).Block(jen.Return()), call("e", "Array")}
	for _, f := range s.Items {
		body = append(body, e.encodeField(self.dot(e.names.Fields[f].Field), f, call("e", "NextItem"))...)
	}
	if s.Rest != nil {
		body = append(body, e.impl("WriteItems").Call(jen.Id("e"), self.dot(naming.Rest).code(), e.writer(itemSlot(*s.Rest))))
	}
	return append(body, call("e", "EndArray"))
}

// tupleItemsSet returns, from the first item that may be absent on, whether each is there.
func (e *emitter) tupleItemsSet(s *model.Tuple) []jen.Code {
	var set []jen.Code
	for _, f := range s.Items {
		if isThere := e.fieldSlot(f).isThere(self.dot(e.names.Fields[f].Field), true); set != nil || !isThere.isTrue() {
			set = append(set, isThere.expression())
		}
	}
	if s.Rest != nil {
		set = append(set, jen.Len(self.dot(naming.Rest).code()).Op(">").Lit(0))
	}
	return set
}

// writeSlot writes the value in x, which is not absent. Unless that may be null, it uses encoder once.
func (e *emitter) writeSlot(encoder expr, x operand, s slot) []jen.Code {
	v := tested{s.content(x), slot{Use: s.Use}}
	var write jen.Code
	switch d := s.Decl(); {
	case s.Custom != nil:
		write = e.encodeOwn(encoder, v.x, s)
	case d != nil && !isScalar(s.Use):
		write = e.codec("encode", d).Call(encoder(), v.x.address())
	default:
		write = e.writeShape(encoder, v)
	}
	if s.boxed || (s.Nullable && !isAny(s.Use)) {
		return []jen.Code{jen.If(s.isNull(x, true).code).Block(call("e", "Null")).Else().Block(write)}
	}
	return []jen.Code{write}
}

func (e *emitter) writeShape(encoder expr, v tested) jen.Code {
	if integer, ok := v.shape().(*model.Integer); ok && integer.Width != model.Int64 {
		return e.impl("WriteSized").Call(encoder(), v.x.address())
	}
	if kind := writeKind(v.shape()); kind != "" {
		basic := e.shapeType(v.shape())
		if kind == "String" {
			basic = jen.String()
		}
		return encoder().Dot(kind).Call(v.as(basic))
	}
	method := "Any"
	switch s := v.shape().(type) {
	case *model.Null:
		return encoder().Dot("Null").Call()
	case *model.Other:
		method = "Raw"
	case *model.List:
		if !isPlainStrings(s) {
			return e.impl("WriteList").Call(encoder(), v.x.code(), e.writer(itemSlot(s.Item)))
		}
		method = "Strings"
	case *model.Map:
		if !isAny(s.Value) || s.Key.Decl() != nil {
			return e.impl("WriteMap").Call(encoder(), v.x.code(), e.writer(itemSlot(s.Value)))
		}
		method = "AnyObject"
	}
	return encoder().Dot(method).Call(v.x.code())
}

// writeKind returns how the encoder calls a scalar, or "" for any other shape.
func writeKind(shape model.Shape) string { return strings.TrimPrefix(scalarKind(shape), "Strict") }

func (e *emitter) hasNamedWriter(s slot) bool {
	isPlain := s.Custom == nil && (!s.Nullable || isAny(s.Use))
	return isPlain && (isScalar(s.Use) || isAny(s.Use) || s.Decl() != nil)
}

// writer returns a function that writes an item, a map's value or the value of an optional member.
func (e *emitter) writer(s slot) *jen.Statement {
	switch {
	case !e.hasNamedWriter(s):
		head := jen.Func().Params(e.encoderParam(), jen.Id("v").Op("*").Add(e.slotType(s)))
		return literalFunc(head, e.writeSlot(id("e"), self, s)...)
	case isScalar(s.Use):
		return e.impl("Write" + writeKind(s.Underlying()))
	case isAny(s.Use):
		return e.impl("WriteAny")
	default:
		return e.codec("encode", s.Decl())
	}
}
