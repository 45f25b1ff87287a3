package idn

import "slices"

// virama is the combining class of the marks after which a joiner has an effect.
const virama = 9

// validInContext applies the rule of RFC 5892 appendix A for label[i], if it has one.
func validInContext(label []rune, i int) bool {
	before, after := at(label, i-1), at(label, i+1)
	switch r := label[i]; r {
	case 0x200C: // zero width non-joiner
		if combiningClass(before) == virama {
			return true
		}
		return neighbour(label, i, -1)&joinsNext != 0 && neighbour(label, i, 1)&joinsPrevious != 0
	case 0x200D: // zero width joiner
		return combiningClass(before) == virama
	case 0x00B7: // middle dot
		return before == 'l' && after == 'l'
	case 0x0375: // Greek keraia
		return propertiesOf(after)&script == greek
	case 0x05F3, 0x05F4: // Hebrew geresh and gershayim
		return propertiesOf(before)&script == hebrew
	case 0x30FB: // katakana middle dot
		return slices.ContainsFunc(label, func(r rune) bool { return propertiesOf(r)&script == japanese })
	}
	// The two sets of Arabic-Indic digits must not be mixed. The Bidi rule sees to that, since one
	// is of class AN and the other EN.
	return true
}

// neighbour returns the properties of the nearest character on one side that is not transparent.
func neighbour(label []rune, i, step int) properties {
	for {
		i += step
		if p := propertiesOf(at(label, i)); p&transparent == 0 {
			return p
		}
	}
}

// bidiRule reports whether a label has right-to-left characters, and whether it meets the six
// conditions of RFC 5893 section 2, which bind every label of a name that has such characters.
func bidiRule(label []rune) (rightToLeft, ordered bool) {
	var seen, last properties
	for _, r := range label {
		if d := propertiesOf(r) & direction; d != nonspacing {
			seen, last = seen|d, d
		}
	}
	rightToLeft = seen&(right|arabicNumber) != 0
	switch propertiesOf(label[0]) & direction {
	case left:
		ordered = !rightToLeft
	case right:
		const numbers = arabicNumber | europeanNumber
		ordered = seen&left == 0 && seen&numbers != numbers
	}
	return rightToLeft, ordered && last != neutral
}

// at returns label[i], or outside the label U+0000, which is disallowed and so has no properties.
func at(label []rune, i int) rune {
	if i < 0 || i >= len(label) {
		return 0
	}
	return label[i]
}
