package compat

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// branch is a search for a value of one kind. It builds a value from the atoms assumed so far, and
// splits only on a choice that this value gets wrong, so most choices are never split on.
type branch struct {
	*solver
	goal  *term
	of    graph.Kinds
	facts map[*term]bool
	trail []literal // the facts in the order assumed, for backtracking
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
	b.facts[l.term] = l.holds
	b.trail = append(b.trail, l)
	switch {
	case l.isAtom():
	case l.op == opSchema:
		return b.assume(literal{b.unfold(l.term), l.holds})
	case l.isConjunction():
		return !slices.ContainsFunc(l.args, func(a *term) bool { return !b.assume(literal{a, l.holds}) })
	case len(l.args) == 0:
		return false
	default:
		b.fresh = append(b.fresh, l)
	}
	return true
}

// fact returns what is assumed of a term, or what follows for it from the branch's kind alone.
func (b *branch) fact(t *term) (holds, known bool) {
	kindDecides := t.op == opKind || t.kinds&b.of == 0
	if t.isAtom() && kindDecides {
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
	if holds, known := b.fact(t); known || t.isAtom() {
		return status{holds, known}
	}
	st, ok := memo[t]
	if ok {
		return st
	}
	st = status{holds: t.op == opAnd, known: true} // as for no args
	if t.op == opSchema {
		st = b.status(b.unfold(t), memo)
	}
	for _, a := range t.args {
		if part := b.status(a, memo); !part.known {
			st.known = false
		} else if part.holds == (t.op == opOr) { // one true arg decides "or", and one false arg "and"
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
	rest = choices
	for changed := true; changed; {
		choices = slices.Concat(rest, b.fresh)
		b.fresh, rest = nil, nil
		changed = false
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

// explore searches under the facts so far, and the choices that are still open.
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
	next := b.nextChoice(choices, a.value)
	if next < 0 {
		return a
	}
	choice := choices[next]
	return b.split(choice, slices.Delete(choices, next, next+1))
}

// nextChoice returns the index of the choice to split on, or -1 if v gets them all right. Of those that v
// gets wrong, it is the culprit, or else the one with the fewest options. A nil v gets all of them wrong.
func (b *branch) nextChoice(choices []literal, v *source.Value) int {
	next, fewest := -1, math.MaxInt
	for i, c := range choices {
		n := len(c.args)
		if b.culprit != nil && c.id == b.culprit.id {
			n = 0
		}
		if n < fewest && (v == nil || b.eval(c.term, v) != c.holds) {
			next, fewest = i, n
		}
	}
	return next
}

// split explores each option of a choice, and takes its facts back before the next.
func (b *branch) split(choice literal, rest []literal) answer {
	b.splits++
	a, mark, splits := none, len(b.trail), b.splits
	for _, option := range choice.args {
		if b.assume(literal{option, choice.holds}) {
			a = a.or(b.explore(rest))
		}
		if a.found() {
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
