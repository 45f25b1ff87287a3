package pattern

import (
	"math/rand/v2"
	"slices"
	"unicode/utf16"
)

// Bounds on one search for a witness.
const (
	maxSearchNodes = 300_000
	maxSearchSteps = 20_000_000
)

// Difference looks for a string of minLen to maxLen code points that a matches and b does not. A
// nil a matches every string, a nil b matches none, and a negative maxLen is no bound. If decided is
// false, there may or may not be such a string: lookaround, backreferences or sheer size were in
// the way.
func Difference(a, b *Pattern, minLen, maxLen int) (witness string, found, decided bool) {
	noLengthFits := maxLen >= 0 && maxLen < minLen
	samePattern := a != nil && b != nil && a.Source == b.Source
	if noLengthFits || samePattern {
		return "", false, true
	}
	// Leaving out an irregular pattern only adds candidates, so finding none still proves something.
	witness, found, decided = Search([]*Pattern{a}, []*Pattern{b}, minLen, maxLen)
	separates := func(s string) bool { return a.gives(s, true) && b.gives(s, false) }
	if decided && (!found || separates(witness)) {
		return witness, found, true
	}
	r := rand.New(rand.NewPCG(1, 1))
	for attempt := range a.guesses() {
		if s, ok := a.guess(r, attempt, minLen, maxLen); ok && separates(s) {
			return s, true, true
		}
	}
	return "", false, false
}

// gives reports whether p is nil, or is known to have this verdict on s.
func (p *Pattern) gives(s string, verdict bool) bool {
	if p == nil {
		return true
	}
	matched, decided := p.Runtime().Matcher.Test(s)
	return decided && matched == verdict
}

// side is one automaton of a product.
type side struct {
	*automaton
	moves map[[2]int]int
}

func (s side) move(state int, c rune) int {
	if state < initial {
		return state
	}
	key := [2]int{state, int(c)}
	to, ok := s.moves[key]
	if !ok {
		to = state
		if s.program.Units && astral.has(c) {
			var high rune
			high, c = utf16.EncodeRune(c)
			to = s.step(to, high)
		}
		to = s.step(to, c)
		s.moves[key] = to
	}
	return to
}

func (s side) exhausted() bool { return s.walker != nil && s.walker.Steps > maxSearchSteps }

// alphabet picks a character from each class that the programs tell apart, most readable first.
func alphabet(programs ...*program) (letters []rune, ok bool) {
	sets := [][]rune{surrogates}
	for _, p := range programs {
		sets = append(sets, p.Sets...)
		if p.Units {
			for _, s := range p.Sets {
				sets = append(sets, pairsWith(s)...)
			}
			sets = append(sets, astral)
		}
	}
	classes, ok := partition(sets)
	for _, preferred := range readable {
		classes = slices.DeleteFunc(classes, func(class set) bool {
			members := class.and(preferred)
			if len(members) > 0 {
				letters = append(letters, members[0])
			}
			return len(members) > 0
		})
	}
	return letters, ok
}

// pairsWith returns the characters whose first UTF-16 unit is in s, and those whose second is.
func pairsWith(s set) [][]rune {
	const block = 0x400
	var first, second set
	for _, c := range s.and(set{0xD800, 0xDC00}) {
		first = append(first, astral[0]+(c-0xD800)*block)
	}
	if lows := (set{0xDC00, 0xE000}); len(lows.minus(s)) > 0 {
		lows = lows.and(s)
		for base := astral[0]; base < pastUnicode; base += block {
			for _, c := range lows {
				second = append(second, base+c-0xDC00)
			}
		}
	}
	return [][]rune{first, second}
}
