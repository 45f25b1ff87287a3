package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// condition is a constraint as Go, both ways round: decoders assert it, and checks test its opposite.
type condition struct{ holds, fails *jen.Statement }

func comparison(x expr, operator string, y jen.Code) condition {
	opposite := map[string]string{">=": "<", ">": "<=", "<=": ">", "<": ">=", "==": "!=", "!=": "=="}
	return condition{x().Op(operator).Add(y), x().Op(opposite[operator]).Add(y)}
}

func predicate(call *jen.Statement) condition { return condition{call, jen.Op("!").Add(call)} }

func length(x expr) expr { return func() *jen.Statement { return jen.Len(x()) } }

// converted returns x as a type, which it may have already.
func converted(x expr, to func() *jen.Statement, needed bool) expr {
	if !needed {
		return x
	}
	return func() *jen.Statement { return to().Call(x()) }
}

// conditions returns what a shape demands of its value x, apart from x's parts. named says that x
// has a declared type.
func (e *emitter) conditions(x expr, shape model.Shape, named bool) []condition {
	var all []condition
	counts := func(least int, most *int) {
		if least > 0 {
			all = append(all, comparison(length(x), ">=", jen.Lit(least)))
		}
		if most != nil {
			all = append(all, comparison(length(x), "<=", jen.Lit(*most)))
		}
	}
	switch s := shape.(type) {
	case *model.String:
		return e.stringConditions(x, s, named)
	case *model.Integer:
		if s.Min != nil && *s.Min > -1<<63 {
			all = append(all, comparison(x, ">=", integer(*s.Min)))
		}
		if s.Max != nil && *s.Max < 1<<63-1 {
			all = append(all, comparison(x, "<=", integer(*s.Max)))
		}
		for _, step := range s.MultipleOf {
			all = append(all, comparison(func() *jen.Statement { return x().Op("%").Add(integer(step)) }, "==", jen.Lit(0)))
		}
	case *model.Float:
		for _, bound := range s.Bounds {
			all = append(all, comparison(x, bound.Operator, float(bound.Value)))
		}
	case *model.Constant:
		if _, isBool := s.Of.(*model.Bool); !isBool {
			return []condition{comparison(x, "==", literal(s, s.Value))}
		}
		c := predicate(converted(x, jen.Bool, named)())
		if !s.Value.Bool {
			c.holds, c.fails = c.fails, c.holds
		}
		return []condition{c}
	case *model.List:
		if counts(s.MinItems, s.MaxItems); s.Unique {
			all = append(all, predicate(e.impl("Unique").Call(x())))
		}
	case *model.Map:
		counts(s.MinProperties, s.MaxProperties)
	}
	return all
}

func (e *emitter) stringConditions(x expr, s *model.String, named bool) []condition {
	var all []condition
	plain := converted(x, jen.String, named || s.DateTime)
	if s.MinLength == 1 {
		all = append(all, comparison(x, "!=", jen.Lit("")))
	} else if s.MinLength > 1 {
		all = append(all, predicate(e.impl("MinLength").Call(plain(), jen.Lit(s.MinLength))))
	}
	if s.MaxLength != nil {
		all = append(all, predicate(e.impl("MaxLength").Call(plain(), jen.Lit(*s.MaxLength))))
	}
	for _, p := range s.Patterns {
		all = append(all, predicate(e.patternVar(p).Dot("Match").Call(plain())))
	}
	for _, f := range s.Formats {
		all = append(all, predicate(jen.Qual(e.Runtime+"/"+f.GoPackage, f.GoFunc).Call(plain())))
	}
	return all
}

// inlineEnum returns the enum that a use names, if the use can read and check it in place.
func inlineEnum(u model.Use) *model.Enum {
	if d := u.Decl(); d != nil && u.Custom == nil && !d.Verify {
		enum, _ := d.Shape.(*model.Enum)
		return enum
	}
	return nil
}

// slotConditions is conditions for the value in a slot. A declared type checks itself, except for
// an enum.
func (e *emitter) slotConditions(x expr, s slot) []condition {
	switch {
	case s.Custom != nil:
		return nil
	case inlineEnum(s.Use) == nil:
		return e.conditions(s.value(x), s.Shape, false)
	case s.boxed:
		x = x.dot("Value")
	}
	return []condition{predicate(x().Dot("IsValid").Call())}
}

func call(receiver, method string, args ...jen.Code) *jen.Statement {
	return jen.Id(receiver).Dot(method).Call(args...)
}

// isPlainStrings reports whether a list is a []string, which the runtime handles whole.
func isPlainStrings(s *model.List) bool {
	item, ok := s.Item.Shape.(*model.String)
	return ok && !item.DateTime && !s.Item.Nullable && !s.Item.Verify && s.Item.Custom == nil
}

// isFree reports whether a place takes any value at all.
func isFree(u model.Use) bool {
	_, ok := u.Shape.(*model.Any)
	return ok && !u.Verify && u.Custom == nil
}

// isFreeMap reports whether a map is a map[string]any with no rule for its keys or values.
func isFreeMap(s *model.Map) bool { return hasPlainKey(s) && isFree(s.Value) }

func hasPlainKey(s *model.Map) bool {
	key, ok := s.Key.Shape.(*model.String)
	return ok && key.MinLength == 0 && key.MaxLength == nil && key.Patterns == nil && key.Formats == nil
}
