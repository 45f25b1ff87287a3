package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// slot is how Go holds a Use in a place.
type slot struct {
	model.Use
	pointer bool // the value is behind a pointer
	boxed   bool // and that is within a Nullable
	// omitsNil says that nil stands for an absent member. Otherwise, under Nullable, it is null.
	omitsNil bool
	// zeroIsAbsent says that the user has traded the pointer of an optional member for its zero.
	zeroIsAbsent bool
	isVariant    bool
}

// expr is a Go expression, such as v.Risks. Jennifer's statements change as they are added to, so
// this makes a new one each time.
type expr func() *jen.Statement

func id(name string) expr { return func() *jen.Statement { return jen.Id(name) } }

func (x expr) dot(name string) expr { return func() *jen.Statement { return x().Dot(name) } }

// itemSlot holds an item or a map's value, which cannot be absent.
func itemSlot(u model.Use) slot { return slot{Use: u, pointer: u.Nullable && !hasNil(u)} }

// variantSlot holds a variant, which is nil unless it is the one.
func variantSlot(u model.Use) slot {
	return slot{Use: u, pointer: !hasNil(u), omitsNil: true, isVariant: true}
}

// slotOf is variantSlot, unless the union holds its variants by value.
func slotOf(v *model.Variant) slot {
	if v.ByValue {
		return slot{Use: v.Use}
	}
	return variantSlot(v.Use)
}

func isOptional(f *model.Field) bool { return !f.Required || f.Conditional }

func (e *emitter) fieldSlot(f *model.Field) slot {
	s := slot{Use: f.Use}
	optional := isOptional(f)
	if free, isAny := f.Use.Shape.(*model.Any); isAny && f.Use.Custom == nil {
		s.Nullable = !free.MarksNull && e.model.Table.Accepts(f.Use.Schema, &source.Value{})
	}
	switch wish := e.fieldOptions(f).Pointer; {
	case optional && s.Nullable:
		s.boxed, s.pointer = true, e.indirect[f]
	case s.Nullable:
		s.pointer = !hasNil(f.Use)
	case hasNil(f.Use):
		s.omitsNil = true
	case optional && wish != nil && !*wish && isScalar(f.Use):
		s.zeroIsAbsent = true
	case optional, e.indirect[f], wish != nil && *wish && f.Preset == nil:
		s.pointer, s.omitsNil = true, true
	}
	return s
}

func (e *emitter) fieldOptions(f *model.Field) FieldOptions {
	for _, n := range slices.Backward(f.Nodes) {
		if e.Field != nil {
			if o := e.Field(n); o.Pointer != nil || o.Tags != nil {
				return o
			}
		}
	}
	return FieldOptions{}
}

// checkPointers refuses a wish for no pointer where a member's absence could then not be held.
func (e *emitter) checkPointers(decls []*model.Decl) error {
	for _, d := range decls {
		for _, f := range fieldsOf(d) {
			if wish, s := e.fieldOptions(f).Pointer, e.fieldSlot(f); wish != nil && !*wish && s.pointer {
				return source.Errorf(f.Nodes[len(f.Nodes)-1].Pos,
					"%q needs a pointer to be absent or null, since it is no string, number or boolean; remove pointer: false", f.Name)
			}
		}
	}
	return nil
}

func fieldsOf(d *model.Decl) []*model.Field {
	switch s := d.Shape.(type) {
	case *model.Struct:
		return s.Fields
	case *model.Tuple:
		return s.Items
	default:
		return nil
	}
}

// value returns the expression for the value within a slot x that holds one.
func (s slot) value(x expr) expr {
	if s.boxed {
		x = x.dot("Value")
	}
	if !s.pointer {
		return x
	}
	return func() *jen.Statement { return jen.Op("*").Add(x()) }
}

// isThere returns the condition that a member is there, or unless wanted is true, that it is not. It is the
// zero condition for a slot that cannot say absent.
func (s slot) isThere(x operand, wanted bool) condition {
	switch {
	case s.boxed:
		return holdsIf(!wanted, x.dot("IsZero").code().Call())
	case s.omitsNil:
		return compared(wanted, x.code(), "!=", jen.Nil())
	case s.zeroIsAbsent && isBool(s.Use):
		return holdsIf(wanted, tested{x, s}.as(jen.Bool()))
	case s.zeroIsAbsent:
		return compared(wanted, x.code(), "!=", scalarZero(s.Underlying()))
	default:
		return condition{}
	}
}

// isNull is isThere for the null of a nullable slot.
func (s slot) isNull(x operand, wanted bool) condition {
	if !s.boxed {
		return compared(wanted, x.code(), "==", jen.Nil())
	}
	flag := holdsIf(wanted, x.dot("Null").code())
	switch isNil := compared(wanted, x.dot("Value").code(), "==", jen.Nil()); {
	case !s.pointer:
		return flag
	case wanted:
		return or(flag, isNil)
	default:
		return and(flag, isNil)
	}
}

func isAny(u model.Use) bool {
	switch u.Shape.(type) {
	case *model.Any, *model.Never:
		return u.Custom == nil
	default:
		return false
	}
}

// hasNil reports whether the Go type of a use has a nil of its own.
func hasNil(u model.Use) bool {
	if u.Custom != nil {
		return u.Custom.Nillable
	}
	switch u.Underlying().(type) {
	case *model.List, *model.Map, *model.Other:
		return true
	default:
		return isAny(u)
	}
}

// isRecord reports whether a declared type is a Go struct.
func isRecord(d *model.Decl) bool {
	switch d.Shape.(type) {
	case *model.Struct, *model.Tuple, *model.Union, *model.Any, *model.Never, *model.Null:
		return true
	default:
		return false
	}
}

// recordOf returns the declared struct that a use holds, or nil.
func recordOf(u model.Use) *model.Decl {
	if d := u.Decl(); d != nil && u.Custom == nil && isRecord(d) {
		return d
	}
	return nil
}

func isScalar(u model.Use) bool { return u.Custom == nil && scalarZero(u.Underlying()) != nil }

func isBool(u model.Use) bool {
	_, ok := model.Base(u.Underlying()).(*model.Bool)
	return ok
}

// scalarZero returns the zero of a string, number or boolean, and nil for other shapes.
func scalarZero(s model.Shape) *jen.Statement {
	switch model.Base(s).(type) {
	case *model.String, *model.Decimal:
		return jen.Lit("")
	case *model.Integer, *model.Float:
		return jen.Lit(0)
	case *model.Bool:
		return jen.False()
	default:
		return nil
	}
}

// literal returns a scalar as an untyped constant, or nil if the shape's Go type cannot hold it.
func literal(s model.Shape, v *source.Value) *jen.Statement {
	switch s := model.Base(s).(type) {
	case *model.String, *model.Decimal:
		return text(v.Text)
	case *model.Bool:
		return jen.Lit(v.Bool)
	case *model.Integer:
		if n, ok := s.Width.Exact(v.Text); ok {
			return jen.Op(n.String())
		}
	case *model.Float:
		if f, _ := impl.ExactFloat(v.Text); impl.Finite(f) {
			return float(f)
		}
	}
	return nil
}

func integer(n int64) *jen.Statement { return jen.Op(strconv.FormatInt(n, 10)) }

func float(f float64) *jen.Statement {
	if f == float64(int64(f)) && max(f, -f) < 1e15 {
		return integer(int64(f))
	}
	return jen.Op(strconv.FormatFloat(f, 'g', -1, 64))
}

func (e *emitter) typeName(d *model.Decl) *jen.Statement {
	return e.qualified(d, e.names.Types[d].Name)
}

// qualified refers to a name in the package of d.
func (e *emitter) qualified(d *model.Decl, name string) *jen.Statement {
	if e.isLocal(d) {
		return jen.Id(name)
	}
	return jen.Qual(e.Home(d.Unit).ImportPath, name)
}

func (e *emitter) slotType(s slot) *jen.Statement {
	t := e.useType(s.Use)
	if s.pointer {
		t = jen.Op("*").Add(t)
	}
	if s.boxed {
		t = e.runtime("Nullable").Types(t)
	}
	return t
}

func (e *emitter) useType(u model.Use) *jen.Statement {
	if u.Custom != nil {
		return customType(u.Custom)
	}
	return e.shapeType(u.Shape)
}

func (e *emitter) shapeType(s model.Shape) *jen.Statement {
	switch s := model.Base(s).(type) {
	case *model.Ref:
		return e.typeName(s.Spelled())
	case *model.String:
		if s.DateTime {
			return e.runtime("DateTime")
		}
		return jen.String()
	case *model.Integer:
		return jen.Id(s.Width.String())
	case *model.Float:
		return jen.Float64()
	case *model.Decimal:
		return jen.Qual("encoding/json", "Number")
	case *model.Bool:
		return jen.Bool()
	case *model.Null:
		return jen.Struct()
	case *model.Other:
		return jen.Qual("encoding/json", "RawMessage")
	case *model.List:
		return jen.Index().Add(e.slotType(itemSlot(s.Item)))
	case *model.Map:
		return jen.Map(e.useType(s.Key)).Add(e.slotType(itemSlot(s.Value)))
	default:
		return jen.Any()
	}
}

// kinds prints a set of kinds as its members, for a list or to be joined by |.
func (e *emitter) kinds(set graph.Kinds) []jen.Code {
	var names []jen.Code
	for _, name := range graph.KindNames(set) {
		names = append(names, e.impl(strings.ToUpper(name[:1])+name[1:]))
	}
	return names
}

// joined puts an operator between operands.
func joined(operator string, operands []jen.Code) *jen.Statement {
	code := jen.Null()
	for i, operand := range operands {
		if i > 0 {
			code.Op(operator)
		}
		code.Add(operand)
	}
	return code
}
