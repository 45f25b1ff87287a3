package checks

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// byValue binds a schema for a type whose values can be listed, by asking the engine about each. For the
// enum "a", "bb", "cc" and {"maxLength": 1}, it gives Among{"a"}.
func (b *binder) byValue(schema *graph.Node, s subject, values []*source.Value) Test {
	if s.obeys(schema) {
		return Pass
	}
	var accepted []*source.Value
	for _, v := range values {
		if v.Kind == source.Number && minds1Point0(schema) {
			whole, isInt := impl.ExactInt(v.Text)
			if !isInt || !isStrict(s.shape) {
				return Unknown // the type does not show how the number was written
			}
			v = &source.Value{Kind: source.Number, Text: strconv.FormatInt(whole, 10)}
		}
		if b.model.Table.Accepts(schema, v) {
			accepted = append(accepted, v)
		}
	}
	switch len(accepted) {
	case len(values):
		return Pass
	case 0:
		return Fail
	}
	if isAccepted := setOf(accepted); 2*len(accepted) > len(values) && values[0].Kind == source.String {
		return Not{Among{Values: slices.DeleteFunc(slices.Clone(values), func(v *source.Value) bool { return isAccepted[v] })}}
	}
	return Among{Values: accepted}
}

// minds1Point0 reports whether a schema may tell 1.0 from 1, as draft 4 does.
func minds1Point0(schema *graph.Node) bool {
	onSameValue := digraph.PreOrder([]*graph.Node{schema}, func(n *graph.Node) []*graph.Node {
		next := slices.Concat(n.Parts(), n.Branches(), []*graph.Node{n.Not, n.If})
		return slices.DeleteFunc(next, func(n *graph.Node) bool { return n == nil })
	})
	return slices.ContainsFunc(onSameValue, func(n *graph.Node) bool { return n.StrictInteger })
}

func isStrict(shape model.Shape) bool {
	integer, ok := model.Base(shape).(*model.Integer)
	return ok && integer.Strict
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func ofKind(kinds graph.Kinds, s subject) Test {
	possible := s.kinds()
	_, isOpaque := s.shape.(*model.Other)
	switch {
	case possible&^kinds == 0:
		return Pass
	case possible&kinds == 0:
		return Fail
	case isOpaque:
		return Unknown
	default:
		return OfKind{Kinds: possible & kinds}
	}
}

// among keeps the values that the type can be compared with.
func among(t Among, s subject) Test {
	comparable, hasOthers := Among{Enum: t.Enum}, false
	for _, v := range t.Values {
		switch {
		case graph.KindOf(v)&s.kinds() == 0:
		case canCompare(s.shape, v):
			comparable.Values = append(comparable.Values, v)
		default:
			hasOthers = true
		}
	}
	var tests []Test
	if comparable.Values != nil {
		tests = append(tests, comparable)
	}
	if hasOthers {
		tests = append(tests, Unknown)
	}
	return anyOf(tests...)
}

func canCompare(shape model.Shape, v *source.Value) bool {
	switch shape := shape.(type) {
	case *model.String, *model.Decimal:
		return true
	case *model.Integer:
		_, fits := shape.Width.Exact(v.Text)
		return fits
	case *model.Float:
		_, fits := impl.ExactFloat(v.Text)
		return fits
	case *model.Any:
		return v.Kind == source.String || v.Kind == source.Bool
	default:
		return false
	}
}

func onString(t Test) Test {
	if m, ok := t.(Matches); ok && !AlwaysDecides(m.Pattern) {
		// A search that runs out of steps finds nothing, which does not show that there is no match.
		return anyOf(t, Unknown)
	}
	return t
}

// AlwaysDecides reports whether a pattern's matcher has no limit on its steps.
func AlwaysDecides(p *pattern.Pattern) bool {
	switch p.Runtime().Matcher.(type) {
	case *impl.Runs, *impl.DFA:
		return true
	default:
		return false
	}
}

// onInteger gives tests whose literals the type holds.
func onInteger(t Test, shape *model.Integer) Test {
	switch t := t.(type) {
	case Compare:
		isLower := t.Operator == AtLeast || t.Operator == MoreThan
		nearest, fits := shape.Width.Nearest(string(t.Operator), t.Literal)
		least, greatest := shape.Width.Range()
		switch {
		case isLower && nearest.Cmp(least) <= 0, !isLower && nearest.Cmp(greatest) >= 0:
			return Pass
		case !fits:
			return Fail
		case isLower:
			return Compare{Operator: AtLeast, Literal: nearest.String()}
		default:
			return Compare{Operator: AtMost, Literal: nearest.String()}
		}
	case MultipleOf:
		step, fits := shape.Width.Exact(t.Literal)
		switch {
		case !fits:
			return Unknown
		case step.String() == "1":
			return Pass
		default:
			return MultipleOf{Literal: step.String()}
		}
	default: // OnlyDigits
		if shape.Strict {
			return Pass
		}
		return Unknown
	}
}

func onFloat(t Test) Test {
	if c, ok := t.(Compare); ok {
		// Rounding keeps the order, so a bound that survives it can be compared as a float.
		if _, survives := impl.ExactFloat(c.Literal); !survives {
			return Unknown
		}
	}
	return onDecimal(t)
}

func onDecimal(t Test) Test {
	if _, ok := t.(OnlyDigits); ok {
		return Unknown
	}
	return t
}
