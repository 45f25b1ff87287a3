package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// checker prints the function that finds a value valid from its fields. It may return false for a valid one,
// and Validate then encodes and parses the whole.
func (e *emitter) checker(d *model.Decl) []jen.Code {
	outer := e.mayDoubt
	e.mayDoubt = false
	defer func() { e.mayDoubt = outer }()

	var terms []condition
	var before, beside []jen.Code
	switch s := d.Shape.(type) {
	case *model.Struct:
		terms, beside = e.checkStruct(d, s)
		before = e.overhead(s.Fields)
	case *model.Tuple:
		terms = e.checkTuple(s)
		before = e.overhead(s.Items)
	case *model.Union:
		terms = e.checkUnion(s)
	case *model.Any, *model.Never:
		terms = []condition{e.checkShape(tested{"v.Value", slot{Use: model.Use{Shape: s}}})}
	case *model.Enum:
		terms = []condition{e.checkEnum(declared(d))}
	default:
		terms = []condition{and(e.checkShape(declared(d)), e.isItsConstant(declared(d)))}
	}
	if before != nil {
		terms = append(terms, holds(call("c", "Count", jen.Id("overhead"))))
	}
	if own := e.plan.OfDecl(d); hasRules(d, own) {
		e.mayDoubt = e.mayDoubt || needsEngine(own)
		terms = append(terms, holds(e.callRules(d, call("c", "Mark"))))
	} else {
		terms = append(terms, and(e.passes(own, declared(d), e.doubt)...))
	}

	switch {
	case e.mayDoubt:
		terms = entering(terms, e.impl("Settle").Call(jen.Id("c"), jen.Id("v"), e.codec("encode", d), e.codec("decode", d)))
	case len(d.Shape.Uses()) > 0:
		terms = entering(terms, call("c", "Leave"))
	}
	head := jen.Func().Add(e.codec("check", d)).Params(e.checkerParam(), jen.Id("v").Op("*").Add(e.typeName(d))).Bool()
	return append([]jen.Code{head.Block(append(before, jen.Return(andByLines(terms...).expression()))...)}, beside...)
}

// entering puts Enter before some terms and another call after them, on the lines of the first and the last.
func entering(terms []condition, leave *jen.Statement) []condition {
	terms = slices.DeleteFunc(terms, condition.isTrue)
	if len(terms) == 0 {
		terms = []condition{{}}
	}
	terms[0] = and(holds(call("c", "Enter")), terms[0])
	terms[len(terms)-1] = and(terms[len(terms)-1], holds(leave))
	return terms
}

func (e *emitter) checkerParam() jen.Code { return jen.Id("c").Op("*").Add(e.impl("Checker")) }

// doubt leaves a check to the end of the current function, which then encodes and parses its own value.
func (e *emitter) doubt(checks.Check) *jen.Statement {
	e.mayDoubt = true
	return call("c", "Doubt")
}

// hasRules reports whether a type's checks get a function, which its decoder and its checker share.
func hasRules(d *model.Decl, own []checks.Check) bool { return own != nil && isRecord(d) }

func (e *emitter) rules(d *model.Decl, own []checks.Check) jen.Code {
	params := []jen.Code{jen.Id("v").Op("*").Add(e.typeName(d))}
	if needsEngine(own) {
		params = append(params, jen.Id("at").Add(e.impl("Mark")))
	}
	all := andByLines(e.passes(own, declared(d), e.confirms)...)
	return jen.Func().Add(e.codec("rules", d)).Params(params...).Bool().Block(jen.Return(all.expression()))
}

func (e *emitter) callRules(d *model.Decl, mark jen.Code) *jen.Statement {
	if needsEngine(e.plan.OfDecl(d)) {
		return e.codec("rules", d).Call(jen.Id("v"), mark)
	}
	return e.codec("rules", d).Call(jen.Id("v"))
}

// overhead declares how many bytes some fields may take beside their strings, where a size must be bounded.
func (e *emitter) overhead(fields []*model.Field) []jen.Code {
	if !e.sized || len(fields) == 0 {
		return nil
	}
	size := 0
	for _, f := range fields {
		size += len(quotedName(f.Name)) + impl.LongestScalar
		if f.Preset != nil {
			size += len(f.Preset.JSON())
		}
	}
	return []jen.Code{jen.Const().Id("overhead").Op("=").Lit(size).Comment("the most bytes that the names and numbers take")}
}

// checkStruct also returns the functions that a wide struct is split into.
func (e *emitter) checkStruct(d *model.Decl, s *model.Struct) (terms []condition, parts []jen.Code) {
	if s.NonObject != 0 {
		terms = append(terms, compared(true, self.dot(naming.NonObject).code(), "==", jen.Nil()))
	}
	if s.Null {
		terms = append(terms, holdsIf(false, self.dot(naming.Null).code()))
	}
	if len(s.Fields) > widestStruct {
		var calls []condition
		calls, parts = e.checkWideStruct(d, s)
		terms = append(terms, calls...)
	} else {
		terms = append(terms, e.checkFields(d, s.Fields)...)
	}
	for i := range s.Extras {
		terms = append(terms, e.checkExtra(d, s, i))
	}
	return terms, parts
}

func (e *emitter) checkFields(d *model.Decl, fields []*model.Field) []condition {
	terms := make([]condition, len(fields))
	for i, f := range fields {
		e.hint = e.suffixes[d] + "_" + e.names.Fields[f].Field
		terms[i] = e.checkField(self.dot(e.names.Fields[f].Field), f)
	}
	return terms
}

func (e *emitter) checkField(x operand, f *model.Field) condition {
	s := e.fieldSlot(f)
	switch {
	case f.Preset != nil:
		return e.checkPreset(x, f)
	case f.Required && (s.boxed || s.omitsNil || s.zeroIsAbsent):
		isThere := s.isThere(x, true)
		s.omitsNil, s.zeroIsAbsent = false, false
		return and(isThere, e.checkSlot(x, s))
	default:
		return e.checkSlot(x, s)
	}
}

// checkPreset accepts the field's one value, and its zero, which stands for that value.
func (e *emitter) checkPreset(x operand, f *model.Field) condition {
	v := tested{x, slot{Use: f.Use}}
	isPreset := e.compare(v, "==", f.Preset, true)
	switch {
	case !isFilledIn(f):
		return isPreset
	case isBool(f.Use):
		return condition{}
	default:
		return or(compared(true, x.code(), "==", scalarZero(v.shape())), isPreset)
	}
}

// checkExtra demands that each key of a group is one that a decoder would put there.
func (e *emitter) checkExtra(d *model.Decl, s *model.Struct, position int) condition {
	group := s.Extras[position]
	x := self.dot(e.names.Extras[group].Field)
	var belongs []condition
	decidable := e.listsAllNames(d, s)
	for i, other := range s.Extras[:position+1] {
		var matches []condition
		for _, p := range other.Patterns {
			decidable = decidable && checks.AlwaysDecides(p)
			matches = append(matches, holdsIf(i == position, e.patternVar(p).Dot("Match").Call(jen.Id("key"))))
		}
		if i == position {
			belongs = append(belongs, or(matches...))
		} else {
			belongs = append(belongs, matches...)
		}
	}
	switch {
	case !decidable:
		return compared(true, jen.Len(x.code()), "==", jen.Lit(0))
	case len(s.Extras) == 1 && len(group.Patterns) == 0 && e.isFree(group.Value):
		return holds(call("c", "Extra", x.code(), e.schemaRef(d.Schema)))
	}
	belongs = append(belongs, holdsIf(false, jen.Id(e.schemaName(d.Schema)).Dot("Lists").Call(jen.Id("key"))))
	isKey := literalFunc(jen.Func().Params(jen.Id("key").String()).Bool(), jen.Return(and(belongs...).code))
	return holds(e.impl("CheckKeyedMap").Call(jen.Id("c"), x.code(), isKey, e.checkFunc(itemSlot(group.Value))))
}

// listsAllNames reports whether the runtime can tell from a struct's schema which names are no extra members.
func (e *emitter) listsAllNames(d *model.Decl, s *model.Struct) bool {
	listed := impl.ListedNames(e.model.Table.Schema(d.Schema))
	missesField := slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return !listed[f.Name] })
	return !missesField && !slices.ContainsFunc(s.Forbidden, func(name string) bool { return !listed[name] })
}

func (e *emitter) checkTuple(s *model.Tuple) []condition {
	var terms []condition
	if set := e.tupleItemsSet(s); len(set) > 1 {
		terms = append(terms, holds(e.impl("NoHole").Add(listed("(", ")", set))))
	}
	for _, f := range s.Items {
		terms = append(terms, e.checkField(self.dot(e.names.Fields[f].Field), f))
	}
	if s.Rest != nil {
		terms = append(terms, e.checkShape(tested{self.dot(naming.Rest), slot{Use: model.Use{Shape: &model.List{Item: *s.Rest}}}}))
	}
	return terms
}

// checkSlot returns the condition under which the slot x is surely valid.
func (e *emitter) checkSlot(x operand, s slot) condition {
	var excuses []condition
	if s.omitsNil || s.zeroIsAbsent || s.boxed {
		excuses = append(excuses, s.isThere(x, false))
	}
	switch {
	case s.boxed && isAny(s.Use):
		// Rules read only the Value of an any, so it must say null too.
		excuses = append(excuses, and(s.isNull(x, true), compared(true, x.dot("Value").code(), "==", jen.Nil())))
		return unless(excuses, and(s.isNull(x, false), e.checkValue(tested{x.dot("Value"), slot{Use: s.Use}})))
	case s.Nullable && !isAny(s.Use):
		excuses = append(excuses, s.isNull(x, true))
	}
	use := s.Use
	use.Nullable = false
	return unless(excuses, e.checkValue(tested{s.content(x), slot{Use: use}}))
}

func (e *emitter) checkValue(v tested) condition {
	var parts condition
	switch d := v.slot.Decl(); {
	case v.slot.Custom != nil:
		return holds(e.doubt(checks.Check{}))
	case e.isPlainEnum(d):
		parts = e.checkEnum(v)
	case d != nil:
		parts = holds(e.codec("check", d).Call(jen.Id("c"), v.x.address()))
	default:
		parts = and(e.checkShape(v), e.isItsConstant(v))
	}
	return and(append([]condition{parts}, e.passes(e.plan.OfUse(v.slot.Use), v, e.doubt)...)...)
}

func (e *emitter) checkEnum(v tested) condition {
	isValid := holds(v.x.dot(naming.IsValid).code().Call())
	if e.sized && isString(v.shape()) {
		return and(isValid, holds(call("c", "String", v.as(jen.String()))))
	}
	return isValid
}

// checkShape returns the condition that a value can be encoded, and that its parts are valid.
func (e *emitter) checkShape(v tested) condition {
	switch s := model.Base(v.shape()).(type) {
	case *model.String:
		return holds(call("c", "String", v.as(jen.String())))
	case *model.Float:
		return holds(e.impl("Finite").Call(v.as(jen.Float64())))
	case *model.Decimal:
		return holds(call("c", "Number", v.as(e.shapeType(s))))
	case *model.Any:
		return holds(call("c", "Any", v.x.code()))
	case *model.Never, *model.Other:
		return holds(jen.False())
	case *model.List:
		return e.checkList(v.x, s)
	case *model.Map:
		return e.checkMap(v.x, s)
	default:
		return condition{}
	}
}

func (e *emitter) checkList(x operand, s *model.List) condition {
	switch {
	case e.isFree(s.Item):
		return holds(call("c", "AnyArray", x.code()))
	case isPlainStrings(s) && e.plan.OfUse(s.Item) == nil:
		return holds(call("c", "Strings", x.code()))
	default:
		return holds(e.impl("CheckList").Call(jen.Id("c"), x.code(), e.checkFunc(itemSlot(s.Item))))
	}
}

func (e *emitter) checkMap(x operand, s *model.Map) condition {
	if e.isFreeMap(s) {
		return holds(call("c", "AnyObject", x.code()))
	}
	if isKey := e.keyTest(s); isKey != nil {
		return holds(e.impl("CheckKeyedMap").Call(jen.Id("c"), x.code(), isKey, e.checkFunc(itemSlot(s.Value))))
	}
	return holds(e.impl("CheckMap").Call(jen.Id("c"), x.code(), e.checkFunc(itemSlot(s.Value))))
}

// checkFunc returns a function that checks an item or a map's value, or nil if any will do.
func (e *emitter) checkFunc(s slot) *jen.Statement {
	if !s.Nullable && s.Custom == nil && e.plan.OfUse(s.Use) == nil {
		_, isString := s.Shape.(*model.String)
		switch d := s.Decl(); {
		case isString:
			return e.impl("CheckString")
		case e.isPlainEnum(d):
			return e.impl("CheckEnum")
		case d != nil:
			return e.codec("check", d)
		}
	}
	valid := e.checkSlot(self, s)
	if valid.isTrue() {
		return jen.Nil()
	}
	return literalFunc(jen.Func().Params(e.checkerParam(), jen.Id("v").Op("*").Add(e.slotType(s))).Bool(), jen.Return(valid.code))
}
