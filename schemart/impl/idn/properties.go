package idn

import "sort"

// properties is what the rules need to know of a code point: the flags of tables.go, and above
// them the canonical combining class.
type properties uint32

const (
	// disallowed covers the code points that are neither PVALID, CONTEXTJ nor CONTEXTO.
	disallowed properties = 0

	direction = left | right | arabicNumber | europeanNumber | neutral | nonspacing
	script    = greek | hebrew | japanese
)

func propertiesOf(r rune) properties {
	next := sort.Search(len(runs), func(i int) bool { return rune(runs[i]>>8) > r })
	return kinds[runs[next-1]&0xFF]
}

func combiningClass(r rune) int {
	return int(propertiesOf(r) >> combiningShift)
}
