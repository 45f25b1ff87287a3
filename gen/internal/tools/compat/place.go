package compat

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// step leads from a value to some of its parts, by op:
//
//	opMember  the member called name
//	opSome    any member whose name is key
//	opItem    the item at index
//	opCount   any item from index on
type step struct {
	op    op
	name  string
	key   *term
	index int
	// only, if set, limits the step to the parts that it holds of.
	only *term
}

// holds is the term for having a part at a step that is t.
func (s *solver) holds(at step, t *term) *term {
	if at.only != nil {
		t = s.and(t, at.only)
	}
	switch at.op {
	case opMember:
		return s.member(at.name, t)
	case opSome:
		return s.some(at.key, t)
	case opItem:
		return s.item(at.index, t)
	}
	return s.count(at.index, 1, t)
}

// place is a value within the documents that one version accepts.
type place struct {
	parent *place
	step   step
	// given is what is assumed of the value, beyond what its parent implies.
	given *term
	// spared lists faults, other than the one being explained, that a witness had better not have.
	spared []*term
	// known follows from all that is assumed here and above. It may leave some of it out.
	known *term
	// nodes are the accepting version's schemas that may speak of the value. They serve to word and
	// place a change, and no verdict rests on them.
	nodes []*graph.Node
	// split lists the nodes whose unions have been taken apart, and variant is the last branch taken.
	split   []*graph.Node
	variant *graph.Node
	// near is where the accepting version has the value, or else the nearest around it.
	near source.Pos
	// path leads from the definition that holder names, or else from what is compared.
	holder, path string
	// under names the conditional keyword that led here, if one did.
	under string
}

// whole is the term for a document that has a value at p of which t holds.
func (s *solver) whole(p *place, t *term) *term {
	t = s.and(p.given, t)
	if p.parent == nil {
		return t
	}
	return s.whole(p.parent, s.holds(p.step, t))
}

// isolated is like whole, but the document has none of the spared faults on the way to p.
func (s *solver) isolated(p *place, t *term) *term {
	t = s.and(p.given, t)
	if len(p.spared) > 0 {
		t = s.but(t, s.or(p.spared...))
	}
	if p.parent == nil {
		return t
	}
	return s.isolated(p.parent, s.holds(p.step, t))
}

func (s *solver) assuming(p *place, t *term) *place {
	q := *p
	q.given, q.known = s.and(p.given, t), s.and(p.known, t)
	return &q
}

// beneath returns nodes with all the schemas that they may apply to the same value, without bare references.
func (s *solver) beneath(nodes ...*graph.Node) []*graph.Node {
	starts := make([]*graph.Node, len(nodes))
	for i, n := range nodes {
		starts[i] = n.Referent()
	}
	all := digraph.BreadthFirst(starts, func(n *graph.Node) (next []*graph.Node) {
		for _, e := range s.beside(n) {
			if e.Node != n.If {
				next = append(next, e.Referent())
			}
		}
		return next
	})
	s.steps += len(all)
	return all
}

// descend returns the place of the parts of p at a step.
func (s *solver) descend(p *place, at step) *place {
	q := &place{parent: p, step: at, given: s.top, near: p.near, under: p.under, holder: p.holder, path: p.path + "/*"}
	q.known = s.project(literal{p.known, true}, at, map[literal]*term{})
	if at.only != nil {
		q.known = s.and(q.known, at.only)
	}
	switch at.op {
	case opMember:
		q.path = p.path + "/" + source.EscapeToken(at.name)
	case opItem:
		q.path = p.path + "/" + strconv.Itoa(at.index)
	}
	var children, fallbacks []*graph.Node
	for _, n := range p.nodes {
		child, fallback := s.childAt(n, at)
		children = append(children, child...)
		fallbacks = append(fallbacks, fallback...)
	}
	for _, list := range [][]*graph.Node{children, fallbacks} {
		list = slices.DeleteFunc(list, func(n *graph.Node) bool { return n == nil })
		if len(list) > 0 {
			q.nodes, q.near = s.beneath(list...), list[0].Pos
			break
		}
	}
	return q
}

// childAt returns the schemas that n has for the parts at a step, and those for whatever it does not list.
func (s *solver) childAt(n *graph.Node, at step) (own, rest []*graph.Node) {
	if at.op == opItem || at.op == opCount {
		if at.index < len(n.Array.Prefix) {
			own = append(own, n.Array.Prefix[at.index])
		}
		return own, []*graph.Node{n.Array.Items, n.Array.Unevaluated}
	}
	if at.op == opMember {
		own = append(own, n.Object.Property(at.name))
	}
	for _, p := range n.Object.Patterns {
		if s.takes(s.match(p.Pattern), at) {
			own = append(own, p.Schema)
		}
	}
	return own, []*graph.Node{n.Object.Additional, n.Object.Unevaluated}
}

// takes reports whether key surely holds of the name of every member at a step.
func (s *solver) takes(key *term, at step) bool {
	if at.op == opMember {
		return s.ask(s.named([]string{at.name}), s.not(key)).empty
	}
	return s.ask(s.kind(impl.String), at.key, s.not(key)).empty
}

// project returns what l implies of a value's parts at a step. From "has a member n that is an integer, or
// is a string", it follows that the member n is an integer, since a string has no members.
func (s *solver) project(l literal, at step, memo map[literal]*term) *term {
	s.steps++
	if memo[l] != nil {
		return memo[l]
	}
	var t *term
	switch l.op {
	case opNot:
		t = s.project(literal{l.sub, !l.holds}, at, memo)
	case opSchema:
		t = s.project(literal{s.unfold(l.term), l.holds}, at, memo)
	case opAnd, opOr:
		parts := make([]*term, len(l.args))
		for i, a := range l.args {
			parts[i] = s.project(literal{a, l.holds}, at, memo)
		}
		if l.isConjunction() {
			t = s.and(parts...)
		} else {
			t = s.or(parts...)
		}
	default:
		t = s.projectAtom(l, at)
	}
	memo[l] = t
	return t
}

func (s *solver) projectAtom(l literal, at step) *term {
	container := impl.Array
	if at.op == opMember || at.op == opSome {
		container = impl.Object
	}
	if l.kinds&container == 0 {
		// The atom is about another kind. If it holds, the value has no such part.
		if l.holds {
			return s.bottom
		}
		return s.top
	}
	sameMember := l.op == opMember && at.op == opMember && l.name == at.name
	sameItem := l.op == opItem && at.op == opItem && l.from == at.index
	samePart := sameMember || sameItem
	if l.holds {
		if samePart {
			return l.sub
		}
		return s.top
	}
	if l.op == opKind {
		return s.bottom // the value is no such container
	}
	// The atom is false. If it covers the part, as "no item is sub" does, then the part is not sub.
	coversItem := l.op == opCount && l.n == 1 && l.from <= at.index
	coversMember := l.op == opSome && s.takes(l.key, at)
	if samePart || coversItem || coversMember {
		return s.not(l.sub)
	}
	return s.top
}

// listed returns the values that the const and enum keywords of some nodes name.
func listed(nodes []*graph.Node) (values []*source.Value) {
	seen := map[string]bool{}
	for _, n := range nodes {
		for _, v := range append([]*source.Value{n.Const}, n.Enum...) {
			if v != nil && !seen[identity(v)] {
				seen[identity(v)] = true
				values = append(values, v)
			}
		}
	}
	return values
}
