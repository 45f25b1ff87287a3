package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// hasCheck reports whether a type gets a function that can find a value valid from its fields.
// Without one, and wherever that function is in doubt, Validate encodes and parses.
func (e *emitter) hasCheck(d *model.Decl) bool {
	if has, known := e.checkable[d]; known {
		return has
	}
	has := !d.Verify
	switch s := d.Shape.(type) {
	case *model.Any, *model.Never, *model.Tuple:
		has = false
	case *model.Struct:
		e.checkable[d] = false // should it require itself
		has = has && !slices.ContainsFunc(s.Fields, func(f *model.Field) bool {
			return f.Required && (f.Conditional || !e.canCheck(f.Use, 1))
		})
	}
	e.checkable[d] = has
	return has
}

// canCheck reports whether a place can be checked, apart from its items or members.
func (e *emitter) canCheck(u model.Use, depth int) bool {
	switch u.Shape.(type) {
	case *model.Never, *model.Other:
		return false
	}
	return !u.Verify && u.Custom == nil && depth < impl.MaxInlineDepth-1 && (u.Decl() == nil || e.hasCheck(u.Decl()))
}

func failIf(conditions ...jen.Code) jen.Code {
	return jen.If(joined("||", conditions)).Block(jen.Return(jen.False()))
}

func opposites(conditions []condition) (faults []jen.Code) {
	for _, c := range conditions {
		faults = append(faults, c.fails)
	}
	return faults
}

func (e *emitter) checker(d *model.Decl) jen.Code {
	var body []jen.Code
	var conditions []condition
	switch s := d.Shape.(type) {
	case *model.Struct:
		body = e.checkStruct(s)
	case *model.Union:
		body = e.checkUnion(s)
	case *model.Enum:
		conditions = e.enumConditions(id("v"), slot{}, s)
	default:
		conditions, body = e.checkShape(id("v"), s, true, 0)
	}
	if len(d.Shape.Uses()) > 0 {
		if conditions != nil {
			body = append([]jen.Code{failIf(opposites(conditions)...)}, body...)
		}
		body = slices.Concat([]jen.Code{failIf(jen.Op("!").Add(call("c", "Enter")))}, body, []jen.Code{jen.Return(call("c", "Leave"))})
	} else if conditions != nil {
		var all []jen.Code
		for _, c := range conditions {
			all = append(all, c.holds)
		}
		body = append(body, jen.Return(joined("&&", all)))
	} else {
		body = append(body, jen.Return(jen.True()))
	}
	return jen.Func().Add(e.codec("check", d)).Params(jen.Id("c").Op("*").Add(e.impl("Checker")), e.receiver(d)).Bool().Block(body...)
}

func (e *emitter) checkStruct(s *model.Struct) []jen.Code {
	var body, doubts []jen.Code
	if s.NonObject != 0 {
		doubts = append(doubts, jen.Id("v").Dot("NonObject").Op("!=").Nil())
	}
	if s.Null {
		doubts = append(doubts, jen.Id("v").Dot("Null"))
	}
	for _, extra := range s.Extras {
		doubts = append(doubts, jen.Len(jen.Id("v").Dot(e.names.Extras[extra].Field)).Op(">").Lit(0))
	}
	if doubts != nil {
		body = append(body, failIf(doubts...))
	}
	size := 0
	for _, f := range s.Fields {
		size += len(quotedName(f.Name)) + impl.LongestScalar
		x, slot := id("v").dot(e.names.Fields[f].Field), e.fieldSlot(f)
		switch {
		case f.Preset != nil:
			size += len(f.Preset.JSON())
			body = append(body, checkPreset(x, f)...)
		case f.Required && slot.omitsNil:
			slot.omitsNil = false
			body = append(append(body, failIf(x().Op("==").Nil())), e.checkSlot(x, slot, 0)...)
		default:
			body = append(body, e.checkSlot(x, slot, 0)...)
		}
	}
	if e.sized {
		body = append(body, call("c", "Grow", jen.Lit(size)).Comment("at most, for names and numbers"))
	}
	return body
}

func checkPreset(x expr, f *model.Field) []jen.Code {
	shape := f.Use.Underlying()
	switch {
	case isBool(f.Use) && f.Preset.Bool:
		return nil
	case isBool(f.Use):
		return []jen.Code{failIf(x())}
	case isFilledIn(f):
		return []jen.Code{failIf(x().Op("!=").Add(scalarZero(shape)).Op("&&").Add(x()).Op("!=").Add(literal(shape, f.Preset)))}
	default:
		return []jen.Code{failIf(x().Op("!=").Add(scalarZero(shape)))}
	}
}

// checkSlot returns statements that return false unless the slot x is surely valid.
func (e *emitter) checkSlot(x expr, s slot, depth int) []jen.Code {
	var guards, faults, loops []jen.Code
	if present := s.present(x); present != nil {
		guards = append(guards, present)
	}
	if _, notNull := s.null(x); notNull != nil {
		guards = append(guards, notNull)
	}
	switch d := s.Decl(); {
	case !e.canCheck(s.Use, depth+1):
		if guards == nil {
			return []jen.Code{jen.Return(jen.False())}
		}
		return []jen.Code{failIf(joined("&&", guards))}
	case inlineEnum(s.Use) != nil:
		faults = opposites(e.enumConditions(x, s, inlineEnum(s.Use)))
	case d != nil && isRecord(d):
		faults = []jen.Code{jen.Op("!").Add(e.codec("check", d)).Call(jen.Id("c"), s.address(x))}
	case d != nil:
		faults = []jen.Code{jen.Op("!").Add(e.codec("check", d)).Call(jen.Id("c"), s.value(x)())}
	default:
		var conditions []condition
		conditions, loops = e.checkShape(s.value(x), s.Shape, false, depth)
		faults = opposites(conditions)
	}
	switch {
	case faults == nil && loops == nil:
		return nil
	case guards == nil && faults == nil, faults == nil && !s.boxed && !s.pointer && len(loops) == 1:
		return loops
	case guards == nil:
		return append([]jen.Code{failIf(faults...)}, loops...)
	case loops == nil && len(faults) == 1:
		return []jen.Code{failIf(joined("&&", append(guards, faults...)))}
	case loops == nil:
		return []jen.Code{failIf(joined("&&", append(guards, jen.Parens(joined("||", faults)))))}
	case faults != nil:
		loops = append([]jen.Code{failIf(faults...)}, loops...)
	}
	return []jen.Code{jen.If(joined("&&", guards)).Block(loops...)}
}

func (e *emitter) enumConditions(x expr, s slot, enum *model.Enum) []condition {
	receiver := x
	if s.boxed {
		receiver = x.dot("Value")
	}
	all := []condition{predicate(receiver().Dot("IsValid").Call())}
	if e.sized && isString(enum) {
		all = append(all, predicate(call("c", "String", jen.String().Call(s.value(x)()))))
	}
	return all
}

// checkShape returns the conditions under which x is surely valid, and loops that check its parts.
func (e *emitter) checkShape(x expr, shape model.Shape, named bool, depth int) (all []condition, loops []jen.Code) {
	unless := func(method string, t func() *jen.Statement) {
		all = append(all, predicate(call("c", method, converted(x, t, named && t != nil)())))
	}
	unlessEmpty := func(most *int) {
		if most == nil || *most > 0 { // or else the conditions say so
			all = append(all, comparison(length(x), "<=", jen.Lit(0)))
		}
	}
	grow := func() {
		if e.sized {
			loops = append(loops, call("c", "Grow", jen.Len(x()).Op("*").Add(e.impl("LongestScalar"))))
		}
	}
	conditions := e.conditions(x, shape, named)
	switch s := base(shape).(type) {
	case *model.String:
		named = named || s.DateTime
		unless("String", jen.String)
	case *model.Float:
		all = append(all, predicate(e.impl("Finite").Call(converted(x, jen.Float64, named)())))
	case *model.Decimal:
		unless("Number", func() *jen.Statement { return e.shapeType(s) })
	case *model.Any:
		unless("Any", nil)
	case *model.List:
		if isFree(s.Item) {
			unless("AnyArray", nil)
		} else if isPlainStrings(s) && e.conditions(id("item"), s.Item.Shape, false) == nil {
			unless("Strings", nil)
		} else if !e.canCheck(s.Item, depth+2) {
			unlessEmpty(s.MaxItems)
		} else {
			grow()
			head, item := overItems(x, itemSlot(s.Item), depth)
			if body := e.checkSlot(item, itemSlot(s.Item), depth+1); body != nil {
				loops = append(loops, head.Block(body...))
			}
		}
	case *model.Map:
		if isFreeMap(s) {
			unless("AnyObject", nil)
		} else if !e.canCheck(s.Value, depth+2) {
			unlessEmpty(s.MaxProperties)
		} else {
			grow()
			loops = append(loops, e.checkMembers(x, s, depth))
		}
	}
	return append(all, conditions...), loops
}

func (e *emitter) checkMembers(members expr, s *model.Map, depth int) jen.Code {
	key, value := id(local("key", depth)), id(local("value", depth))
	variables, body := key(), e.checkSlot(value, itemSlot(s.Value), depth+1)
	if body != nil {
		variables = jen.List(key(), value())
	}
	return jen.For(variables.Op(":=").Range().Add(members())).Block(append(e.checkSlot(key, slot{Use: s.Key}, depth+1), body...)...)
}
