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
	// suffix is added on losing to a better rank.
	suffix string
	// place breaks the last tie, and is the same in whatever order the schema is written.
	place string
	// reserves, if set, returns a further name that goes with the chosen one.
	reserves func(string) string

	decl   *model.Decl // for a type
	result *string
}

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
		s.holders[name] = &claim{}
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
		if !s.take(c, c.spell(plain)) {
			losers = append(losers, c)
		}
	}
	for _, c := range losers {
		name := c.spell(plain)
		holder := cmp.Or(s.holders[name], &claim{})
		if s.clashed != nil {
			s.clashed(c, holder, name)
		}
		var fallbacks []string
		switch {
		case holder.rank != c.rank:
			fallbacks = []string{name + c.suffix, c.spell(withSymbols) + c.suffix, c.spell(withCase) + c.suffix}
		case holder.text == c.text:
			fallbacks = []string{c.qualified, name + c.suffix}
		case differOnlyInSpelling(holder.text, c.text):
			fallbacks = []string{c.spell(withSymbols), c.spell(withCase), c.qualified, name + c.suffix}
		default:
			fallbacks = []string{c.qualified, name + c.suffix, c.spell(withSymbols)}
		}
		named := slices.ContainsFunc(fallbacks, func(name string) bool { return name != "" && s.take(c, name) })
		for n := 2; !named; n++ {
			named = s.take(c, join(name, strconv.Itoa(n)))
		}
	}
}

func (s *scope) take(c *claim, name string) bool {
	if s.holders[name] != nil || c.reserves != nil && s.holders[c.reserves(name)] != nil {
		return false
	}
	s.holders[name], *c.result = c, name
	if c.reserves != nil {
		s.holders[c.reserves(name)] = &claim{}
	}
	return true
}

func differOnlyInSpelling(a, b string) bool {
	return strings.EqualFold(strings.Join(split(a, false), ""), strings.Join(split(b, false), "")) || a == "" || b == ""
}

// comparePlainness puts first the text with fewer symbols, then milder ones, then fewer capitals.
func comparePlainness(a, b string) int {
	weigh := func(text string) (weights [3]int) {
		if text == "" {
			weights[0]++
		}
		for _, r := range text {
			switch {
			case unicode.IsUpper(r):
				weights[2]++
			case !isWordPart(r):
				weights[0]++
				weights[1] += 2 - strings.IndexRune("-_", r)
			}
		}
		return weights
	}
	wa, wb := weigh(a), weigh(b)
	return cmp.Or(slices.Compare(wa[:], wb[:]), strings.Compare(a, b))
}
