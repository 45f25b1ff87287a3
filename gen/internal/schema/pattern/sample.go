package pattern

import (
	"math/rand/v2"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// maxSampleSteps bounds one walk over a pattern, beyond the length that was asked for.
const maxSampleSteps = 20_000

// readable ranks the characters that valid text can hold.
var readable = []set{
	{'a', 'z' + 1},
	{'0', '9' + 1, 'A', 'Z' + 1},
	{'!', '~' + 1},
	{' ', ' ' + 1},
	{0xC0, 0x250},
	{'\t', '\n' + 1},
	{0xA1, 0xD800},
	surrogates.not(),
}

var alphanumeric = readable[0].or(readable[1])

// Sample returns a readable string of minLen to maxLen code points that p matches. A negative
// maxLen is no bound. With lookaround or backreferences it may fail although there is one.
func (p *Pattern) Sample(r *rand.Rand, minLen, maxLen int) (string, bool) {
	for attempt := range p.guesses() {
		if s, ok := p.guess(r, attempt, minLen, maxLen); ok && p.gives(s, true) {
			return s, true
		}
	}
	s, found, _ := Search([]*Pattern{p}, nil, minLen, maxLen)
	if !found || !p.gives(s, true) {
		return "", false
	}
	return s, true
}

// guesses is how many attempts to make: fewer where each is costly.
func (p *Pattern) guesses() int {
	if p != nil && len(p.Source) > 4096 {
		return 20
	}
	return 200
}

// sampler writes a likely match by walking a pattern.
type sampler struct {
	*rand.Rand
	tree     *tree
	text     []rune
	captures map[int][]rune
	steps    int
	// spread is the most turns that a repeat adds to its minimum.
	spread int
	// bold allows punctuation and empty repeats; hints writes out what lookaheads ask for.
	bold, hints bool
}

// guess returns a string of a fitting length, which p may well match. Later attempts stray further.
func (p *Pattern) guess(r *rand.Rand, attempt, minLen, maxLen int) (string, bool) {
	if minLen > maxSearchNodes {
		return "", false
	}
	s := sampler{Rand: r, captures: map[int][]rune{}, steps: maxSampleSteps + 4*minLen, spread: 6}
	if attempt >= 4 {
		s.spread = r.IntN(2*minLen + 4 + attempt/4)
		s.bold, s.hints = r.IntN(2) == 0, r.IntN(3) == 0
	}
	if p != nil {
		s.tree = p.tree()
		s.walk(s.tree.whole)
	}
	// Decoding joins the surrogate pairs of a legacy pattern.
	var units []uint16
	for _, c := range s.text {
		if surrogates.has(c) {
			units = append(units, uint16(c))
		} else {
			units = utf16.AppendRune(units, c)
		}
	}
	text := string(utf16.Decode(units))
	missing := minLen - utf8.RuneCountInString(text)
	if p == nil {
		missing += r.IntN(s.spread + 1)
	}
	if missing > 0 {
		padding := make([]rune, missing)
		for i := range padding {
			padding[i] = s.pick(everything)
		}
		if attempt%2 == 0 {
			text += string(padding)
		} else {
			text = string(padding) + text
		}
	}
	return text, s.steps > 0 && (maxLen < 0 || utf8.RuneCountInString(text) <= maxLen)
}

func (s *sampler) walk(node regex.Node) {
	s.steps--
	if s.steps <= 0 {
		return
	}
	switch n := node.(type) {
	case *regex.Class:
		if members := s.tree.sets[n]; len(members) > 0 {
			s.text = append(s.text, s.pick(members))
		}
	case regex.Sequence:
		for _, part := range n {
			s.walk(part)
		}
	case regex.Choice:
		s.walk(n[s.IntN(len(n))])
	case *regex.Repeat:
		for turns := s.turns(n); turns > 0 && s.steps > 0; turns-- {
			s.walk(n.Body)
		}
	case *regex.Capture:
		start := len(s.text)
		s.walk(n.Body)
		s.captures[n.Index] = slices.Clone(s.text[start:])
	case *regex.Backreference:
		for _, group := range s.tree.groups(n) {
			s.steps -= len(s.captures[group])
			s.text = append(s.text, s.captures[group]...)
		}
	case *regex.Look:
		if s.hints && !n.Negated {
			s.walk(n.Body)
		}
	}
}

func (s *sampler) turns(n *regex.Repeat) int {
	least, most := n.Min, n.Min+min(s.spread, maxSampleSteps)
	if _, class := n.Body.(*regex.Class); !class && !s.bold {
		most = n.Min + s.spread/3
	} else if !s.bold {
		least += s.spread / 3
	}
	if n.Max >= 0 && most > n.Max {
		least, most = n.Min, n.Max
	}
	return least + s.IntN(most-least+1)
}

func (s *sampler) pick(members set) rune {
	first := alphanumeric
	if s.bold {
		first = readable[2]
	} else if members.has(' ') || members.has('!') {
		first = readable[0] // free text reads best as a word
	}
	for _, preferred := range append([]set{first}, readable...) {
		if narrowed := members.and(preferred); len(narrowed) > 0 {
			members = narrowed
			break
		}
	}
	var size rune
	for r := range slices.Chunk(members, 2) {
		size += r[1] - r[0]
	}
	n := s.Int32N(size)
	for ; n >= members[1]-members[0]; members = members[2:] {
		n -= members[1] - members[0]
	}
	return members[0] + n
}
