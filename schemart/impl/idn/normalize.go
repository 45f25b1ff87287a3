package idn

import (
	"slices"
	"sort"
)

// composition says that first and second are canonically equivalent to whole.
type composition struct{ whole, first, second rune }

// normalize returns the NFC form of a label (UAX #15). Disallowed code points stay as they are.
// They include the conjoining jamo, so Hangul needs no rule.
func normalize(label []rune) []rune {
	parts := make([]rune, 0, 2*len(label))
	for _, r := range label {
		parts = appendDecomposed(parts, r)
	}
	out := parts[:0]
	starter, lastClass := -1, 0
	for _, r := range parts {
		class := combiningClass(r)
		if starter >= 0 && (starter == len(out)-1 || lastClass < class) {
			if whole, ok := compose(out[starter], r); ok {
				out[starter] = whole
				continue
			}
		}
		if class == 0 {
			starter = len(out)
		}
		out = append(out, r)
		lastClass = class
	}
	return out
}

// appendDecomposed adds the parts of r, each at its place in canonical order.
func appendDecomposed(parts []rune, r rune) []rune {
	n := sort.Search(len(compositions), func(i int) bool { return compositions[i].whole >= r })
	if n < len(compositions) && compositions[n].whole == r {
		return appendDecomposed(appendDecomposed(parts, compositions[n].first), compositions[n].second)
	}
	i, class := len(parts), combiningClass(r)
	for class != 0 && i > 0 && combiningClass(parts[i-1]) > class {
		i--
	}
	return slices.Insert(parts, i, r)
}

func compose(first, second rune) (whole rune, ok bool) {
	// Only marks come second, which spares most characters the search.
	if propertiesOf(second)&mark == 0 {
		return 0, false
	}
	for _, c := range &compositions {
		if c.first == first && c.second == second {
			return c.whole, true
		}
	}
	return 0, false
}
