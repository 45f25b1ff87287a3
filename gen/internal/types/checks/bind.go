package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// These bounds keep the code for one rule small, and the work of planning it. What lies beyond them is Unknown.
const (
	deepest       = 4      // members and items between a place and what its rules look at
	stepsPerRule  = 20_000 // schemas that are unfolded
	heaviest      = 64     // the weight of the test for one subschema
	heaviestRival = 6      // the same, for a branch of oneOf that must fail
	mostRivals    = 16
)

// binder turns the tests of one rule into tests on a typed value.
type binder struct {
	*Plan
	steps int
}

func (p *Plan) newBinder() *binder { return &binder{Plan: p} }

// rule binds one rule of the schema n.
func (b *binder) rule(n *graph.Node, r Rule, s subject) Test {
	id := b.identify(n, r)
	return b.split(s, func(s subject) Test {
		if s.knows(id) {
			return Pass
		}
		if values, finite := s.values(); finite {
			// All of n must hold anyway, and the engine can judge that for each value.
			return b.byValue(n, s, values)
		}
		return b.plain(r.Test, s)
	})
}

// subschema binds Pass, Fail or Valid.
func (b *binder) subschema(t Test, s subject) Test {
	schema, ok := t.(Valid)
	if !ok {
		return t
	}
	if s.obeys(schema.Node) && !s.nullable {
		return Pass
	}
	return lighten(b.split(s, func(s subject) Test { return b.unfold(schema.Node, s) }), heaviest)
}

// split binds a test once for each thing that a value may be: null or not, each variant of a union, and
// an object or else what a struct also holds.
func (b *binder) split(s subject, bind func(subject) Test) Test {
	null := subject{shape: &model.Null{}}
	if s.nullable {
		s.nullable = false
		return either(ToNonNull{}, b.split(s, bind), bind(null))
	}
	switch shape := s.shape.(type) {
	case *model.Union:
		return b.splitUnion(shape, s, bind)
	case *model.Struct:
		if s.isObject || (shape.NonObject == 0 && !shape.Null) {
			break
		}
		other := null
		if shape.NonObject != 0 {
			other.shape = &model.Other{Kinds: shape.NonObject}
		}
		s.isObject = true
		return either(ToObject{}, bind(s), bind(other.also(s.known...)))
	}
	return bind(s)
}

func (b *binder) splitUnion(u *model.Union, s subject, bind func(subject) Test) Test {
	if s.depth > deepest {
		return Unknown
	}
	var each, passing []Test
	for _, c := range u.Cases {
		settled := &knowledge{}
		if c.Settles != nil {
			settled.learn(ruleID{schema: b.model.Original(c.Settles.Holder), keyword: c.Settles.Keyword()})
		}
		for _, v := range c.Variants {
			variant := b.part(s, v.Use).also(s.known...).also(settled)
			variant.isObject = c.Kinds == impl.Object
			if _, isUnion := variant.shape.(*model.Union); !isUnion {
				variant.depth = s.depth
			}
			t := b.split(variant, bind)
			each = append(each, ifThere(ToVariant{v}, t))
			passing = append(passing, thereAnd(ToVariant{v}, t))
		}
	}
	// Exactly one variant is set, so these two say the same.
	all, some := allOf(each...), anyOf(passing...)
	if weight(some) < weight(all) {
		return some
	}
	return all
}

// unfold binds all the rules of a schema, for a value that split has left only one thing to be.
func (b *binder) unfold(schema *graph.Node, s subject) Test {
	if s.obeys(schema) {
		return Pass
	}
	if values, finite := s.values(); finite {
		return b.byValue(schema, s, values)
	}
	b.steps++
	if b.steps > stepsPerRule || s.depth > deepest {
		return Unknown
	}
	var tests []Test
	for _, n := range graph.Closure(schema) {
		for _, r := range b.rulesOf(n) {
			if s.knows(b.identify(n, r)) {
				continue
			}
			t := b.plain(r.Test, s)
			if t == Fail {
				return Fail
			}
			tests = append(tests, t)
		}
	}
	return allOf(tests...)
}

// plain binds any test, for a value that split has left only one thing to be.
func (b *binder) plain(t Test, s subject) Test {
	bind := func(t Test) Test { return b.plain(t, s) }
	switch t := t.(type) {
	case Verdict:
		return t
	case Valid:
		return b.subschema(t, s)
	case All:
		return allOf(mapTests(t, bind)...)
	case Any:
		if slices.ContainsFunc(t, s.isKnownToPass) {
			return Pass
		}
		return lighten(anyOf(mapTests(t, bind)...), 4*heaviest)
	case One:
		return b.one(t, s)
	case Not:
		return not(bind(t.Test))
	case If:
		condition := bind(t.Test)
		if condition == Pass {
			return bind(t.Then)
		}
		if condition == Fail {
			return bind(t.Else)
		}
		return ifThenElse(condition, bind(t.Then), bind(t.Else))
	default:
		return b.keyword(t, s)
	}
}

func (s subject) isKnownToPass(t Test) bool {
	schema, ok := t.(Valid)
	return ok && s.obeys(schema.Node)
}

// keyword binds a test that has no other test on the same value inside it.
func (b *binder) keyword(t Test, s subject) Test {
	switch t := t.(type) {
	case OfKind:
		return ofKind(t.Kinds, s)
	case Among:
		return among(t, s)
	}
	about := kindTested(t)
	if about&s.kinds() == 0 {
		return Pass
	}
	switch shape := s.shape.(type) {
	case *model.String:
		return onString(t)
	case *model.Integer:
		return onInteger(t, shape)
	case *model.Float:
		return onFloat(t)
	case *model.Decimal:
		return onDecimal(t)
	case *model.List:
		return b.onList(t, shape, s)
	case *model.Tuple:
		return b.onTuple(t, shape, s)
	case *model.Map:
		return b.onMap(t, shape, s)
	case *model.Struct:
		return b.onStruct(t, shape, s)
	default:
		return anyOf(not(ofKind(about, s)), Unknown)
	}
}

// kindTested returns the kinds of value that a test may fail for.
func kindTested(t Test) graph.Kinds {
	switch t := t.(type) {
	case Size:
		return t.Of
	case Matches, HasFormat:
		return impl.String
	case Compare, MultipleOf, OnlyDigits:
		return impl.Number
	case Item, Items, CountItems, Unique, UniqueBy:
		return impl.Array
	default:
		return impl.Object
	}
}
