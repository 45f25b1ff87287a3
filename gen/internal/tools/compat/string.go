package compat

import (
	"iter"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// longestString bounds the strings that are built.
	longestString = 1 << 25
	// longString is the length from which stretching a short string beats walking automata.
	longString = 2000
	// stepsPerSearch is what one walk over automata counts for.
	stepsPerSearch = 2000
)

// strands is what atoms say of a string.
type strands struct {
	span
	atoms        []literal
	match, avoid []*pattern.Pattern
	has, lacks   []*formats.Format
	excluded     []string
}

func (s *solver) buildString(atoms []literal, size span) answer {
	st := strands{span: size, atoms: atoms}
	var all []*term
	for _, l := range atoms {
		t := l.term
		if !l.holds {
			t = s.not(t)
		}
		all = append(all, t)
		switch {
		case l.op == opMatch && l.holds:
			st.match = append(st.match, l.pattern)
		case l.op == opMatch:
			st.avoid = append(st.avoid, l.pattern)
		case l.op == opFormat && l.holds:
			st.has = append(st.has, l.format)
		case l.op == opFormat:
			st.lacks = append(st.lacks, l.format)
		case l.op == opEnum:
			for _, v := range spellings(l.values, impl.String) {
				st.excluded = append(st.excluded, v.Text)
			}
		}
	}
	key := s.and(all...)
	a, ok := s.spelt[key]
	if !ok {
		a = s.spell(st)
		if !s.spent() {
			s.spelt[key] = a
		}
	}
	return a
}

// spell finds a string. It tries a few cheap candidates first, and then searches the automata of the patterns.
func (s *solver) spell(st strands) answer {
	for _, f := range st.has {
		if slices.ContainsFunc(st.lacks, func(g *formats.Format) bool { return formatWithin(f, g) }) {
			return none
		}
		if p, _ := outline(f); p != nil {
			st.match = append(st.match, p)
		}
	}
	for _, f := range st.lacks {
		if p, exact := outline(f); exact {
			st.avoid = append(st.avoid, p)
		}
	}
	var seeds []string
	for _, f := range st.has {
		seeds = append(seeds, formatExamples(f)...)
	}
	if len(seeds) == 0 {
		seeds = []string{"a"}
	}
	if a := s.firstString(st, slices.Values(seeds)); a.value != nil {
		return a
	}
	if len(st.match) == 0 {
		if a := s.firstString(st, slices.Values([]string{"b", "c", "x", "x" + strconv.Itoa(len(st.excluded))})); a.value != nil {
			return a
		}
	}
	if st.least > longString {
		if short, found, _ := s.search(st, 16); found {
			if a := s.firstString(st, stretched(st.least, append(seeds, short))); a.value != nil {
				return a
			}
		}
	}
	// Only the excluded strings that get in the way are added to the automata.
	var met []string
	for avoid := st.avoid; !s.spent(); {
		shortest, found, decided := s.search(st, st.least)
		if decided && !found {
			return none
		}
		if !found || !slices.Contains(st.excluded, shortest) || slices.Contains(met, shortest) {
			return s.firstString(st, guesses(st, append([]string{shortest}, seeds...)))
		}
		met = append(met, shortest)
		if len(met) > 3 {
			met = st.excluded
		}
		p, err := anyOfStrings(met)
		if err != nil {
			break
		}
		st.avoid = append(slices.Clip(avoid), p)
	}
	return undecided
}

func (s *solver) search(st strands, least int) (witness string, found, decided bool) {
	most := st.most
	if most == math.MaxInt {
		most = -1
	}
	witness, found, decided = pattern.Search(st.match, st.avoid, least, most)
	s.steps += stepsPerSearch
	if !decided {
		s.steps += stepsPerQuery / 4
	}
	return witness, found, decided
}

func (s *solver) firstString(st strands, candidates iter.Seq[string]) answer {
	for candidate := range candidates {
		s.steps += 1 + len(candidate)/64
		if s.spent() {
			break
		}
		if v := text(candidate); s.meets(v, st.atoms) {
			return answer{value: v}
		}
	}
	return undecided
}

func anyOfStrings(all []string) (*pattern.Pattern, error) {
	quoted := make([]string, len(all))
	for i, s := range all {
		quoted[i] = regexp.QuoteMeta(s)
	}
	return pattern.Compile("^(?:" + strings.Join(quoted, "|") + ")$")
}

// stretched yields the seeds with one of their characters repeated, or a letter put in, up to a length.
func stretched(length int, seeds []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, seed := range seeds {
			missing := length - utf8.RuneCountInString(seed)
			if missing <= 0 || length > longestString || len(seed) > 200 {
				continue
			}
			if !yield(seed + strings.Repeat("a", missing)) {
				return
			}
			for i, c := range seed {
				// Host names and mailboxes limit each label, so dots are put in as well.
				dotted := strings.Repeat("aaaaaaaa.", missing/9) + strings.Repeat("a", missing%9)
				if !yield(seed[:i]+strings.Repeat(string(c), missing)+seed[i:]) || !yield(seed[:i]+dotted+seed[i:]) {
					return
				}
			}
		}
	}
}

// guesses yields strings for what automata cannot decide: formats, lookaround and backreferences.
// The first seed suits the automata.
func guesses(st strands, seeds []string) iter.Seq[string] {
	all := slices.Clone(seeds)
	for _, seed := range seeds {
		for _, odd := range oddStrings {
			all = append(all, seed+odd, odd+seed, odd)
		}
		// The start of one with the end of the other, as "https://" and the rest of a URL.
		for i := range seed {
			if len(seed) < 200 {
				all = append(all, seeds[0]+seed[i:], seed[:i]+seeds[0])
			}
		}
	}
	return func(yield func(string) bool) {
		for _, list := range []iter.Seq[string]{slices.Values(all), stretched(st.least, seeds)} {
			for s := range list {
				if !yield(s) {
					return
				}
			}
		}
		if st.least > longString {
			return
		}
		r, most := rand.New(rand.NewPCG(1, 1)), min(st.most, st.least+100)
		for _, a := range append(slices.Clip(st.match), nil) {
			for _, b := range st.avoid {
				if s, found, _ := pattern.Difference(a, b, st.least, most); found && !yield(s) {
					return
				}
			}
			for i := 0; a != nil && i < 40; i++ {
				if s, ok := a.Sample(r, st.least, most); ok && !yield(s) {
					return
				}
			}
		}
	}
}

// oddStrings are what one format or another refuses.
var oddStrings = []string{"", "a", "A", "0", " ", "%", "(", "{", "~", "é", "-", "_", ".", "/", "\n"}
