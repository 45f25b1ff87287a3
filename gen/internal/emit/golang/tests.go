package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// tested is a value that the tests of a plan are printed for.
type tested struct {
	x operand
	// slot says how x holds the value. Only a test that steps to what is not null needs that.
	slot slot
}

// valueOf returns the value in a slot x, or the slot itself where a test must first ask whether it is null.
func valueOf(x operand, s slot) tested {
	if s.Nullable && !isAny(s.Use) {
		return tested{x, s}
	}
	return tested{s.content(x), slot{Use: s.Use}}
}

// declared returns the value that a function for a declared type gets.
func declared(d *model.Decl) tested {
	return tested{self, slot{Use: model.Use{Shape: &model.Ref{Decl: d}}}}
}

func (t tested) shape() model.Shape { return t.slot.Underlying() }

// scalar returns the value as it is compared, which for an Any with a name is in a field.
func (t tested) scalar() *jen.Statement {
	if _, isAny := t.shape().(*model.Any); isAny && t.slot.Decl() != nil {
		return t.x.dot("Value").code()
	}
	return t.x.code()
}

// as returns the value as a basic type, which it may have already.
func (t tested) as(basic *jen.Statement) *jen.Statement {
	text, isString := t.shape().(*model.String)
	if t.slot.Decl() != nil || (isString && text.DateTime) {
		return basic.Call(t.x.code())
	}
	return t.x.code()
}

// passes prints some checks. Where one is not exact, doubt gives what may still decide for the value.
func (e *emitter) passes(all []checks.Check, v tested, doubt func(checks.Check) *jen.Statement) []condition {
	conditions := make([]condition, len(all))
	for i, c := range all {
		switch {
		case c.Exact:
			conditions[i] = e.test(c.Sure, v, true)
		case c.Sure == checks.Fail:
			conditions[i] = holds(doubt(c))
		default:
			conditions[i] = or(e.test(c.Sure, v, true), holds(doubt(c)))
		}
	}
	return conditions
}

func needsEngine(all []checks.Check) bool {
	return slices.ContainsFunc(all, func(c checks.Check) bool { return !c.Exact })
}

var keywordNames = map[impl.Keywords]string{
	impl.AllKeywords: "AllKeywords", impl.AnyOf: "AnyOf", impl.OneOf: "OneOf", impl.Not: "Not",
	impl.IfThenElse: "IfThenElse", impl.UniqueItems: "UniqueItems", impl.Contains: "Contains", impl.UniqueKeys: "UniqueKeys",
}

// confirms asks the engine about the value that the variable at has marked.
func (e *emitter) confirms(c checks.Check) *jen.Statement {
	return call("at", "Confirms", e.schemaRef(c.Schema), e.impl(keywordNames[c.Part]))
}

// test prints the condition that a test passes, or unless wanted is true, that it fails.
func (e *emitter) test(t checks.Test, v tested, wanted bool) condition {
	switch t := t.(type) {
	case checks.Verdict:
		if (t == checks.Pass) == wanted {
			return condition{}
		}
		return holds(jen.False())
	case checks.Not:
		return e.test(t.Test, v, !wanted)
	case checks.All:
		return e.every(t, v, wanted, wanted)
	case checks.Any:
		return e.every(t, v, wanted, !wanted)
	case checks.One:
		each := make([]jen.Code, len(t))
		for i, branch := range t {
			each[i] = e.test(branch, v, true).expression()
		}
		return compared(wanted, e.impl("Count").Add(listed("(", ")", each)), "==", jen.Lit(1))
	case checks.Within:
		return e.within(t, v, wanted)
	case checks.Items:
		return holdsIf(wanted, e.impl("EveryItem").Call(v.x.code(), e.itemTest(t.Test, v)))
	case checks.CountItems:
		return compared(wanted, e.impl("CountItems").Call(v.x.code(), e.itemTest(t.Test, v)), string(t.Operator), jen.Lit(t.N))
	case checks.EachEntry:
		return e.eachEntry(t, v, wanted)
	case checks.Unique:
		return holdsIf(wanted, e.impl("Unique").Call(v.x.code()))
	case checks.UniqueByFields:
		return holdsIf(wanted, e.impl("UniqueBy").Call(v.x.code(), e.itemOrder(t.Fields, v)))
	case checks.Size:
		return e.size(t, v, wanted)
	default:
		return e.scalarTest(t, v, wanted)
	}
}

// every joins tests by && if all must hold, and otherwise by ||.
func (e *emitter) every(tests []checks.Test, v tested, wanted, all bool) condition {
	var terms []condition
	var lacking []jen.Code // the names that the last term wants a group not to have
	var group *model.Extra
	for _, t := range tests {
		entry, isLack := lackOf(t)
		if !isLack || !wanted || !all {
			terms = append(terms, e.test(t, v, wanted))
			lacking = nil
			continue
		}
		if lacking != nil && entry.Group == group {
			terms = terms[:len(terms)-1]
		} else {
			lacking = nil
		}
		group = entry.Group
		lacking = append(lacking, text(entry.Name))
		members, _ := e.entries(v, group)
		terms = append(terms, holds(e.impl("Lacks").Call(append([]jen.Code{members.code()}, lacking...)...)))
	}
	if all {
		return and(terms...)
	}
	return or(terms...)
}

// lackOf returns the entry that a test wants to be absent, if that is all that it says.
func lackOf(t checks.Test) (checks.ToEntry, bool) {
	within, ok := t.(checks.Within)
	entry, isEntry := within.Step.(checks.ToEntry)
	return entry, ok && isEntry && !within.Needed && within.Test == checks.Fail
}

func (e *emitter) within(t checks.Within, v tested, wanted bool) condition {
	needed := t.Needed == wanted
	there, part := e.step(t.Step, v, needed)
	verdict, isVerdict := t.Test.(checks.Verdict)
	partHolds := (verdict == checks.Pass) == wanted
	switch {
	case there.isTrue():
		return e.test(t.Test, part, wanted)
	case isVerdict && partHolds == needed:
		return there
	case needed:
		return and(there, e.test(t.Test, part, wanted))
	default:
		return or(there, e.test(t.Test, part, wanted))
	}
}

// step returns a part of a value, and the condition that it is there, or unless wanted is true, that it is
// not. For a part that is always there the condition is the zero one.
func (e *emitter) step(step checks.Step, v tested, wanted bool) (condition, tested) {
	switch step := step.(type) {
	case checks.ToField:
		x, s := v.x.dot(e.names.Fields[step.Field].Field), e.fieldSlot(step.Field)
		if !isOptional(step.Field) && !s.pointer {
			return condition{}, valueOf(x, s)
		}
		return s.isThere(x, wanted), valueOf(x, s)
	case checks.ToVariant:
		return e.isVariant(v.x, step.Variant, wanted), valueOf(v.x.dot(e.names.Variants[step.Variant].Field), slotOf(step.Variant))
	case checks.ToEntry:
		members, shape := e.entries(v, step.Group)
		return holdsIf(wanted, e.impl("Has").Call(members.code(), text(step.Name))), valueOf(members.index(step.Name), itemSlot(shape.Value))
	case checks.ToNonNull:
		use := v.slot.Use
		use.Nullable = false
		return v.slot.isNull(v.x, !wanted), tested{v.slot.content(v.x), slot{Use: use}}
	default:
		if v.shape().(*model.Struct).Null {
			return holdsIf(!wanted, v.x.dot(naming.Null).code()), v
		}
		return compared(wanted, v.x.dot(naming.NonObject).code(), "==", jen.Nil()), v
	}
}

// entries returns the map that a value is, or that holds a group of its members.
func (e *emitter) entries(v tested, group *model.Extra) (operand, *model.Map) {
	if group == nil {
		return v.x, v.shape().(*model.Map)
	}
	return v.x.dot(e.names.Extras[group].Field), extraMap(group)
}

func (e *emitter) itemTest(t checks.Test, list tested) *jen.Statement {
	item := itemSlot(list.shape().(*model.List).Item)
	body := e.test(t, valueOf("item", item), true)
	return literalFunc(jen.Func().Params(jen.Id("item").Add(e.slotType(item))).Bool(), jen.Return(body.expression()))
}

// itemOrder prints a function that compares two items of a list by some fields.
func (e *emitter) itemOrder(fields []*model.Field, list tested) *jen.Statement {
	orders := make([]jen.Code, len(fields))
	for i, f := range fields {
		name := e.names.Fields[f].Field
		compare := jen.Qual("cmp", "Compare")
		if e.fieldSlot(f).pointer {
			compare = e.impl("CompareOptional")
		}
		orders[i] = compare.Call(jen.Id("a").Dot(name), jen.Id("b").Dot(name))
	}
	order := orders[0]
	if len(orders) > 1 {
		order = jen.Qual("cmp", "Or").Call(orders...)
	}
	item := e.useType(list.shape().(*model.List).Item)
	return literalFunc(jen.Func().Params(jen.Id("a"), jen.Id("b").Op("*").Add(item)).Int(), jen.Return(order))
}

func (e *emitter) eachEntry(t checks.EachEntry, v tested, wanted bool) condition {
	members, shape := e.entries(v, t.Group)
	if t.Key == checks.Pass && t.Test == checks.Fail {
		return compared(wanted, jen.Len(members.code()), "==", jen.Lit(0))
	}
	value := itemSlot(shape.Value)
	var terms []condition
	if t.Key != checks.Pass {
		terms = append(terms, e.test(t.Key, tested{"key", slot{Use: shape.Key}}, false))
	}
	if t.Test != checks.Fail {
		terms = append(terms, e.test(t.Test, valueOf("value", value), true))
	}
	head := jen.Func().Params(jen.Id("key").Add(e.useType(shape.Key)), jen.Id("value").Add(e.slotType(value))).Bool()
	return holdsIf(wanted, e.impl("EveryMember").Call(members.code(), literalFunc(head, jen.Return(or(terms...).expression()))))
}

func (e *emitter) size(t checks.Size, v tested, wanted bool) condition {
	switch shape := v.shape().(type) {
	case *model.String:
		if t.Operator == checks.AtLeast && t.N == 1 {
			return compared(wanted, v.x.code(), "!=", jen.Lit(""))
		}
		function := map[checks.Operator]string{checks.AtLeast: "MinLength", checks.AtMost: "MaxLength"}[t.Operator]
		return holdsIf(wanted, e.impl(function).Call(v.as(jen.String()), jen.Lit(t.N)))
	case *model.Struct:
		var more []operand
		for _, group := range shape.Extras {
			more = append(more, v.x.dot(e.names.Extras[group].Field))
		}
		return e.sizeOfFields(t, v, shape.Fields, more, wanted)
	case *model.Tuple:
		var more []operand
		if shape.Rest != nil {
			more = append(more, v.x.dot(naming.Rest))
		}
		return e.sizeOfFields(t, v, shape.Items, more, wanted)
	default:
		if t.Operator == checks.AtMost && t.N == 0 {
			return compared(wanted, jen.Len(v.x.code()), "==", jen.Lit(0))
		}
		return compared(wanted, jen.Len(v.x.code()), string(t.Operator), jen.Lit(t.N))
	}
}

// sizeOfFields counts the fields that are set, and what some maps or lists hold beside them.
func (e *emitter) sizeOfFields(t checks.Size, v tested, fields []*model.Field, more []operand, wanted bool) condition {
	var optional, sum []jen.Code
	required := 0
	for _, f := range fields {
		if !isOptional(f) {
			required++
		} else {
			optional = append(optional, e.fieldSlot(f).isThere(v.x.dot(e.names.Fields[f].Field), true).expression())
		}
	}
	if required > 0 || len(optional)+len(more) == 0 {
		sum = append(sum, jen.Lit(required))
	}
	if len(fields) > widestStruct {
		sum = append(sum, e.countInParts(optional)...)
	} else if optional != nil {
		sum = append(sum, e.impl("Count").Call(wrapped(optional)...))
	}
	for _, x := range more {
		sum = append(sum, jen.Len(x.code()))
	}
	return compared(wanted, joined("+", sum), string(t.Operator), jen.Lit(t.N))
}
