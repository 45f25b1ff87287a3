package impl

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
)

// Canonical returns the spelling that a JSON text shares with all that are equal to it as values.
func Canonical(data []byte) (string, error) {
	var x index
	if err := x.readDocument(padded(data)); err != nil {
		return "", err
	}
	return string(x.appendCanonical(nil, 0)), nil
}

func (x *index) appendCanonical(dst []byte, v ref) []byte {
	switch x.tokens[v].kind {
	case Integer, Fraction:
		return parseDecimal(x.raw(v)).appendCanonical(dst)
	case Array:
		dst = append(dst, '[')
		for _, item := range x.items(v) {
			dst = x.appendCanonical(separate(dst, '['), item)
		}
		return append(dst, ']')
	case Object:
		keys := make([]ref, 0, x.tokens[v].size)
		for _, key := range x.members(v) {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, func(a, b ref) int { return strings.Compare(x.text(a), x.text(b)) })
		dst = append(dst, '{')
		for _, key := range keys {
			dst = x.appendCanonical(append(AppendQuoted(separate(dst, '{'), x.text(key)), ':'), key+1)
		}
		return append(dst, '}')
	default:
		return x.appendCompact(dst, v, nil)
	}
}

// isOneOf reports whether a value is in the set.
func (e *engine) isOneOf(set *Values, v ref) bool {
	if e.tokens[v].kind == String {
		return set.Has(e.text(v))
	}
	// Each token takes a byte at least, so a large value is ruled out without spelling it.
	size := int(e.tokens[v].next - v)
	if !slices.ContainsFunc(set.Others, func(other string) bool { return len(other) >= size }) {
		return false
	}
	e.scratch = e.appendCanonical(e.scratch[:0], v)
	return slices.ContainsFunc(set.Others, func(other string) bool { return other == string(e.scratch) })
}

// firstRepeat returns the positions of the first item that equals an earlier one, and of that one.
func (e *engine) firstRepeat(array ref) (earlier, later int, found bool) {
	type entry struct {
		position int
		item     ref
	}
	seen := make(map[uint64]entry, e.tokens[array].size)
	for n, item := range e.items(array) {
		for h := e.hash(item); ; h++ {
			other, taken := seen[h]
			if !taken {
				seen[h] = entry{n, item}
				break
			}
			if bytes.Equal(e.appendCanonical(nil, item), e.appendCanonical(nil, other.item)) {
				return other.position, n, true
			}
		}
	}
	return 0, 0, false
}

// firstRepeatedKey is firstRepeat for the objects among the items, of which only the named members count.
func (e *engine) firstRepeatedKey(array ref, names []string) (earlier, later int, found bool) {
	seen := make(map[string]int, e.tokens[array].size)
	for n, item := range e.items(array) {
		if e.tokens[item].kind != Object {
			continue
		}
		// The key of {"b": 1.0} by a and b is ",1,".
		e.scratch = e.scratch[:0]
		for _, name := range names {
			if value := e.member(item, name); value != 0 {
				e.scratch = e.appendCanonical(e.scratch, value)
			}
			e.scratch = append(e.scratch, ',')
		}
		if other, taken := seen[string(e.scratch)]; taken {
			return other, n, true
		}
		seen[string(e.scratch)] = n
	}
	return 0, 0, false
}

// hashSeed is random, so a document cannot be made to collide.
var hashSeed = maphash.MakeSeed()

// hash is the same for equal values. Containers keep theirs, or nested uniqueItems would hash the
// innermost values once per level.
func (e *engine) hash(v ref) uint64 {
	kind := e.tokens[v].kind
	if kind == String {
		return maphash.String(hashSeed, e.text(v))
	}
	if kind != Array && kind != Object {
		e.scratch = e.appendCanonical(e.scratch[:0], v)
		return ^maphash.Bytes(hashSeed, e.scratch)
	}
	if len(e.hashes) == 0 {
		e.hashes = append(e.hashes, make([]uint64, len(e.tokens))...)
	}
	if e.hashes[v] == 0 {
		mix := func(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }
		h := uint64(kind)
		if kind == Array {
			for _, item := range e.items(v) {
				h = mix(h, e.hash(item))
			}
		} else {
			for _, key := range e.members(v) {
				h += mix(e.hash(key), e.hash(key+1))
			}
		}
		e.hashes[v] = h
	}
	return e.hashes[v]
}
