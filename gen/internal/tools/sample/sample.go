// Package sample makes documents that a schema accepts.
//
// It builds a value from the keywords that say what to write, and then repairs it for those that
// only judge: not, if, oneOf and dependencies. The engine confirms each value, so the search may be
// wrong about a schema but its results are not. Effort is counted in steps rather than time, so a
// seed always gives the same documents.
//
// A node and a seed go in, and a document comes out. The graph is only read. A document may share parts
// with the schema, such as its examples, so nobody may change it.
//
//	{"type": "integer", "minimum": 1, "not": {"maximum": 500}}
//
// The search first builds 1, which "not" refuses. It then adds a way to break the negated schema,
// {"exclusiveMinimum": 500}, and builds 501.
package sample

import (
	"math/rand/v2"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// firstFuel is the steps of a first attempt. A fresh start often beats a long search.
	firstFuel = 4000
	attempts  = 4
	maxDepth  = 64
	// roomy is about how many values a varied document has beyond those that it needs.
	roomy = 40
)

// Sampler makes documents. It is not safe for concurrent use.
type Sampler struct {
	table *table.Table
	rand  *rand.Rand

	sizes     map[*graph.Node]int
	negations map[*graph.Node]*graph.Node
	breaches  map[*graph.Node][]*graph.Node

	prefersWritten bool // within Typical

	fuel int // steps left
	room int // optional values left; at zero, everything is as small as it can be
}

// New returns a Sampler whose results depend only on the seed and on the calls made.
func New(t *table.Table, seed uint64) *Sampler {
	return &Sampler{
		table: t, rand: rand.New(rand.NewPCG(seed, 0)),
		sizes: map[*graph.Node]int{}, negations: map[*graph.Node]*graph.Node{}, breaches: map[*graph.Node][]*graph.Node{},
	}
}

// Value returns a varied document that n accepts, or false if it finds none. n need not be part of a
// graph, and must not change afterwards.
func (s *Sampler) Value(n *graph.Node) (*source.Value, bool) {
	for room := roomy; room > 1; room /= 4 {
		if v := s.document(n, room, 2*firstFuel); v != nil {
			return v, true
		}
	}
	return s.Minimal(n)
}

// Typical is like Value, but the document is short, has the schema's own examples and defaults wherever they fit, and
// does not depend on the calls made before.
func (s *Sampler) Typical(n *graph.Node) (*source.Value, bool) {
	const room = 12
	s.rand, s.prefersWritten = rand.New(rand.NewPCG(1, 0)), true
	defer func() { s.prefersWritten = false }()
	if v := s.document(n, room, firstFuel); v != nil {
		return v, true
	}
	return s.Minimal(n)
}

// Written returns the first of some documents that n accepts, or nil.
func (s *Sampler) Written(n *graph.Node, documents []*source.Value) *source.Value {
	s.fuel = firstFuel
	return s.firstAccepted(goal{schemas: []*graph.Node{n}}, documents)
}

// Minimal is like Value, but the document is as small as it can find.
func (s *Sampler) Minimal(n *graph.Node) (*source.Value, bool) {
	for attempt := range attempts {
		if v := s.document(n, 0, firstFuel<<attempt); v != nil {
			return v, true
		}
	}
	return nil, false
}

func (s *Sampler) document(n *graph.Node, room, fuel int) *source.Value {
	s.room, s.fuel = room, fuel
	v := s.solve(goal{schemas: []*graph.Node{n}}, nil)
	tooLong := v != nil && n.MaxBodyBytes > 0 && len(v.JSON()) > n.MaxBodyBytes
	if tooLong {
		return nil
	}
	return v
}

// goal is a value to be found.
type goal struct {
	schemas []*graph.Node // all must accept it
	name    string        // of the nearest member around it, which hints at what reads well
	depth   int
}

func (g goal) child(name string, schemas []*graph.Node) goal { return goal{schemas, name, g.depth + 1} }

// solve returns a value that meets g, or nil. It keeps what it can of draft, which may be nil.
func (s *Sampler) solve(g goal, draft *source.Value) *source.Value {
	s.fuel--
	if s.fuel < 0 || g.depth > maxDepth {
		return nil
	}
	if draft != nil && s.accepts(draft, g.schemas...) {
		return draft
	}
	c, ok := conjunction{kinds: impl.AnyKind}.with(g.schemas...)
	if !ok {
		return nil
	}
	alwaysWritten := s.prefersWritten && g.depth > 0
	if alwaysWritten || (!s.lean() && s.rand.IntN(3) == 0) {
		if v := s.written(g, c); v != nil {
			return v
		}
	}
	if v := s.search(g, c, draft); v != nil {
		return v
	}
	return s.written(g, c)
}

// written returns one of the schemas' own examples and defaults.
func (s *Sampler) written(g goal, c conjunction) *source.Value {
	var values []*source.Value
	for _, n := range c.nodes {
		values = append(values, n.Examples...)
		if n.Default != nil {
			values = append(values, n.Default)
		}
	}
	return s.firstAccepted(g, shuffled(s, values))
}

func (s *Sampler) firstAccepted(g goal, values []*source.Value) *source.Value {
	for _, v := range values {
		if s.fuel > 0 && s.accepts(v, g.schemas...) {
			return v
		}
	}
	return nil
}

func (s *Sampler) accepts(v *source.Value, schemas ...*graph.Node) bool {
	text := v.JSON()
	for _, n := range schemas {
		s.fuel -= 1 + len(text)/512
		if impl.Validate(s.table.Schema(n), text) != nil {
			return false
		}
	}
	return true
}

// lean reports whether the room is used up, so that nothing optional is added.
func (s *Sampler) lean() bool { return s.room <= 0 }

// within runs find on 1/part of the fuel, so that a dead end leaves some for the alternatives.
func (s *Sampler) within(part int, find func() *source.Value) *source.Value {
	kept := s.fuel - s.fuel/part
	s.fuel -= kept
	v := find()
	s.fuel += kept
	return v
}

func shuffled[T any](s *Sampler, list []T) []T {
	out := make([]T, len(list))
	for i, from := range s.rand.Perm(len(list)) {
		out[i] = list[from]
	}
	return out
}

func pick[T any](s *Sampler, list ...T) T { return list[s.rand.IntN(len(list))] }
