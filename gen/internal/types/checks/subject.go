package checks

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// subject is a value that a test is being bound to: its type, and what it is known to obey.
type subject struct {
	shape model.Shape // never a *model.Ref
	// nullable says that the value may be null. shape and known hold only for when it is not.
	nullable bool
	// isObject says of a struct that it holds no other kind of value.
	isObject bool
	known    []*knowledge
	// depth counts the members and items that lead here from the place that is being planned.
	depth int
}

// knowledge is some schemas and rules that a value is known to obey.
type knowledge struct {
	schemas map[*graph.Node]bool
	rules   map[ruleID]bool
}

// ruleID is the same for two rules that surely demand the same.
type ruleID struct {
	// A test with no subschema stands for itself.
	test Test
	// Any other is known by where it is written.
	schema         *graph.Node
	keyword, entry string
}

func (p *Plan) identify(n *graph.Node, r Rule) ruleID {
	switch r.Test.(type) {
	case OfKind, OnlyDigits, Size, Matches, HasFormat, Compare, MultipleOf, Has, Unique:
		return ruleID{test: r.Test}
	default:
		return ruleID{schema: p.model.Original(n), keyword: r.keyword, entry: r.entry}
	}
}

func (k *knowledge) learn(id ruleID) {
	if k.rules == nil {
		k.rules = map[ruleID]bool{}
	}
	k.rules[id] = true
}

// knowing returns what follows from a value's being valid under a schema.
func (p *Plan) knowing(schema *graph.Node) *knowledge {
	k := p.knowledge[schema]
	if k != nil {
		return k
	}
	k = &knowledge{schemas: map[*graph.Node]bool{}}
	for _, n := range graph.Closure(schema) {
		k.schemas[n] = true
		for _, r := range p.rulesOf(n) {
			k.learn(p.identify(n, r))
		}
	}
	p.knowledge[schema] = k
	return k
}

func (s subject) obeys(n *graph.Node) bool {
	return slices.ContainsFunc(s.known, func(k *knowledge) bool { return k.schemas[n.Referent()] })
}

func (s subject) knows(id ruleID) bool {
	return slices.ContainsFunc(s.known, func(k *knowledge) bool { return k.rules[id] })
}

// also returns s with more knowledge.
func (s subject) also(more ...*knowledge) subject {
	s.known = slices.Concat(s.known, more)
	return s
}

// unchecked is the value in a place as it has just been decoded, before the checks of that place.
func (p *Plan) unchecked(u model.Use) subject {
	if u.Custom != nil {
		return subject{shape: &model.Other{Kinds: cmp.Or(u.Kinds, impl.AnyKind)}} // nobody can look into it
	}
	s := subject{shape: u.Underlying()}
	if d := u.Decl(); d != nil {
		s = s.also(p.knowing(d.Schema))
		if twin := u.Shape.(*model.Ref).Twin; twin != nil {
			s = s.also(p.knowing(twin.Schema))
		}
	}
	return s
}

// part is the value in a place inside s. It has passed the checks of that place.
func (p *Plan) part(s subject, u model.Use) subject {
	inner := p.unchecked(u).also(p.knowing(u.Schema))
	for _, like := range u.LikeItems {
		inner = inner.also(p.knowing(like))
	}
	inner.nullable = u.Nullable
	inner.depth = s.depth + 1
	return inner
}

// values lists the values of a type, if they can be listed.
func (s subject) values() (values []*source.Value, finite bool) {
	switch shape := s.shape.(type) {
	case *model.Never:
		return nil, true
	case *model.Null:
		return []*source.Value{{Kind: source.Null}}, true
	case *model.Bool:
		return []*source.Value{{Kind: source.Bool, Bool: true}, {Kind: source.Bool}}, true
	case *model.Constant:
		return []*source.Value{shape.Value}, true
	case *model.Enum:
		for _, v := range shape.Values {
			values = append(values, v.Value)
		}
		return values, true
	default:
		return nil, false
	}
}

// kinds returns the kinds of value that s may be. For a union or a finite type it gives all.
func (s subject) kinds() graph.Kinds {
	switch shape := s.shape.(type) {
	case *model.String:
		return impl.String
	case *model.Integer:
		return impl.Integer
	case *model.Float, *model.Decimal:
		return impl.Number
	case *model.List, *model.Tuple:
		return impl.Array
	case *model.Map:
		return impl.Object
	case *model.Struct:
		switch {
		case s.isObject:
			return impl.Object
		case shape.Null:
			return impl.Object | impl.Null
		default:
			return impl.Object | shape.NonObject
		}
	case *model.Other:
		return shape.Kinds
	default:
		return impl.AnyKind
	}
}
