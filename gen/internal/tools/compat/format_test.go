package compat

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
)

// Proofs rest on the facts, so they are held against the formats' checks, on strings near the examples.
func TestFormatFactsAgreeWithTheChecks(t *testing.T) {
	letters := []rune("0129aAfFgzZtTpP:.-+/~@[]%\" ,{}_é\n")
	for name, facts := range factsByFormat {
		for _, draft := range []int{4, 2020} {
			f, r := formats.Lookup(name, draft), rand.New(rand.NewPCG(1, 2))
			p, exact := outline(f)
			if p == nil && facts.outline != "" {
				t.Fatalf("the outline of %s does not compile", name)
			}
			pool := formatExamples(f)
			for range 20_000 {
				s := []rune(pool[r.IntN(len(pool))])
				at := r.IntN(len(s) + 1)
				candidate := string(slices.Concat(s[:at], []rune{letters[r.IntN(len(letters))]}[:r.IntN(2)], s[min(len(s), at+r.IntN(2)):]))
				valid := f.Check(candidate)
				if p != nil {
					if matched := p.Runtime().Match(candidate); valid != matched && (valid || exact) {
						t.Fatalf("%s says %t of %q, and its outline %t", name, valid, candidate, matched)
					}
				}
				if !valid {
					continue
				}
				pool = append(pool, candidate)
				for _, wider := range facts.within {
					if !formats.Lookup(wider, draft).Check(candidate) {
						t.Fatalf("%q has the format %s but not %s", candidate, name, wider)
					}
				}
			}
		}
	}
}
