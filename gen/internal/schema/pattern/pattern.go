// Package pattern translates ECMA-262 patterns into automata, and into matchers made from them.
//
// A pattern's text goes in, and [Compile] gives a [Pattern], which only this package changes. It serves three
// kinds of caller. For ^[a-c]+$:
//
//   - The engine and the emitters get a matcher.
//   - Package sample gets a string that matches, such as "ab".
//   - Package compat asks [Search] for a string that matches it and not ^[ab]+$, and gets "c".
package pattern

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

const (
	maxSourceBytes = 1 << 17
	// maxProperties bounds the uses of \p{...}, each of which can stand for hundreds of ranges.
	maxProperties = 500
	// fewRuns is how many runs a byte loop gets through faster than a table would.
	fewRuns = 4
	// fewBounds is room for one large property. A table lists its bounds once, however often it is used.
	fewBounds = 2000
)

// Pattern is a parsed pattern. It is safe for concurrent use.
type Pattern struct {
	Source string
	// Legacy says that Source parses only without the u flag (Annex B), and is read that way.
	Legacy bool

	tree    func() *tree
	program func() *program
	runtime func() *impl.Pattern
}

// Compile parses source. The work of translating it waits until it is needed.
func Compile(source string) (*Pattern, error) {
	if len(source) > maxSourceBytes {
		return nil, fmt.Errorf("longer than the limit of %d bytes", maxSourceBytes)
	}
	if strings.Count(source, `\p{`)+strings.Count(source, `\P{`) > maxProperties {
		return nil, fmt.Errorf("more than the limit of %d Unicode properties", maxProperties)
	}
	p := &Pattern{Source: source}
	syntax, err := regex.Parse(source, false)
	// Annex B would read a misspelt \p{...} as plain letters, which nobody means.
	if fault := (*regex.Error)(nil); errors.As(err, &fault) && !fault.Property {
		p.Legacy = true
		syntax, err = regex.Parse(source, true)
	}
	if err != nil {
		return nil, err
	}
	p.tree = sync.OnceValue(func() *tree { return lower(syntax, p.Legacy) })
	p.program = sync.OnceValue(func() *program { return compile(p.tree()) })
	p.runtime = sync.OnceValue(func() *impl.Pattern { return &impl.Pattern{Source: source, Matcher: p.matcher()} })
	return p, nil
}

// Runtime returns the pattern as the engine uses it. Its matcher is an [*impl.Runs], an
// [*impl.DFA], a [*regex.NFA] or a [*regex.Backtracker].
func (p *Pattern) Runtime() *impl.Pattern { return p.runtime() }

func (p *Pattern) matcher() impl.Matcher {
	runs := p.tree().runs()
	if runs != nil && len(runs.Runs) <= fewRuns && boundsIn(runs) <= fewBounds {
		return runs
	}
	program := p.program()
	if table := program.table(); table != nil {
		return table
	}
	switch {
	case runs != nil && boundsIn(runs) <= fewRuns*fewBounds:
		return runs
	case program.regular:
		return &regex.NFA{Program: program.Program}
	}
	return &regex.Backtracker{Program: program.Program}
}
