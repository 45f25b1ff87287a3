package sample

import (
	"iter"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// conjunction is the schemas that one value is built to satisfy, with the choices made so far.
type conjunction struct {
	nodes  []*graph.Node
	kinds  graph.Kinds
	unions [][]*graph.Node // those of which no branch is chosen yet
	// negated holds the schemas for which a way to break them is chosen.
	negated []*graph.Node
}

// with returns a copy that has more schemas, or false if they plainly contradict it.
func (c conjunction) with(schemas ...*graph.Node) (conjunction, bool) {
	c.nodes, c.unions = slices.Clip(c.nodes), slices.Clip(c.unions)
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if slices.Contains(c.nodes, n) {
			continue
		}
		if n.Types != 0 {
			c.kinds &= n.Types
		}
		refusesAll := n.Not != nil && n.Not.IsTrue()
		if n.Never || refusesAll || c.kinds == 0 {
			return c, false
		}
		c.nodes = append(c.nodes, n)
		queue = append(queue, n.Parts()...)
		for _, union := range [][]*graph.Node{n.AnyOf, n.OneOf} {
			if len(union) > 0 {
				c.unions = append(c.unions, union)
			}
		}
	}
	return c, true
}

// listed returns the value of the first const, or else those of the shortest enum.
func (c conjunction) listed() (values []*source.Value, ok bool) {
	for _, n := range c.nodes {
		if n.Const != nil {
			return []*source.Value{n.Const}, true
		}
		if n.Enum != nil && (!ok || len(n.Enum) < len(values)) {
			values, ok = n.Enum, true
		}
	}
	return values, ok
}

func (s *Sampler) search(g goal, c conjunction, draft *source.Value) *source.Value {
	s.fuel--
	if s.fuel < 0 {
		return nil
	}
	if values, ok := c.listed(); ok {
		return s.firstAccepted(g, shuffled(s, values))
	}
	if len(c.unions) > 0 {
		branches := shuffled(s, c.unions[0])
		if s.lean() {
			slices.SortStableFunc(branches, func(a, b *graph.Node) int { return s.size(a) - s.size(b) })
		}
		c.unions = c.unions[1:]
		return s.either(g, c, draft, branches)
	}
	for _, kind := range s.kinds(c, draft) {
		v := s.build(g, c, kind, draft)
		if v == nil {
			continue
		}
		if s.accepts(v, g.schemas...) {
			return v
		}
		if next, remedies := s.remedies(c, v); len(remedies) > 0 {
			repaired := s.either(g, next, v, remedies)
			if repaired != nil || draft != nil {
				return repaired
			}
		}
		if rebuilt := s.rebuild(g, c, kind); rebuilt != nil {
			return rebuilt
		}
	}
	return nil
}

// either searches with each of the alternatives in turn.
func (s *Sampler) either(g goal, c conjunction, draft *source.Value, alternatives []*graph.Node) *source.Value {
	var open []conjunction
	for _, n := range alternatives {
		if next, ok := c.with(n); ok {
			open = append(open, next)
		}
	}
	for i, next := range open {
		// The first has nearly all the fuel, since choices can follow each other by the hundred.
		reserve := 0
		if i < len(open)-1 {
			reserve = s.fuel / 8
		}
		s.fuel -= reserve
		v := s.search(g, next, draft)
		s.fuel += reserve
		if v != nil {
			return v
		}
	}
	return nil
}

// rebuild tries its luck where nothing says what to repair: with less in the value, then with more.
func (s *Sampler) rebuild(g goal, c conjunction, kind graph.Kinds) *source.Value {
	if kind != impl.Object && kind != impl.Array {
		return nil
	}
	defer func(room int) { s.room = room }(s.room)
	for _, room := range []int{0, 2, 6} {
		s.room = room
		if v := s.build(g, c, kind, nil); v != nil && s.accepts(v, g.schemas...) {
			return v
		}
	}
	return nil
}

// kinds returns the kinds of value to try, first those that the keywords speak of.
func (s *Sampler) kinds(c conjunction, draft *source.Value) []graph.Kinds {
	var meant, drafted graph.Kinds
	for _, n := range c.nodes {
		meant |= n.KindsSpokenOf()
	}
	if draft != nil {
		drafted = kindsOf[draft.Kind]
	}
	all := []graph.Kinds{impl.String, impl.Number, impl.Boolean, impl.Object, impl.Array, impl.Null}
	if !s.lean() {
		all = shuffled(s, all[:len(all)-1]) // null comes first only now and then
		if s.rand.IntN(4) == 0 {
			all = slices.Insert(all, 0, impl.Null)
		} else {
			all = append(all, impl.Null)
		}
		if meant&c.kinds != 0 && c.kinds != impl.AnyKind {
			meant = c.kinds
		}
	}
	var order []graph.Kinds
	for _, preferred := range []graph.Kinds{drafted, meant, impl.AnyKind} {
		for _, kind := range all {
			if kind&preferred&c.kinds != 0 && !slices.Contains(order, kind) {
				order = append(order, kind)
			}
		}
	}
	return order
}

var kindsOf = [...]graph.Kinds{
	source.Null: impl.Null, source.Bool: impl.Boolean, source.Number: impl.Number,
	source.String: impl.String, source.Array: impl.Array, source.Object: impl.Object,
}

// build returns a likely value of one kind, or nil if there seems to be none.
func (s *Sampler) build(g goal, c conjunction, kind graph.Kinds, draft *source.Value) *source.Value {
	if draft != nil && kindsOf[draft.Kind] != kind {
		draft = nil
	}
	switch kind {
	case impl.Object:
		return s.object(g, c, draft)
	case impl.Array:
		return s.array(g, c, draft)
	case impl.String:
		return s.scalar(g, source.String, s.strings(g, c))
	case impl.Number:
		return s.scalar(g, source.Number, s.numbers(c))
	case impl.Boolean:
		v := &source.Value{Kind: source.Bool, Bool: !s.lean() && s.rand.IntN(2) == 0}
		if !s.accepts(v, g.schemas...) {
			v.Bool = !v.Bool
		}
		return v
	default:
		return &source.Value{}
	}
}

// scalar returns the first of the texts that meets g, or else the first, to be repaired.
func (s *Sampler) scalar(g goal, kind source.Kind, texts iter.Seq[string]) (first *source.Value) {
	tried := map[string]bool{}
	for text := range texts {
		if tried[text] {
			continue
		}
		tried[text] = true
		v := &source.Value{Kind: kind, Text: text}
		if s.accepts(v, g.schemas...) {
			return v
		}
		if first == nil {
			first = v
		}
		if s.fuel < 0 {
			break
		}
	}
	return first
}
