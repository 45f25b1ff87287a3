package pattern

import (
	"slices"
	"sync"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern/ucd"
)

// cases says which characters match one another under (?i:).
type cases struct {
	cased, folded []rune
	alike         map[rune][]rune // by the least of them
}

var unicodeCases, legacyCases = loadCases(false), loadCases(true)

func loadCases(legacy bool) func() *cases {
	return sync.OnceValue(func() *cases {
		c := &cases{alike: map[rune][]rune{}}
		c.cased, c.folded = ucd.Folds(legacy)
		for i, least := range c.folded {
			c.alike[least] = append(c.alike[least], c.cased[i])
		}
		return c
	})
}

func (t *tree) cases() *cases {
	if t.legacy {
		return legacyCases()
	}
	return unicodeCases()
}

// widen adds the other cases of the members of s.
func (c *cases) widen(s set) set {
	var added [][2]rune
	for r := range slices.Chunk(s, 2) {
		from, _ := slices.BinarySearch(c.cased, r[0])
		to, _ := slices.BinarySearch(c.cased, r[1])
		for _, least := range c.folded[from:to] {
			for _, other := range c.alike[least] {
				if other < r[0] || other >= r[1] {
					added = append(added, [2]rune{other, other})
				}
			}
		}
	}
	return s.or(setOf(added))
}
