package model

import (
	"math"
	"math/big"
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
		return &Integer{Strict: slices.ContainsFunc(v.parts, isStrict)}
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
	enum := &Enum{Of: b.enumBase(v)}
	for _, l := range v.values {
		value := &EnumValue{Value: l.value}
		if own, _ := ownValues(l.from); len(own) == 1 && !slices.Contains(v.parts, l.from) {
			value.Doc = docOf(l.from)
		}
		enum.Values = append(enum.Values, value)
	}
	return enum
}

// surelyFitsInt64 reports whether some schemas give an integer a lower and an upper bound within int64.
func surelyFitsInt64(parts []*graph.Node) bool {
	fits := func(operator, literal string) bool {
		if literal == "" {
			return false
		}
		_, ok := NearestInteger(operator, literal)
		return ok
	}
	hasLower := func(n *graph.Node) bool { return fits(">=", n.Number.Minimum) || fits(">", n.Number.ExclusiveMinimum) }
	hasUpper := func(n *graph.Node) bool { return fits("<=", n.Number.Maximum) || fits("<", n.Number.ExclusiveMaximum) }
	return slices.ContainsFunc(parts, hasLower) && slices.ContainsFunc(parts, hasUpper)
}

// NearestInteger returns the integer that is closest to a bound and satisfies it, if it is an int64. For ">"
// and "2.5" that is 3.
func NearestInteger(operator, literal string) (int64, bool) {
	// The float tells what is so large or small that its exact value would be costly to work out.
	f, _ := impl.ExactFloat(literal)
	value := new(big.Rat)
	switch _, isInt := impl.ExactInt(literal); {
	case math.Abs(f) > 1e20:
		return 0, false
	case f == 0 && isInt:
		// The bound is zero.
	case f == 0 && literal[0] == '-':
		// The bound is too near zero for a float, as in -1e-999. Any fraction on its side gives the same integer.
		value.SetFrac64(-1, 2)
	case f == 0:
		value.SetFrac64(1, 2)
	default:
		value.SetString(literal)
	}
	n := new(big.Int).Div(value.Num(), value.Denom()) // rounds down
	switch {
	case operator == ">", operator == ">=" && !value.IsInt():
		n.Add(n, big.NewInt(1))
	case operator == "<" && value.IsInt():
		n.Sub(n, big.NewInt(1))
	}
	return n.Int64(), n.IsInt64()
}
