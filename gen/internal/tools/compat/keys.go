package compat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// This file is about lists that stand for maps: no two of their objects may be equal in some members, the keys.

func (s *solver) keysClause(names []string) clause {
	sorted := slices.Compact(slices.Sorted(slices.Values(names)))
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return clause{
		keyword: graph.ListMapKeys,
		fault:   s.intern(term{op: opSameKeys, kinds: impl.Array, name: fmt.Sprintf("%q", sorted), names: sorted}),
		rule:    ruleUnique,
		demand:  "have no two items with the same " + strings.Join(quoted, " and "),
	}
}

func repeatsKey(items []*source.Value, names []string) bool {
	seen := map[string]bool{}
	for _, item := range items {
		if item.Kind != source.Object {
			continue
		}
		identities := make([]string, len(names))
		for i, name := range names {
			if v := item.Get(name); v != nil {
				identities[i] = identity(v)
			}
		}
		key := fmt.Sprintf("%q", identities)
		if seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}

// sameKeys holds of the objects that are equal to an item in the named members.
func (s *solver) sameKeys(item *source.Value, names []string) *term {
	if item.Kind != source.Object {
		return s.bottom
	}
	all := []*term{s.kind(impl.Object)}
	for _, name := range names {
		if v := item.Get(name); v != nil {
			all = append(all, s.member(name, s.among(v)))
		} else {
			all = append(all, s.lacks(name))
		}
	}
	return s.and(all...)
}

// rowKeys is what a search for an array knows of keys.
type rowKeys struct {
	// unique lists the sets of members in which no two objects may be equal, and repeated those in which two must be.
	unique, repeated [][]string
	// The item at later repeats the keys of that at earlier. later is zero until a pair is tried.
	earlier, later int
}

// contradict sees that objects which are equal in a and b are equal in a.
func (k rowKeys) contradict() bool {
	for _, repeated := range k.repeated {
		isBeyond := func(name string) bool { return !slices.Contains(repeated, name) }
		isImplied := func(unique []string) bool { return !slices.ContainsFunc(unique, isBeyond) }
		if slices.ContainsFunc(k.unique, isImplied) {
			return true
		}
	}
	return false
}

// repeatable holds of the items that the keys allow twice.
func (r *row) repeatable() *term {
	if r.keys.unique == nil {
		return r.top
	}
	return r.not(r.kind(impl.Object))
}

// pairByKeys chooses the two objects that are to have the same keys.
func (r *row) pairByKeys(used int) answer {
	a := none
	for j := 1; j <= max(r.alike, used)+1 && j < r.most; j++ {
		for i := range j {
			first, second := r.own(i), r.own(j)
			r.goals[i], r.goals[j] = r.and(first, r.kind(impl.Object)), r.and(second, r.kind(impl.Object))
			r.keys.earlier, r.keys.later = i, j
			a = a.or(r.fill(max(used, r.least, j+1), nil))
			r.goals[i], r.goals[j] = first, second
			if a.found() {
				return a
			}
		}
	}
	return a
}

// keyedAfter returns what the keys demand of the item that follows some others.
func (r *row) keyedAfter(items []*source.Value) *term {
	var all []*term
	for _, names := range r.keys.unique {
		r.steps += len(items)
		for _, item := range items {
			all = append(all, r.not(r.sameKeys(item, names)))
		}
	}
	if r.keys.later > 0 && r.keys.later == len(items) {
		for _, names := range r.keys.repeated {
			all = append(all, r.sameKeys(items[r.keys.earlier], names))
		}
	}
	return r.and(all...)
}
