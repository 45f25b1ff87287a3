package checks

import (
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func shorterThan(n int) Test { return Size{Of: impl.Array, Operator: AtMost, N: n - 1} }

func eachItem(t Test) Test {
	switch t {
	case Pass:
		return Pass
	case Fail:
		return shorterThan(1)
	default:
		return Items{Test: t}
	}
}

func countItems(t Test, operator Operator, n int) Test {
	switch t {
	case Pass:
		return Size{Of: impl.Array, Operator: operator, N: n}
	case Fail:
		return verdictOf(operator == AtMost)
	default:
		return CountItems{t, operator, n}
	}
}

// fromPosition binds a test on the items at or after a position. onAnyItem is that test for one item. Generated
// loops take all the items, so if one fails it may be an earlier one, and the result is Unknown.
func fromPosition(position int, onAnyItem Test) Test {
	if onAnyItem == Fail {
		return shorterThan(position + 1)
	}
	return anyOf(shorterThan(position+1), eachItem(onAnyItem), Unknown)
}

func (b *binder) onList(t Test, list *model.List, s subject) Test {
	onItem := func(t Test) Test { return b.subschema(t, b.part(s, list.Item)) }
	switch t := t.(type) {
	case Item:
		return fromPosition(t.Position, onItem(t.Test))
	case Items:
		if t.From > 0 {
			return fromPosition(t.From, onItem(t.Test))
		}
		return eachItem(onItem(t.Test))
	case CountItems:
		return countItems(onItem(t.Test), t.Operator, t.N)
	case Unique:
		if !isComparable(list.Item) {
			return anyOf(shorterThan(2), Unknown)
		}
	case UniqueBy:
		return b.uniqueBy(t.Names, list.Item)
	}
	return t
}

// uniqueBy compares the items by their fields, if each key has one that shows all of its member.
func (b *binder) uniqueBy(names []string, item model.Use) Test {
	leftToEngine := anyOf(shorterThan(2), Unknown)
	object, isStruct := item.Underlying().(*model.Struct)
	if !isStruct || item.Custom != nil || item.Nullable || object.Null || object.NonObject != 0 {
		return leftToEngine
	}
	var fields []*model.Field
	for _, name := range names {
		switch f := b.field(object, name); {
		case f != nil && f.Preset != nil:
			// It is the same in all items.
		case f == nil || f.Conditional || b.hides(f) || !isOrdered(f.Use):
			return leftToEngine
		default:
			fields = append(fields, f)
		}
	}
	if fields == nil {
		return shorterThan(2)
	}
	return UniqueByFields{Fields: fields}
}

// isOrdered is isComparable for the types that have < too.
func isOrdered(u model.Use) bool {
	_, isBool := model.Base(u.Underlying()).(*model.Bool)
	return isComparable(u) && !isBool
}

// isComparable reports whether two values of a place are equal as JSON exactly if they are with ==.
func isComparable(u model.Use) bool {
	switch model.Base(u.Underlying()).(type) {
	case *model.String, *model.Bool, *model.Integer, *model.Float:
		return u.Custom == nil && !u.Nullable
	default:
		return false
	}
}

func (b *binder) onTuple(t Test, tuple *model.Tuple, s subject) Test {
	// onRest leaves anything but a plain yes to the engine.
	onRest := func(t Test) Test {
		if tuple.Rest == nil || b.subschema(t, b.part(s, *tuple.Rest)) == Pass {
			return Pass
		}
		return Unknown
	}
	switch t := t.(type) {
	case Item:
		if t.Position >= len(tuple.Items) {
			return onRest(t.Test)
		}
		return b.onField(t.Test, tuple.Items[t.Position], s)
	case Items:
		tests := []Test{onRest(t.Test)}
		for _, f := range tuple.Items[min(t.From, len(tuple.Items)):] {
			tests = append(tests, b.onField(t.Test, f, s))
		}
		return allOf(tests...)
	case Size:
		return b.sizeOfFields(t, tuple.Items, tuple.Rest != nil)
	default:
		return Unknown
	}
}
