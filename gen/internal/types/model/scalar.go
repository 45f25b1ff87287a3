package model

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (b *builder) scalar(v *view) Shape {
	switch base := b.listedBase(v); {
	case v.kinds == impl.Null:
		return &Null{}
	case base != nil && len(v.values) == 1:
		return &Constant{Of: base, Value: v.values[0].value}
	case v.kinds == impl.Boolean:
		return &Bool{}
	case v.kinds == impl.String:
		return &String{DateTime: slices.ContainsFunc(v.parts, func(n *graph.Node) bool { return n.Format == "date-time" })}
	case v.kinds == impl.Integer && (!b.ExactNumbers || surelyFitsInt64(v.parts)):
		return &Integer{Strict: slices.ContainsFunc(v.parts, isStrict), Width: b.width(v)}
	case b.ExactNumbers:
		return &Decimal{}
	default:
		return &Float{}
	}
}

// listedBase returns the one scalar type that holds each of a view's listed values exactly. It is nil if the
// view has no list, or if no type does, as for ["a", 1].
func (b *builder) listedBase(v *view) Shape {
	all := func(fits func(string) bool) bool {
		return !slices.ContainsFunc(v.values, func(l listedValue) bool { return !fits(l.value.Text) })
	}
	switch {
	case !v.finite:
		return nil
	case v.kinds == impl.String:
		return &String{}
	case v.kinds == impl.Boolean:
		return &Bool{}
	case widen(v.kinds) != impl.Number:
		return nil
	case all(func(text string) bool { _, ok := impl.ExactInt(text); return ok }):
		return &Integer{Strict: slices.ContainsFunc(v.parts, isStrict)}
	case all(func(text string) bool { _, ok := impl.ExactFloat(text); return ok }):
		return &Float{}
	default:
		return nil
	}
}

func isStrict(n *graph.Node) bool { return n.StrictInteger }

// enumBase returns the base of a view's enum, or nil if it is none. A const is no enum, but an enum
// of one value is, so that a second value changes no type.
func (b *builder) enumBase(v *view) Shape {
	base := b.listedBase(v)
	isConst := len(v.values) == 1 && v.values[0].from.Const != nil
	if base == nil || v.kinds == impl.Boolean || isConst {
		return nil
	}
	return base
}

func (b *builder) enum(v *view) Shape {
	return &Enum{Of: b.enumBase(v), Values: b.enumValues(v, v.values)}
}

func (b *builder) enumValues(v *view, listed []listedValue) []*EnumValue {
	var values []*EnumValue
	for _, l := range listed {
		value := &EnumValue{Value: l.value}
		if own, _ := ownValues(l.from); len(own) == 1 && !slices.Contains(v.parts, l.from) {
			value.Doc = docOf(l.from)
		}
		if b.edition.TidyNames {
			value.Name = l.beside("x-enum-varnames")
			value.Doc.Description = cmp.Or(l.beside("x-enum-descriptions"), value.Doc.Description)
		}
		values = append(values, value)
	}
	return values
}

var formatWidths = map[string]Width{"int32": Int32, "uint32": Uint32, "uint64": Uint64}

// width returns the Go type that an integer's format names, or that its bounds call for.
func (b *builder) width(v *view) Width {
	if !b.edition.FitsTypes || b.ExactNumbers {
		return Int64
	}
	isNatural, passesInt64 := false, false
	for _, n := range slices.Backward(v.parts) {
		if width, isNamed := formatWidths[n.Format]; isNamed {
			return width
		}
		lower := cmp.Or(n.Number.Minimum, n.Number.ExclusiveMinimum, "-1")
		isNatural = isNatural || lower[0] != '-'
		upper, _ := impl.ExactFloat(cmp.Or(n.Number.Maximum, n.Number.ExclusiveMaximum, "0"))
		// As floats, the largest int64 is 1<<63, and the largest uint64 is 1<<64.
		passesInt64 = passesInt64 || (upper > 1<<63 && upper <= 1<<64)
	}
	if isNatural && passesInt64 {
		return Uint64
	}
	return Int64
}

// surelyFitsInt64 reports whether some schemas give an integer a lower and an upper bound within int64.
func surelyFitsInt64(parts []*graph.Node) bool {
	fits := func(operator, literal string) bool {
		if literal == "" {
			return false
		}
		_, ok := Int64.Nearest(operator, literal)
		return ok
	}
	hasLower := func(n *graph.Node) bool { return fits(">=", n.Number.Minimum) || fits(">", n.Number.ExclusiveMinimum) }
	hasUpper := func(n *graph.Node) bool { return fits("<=", n.Number.Maximum) || fits("<", n.Number.ExclusiveMaximum) }
	return slices.ContainsFunc(parts, hasLower) && slices.ContainsFunc(parts, hasUpper)
}
