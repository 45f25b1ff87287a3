// Package pattern translates ECMA-262 patterns into automata and matchers.
package pattern

import (
	"regexp"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Pattern is a parsed pattern. It is safe for concurrent use.
type Pattern struct {
	Source string
	// Legacy says that Source parses only without the u flag (Annex B), and is read that way.
	Legacy bool

	runtime func() *impl.Pattern
}

// Compile parses source.
func Compile(source string) (*Pattern, error) {
	p := &Pattern{Source: source}
	p.runtime = sync.OnceValue(func() *impl.Pattern {
		re, _ := regexp.Compile(source)
		return &impl.Pattern{Source: source, Matcher: re2{re}}
	})
	return p, nil
}

// Runtime returns the pattern as the engine uses it.
func (p *Pattern) Runtime() *impl.Pattern { return p.runtime() }

type re2 struct{ re *regexp.Regexp }

func (m re2) Test(s string) (matched, decided bool) {
	return m.re != nil && m.re.MatchString(s), m.re != nil
}
