package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// rank orders claims to a name; the lower wins.
type rank uint8

const (
	rankReserved rank = iota
	rankGiven
	rankSuggested // by an API description
	rankRoot
	rankDefinition
	rankInline
	rankConstant
	rankHelper
	rankMember
)

// claim is one thing's wish for a name.
type claim struct {
	rank rank
	// text is what the schema calls the thing, and spell turns that into the name.
	text  string
	spell func(detail) string
	// qualified tells the thing from another with the same text. It may be empty.
	qualified string
	// second, if set, is tried first on losing to a better rank. Otherwise suffix is added.
	second string
	suffix string
	// place breaks the last tie, and is the same in whatever order the schema is written.
	place string
	// hasGetter says that the thing also needs its name with "Get" before it.
	hasGetter bool

	decl   *model.Decl // for a type
	result *string     // is set to the name that is granted
}

// sortsLast starts a place that is to lose ties.
const sortsLast = "~"

// fixed spells a name that has no more detail to give.
func fixed(name string) func(detail) string { return func(detail) string { return name } }

// scope is a set of names that must differ.
type scope struct {
	holders map[string]*claim
	// clashed, if set, hears of each claim that loses its plain name.
	clashed func(loser, holder *claim, name string)
}

func newScope(reserved ...string) *scope {
	s := &scope{holders: map[string]*claim{}}
	for _, name := range reserved {
		s.holders[name] = &claim{rank: rankReserved}
	}
	return s
}

// grant names all the claims. Plain names go out first, so that no fallback takes one.
func (s *scope) grant(claims []*claim) {
	slices.SortStableFunc(claims, func(a, b *claim) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), comparePlainness(a.text, b.text), strings.Compare(a.place, b.place))
	})
	var losers []*claim
	for _, c := range claims {
		if name := c.spell(plain); s.isFree(c, name) {
			s.take(c, name)
		} else {
			losers = append(losers, c)
		}
	}
	for _, c := range losers {
		name := c.spell(plain)
		// The name has no holder if only its getter is taken.
		holder := cmp.Or(s.holders[name], &claim{rank: rankReserved})
		if s.clashed != nil {
			s.clashed(c, holder, name)
		}
		s.take(c, s.firstFree(c, c.fallbacks(holder)))
	}
}

// fallbacks lists the names to try when holder has the plain one. The first is the one that best says how
// the two differ. Some may be empty.
func (c *claim) fallbacks(holder *claim) []string {
	suffixed := c.spell(plain) + c.suffix
	switch {
	case holder.rank != c.rank: // another sort of thing, such as a method for a field
		return []string{c.second, suffixed, c.spell(withSymbols) + c.suffix, c.spell(withCase) + c.suffix}
	case holder.text == c.text: // the same word in another place
		return []string{c.qualified, suffixed}
	case differOnlyInSpelling(holder.text, c.text): // such as "type" and "@type"
		return []string{c.spell(withSymbols), c.spell(withCase), c.qualified, suffixed}
	default:
		return []string{c.qualified, suffixed, c.spell(withSymbols)}
	}
}

// firstFree returns the first of the names that c can have, or else its plain name with a number.
func (s *scope) firstFree(c *claim, names []string) string {
	for _, name := range names {
		if name != "" && s.isFree(c, name) {
			return name
		}
	}
	stem := c.spell(plain)
	for number := 2; ; number++ {
		if name := join(stem, strconv.Itoa(number)); s.isFree(c, name) {
			return name
		}
	}
}

func (s *scope) isFree(c *claim, name string) bool {
	getterIsTaken := c.hasGetter && s.holders[getterPrefix+name] != nil
	return s.holders[name] == nil && !getterIsTaken
}

// take gives c a name that is free.
func (s *scope) take(c *claim, name string) {
	*c.result = name
	s.holders[name] = c
	if c.hasGetter {
		s.holders[getterPrefix+name] = &claim{rank: rankReserved}
	}
}

// inRounds groups things by the number of their round, and keeps their order within each.
func inRounds[T any](things []T, roundOf func(T) int) [][]T {
	var rounds [][]T
	for _, thing := range things {
		round := roundOf(thing)
		for len(rounds) <= round {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], thing)
	}
	return rounds
}

func differOnlyInSpelling(a, b string) bool {
	if a == "" || b == "" {
		return true
	}
	letters := func(text string) string { return strings.Join(split(text, false), "") }
	return strings.EqualFold(letters(a), letters(b))
}

// comparePlainness puts first the text with fewer symbols, then milder ones, then fewer capitals. So the
// order is "ab", "aB", "a_b", "a-b", "a.b".
func comparePlainness(a, b string) int {
	x, y := ornamentsOf(a), ornamentsOf(b)
	return cmp.Or(
		cmp.Compare(x.symbols, y.symbols),
		cmp.Compare(x.harshness, y.harshness),
		cmp.Compare(x.capitals, y.capitals),
		strings.Compare(a, b),
	)
}

// ornaments counts what a text has beyond small letters and digits.
type ornaments struct{ symbols, harshness, capitals int }

func ornamentsOf(text string) ornaments {
	if text == "" {
		return ornaments{symbols: 1} // it is spelled Empty, and yields to "empty"
	}
	var o ornaments
	for _, r := range text {
		switch {
		case unicode.IsUpper(r):
			o.capitals++
		case !isWordPart(r):
			o.symbols++
			o.harshness += harshness(r)
		}
	}
	return o
}

func harshness(symbol rune) int {
	switch symbol {
	case '_':
		return 1
	case '-':
		return 2
	default:
		return 3
	}
}
