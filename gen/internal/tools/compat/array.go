package compat

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// longestList bounds the arrays and objects that are built.
const longestList = 1 << 20

// row is a search for an array.
type row struct {
	*solver
	span
	// alike is the index from which no atom tells items apart.
	alike  int
	goals  map[int]*term // what single items must be
	every  []*term       // opCount atoms that no item may meet
	caps   []*term       // opCount atoms that some items may meet, but too few
	needs  []*term       // opCount atoms to meet
	unique bool          // no two items may be equal
	twins  bool          // two items must be equal
	keys   rowKeys
}

func (s *solver) buildArray(atoms []literal, size span) answer {
	r := &row{solver: s, span: size, goals: map[int]*term{}}
	for _, l := range atoms {
		r.alike = max(r.alike, l.from)
		switch {
		case l.op == opItem && l.holds:
			r.least = max(r.least, l.from+1)
			r.alike = max(r.alike, l.from+1)
			r.goals[l.from] = s.and(r.own(l.from), l.sub)
		case l.op == opItem:
			r.alike = max(r.alike, l.from+1)
			r.goals[l.from] = s.but(r.own(l.from), l.sub)
		case l.op == opCount && l.holds:
			r.least = max(r.least, l.from+l.n)
			r.needs = append(r.needs, l.term)
		case l.op == opCount && l.n == 1:
			r.every = append(r.every, l.term)
		case l.op == opCount:
			r.caps = append(r.caps, l.term)
		case l.op == opDuplicate:
			r.twins, r.unique = l.holds, !l.holds
		case l.op == opSameKeys && l.holds:
			r.keys.repeated = append(r.keys.repeated, l.names)
		case l.op == opSameKeys:
			r.keys.unique = append(r.keys.unique, l.names)
		}
	}
	if r.least > r.most || r.keys.contradict() {
		return none
	}
	for _, limit := range r.caps {
		for _, need := range r.needs {
			if need.n >= limit.n && need.from >= limit.from && s.solve(s.but(need.sub, limit.sub)).empty {
				return none
			}
		}
	}
	return r.place(0, 0, 0, 0)
}

// own returns what the atoms about item i alone say of it.
func (r *row) own(i int) *term {
	if goal := r.goals[i]; goal != nil {
		return goal
	}
	return r.top
}

// goal returns all that item i must be.
func (r *row) goal(i int) *term {
	goal := r.own(i)
	for _, t := range r.every {
		if i >= t.from {
			goal = r.but(goal, t.sub)
		}
	}
	return goal
}

// place tries each way to choose the items that meet needs[need:].
//
// The current need has done items already, all before index next. The items chosen for any need are before
// index used. The items from alike on can be reordered, so only the first unused one among them is tried.
func (r *row) place(need, done, next, used int) answer {
	if need == len(r.needs) {
		return r.pair(used)
	}
	t := r.needs[need]
	if done == t.n {
		return r.place(need+1, 0, 0, used)
	}
	a := none
	for i := max(next, t.from); i <= max(r.alike, used) && i < r.most; i++ {
		r.steps++
		if r.spent() {
			return undecided
		}
		before := r.own(i)
		r.goals[i] = r.and(before, t.sub)
		if !r.solve(r.goal(i)).empty {
			a = a.or(r.place(need, done+1, i+1, max(used, i+1)))
		}
		if a.found() {
			return a
		}
		r.goals[i] = before
	}
	return a
}

// pair chooses the two items that are to be equal, if any are.
func (r *row) pair(used int) answer {
	if !r.twins && r.keys.repeated != nil {
		return r.pairByKeys(used)
	}
	if !r.twins {
		return r.fill(max(used, r.least), nil)
	}
	a := none
	for j := 1; j <= max(r.alike, used)+1 && j < r.most; j++ {
		for i := range j {
			twin := r.solve(r.and(r.goal(i), r.goal(j), r.repeatable()))
			if twin.empty && r.draft4 && r.goal(i) != r.goal(j) && !r.solve(r.goal(i)).empty && !r.solve(r.goal(j)).empty {
				twin = undecided // 1 and 1.0 are equal, though one may suit only i and the other only j
			} else if twin.value != nil {
				twin = r.fill(max(used, r.least, j+1), map[int]*source.Value{i: twin.value, j: twin.value})
			}
			a = a.or(twin)
			if a.found() {
				return a
			}
		}
	}
	return a
}

// fill builds an array of a length, around the items that are given by index.
func (r *row) fill(length int, given map[int]*source.Value) answer {
	var goals []*term
	for i := range min(length, r.alike+len(r.goals)+1) {
		goals = append(goals, r.goal(i))
		if r.solve(goals[i]).empty {
			return none
		}
	}
	list := &source.Value{Kind: source.Array}
	for i := range min(length, longestList) {
		goal := r.and(r.goal(i), r.keyedAfter(list.Items))
		if r.unique {
			r.steps += 2 * i
			goal = r.but(goal, r.among(list.Items...))
		}
		a := answer{value: given[i]}
		if a.value == nil {
			a = r.sparing(goal)
		}
		if a.empty && r.unique {
			return r.outnumbered(length, goals)
		}
		r.steps++
		if !a.found() || r.spent() {
			return undecided
		}
		list.Items = append(list.Items, a.value)
	}
	return answer{value: list}
}

// sparing prefers an item that counts towards no cap.
func (r *row) sparing(goal *term) answer {
	for _, limit := range r.caps {
		if spared := r.but(goal, limit.sub); r.solve(spared).value != nil {
			goal = spared
		}
	}
	return r.solve(goal)
}

// outnumbered proves, if it can, that the goals have fewer values between them than the array has items.
func (r *row) outnumbered(length int, goals []*term) answer {
	for values := []*source.Value(nil); len(values) < length; {
		r.steps += len(values)
		a := r.solve(r.but(r.or(goals...), r.among(values...)))
		if a.value == nil {
			return a
		}
		values = append(values, a.value)
	}
	return undecided
}
