package pattern

import "math/rand/v2"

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
