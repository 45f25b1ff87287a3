package pattern

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// set lists in order the code points at which membership changes, starting outside.
type set []rune

const pastUnicode = unicode.MaxRune + 1

var (
	digits          = set{'0', '9' + 1}
	wordCharacters  = set{'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1}
	lineTerminators = set{'\n', '\n' + 1, '\r', '\r' + 1, 0x2028, 0x202A}
	spaces          = set{
		'\t', '\r' + 1, ' ', ' ' + 1, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028, 0x202A,
		0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001, 0xFEFF, 0xFF00,
	}
	everything = set{0, pastUnicode}
	nonASCII   = set{0x80, pastUnicode}
	surrogates = set{0xD800, 0xE000}
	astral     = set{0x10000, pastUnicode}
)

// setOf unites ranges that are given by their first and last members.
func setOf(ranges [][2]rune) set {
	var s set
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b [2]rune) int { return cmp.Compare(a[0], b[0]) }) {
		if last := len(s) - 1; last > 0 && r[0] <= s[last] {
			s[last] = max(s[last], r[1]+1)
		} else {
			s = append(s, r[0], r[1]+1)
		}
	}
	return s
}

func (s set) has(c rune) bool { return regex.Contains(s, c) }
func (s set) single() bool    { return len(s) == 2 && s[0]+1 == s[1] }
func (s set) or(t set) set    { return s.combine(t, func(a, b bool) bool { return a || b }) }
func (s set) minus(t set) set { return s.combine(t, func(a, b bool) bool { return a && !b }) }
func (s set) not() set        { return everything.minus(s) }

func (s set) and(t set) set {
	if len(t) == 0 {
		return nil
	}
	// Most of a large property lies past the small sets that it is compared with.
	n, _ := slices.BinarySearch(s, t[len(t)-1])
	return s[:n+n%2].combine(t, func(a, b bool) bool { return a && b })
}

func (s set) combine(t set, keep func(inS, inT bool) bool) set {
	var out set
	for i, j := 0, 0; i < len(s) || j < len(t); {
		var c rune
		sIsLower := i < len(s) && j < len(t) && s[i] < t[j]
		if j == len(t) || sIsLower {
			c = s[i]
		} else {
			c = t[j]
		}
		if i < len(s) && s[i] == c {
			i++
		}
		if j < len(t) && t[j] == c {
			j++
		}
		if keep(i%2 == 1, j%2 == 1) != (len(out)%2 == 1) {
			out = append(out, c)
		}
	}
	return out
}

// key is a map key for the set.
func (s set) key() string {
	key := make([]byte, 0, 3*len(s))
	for _, c := range s {
		key = append(key, byte(c), byte(c>>8), byte(c>>16))
	}
	return string(key)
}
