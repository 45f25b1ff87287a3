package compat

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

type op uint8

// From opKind on, a term is an atom, and is false of every value outside its kinds.
const (
	opAnd op = iota
	opOr
	opNot
	opSchema // the value is valid under node

	opKind
	opEnum      // it is one of values, which are scalars
	opSize      // it has at least n characters, items or members
	opAbove     // it is greater than number, or equal to it where n is 1
	opMultiple  // it is a multiple of number
	opSpelt     // it is whole, but written with a fraction or an exponent
	opMatch     // it matches pattern
	opFormat    // it has format
	opItem      // it has an item at index from that is sub
	opCount     // at least n of its items, starting at index from, are sub
	opDuplicate // two of its items are equal
	opSameKeys  // two of its items are objects that are equal in the members called names
	opMember    // it has a member called name that is sub
	opSome      // it has a member whose name is key and whose value is sub
	opOpaque    // the engine accepts it under node, of which nothing else is known
)

// term is a statement about one JSON value. Equal terms are one pointer.
type term struct {
	id       int
	op       op
	kinds    graph.Kinds
	args     []*term
	sub, key *term
	n, from  int
	name     string // a member's name, or else the spelling of what the fields below hold

	node    *graph.Node
	names   []string
	values  []*source.Value
	set     map[string]bool // the identities of values
	number  *big.Rat
	pattern *pattern.Pattern
	format  *formats.Format
}

func (t *term) isAtom() bool { return t.op >= opKind }

// terms makes terms.
type terms struct {
	interned    map[string]*term
	patterns    map[string]*term // that have been taken apart, by source
	top, bottom *term            // true of every value, and of none
}

func newTerms() *terms {
	ts := &terms{interned: map[string]*term{}, patterns: map[string]*term{}}
	ts.top, ts.bottom = ts.intern(term{op: opAnd}), ts.intern(term{op: opOr})
	return ts
}

func (ts *terms) intern(t term) *term {
	key := []byte{byte(t.op), byte(t.kinds)}
	for _, n := range []int{t.n, t.from, len(t.args)} {
		key = binary.AppendUvarint(key, uint64(n))
	}
	for _, part := range append([]*term{t.sub, t.key}, t.args...) {
		if part != nil {
			key = binary.AppendUvarint(key, uint64(part.id))
		}
	}
	key = append(key, t.name...)
	if known := ts.interned[string(key)]; known != nil {
		return known
	}
	made := t
	made.id = len(ts.interned)
	ts.interned[string(key)] = &made
	return &made
}

func (ts *terms) and(args ...*term) *term { return ts.join(opAnd, ts.bottom, args) }

func (ts *terms) or(args ...*term) *term { return ts.join(opOr, ts.top, args) }

func byID(a, b *term) int { return cmp.Compare(a.id, b.id) }

// join makes a flat, sorted "and" or "or". The absorbing term decides it alone, as bottom does an "and".
func (ts *terms) join(o op, absorbing *term, args []*term) *term {
	var flat []*term
	for _, a := range args {
		switch {
		case a == absorbing:
			return a
		case a.op == o:
			flat = append(flat, a.args...)
		default:
			flat = append(flat, a)
		}
	}
	slices.SortFunc(flat, byID)
	flat = slices.Compact(flat)
	if len(flat) == 1 {
		return flat[0]
	}
	for _, a := range flat {
		if a.op == opNot {
			if _, both := slices.BinarySearchFunc(flat, a.sub, byID); both {
				return absorbing
			}
		}
	}
	return ts.intern(term{op: o, args: flat})
}

func (ts *terms) not(t *term) *term {
	switch {
	case t == ts.top:
		return ts.bottom
	case t == ts.bottom:
		return ts.top
	case t.op == opNot:
		return t.sub
	}
	return ts.intern(term{op: opNot, sub: t})
}

// but is a and not b.
func (ts *terms) but(a, b *term) *term { return ts.and(a, ts.not(b)) }

// twoOf holds where at least two of the branches do. Halving keeps it near linear in size.
func (ts *terms) twoOf(branches []*term) *term {
	if len(branches) < 2 {
		return ts.bottom
	}
	sorted := slices.SortedFunc(slices.Values(branches), byID)
	left, right := sorted[:len(sorted)/2], sorted[len(sorted)/2:]
	return ts.or(ts.twoOf(left), ts.twoOf(right), ts.and(ts.or(left...), ts.or(right...)))
}

func (ts *terms) kind(k graph.Kinds) *term { return ts.intern(term{op: opKind, kinds: k}) }

func (ts *terms) size(k graph.Kinds, n int) *term {
	if n == 0 {
		return ts.kind(k)
	}
	return ts.intern(term{op: opSize, kinds: k, n: n})
}

// holding interns an atom that needs a part of the value to be t.sub.
func (ts *terms) holding(t term) *term {
	if t.sub == ts.bottom || t.key == ts.bottom {
		return ts.bottom
	}
	return ts.intern(t)
}

func (ts *terms) item(index int, sub *term) *term {
	return ts.holding(term{op: opItem, kinds: impl.Array, from: index, sub: sub})
}

func (ts *terms) count(from, n int, sub *term) *term {
	if n == 0 {
		return ts.kind(impl.Array)
	}
	return ts.holding(term{op: opCount, kinds: impl.Array, from: from, n: n, sub: sub})
}

func (ts *terms) member(name string, sub *term) *term {
	return ts.holding(term{op: opMember, kinds: impl.Object, name: name, sub: sub})
}

func (ts *terms) some(key, sub *term) *term {
	return ts.holding(term{op: opSome, kinds: impl.Object, key: key, sub: sub})
}

// among holds of the given values. Arrays and objects are spelt out, so that no other code has to
// reason about their equality.
func (ts *terms) among(values ...*source.Value) *term {
	scalars := term{op: opEnum, set: map[string]bool{}}
	var options []*term
	var identities []string
	for _, v := range values {
		if v.Kind == source.Array || v.Kind == source.Object {
			options = append(options, ts.exactly(v))
		} else if id := identity(v); !scalars.set[id] {
			scalars.set[id] = true
			scalars.kinds |= graph.KindOf(v)
			scalars.values = append(scalars.values, v)
			length := binary.AppendUvarint(nil, uint64(len(id))) // keeps identities apart once they are joined
			identities = append(identities, string(length)+id)
		}
	}
	if len(identities) > 0 {
		slices.Sort(identities)
		scalars.name = strings.Join(identities, "")
		options = append(options, ts.intern(scalars))
	}
	return ts.or(options...)
}

func (ts *terms) exactly(v *source.Value) *term {
	k := graph.KindOf(v)
	all := []*term{ts.kind(k), ts.not(ts.size(k, sizeOf(v)+1))}
	for i, item := range v.Items {
		all = append(all, ts.item(i, ts.among(item)))
	}
	for _, m := range v.Members {
		all = append(all, ts.member(m.Name, ts.among(m.Value)))
	}
	return ts.and(all...)
}

// named holds of the given strings.
func (ts *terms) named(names []string) *term {
	values := make([]*source.Value, len(names))
	for i, name := range names {
		values[i] = text(name)
	}
	return ts.among(values...)
}

// identity is the same for equal values, and only for those.
func identity(v *source.Value) string {
	if v.Kind == source.String {
		return `"` + v.Text
	}
	return table.Canonical(v)
}

func text(s string) *source.Value { return &source.Value{Kind: source.String, Text: s} }
