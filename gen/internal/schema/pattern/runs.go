package pattern

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// maxRuns bounds the work of checking that runs do not overlap.
const maxRuns = 500

// run is a class that is repeated from min to max times. A negative max is no bound.
type run struct {
	set      set
	min, max int
}

// greedyRuns reads the pattern as ^, repeated classes and perhaps $. It succeeds only if no run
// could take a character that what follows it needs, so that a match never has to go back.
func (t *tree) greedyRuns() (runs []run, end, ok bool) {
	sequence := parts(t.search)
	if len(sequence) == 0 || len(sequence) > maxRuns || !isPlace(sequence[0], regex.TextStart) {
		return nil, false, len(sequence) == 0
	}
	sequence = sequence[1:]
	end = len(sequence) > 0 && isPlace(sequence[len(sequence)-1], regex.TextEnd)
	if end {
		sequence = sequence[:len(sequence)-1]
	}
	runs = make([]run, len(sequence))
	var follow set
	for i, part := range slices.Backward(sequence) {
		r := run{min: 1, max: 1}
		if repeat, ok := part.(*regex.Repeat); ok {
			r.min, r.max, part = repeat.Min, repeat.Max, repeat.Body
		}
		class, ok := part.(*regex.Class)
		if !ok {
			return nil, false, false
		}
		r.set = t.sets[class]
		mayTakeTooMuch := r.min != r.max && len(r.set.and(follow)) > 0
		if mayTakeTooMuch {
			return nil, false, false
		}
		if r.min > 0 {
			follow = r.set
		} else {
			follow = follow.or(r.set)
		}
		runs[i] = r
	}
	return runs, end, true
}

// runs returns the pattern as a byte loop, or nil.
func (t *tree) runs() *impl.Runs {
	runs, end, ok := t.greedyRuns()
	if !ok {
		return nil
	}
	m := &impl.Runs{End: end}
	var prefix strings.Builder
	for _, r := range runs {
		if t.legacy && len(r.set.and(surrogates)) > 0 {
			return nil // it counts halves of characters
		}
		if len(m.Runs) == 0 && r.min == 1 && r.max == 1 && r.set.single() && utf8.ValidRune(r.set[0]) {
			prefix.WriteRune(r.set[0])
			continue
		}
		out := impl.Run{Others: r.set.and(nonASCII), Min: r.min, Max: r.max}
		for c := range rune(utf8.RuneSelf) {
			out.ASCII[c/64] |= uint64(bit(r.set.has(c))) << (c % 64)
		}
		m.Runs = append(m.Runs, out)
	}
	m.Prefix = prefix.String()
	return m
}

func boundsIn(m *impl.Runs) (n int) {
	for _, r := range m.Runs {
		n += len(r.Others)
	}
	return n
}
