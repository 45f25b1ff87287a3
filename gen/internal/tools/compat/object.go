package compat

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// record is a search for an object.
type record struct {
	*solver
	span
	names   []string         // that atoms mention, or that were made up
	goals   map[string]*term // for those names
	every   []*term          // opSome atoms that no member may meet
	members map[string]*source.Value
}

func (s *solver) buildObject(atoms []literal, size span) answer {
	r := &record{solver: s, span: size, goals: map[string]*term{}, members: map[string]*source.Value{}}
	var needs []*term
	var present []string
	for _, l := range atoms {
		switch {
		case l.op == opSome && l.holds:
			needs = append(needs, l.term)
		case l.op == opSome:
			r.every = append(r.every, l.term)
		case l.op == opMember:
			if r.goals[l.name] == nil {
				r.names = append(r.names, l.name)
				r.goals[l.name] = s.top
			}
			if l.holds {
				r.goals[l.name] = s.and(r.goals[l.name], l.sub)
				present = append(present, l.name)
			} else {
				r.goals[l.name] = s.but(r.goals[l.name], l.sub)
			}
		}
	}
	settled := true // every member that is needed has a value so far
	for _, name := range present {
		a := s.solve(r.goal(name))
		r.members[name] = a.value
		settled = settled && a.found()
		if a.empty || len(r.members) > r.most {
			return none
		}
	}
	base := r.clone()
	for _, need := range needs {
		// An earlier need may have taken the place of this one, so only failing alone is a proof.
		if a := r.meet(need); a.value == nil {
			settled = false
			if a.empty && base.clone().meet(need).empty {
				return none
			}
		}
	}
	for len(r.members) < r.least {
		if a := r.add(s.top, s.top); a.value == nil {
			return a
		}
	}
	if !settled {
		return undecided
	}
	object := &source.Value{Kind: source.Object}
	for _, name := range r.names {
		if v := r.members[name]; v != nil {
			object.Members = append(object.Members, source.Member{Name: name, Value: v})
		}
	}
	return answer{value: object}
}

func (r *record) clone() *record {
	c := *r
	c.names, c.goals, c.members = slices.Clone(r.names), maps.Clone(r.goals), maps.Clone(r.members)
	return &c
}

// rules returns the keys in r.every that take a name, and what each of them refuses as the member's value.
func (r *record) rules(name string) (keys, refused []*term) {
	for _, t := range r.every {
		if r.eval(t.key, text(name)) {
			keys = append(keys, t.key)
			refused = append(refused, t.sub)
		}
	}
	return keys, refused
}

// goal returns all that the member with a name must be.
func (r *record) goal(name string) *term {
	_, refused := r.rules(name)
	goal := r.top
	if own := r.goals[name]; own != nil {
		goal = own
	}
	for _, t := range refused {
		goal = r.but(goal, t)
	}
	return goal
}

// set gives the member with a name a value that is also sub, if there is one.
func (r *record) set(name string, sub *term) answer {
	goal := r.and(r.goal(name), sub)
	a := r.solve(goal)
	if a.value != nil {
		if r.goals[name] == nil {
			r.names = append(r.names, name)
		}
		r.goals[name], r.members[name] = goal, a.value
	}
	return a
}

// meet makes an opSome atom hold, by a member that is there or else by a new one.
func (r *record) meet(need *term) answer {
	a := none
	for _, name := range r.names {
		if _, there := r.members[name]; there && r.eval(need.key, text(name)) {
			a = a.or(r.set(name, need.sub))
		}
		if a.found() {
			return a
		}
	}
	if len(r.members) < r.most {
		a = a.or(r.add(need.key, need.sub))
	}
	return a
}

// add adds a member whose name is key and whose value is sub.
func (r *record) add(key, sub *term) answer {
	a := none
	r.steps += 2 * len(r.names)
	for _, name := range r.names {
		if _, there := r.members[name]; !there && r.eval(key, text(name)) {
			a = a.or(r.set(name, sub))
		}
		if a.found() {
			return a
		}
	}
	unused := r.but(r.and(r.kind(impl.String), key), r.named(r.names))
	for !r.spent() {
		name := r.solve(unused)
		if !name.found() {
			return a.or(name)
		}
		a = a.or(r.set(name.value.Text, sub))
		if a.found() {
			return a
		}
		// Any other name that all the same rules take would fail too.
		keys, _ := r.rules(name.value.Text)
		unused = r.but(unused, r.and(keys...))
	}
	return undecided
}
