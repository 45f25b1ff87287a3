package compat

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// The budgets count steps rather than time, so that a verdict does not depend on the machine.
const (
	stepsPerQuery = 2_000_000
	stepsPerPass  = 60_000_000
)

// answer is a value of which a term holds, a proof that there is none, or neither.
type answer struct {
	value *source.Value
	empty bool
}

var (
	none      = answer{empty: true}
	undecided = answer{}
)

// orElse merges the answer for another case into a, and reports whether it has a value now.
func (a *answer) orElse(other answer) bool {
	a.value, a.empty = other.value, a.empty && other.empty
	return a.value != nil
}

// solver finds values of which terms hold.
type solver struct {
	*terms
	table    *table.Table
	classes  map[*graph.Node]int
	unfolded map[*term]*term
	// exempt holds the schemas under properties that are read as true.
	exempt map[*graph.Node]bool
	merged map[*term]*term
	tried  map[trial]bool
	spelt  map[*term]answer // by the atoms of a string
	draft4 bool             // some schema tells 1 from 1.0

	// last is the value that was last looked up in an enum, since a union of consts does so often.
	last         *source.Value
	lastIdentity string

	answers map[*term]answer
	// open holds the goals being solved, and for each whether it was taken to be empty meanwhile.
	open map[*term]bool
	// proved lists the goals found empty, in order, since that may rest on an open one.
	proved []*term

	// steps counts work. The query ends at limit, and the pass at ceiling.
	steps, limit, ceiling int
	doubt                 bool
}

func newSolver(roots []*graph.Node, exempt map[*graph.Node]bool) *solver {
	nodes := graph.Reachable(roots...)
	return &solver{
		draft4: slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.StrictInteger }),
		terms:  newTerms(), table: table.New(), classes: classify(nodes, exempt), exempt: exempt, unfolded: map[*term]*term{},
		merged: map[*term]*term{}, ceiling: stepsPerPass,
		tried: map[trial]bool{}, spelt: map[*term]answer{}, answers: map[*term]answer{}, open: map[*term]bool{},
	}
}

// ask solves the conjunction of some terms with a budget of its own.
func (s *solver) ask(all ...*term) answer { return s.askWithin(stepsPerQuery, s.and(all...)) }

// renew starts a pass, which has a budget of its own.
func (s *solver) renew() { s.ceiling = s.steps + stepsPerPass }

func (s *solver) askWithin(steps int, goal *term) answer {
	if s.doubt || len(s.tried) > 1<<16 {
		s.tried = map[trial]bool{}
	}
	s.limit, s.doubt, s.proved = min(s.steps+steps, s.ceiling), false, s.proved[:0]
	return s.solve(goal)
}

func (s *solver) spent() bool { return s.steps > s.limit || s.doubt }

// solve takes a goal that comes up within itself to be empty there: documents are finite, so if any
// value meets the goal, the smallest has no part that does.
func (s *solver) solve(goal *term) answer {
	if goal == s.bottom {
		return none
	}
	if a, ok := s.answers[goal]; ok {
		return a
	}
	if _, ok := s.open[goal]; ok {
		s.open[goal] = true
		return none
	}
	if s.spent() {
		return undecided
	}
	s.open[goal] = false
	mark, a := len(s.proved), none
	for _, k := range kindsInOrder {
		if a.orElse(s.solveKind(goal, k)) {
			break
		}
	}
	a.empty = a.empty && !s.spent()
	if s.open[goal] && !a.empty {
		for _, t := range s.proved[mark:] {
			delete(s.answers, t)
		}
		s.proved = s.proved[:mark]
	}
	delete(s.open, goal)
	if a.empty {
		s.proved = append(s.proved, goal)
	}
	if !s.spent() {
		s.answers[goal] = a
	}
	return a
}

// kindsInOrder has the kinds with the plainest values first.
var kindsInOrder = []graph.Kinds{impl.Null, impl.Boolean, impl.Integer, impl.String, impl.Fraction, impl.Array, impl.Object}

func (s *solver) solveKind(goal *term, k graph.Kinds) answer {
	b := &branch{solver: s, goal: goal, of: k, facts: map[*term]bool{}}
	switch {
	case !b.assume(literal{goal, true}):
		return none
	case k == impl.Null:
		return s.firstOf(goal, &source.Value{})
	case k == impl.Boolean:
		return s.firstOf(goal, &source.Value{Kind: source.Bool}, &source.Value{Kind: source.Bool, Bool: true})
	}
	return b.explore(nil)
}

// firstOf answers for a goal that nothing but the candidates can meet.
func (s *solver) firstOf(goal *term, candidates ...*source.Value) answer {
	for _, v := range candidates {
		if s.eval(goal, v) {
			return answer{value: v}
		}
	}
	return none
}

// literal is a term or its negation.
type literal struct {
	*term
	holds bool
}

// branch is a search for a value of one kind. It builds a value from the atoms assumed so far, and
// splits only on a choice that this value gets wrong, so most choices are never split on.
type branch struct {
	*solver
	goal  *term
	of    graph.Kinds
	facts map[*term]bool
	trail []literal
	fresh []literal // choices assumed since the last look
	// culprit is the last choice whose every option failed at once. It is tried first after
	// backtracking, since the choices made before it often have nothing to do with its failure.
	culprit *term
	splits  int
}

// assume adds a fact, and reports whether it is free of plain contradictions.
func (b *branch) assume(l literal) bool {
	b.steps++
	if l.op == opNot {
		return b.assume(literal{l.sub, !l.holds})
	}
	if holds, known := b.fact(l.term); known {
		return holds == l.holds
	}
	b.facts[l.term], b.trail = l.holds, append(b.trail, l)
	switch {
	case l.op >= opKind:
	case l.op == opSchema:
		return b.assume(literal{b.unfold(l.term), l.holds})
	case l.holds == (l.op == opAnd):
		return !slices.ContainsFunc(l.args, func(a *term) bool { return !b.assume(literal{a, l.holds}) })
	case len(l.args) == 0:
		return false
	default:
		b.fresh = append(b.fresh, l)
	}
	return true
}

func (b *branch) fact(t *term) (holds, known bool) {
	if t.op >= opKind && (t.op == opKind || t.kinds&b.of == 0) {
		return t.kinds&b.of != 0, true
	}
	holds, known = b.facts[t]
	return holds, known
}

type status struct{ holds, known bool }

// status tells what the facts say of a term, without looking into any atom.
func (b *branch) status(t *term, memo map[*term]status) status {
	b.steps++
	if t.op == opNot {
		st := b.status(t.sub, memo)
		return status{!st.holds, st.known}
	}
	if holds, known := b.fact(t); known || t.op >= opKind {
		return status{holds, known}
	}
	st, ok := memo[t]
	if ok {
		return st
	}
	if st = (status{t.op == opAnd, true}); t.op == opSchema {
		st = b.status(b.unfold(t), memo)
	}
	for _, a := range t.args {
		if part := b.status(a, memo); !part.known {
			st.known = false
		} else if part.holds == (t.op == opOr) {
			st = part
			break
		}
	}
	memo[t] = st
	return st
}

// propagate drops the choices that are met and the options that are ruled out, and assumes each
// option that is left alone. The choices that it returns have only their remaining options as args.
func (b *branch) propagate(choices []literal) (rest []literal, ok bool) {
	for changed := true; changed; choices = rest {
		choices, b.fresh, rest, changed = slices.Concat(choices, b.fresh), nil, nil, false
		memo := map[*term]status{}
		for _, c := range choices {
			switch options, met := b.options(c, memo); {
			case met:
			case len(options) > 1:
				rest = append(rest, literal{&term{op: c.op, id: c.id, args: options}, c.holds})
			case len(options) == 0 || !b.assume(literal{options[0], c.holds}):
				return nil, false
			default:
				changed = true
			}
		}
	}
	return rest, true
}

func (b *branch) options(choice literal, memo map[*term]status) (options []*term, met bool) {
	for _, a := range choice.args {
		if st := b.status(a, memo); !st.known {
			options = append(options, a)
		} else if st.holds == choice.holds {
			return nil, true
		}
	}
	return options, false
}

func (b *branch) explore(choices []literal) answer {
	if b.spent() {
		return undecided
	}
	choices, ok := b.propagate(choices)
	if !ok {
		return none
	}
	var atoms []literal
	var shortest []*source.Value
	for _, l := range b.trail {
		if l.op == opEnum && l.holds && (shortest == nil || len(l.values) < len(shortest)) {
			shortest = l.values
		} else if l.op > opKind {
			atoms = append(atoms, l)
		}
	}
	if shortest != nil {
		// A value that suits the goal only by way of another branch is found in that branch.
		candidates := slices.DeleteFunc(spellings(shortest, b.of), func(v *source.Value) bool { return !b.meets(v, atoms) })
		return b.firstOf(b.goal, candidates...)
	}
	a := b.build(b.of, atoms)
	if a.empty {
		return none
	}
	if a.value != nil && !b.meets(a.value, atoms) {
		a = undecided
	}
	next, fewest := -1, math.MaxInt
	for i, c := range choices {
		n := len(c.args)
		if b.culprit != nil && c.id == b.culprit.id {
			n = 0
		}
		if n < fewest && (a.value == nil || b.eval(c.term, a.value) != c.holds) {
			next, fewest = i, n
		}
	}
	if next < 0 {
		return a
	}
	choice := choices[next]
	return b.split(choice, slices.Delete(choices, next, next+1))
}

func (b *branch) split(choice literal, rest []literal) answer {
	b.splits++
	a, mark, splits := none, len(b.trail), b.splits
	for _, option := range choice.args {
		if b.assume(literal{option, choice.holds}) && a.orElse(b.explore(rest)) {
			return a
		}
		for _, l := range b.trail[mark:] {
			delete(b.facts, l.term)
		}
		b.trail, b.fresh = b.trail[:mark], nil
	}
	if a.empty && splits == b.splits {
		b.culprit = choice.term
	}
	return a
}

func (s *solver) meets(v *source.Value, atoms []literal) bool {
	return !slices.ContainsFunc(atoms, func(l literal) bool { return s.eval(l.term, v) != l.holds })
}

// build answers for a set of atoms of one kind. The caller checks the value that it gives.
func (s *solver) build(k graph.Kinds, atoms []literal) answer {
	s.steps += len(atoms)
	size := span{0, math.MaxInt}
	for _, l := range atoms {
		if l.op == opSize && l.holds {
			size.least = max(size.least, l.n)
		} else if l.op == opSize {
			size.most = min(size.most, l.n-1)
		}
	}
	switch {
	case size.least > size.most:
		return none
	case k == impl.String:
		return s.buildString(atoms, size)
	case k == impl.Array:
		return s.buildArray(atoms, size)
	case k == impl.Object:
		return s.buildObject(atoms, size)
	}
	return s.buildNumber(k, atoms)
}

// span is the sizes that a value may have.
type span struct{ least, most int }
