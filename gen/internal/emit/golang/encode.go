package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// receiver is the parameter by which a type's encoder and check take their value.
func (e *emitter) receiver(d *model.Decl) *jen.Statement {
	if isRecord(d) {
		return jen.Id("v").Op("*").Add(e.typeName(d))
	}
	return jen.Id("v").Add(e.typeName(d))
}

func (e *emitter) encoder(d *model.Decl) jen.Code {
	var body []jen.Code
	switch s := d.Shape.(type) {
	case *model.Struct:
		body = e.encodeStruct(s)
	case *model.Tuple:
		body = e.encodeTuple(s)
	case *model.Union:
		body = e.encodeUnion(s)
	case *model.Any, *model.Never:
		body = e.encodeShape(id("e"), id("v").dot("Value"), s, false, 0)
	case *model.List, *model.Map:
		body = append([]jen.Code{jen.If(call("e", "Stopped")).Block(jen.Return())}, e.encodeShape(id("e"), id("v"), s, true, 0)...)
	default:
		body = e.encodeShape(id("e"), id("v"), s, true, 0)
	}
	return jen.Func().Add(e.codec("encode", d)).Params(jen.Id("e").Op("*").Add(e.impl("Encoder")), e.receiver(d)).Block(body...)
}

func (e *emitter) encodeStruct(s *model.Struct) []jen.Code {
	var body []jen.Code
	instead := func(field string, isSet, write jen.Code) {
		alone := call("e", "Alone", jen.Op("*").Id("v"), jen.Lit(field))
		body = append(body, jen.If(isSet).Block(jen.If(alone).Block(write), jen.Return()))
	}
	if s.NonObject != 0 {
		instead("NonObject", jen.Id("v").Dot("NonObject").Op("!=").Nil(), call("e", "Raw", jen.Id("v").Dot("NonObject")))
	}
	if s.Null {
		instead("Null", jen.Id("v").Dot("Null"), call("e", "Null"))
	}
	body = append(body, jen.If(jen.Op("!").Add(call("e", "Object"))).Block(jen.Return()))
	for _, f := range s.Fields {
		body = append(body, e.encodeField(f, call("e", "Name", text(quotedName(f.Name))), true)...)
	}
	for _, extra := range s.Extras {
		x := id("v").dot(e.names.Extras[extra].Field)
		if isAny(extra.Value) {
			body = append(body, call("e", "Extra", x()))
		} else {
			body = append(body, e.encodeMembers(x, extraMap(extra), "ExtraKey", 0))
		}
	}
	return append(body, call("e", "EndObject"))
}

// encodeField writes a field after begin, a call that may give the encoder back.
func (e *emitter) encodeField(f *model.Field, begin *jen.Statement, chains bool) []jen.Code {
	x, s := id("v").dot(e.names.Fields[f].Field), e.fieldSlot(f)
	value := x
	if isFilledIn(f) {
		value = func() *jen.Statement { return jen.Qual("cmp", "Or").Call(x(), literal(f.Use.Underlying(), f.Preset)) }
	}
	if chains && isFixed(f) {
		return []jen.Code{begin, jen.If(x().Op("==").Nil()).
			Block(call("e", "Raw", jen.Index().Byte().Call(text(string(f.Fixed.JSON()))))).
			Else().Block(e.encodeSlot(x, s, 0)...)}
	}
	var write []jen.Code
	if isNull, _ := s.null(x); chains && isNull == nil {
		write = e.encodeValue(func() *jen.Statement { return begin }, value, s, 0)
	} else {
		write = append([]jen.Code{begin}, e.encodeSlot(value, s, 0)...)
	}
	if present := s.present(x); present != nil {
		return []jen.Code{jen.If(present).Block(write...)}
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
	var items, set []jen.Code
	for _, f := range s.Items {
		items = append(items, e.encodeField(f, call("e", "Item"), false)...)
		if present := e.fieldSlot(f).present(id("v").dot(e.names.Fields[f].Field)); present != nil {
			set = append(set, present)
		} else if set != nil {
			set = append(set, jen.True())
		}
	}
	if rest := id("v").dot("Rest"); s.Rest != nil {
		items = append(items, e.encodeItems(rest, *s.Rest, 0))
		set = append(set, jen.Len(rest()).Op(">").Lit(0))
	}
	stop := call("e", "Stopped")
	if len(set) > 1 {
		stop = jen.Op("!").Id("e").Dot("NoHole").Add(listed("(", ")", set))
	}
	return slices.Concat([]jen.Code{jen.If(stop).Block(jen.Return()), call("e", "Array")}, items, []jen.Code{call("e", "EndArray")})
}

// encodeSlot writes the value in x, which is not absent.
func (e *emitter) encodeSlot(x expr, s slot, depth int) []jen.Code {
	write := e.encodeValue(id("e"), x, s, depth)
	if isNull, _ := s.null(x); isNull != nil {
		return []jen.Code{jen.If(isNull).Block(call("e", "Null")).Else().Block(write...)}
	}
	return write
}

// encodeValue writes the value in x, which is not null either. Its first statement uses encoder.
func (e *emitter) encodeValue(encoder, x expr, s slot, depth int) []jen.Code {
	switch d := s.Decl(); {
	case s.Custom != nil:
		return []jen.Code{e.encodeOwn(encoder, x, s)}
	case d == nil:
		return e.encodeShape(encoder, s.value(x), s.Shape, false, depth)
	case isScalar(s.Use):
		return e.encodeShape(encoder, s.value(x), d.Shape, true, depth)
	case isRecord(d):
		return []jen.Code{e.codec("encode", d).Call(encoder(), s.address(x))}
	default:
		return []jen.Code{e.codec("encode", d).Call(encoder(), s.value(x)())}
	}
}

func (e *emitter) encodeShape(encoder, x expr, shape model.Shape, named bool, depth int) []jen.Code {
	write := func(method string, t func() *jen.Statement) []jen.Code {
		return []jen.Code{encoder().Dot(method).Call(converted(x, t, named && t != nil)())}
	}
	switch s := base(shape).(type) {
	case *model.String:
		named = named || s.DateTime
		return write("String", jen.String)
	case *model.Integer:
		return write("Int", jen.Int64)
	case *model.Float:
		return write("Float", jen.Float64)
	case *model.Decimal:
		return write("Number", func() *jen.Statement { return e.shapeType(s) })
	case *model.Bool:
		return write("Bool", jen.Bool)
	case *model.Null:
		return []jen.Code{encoder().Dot("Null").Call()}
	case *model.Other:
		return write("Raw", nil)
	case *model.List:
		if isPlainStrings(s) {
			return write("Strings", nil)
		}
		if isAny(s.Item) {
			return write("AnyArray", nil)
		}
		return []jen.Code{encoder().Dot("Array").Call(), e.encodeItems(x, s.Item, depth), call("e", "EndArray")}
	case *model.Map:
		if isAny(s.Value) && s.Key.Decl() == nil {
			return write("AnyObject", nil)
		}
		return []jen.Code{encoder().Dot("Map").Call(), e.encodeMembers(x, s, "Key", depth), call("e", "EndObject")}
	default:
		return write("Any", nil)
	}
}

// overItems returns the head of a loop over a list, and the item within it. Structs are not copied.
func overItems(list expr, s slot, depth int) (head *jen.Statement, item expr) {
	if _, isNull := s.Shape.(*model.Null); isNull && s.Custom == nil {
		return jen.For(jen.Range().Add(list())), id("_")
	}
	if i := local("i", depth); (recordOf(s.Use) != nil || s.Custom != nil) && !s.pointer {
		return jen.For(jen.Id(i).Op(":=").Range().Add(list())), func() *jen.Statement { return list().Index(jen.Id(i)) }
	}
	item = id(local("item", depth))
	return jen.For(jen.List(jen.Id("_"), item()).Op(":=").Range().Add(list())), item
}

func (e *emitter) encodeItems(list expr, u model.Use, depth int) jen.Code {
	s := itemSlot(u)
	head, item := overItems(list, s, depth)
	return head.Block(append([]jen.Code{call("e", "Item")}, e.encodeSlot(item, s, depth+1)...)...)
}

func (e *emitter) encodeMembers(members expr, m *model.Map, begin string, depth int) jen.Code {
	key, s := id(local("key", depth)), itemSlot(m.Value)
	body := []jen.Code{call("e", begin, converted(key, jen.String, m.Key.Decl() != nil)())}
	value := expr(func() *jen.Statement { return members().Index(key()) })
	if _, isNull := s.Shape.(*model.Null); s.Custom != nil || s.Nullable || !isScalar(s.Use) && !isNull {
		body = append(body, jen.Id(local("value", depth)).Op(":=").Add(value()))
		value = id(local("value", depth))
	}
	return jen.For(jen.List(jen.Id("_"), key()).Op(":=").Range().Add(e.impl("Keys")).Call(members())).
		Block(append(body, e.encodeSlot(value, s, depth+1)...)...)
}
