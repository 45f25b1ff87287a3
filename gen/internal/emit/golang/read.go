package golang

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// readSlot returns the statements that read the next value into x, which holds its zero, and check it.
// decoder gives the expression for the decoder. It may give d.First(&seen) once and plain d afterwards, so
// the statement that runs first must be the first to call it.
func (e *emitter) readSlot(decoder expr, x operand, s slot) []jen.Code {
	value := s
	value.boxed, value.Nullable = false, false
	switch {
	case s.boxed:
		return []jen.Code{e.impl("ReadNullable").Call(decoder(), x.address(), e.reader(value))}
	case s.Nullable && !isAny(s.Use):
		return []jen.Code{jen.If(jen.Op("!").Add(decoder().Dot("Null").Call())).Block(e.readSlot(decoder, x, value)...)}
	case s.Custom != nil:
		return []jen.Code{decoder().Dot("Verify").Call(e.schemaRef(s.Schema)), e.decodeOwn(x, s)}
	}

	var code []jen.Code
	own := e.plan.OfUse(s.Use)
	if needsEngine(own) {
		code = append(code, jen.Id("at").Op(":=").Add(decoder().Dot("Mark").Call()))
	}
	switch name, d := e.namedReader(value), s.Decl(); {
	case name != nil:
		code = append(code, name.Call(decoder(), x.address()))
	case d != nil: // behind a pointer
		code = append(code, e.codec("decode", d).Call(decoder(), e.impl(allocator(s)).Call(jen.Id("d"), x.address())))
	case s.pointer:
		code = append(code, e.impl("New").Call(decoder(), x.address()))
		code = append(code, e.readShape(decoder, x.deref(), s.Shape)...)
	default:
		code = append(code, e.readShape(decoder, x, s.Shape)...)
	}
	read := valueOf(x, value)
	return append(code, assert(append([]condition{e.isOwnConstant(read)}, e.passes(own, read, e.confirms)...)...)...)
}

// reader returns a function that reads and checks a slot.
func (e *emitter) reader(s slot) *jen.Statement {
	_, isConstant := s.Shape.(*model.Constant)
	takesNull := s.boxed || (s.Nullable && !isAny(s.Use))
	if !isConstant && !takesNull && s.Custom == nil && e.plan.OfUse(s.Use) == nil {
		if name := e.namedReader(s); name != nil {
			return name
		}
	}
	return e.typedReader(s)
}

// typedReader is reader as a function literal, from which Go can infer the slot's type.
func (e *emitter) typedReader(s slot) *jen.Statement {
	head := jen.Func().Params(e.decoderParam(), jen.Id("v").Op("*").Add(e.slotType(s)))
	return literalFunc(head, e.readSlot(id("d"), self, s)...)
}

// namedReader returns the function that reads a slot's value, if there is one with a name.
func (e *emitter) namedReader(s slot) *jen.Statement {
	kind := scalarKind(s.Shape)
	if e.isPlainEnum(s.Decl()) {
		kind = "Enum"
	}
	switch {
	case kind != "" && s.pointer:
		return e.impl("ReadOptional" + kind)
	case kind != "":
		return e.impl("Read" + kind)
	case s.pointer:
		return nil
	}
	switch shape := s.Shape.(type) {
	case *model.Ref:
		return e.codec("decode", shape.Decl)
	case *model.Any:
		if shape.MarksNull {
			return e.impl("ReadOptionalAny")
		}
		return e.impl("ReadAny")
	case *model.Other:
		return e.impl("ReadRaw")
	case *model.List:
		if e.isFree(shape.Item) {
			return e.impl("ReadAnyList")
		}
		if isPlainStrings(shape) && e.plan.OfUse(shape.Item) == nil {
			return e.impl("ReadStrings")
		}
	case *model.Map:
		if e.isFreeMap(shape) {
			return e.impl("ReadAnyMap")
		}
	}
	return nil
}

// readShape reads a value into x, and checks its parts but not the value itself.
func (e *emitter) readShape(decoder expr, x operand, shape model.Shape) []jen.Code {
	var read *jen.Statement
	if name := e.namedReader(slot{Use: model.Use{Shape: shape}}); name != nil {
		return []jen.Code{name.Call(decoder(), x.address())}
	}
	switch s := shape.(type) {
	case *model.Null:
		read = decoder().Dot("Assert").Call(call("d", "Null"))
	case *model.List:
		function := "ReadList"
		if isString(s.Item.Underlying()) && !s.Item.Nullable && s.Item.Custom == nil {
			function = "ReadTextList"
		}
		read = e.impl(function).Call(decoder(), x.address(), e.reader(itemSlot(s.Item)))
	case *model.Map:
		if isKey := e.keyTest(s); isKey != nil {
			read = e.impl("ReadKeyedMap").Call(decoder(), x.address(), isKey, e.reader(itemSlot(s.Value)))
		} else {
			read = e.impl("ReadMap").Call(decoder(), x.address(), e.reader(itemSlot(s.Value)))
		}
	default:
		read = decoder().Dot("Refuse").Call()
	}
	return []jen.Code{read}
}

// keyTest returns a function that says whether a map may have a key, or nil if it may have any.
func (e *emitter) keyTest(m *model.Map) *jen.Statement {
	test := e.test(e.plan.OfKey(m), tested{"key", slot{Use: m.Key}}, true)
	if m.Key.Decl() != nil {
		if test.isTrue() {
			return e.useType(m.Key).Dot(naming.IsValid)
		}
		test = and(holds(call("key", naming.IsValid)), test)
	}
	if test.isTrue() {
		return nil
	}
	return literalFunc(jen.Func().Params(jen.Id("key").Add(e.useType(m.Key))).Bool(), jen.Return(test.code))
}

// isItsConstant returns the condition that a value of a Constant has its one value.
func (e *emitter) isItsConstant(v tested) condition {
	if constant, ok := v.shape().(*model.Constant); ok {
		return e.compare(v, "==", constant.Value, true)
	}
	return condition{}
}

// isOwnConstant is isItsConstant, unless the value has a declared type, which sees to that itself.
func (e *emitter) isOwnConstant(v tested) condition {
	if v.slot.Decl() != nil {
		return condition{}
	}
	return e.isItsConstant(v)
}

// scalarKind returns how the runtime's Read functions call a scalar, or "" for any other shape.
func scalarKind(shape model.Shape) string {
	switch s := model.Base(shape).(type) {
	case *model.String:
		return "String"
	case *model.Integer:
		kind := "Int"
		if s.Width != model.Int64 {
			kind = "Sized"
		}
		if s.Strict {
			return "Strict" + kind
		}
		return kind
	case *model.Float:
		return "Float"
	case *model.Decimal:
		return "Number"
	case *model.Bool:
		return "Bool"
	default:
		return ""
	}
}

// allocator names the runtime's function that makes the value of a slot with a pointer to a declared type.
func allocator(s slot) string {
	shape := s.Decl().Shape
	if kind := writeKind(shape); kind != "" && kind != "Sized" {
		return "New" + strings.Replace(kind, "Number", "String", 1)
	}
	if _, isUnion := shape.(*model.Union); isUnion || s.isVariant {
		return "NewInBlock"
	}
	return "New"
}

// isPlainEnum reports whether a type is an enum of strings, which the runtime reads and checks by itself.
func (e *emitter) isPlainEnum(d *model.Decl) bool {
	if d == nil {
		return false
	}
	enum, ok := d.Shape.(*model.Enum)
	return ok && isString(enum)
}

// isPlainStrings reports whether a list is a []string.
func isPlainStrings(s *model.List) bool {
	item, ok := s.Item.Shape.(*model.String)
	return ok && !item.DateTime && !s.Item.Nullable && s.Item.Custom == nil
}

// isFree reports whether a place takes any value at all.
func (e *emitter) isFree(u model.Use) bool {
	_, ok := u.Shape.(*model.Any)
	return ok && u.Custom == nil && e.plan.OfUse(u) == nil
}

// isFreeMap reports whether a map is a map[string]any with no rule for its keys or values.
func (e *emitter) isFreeMap(s *model.Map) bool {
	return s.Key.Decl() == nil && e.plan.OfKey(s) == checks.Pass && e.isFree(s.Value)
}
