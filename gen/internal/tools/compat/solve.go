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

func (a answer) found() bool { return a.value != nil }

// or returns the answer for two cases together, where a has no value. It is empty only if both are.
func (a answer) or(other answer) answer {
	return answer{value: other.value, empty: a.empty && other.empty}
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
	// doubt says that the current query met something that it could not evaluate, so it proves nothing.
	doubt bool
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

// spent reports whether the current query has to give up.
func (s *solver) spent() bool { return s.steps > s.limit || s.doubt }

// solve finds a value of which goal holds.
//
// A recursive schema brings a goal up again while it is being solved: a list may need a next that is a list.
// The inner goal is then taken to be empty. That loses nothing, since documents are finite: if any value
// meets the goal, the smallest such value has no part that meets it too.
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
		a = a.or(s.solveKind(goal, k))
		if a.found() {
			break
		}
	}
	a.empty = a.empty && !s.spent()
	// If the goal was taken to be empty and is not, the proofs made since then are void.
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

// isConjunction reports whether a literal of opAnd or opOr speaks of all its args, as "a and b" and
// "not (a or b)" do. Otherwise it is a choice, and its args are the options.
func (l literal) isConjunction() bool { return l.holds == (l.op == opAnd) }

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
