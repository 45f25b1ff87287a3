package main

import (
	"fmt"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// tables is the data that both runtimes hold.
type tables struct {
	kinds        []int // the distinct values of properties
	runs         []stretch
	compositions []composition
}

// stretch is the code points from start to the next stretch, all with the properties kinds[kind].
type stretch struct{ start, kind int }

// composition is a primary composite and the pair that NFC makes it from.
type composition struct{ whole, first, second rune }

func buildTables() (*tables, error) {
	t := new(tables)
	previous := -1
	for r := range rune(unicode.MaxRune + 1) {
		p := properties(r)
		if p != previous {
			if !slices.Contains(t.kinds, p) {
				t.kinds = append(t.kinds, p)
			}
			t.runs = append(t.runs, stretch{int(r), slices.Index(t.kinds, p)})
			previous = p
		}
		if err := t.addComposition(r); err != nil {
			return nil, err
		}
	}
	if len(t.kinds) > 256 {
		return nil, fmt.Errorf("%d kinds of code point do not fit a byte; widen the Go table", len(t.kinds))
	}
	return t, nil
}

// addComposition records r if NFC can make it from allowed code points. It also checks what the
// runtimes' normalizers take for granted.
func (t *tables) addComposition(r rune) error {
	s := string(r)
	if !unicode.Is(assigned, r) || unicode.Is(unicode.Hangul, r) || norm.NFD.IsNormalString(s) || !norm.NFC.IsNormalString(s) {
		return nil
	}
	parts := []rune(norm.NFD.String(s))
	if slices.ContainsFunc(parts, func(part rune) bool { return !allowed(part) }) {
		if allowed(r) {
			return fmt.Errorf("%U is allowed but one of its parts is not; the tables need that part's combining class", r)
		}
		return nil
	}
	last := len(parts) - 1
	first := []rune(norm.NFC.String(string(parts[:last])))
	if len(first) != 1 || !unicode.IsMark(parts[last]) {
		return fmt.Errorf("%U is not one character and a mark; the normalizers need a rule for it", r)
	}
	t.compositions = append(t.compositions, composition{r, first[0], parts[last]})
	return nil
}
