package model

import (
	"math"
	"math/big"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (b *builder) scalar(v *view) (Shape, bool) {
	if v.kinds == impl.Null {
		return &Null{}, false
	}
	if base := b.listedBase(v); base != nil && len(v.values) == 1 {
		return &Constant{Of: base, Value: v.values[0].value}, b.spellingMatters(v)
	}
	var shape Shape
	var more bool
	switch v.kinds {
	case impl.Boolean:
		shape = &Bool{}
	case impl.String:
		shape = stringShape(v.parts)
	default:
		shape, more = b.numberShape(v)
	}
	if v.finite {
		return shape, v.kinds != impl.Boolean
	}
	return shape, more || b.undecided(v.parts, v.kinds)
}

// listedBase returns the type that holds each of a view's values exactly, if they are so few.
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

// spellingMatters reports whether a listed number may be refused for how it is written, in a way
// that Integer.Strict does not cover.
func (b *builder) spellingMatters(v *view) bool {
	return v.kinds&impl.Number != 0 && v.strict && !slices.ContainsFunc(v.parts, isStrict)
}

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

func (b *builder) enum(v *view) (Shape, bool) {
	enum := &Enum{Of: b.enumBase(v)}
	for _, l := range v.values {
		value := &EnumValue{Value: l.value}
		if own, _ := ownValues(l.from); len(own) == 1 && !slices.Contains(v.parts, l.from) {
			value.Doc = docOf(l.from)
		}
		enum.Values = append(enum.Values, value)
	}
	return enum, b.spellingMatters(v)
}

func stringShape(parts []*graph.Node) *String {
	s := &String{}
	for _, n := range parts {
		r := n.String
		s.MinLength, s.MaxLength = max(s.MinLength, r.MinLength), least(s.MaxLength, r.MaxLength)
		if r.Pattern != nil && !slices.Contains(s.Patterns, r.Pattern) {
			s.Patterns = append(s.Patterns, r.Pattern)
		}
		if r.Format != nil && !slices.Contains(s.Formats, r.Format) {
			s.Formats = append(s.Formats, r.Format)
		}
		s.DateTime = s.DateTime || n.Format == "date-time"
	}
	return s
}

// least returns the smaller of two optional bounds.
func least(a, b *int) *int {
	if a == nil || (b != nil && *b < *a) {
		return b
	}
	return a
}

type numberBound struct{ operator, literal string }

func bounds(parts []*graph.Node) (all []numberBound, steps []string) {
	for _, n := range parts {
		r := n.Number
		for _, bound := range []numberBound{{">=", r.Minimum}, {">", r.ExclusiveMinimum}, {"<=", r.Maximum}, {"<", r.ExclusiveMaximum}} {
			if bound.literal != "" {
				all = append(all, bound)
			}
		}
		if r.MultipleOf != "" {
			steps = append(steps, r.MultipleOf)
		}
	}
	return all, steps
}

func (b *builder) numberShape(v *view) (Shape, bool) {
	all, steps := bounds(v.parts)
	if v.kinds == impl.Integer {
		s, more := integerShape(all, steps)
		s.Strict = slices.ContainsFunc(v.parts, isStrict)
		surelyFits := s.Min != nil && s.Max != nil
		if !b.ExactNumbers || surelyFits {
			return s, more
		}
	}
	if b.ExactNumbers {
		return &Decimal{}, v.sensitive&impl.Number != 0
	}
	s, more := &Float{}, len(steps) > 0 || v.kinds != impl.Number
	for _, bound := range all {
		// Rounding keeps the order, so a bound that survives it can be compared as a float.
		if f, exact := impl.ExactFloat(bound.literal); exact {
			s.Bounds = append(s.Bounds, FloatBound{bound.operator, f})
		} else {
			more = true
		}
	}
	return s, more
}

// integerShape leaves Min or Max nil where the bound lies outside int64.
func integerShape(all []numberBound, steps []string) (s *Integer, more bool) {
	s = &Integer{}
	for _, bound := range all {
		n, ok := nearestInside(bound)
		switch lower := bound.operator[0] == '>'; {
		case !ok:
			// Beyond int64, a bound admits either all of it or none.
			more = more || lower != (bound.literal[0] == '-')
		case lower && (s.Min == nil || n > *s.Min):
			s.Min = &n
		case !lower && (s.Max == nil || n < *s.Max):
			s.Max = &n
		}
	}
	for _, step := range steps {
		if n, ok := impl.ExactInt(step); !ok {
			more = true
		} else if n != 1 && !slices.Contains(s.MultipleOf, n) {
			s.MultipleOf = append(s.MultipleOf, n)
		}
	}
	return s, more
}

// nearestInside returns the integer that is closest to a bound and satisfies it, if it is an int64.
func nearestInside(bound numberBound) (int64, bool) {
	// The float tells what is so large or small that its exact value would be costly to work out.
	f, _ := impl.ExactFloat(bound.literal)
	value := new(big.Rat)
	switch _, isInt := impl.ExactInt(bound.literal); {
	case math.Abs(f) > 1e20:
		return 0, false
	case f == 0 && isInt:
	case f == 0 && bound.literal[0] == '-':
		value.SetFrac64(-1, 2)
	case f == 0:
		value.SetFrac64(1, 2)
	default:
		value.SetString(bound.literal)
	}
	n := new(big.Int).Div(value.Num(), value.Denom()) // rounds down
	switch {
	case bound.operator == ">", bound.operator == ">=" && !value.IsInt():
		n.Add(n, big.NewInt(1))
	case bound.operator == "<" && value.IsInt():
		n.Sub(n, big.NewInt(1))
	}
	return n.Int64(), n.IsInt64()
}
