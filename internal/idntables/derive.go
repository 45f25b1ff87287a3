package main

import (
	"slices"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// unicodeVersion fixes the repertoire, so that a toolchain with a later Unicode adds nothing.
const unicodeVersion = "15.0.0"

var assigned = rangetable.Assigned(unicodeVersion)

// spans is a set of code points, as inclusive ranges.
type spans [][2]rune

func (s spans) has(r rune) bool {
	return slices.ContainsFunc(s, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

var (
	// alwaysAllowed is the hyphen, the join controls and the PVALID and CONTEXTO exceptions
	// (RFC 5892 sections 2.5, 2.8 and 2.6).
	alwaysAllowed = spans{
		{'-', '-'}, {0x200C, 0x200D},
		{0x00DF, 0x00DF}, {0x03C2, 0x03C2}, {0x06FD, 0x06FE}, {0x0F0B, 0x0F0B}, {0x3007, 0x3007},
		{0x00B7, 0x00B7}, {0x0375, 0x0375}, {0x05F3, 0x05F4}, {0x30FB, 0x30FB},
	}
	// neverAllowed is the DISALLOWED exceptions, the ignorable blocks and the old Hangul jamo
	// (sections 2.6, 2.4 and 2.9).
	neverAllowed = spans{
		{0x0640, 0x0640}, {0x07FA, 0x07FA}, {0x302E, 0x302F}, {0x3031, 0x3035}, {0x303B, 0x303B},
		{0x20D0, 0x20FF}, {0x1D100, 0x1D24F},
		{0x1100, 0x11FF}, {0xA960, 0xA97F}, {0xD7B0, 0xD7FF},
	}
)

// allowed reports whether RFC 5892 section 3 makes r PVALID, CONTEXTJ or CONTEXTO.
func allowed(r rune) bool {
	if alwaysAllowed.has(r) {
		return true
	}
	return unicode.Is(assigned, r) && !neverAllowed.has(r) &&
		unicode.In(r, unicode.Ll, unicode.Lu, unicode.Lo, unicode.Nd, unicode.Lm, unicode.Mn, unicode.Mc) &&
		!unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) &&
		stable(r)
}

var folder = cases.Fold()

// stable reports whether normalization and case folding leave r alone (section 2.2).
func stable(r rune) bool {
	if unicode.Is(unicode.Cherokee, r) {
		// Unicode folds this script to upper case, whereas x/text swaps the two cases.
		return unicode.IsUpper(r)
	}
	s := string(r)
	return norm.NFKC.String(folder.String(norm.NFKC.String(s))) == s
}

// flag is one bit of a code point's properties. Its value is its place in flags.
type flag struct {
	name, meaning string
	holds         func(rune) bool
}

var flags = []flag{
	{"left", "Bidi class L", inBidiClass(bidi.L)},
	{"right", "Bidi class R or AL", inBidiClass(bidi.R, bidi.AL)},
	{"arabicNumber", "Bidi class AN", inBidiClass(bidi.AN)},
	{"europeanNumber", "Bidi class EN", inBidiClass(bidi.EN)},
	{"neutral", "Bidi class ES, CS, ET, ON or BN", inBidiClass(bidi.ES, bidi.CS, bidi.ET, bidi.ON, bidi.BN)},
	{"nonspacing", "Bidi class NSM", inBidiClass(bidi.NSM)},
	{"mark", "General category M", unicode.IsMark},
	{"joinsNext", "Joining type L or D", slices.Concat(leftJoining, dualJoining).has},
	{"joinsPrevious", "Joining type R or D", slices.Concat(rightJoining, dualJoining).has},
	{"transparent", "Joining type T", func(r rune) bool { return unicode.Is(unicode.Mn, r) || transparentLetters.has(r) }},
	{"greek", "Script Greek", inScript(unicode.Greek)},
	{"hebrew", "Script Hebrew", inScript(unicode.Hebrew)},
	{"japanese", "Script Hiragana, Katakana or Han", inScript(unicode.Hiragana, unicode.Katakana, unicode.Han)},
}

func inBidiClass(classes ...bidi.Class) func(rune) bool {
	return func(r rune) bool {
		p, _ := bidi.LookupRune(r)
		return slices.Contains(classes, p.Class())
	}
}

func inScript(scripts ...*unicode.RangeTable) func(rune) bool {
	return func(r rune) bool { return unicode.In(r, scripts...) }
}

// properties returns the flags of r with its combining class above them, or 0 if r is disallowed.
func properties(r rune) int {
	if !allowed(r) {
		return 0
	}
	if r == 0x1171E {
		// Unicode 16 made this Ahom sign a spacing mark. It is treated like its spacing neighbour
		// whichever Unicode the toolchain has.
		r = 0x11720
	}
	p := int(norm.NFD.PropertiesString(string(r)).CCC()) << len(flags)
	for i, f := range flags {
		if f.holds(r) {
			p |= 1 << i
		}
	}
	return p
}
