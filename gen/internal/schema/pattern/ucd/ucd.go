// Package ucd holds the Unicode data that patterns can ask for. It is kept here, not taken from
// package unicode, so that the output does not depend on the Go release that built the generator.
package ucd

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// ranges comes from generate.mjs. That is no go:generate step, since its output depends on the
// release of Node.
//
//go:embed ranges.txt
var ranges string

var tables = sync.OnceValue(func() map[string]func() []rune {
	byName := map[string]func() []rune{}
	for line := range strings.Lines(ranges) {
		names, deltas, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		table := sync.OnceValue(func() []rune { return decode(deltas) })
		for name := range strings.FieldsSeq(names) {
			byName[name] = table
		}
	}
	return byName
})

func decode(deltas string) []rune {
	var numbers []rune
	var sum rune
	for field := range strings.FieldsSeq(deltas) {
		delta, _ := strconv.ParseInt(field, 36, 32) // generated, and tested against Node
		sum += rune(delta)
		numbers = append(numbers, sum)
	}
	return slices.Clip(numbers)
}

// Property returns the code points at which a property starts and stops holding. The name is one
// that the parser gives: "L", "Alphabetic", "sc=Greek" or "scx=Greek". The result is shared.
func Property(name string) []rune { return tables()[name]() }

// Folds lists in order the characters that have other cases, and the least case of each.
func Folds(legacy bool) (cased, folded []rune) {
	name := "fold"
	if legacy {
		name = "legacy-fold"
	}
	for pair := range slices.Chunk(tables()[name](), 2) {
		cased = append(cased, pair[0])
		folded = append(folded, pair[1])
	}
	return cased, folded
}
