package compat

import (
	"regexp"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// backreference also matches some text that is none, which only leaves a pattern whole.
var backreference = regexp.MustCompile(`\\[1-9k]`)

// match is the term for matching p. Lookahead at the start, as in ^(?!admin)[a-z]+$, is just another
// pattern that the string must match or not, so it is taken out, and automata can decide the rest.
func (ts *terms) match(p *pattern.Pattern) *term {
	source := p.Source
	startsWithLookahead := strings.HasPrefix(source, "^(?=") || strings.HasPrefix(source, "^(?!")
	if startsWithLookahead && !p.Legacy && !backreference.MatchString(source) {
		if ts.patterns[source] == nil {
			ts.patterns[source] = ts.splitLookahead(source)
		}
		if t := ts.patterns[source]; t != nil {
			return t
		}
	}
	return ts.intern(term{op: opMatch, kinds: impl.String, name: source, pattern: p})
}

// splitLookahead turns ^(?!a)b into "matches ^b, and not ^(?:a)". It returns nil where it cannot.
func (ts *terms) splitLookahead(source string) *term {
	end, depth, inClass := 0, 0, false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			depth++
		case c == ')':
			depth--
			if depth == 0 && end == 0 {
				end = i
			}
		case c == '|' && depth == 0:
			return nil
		}
	}
	ahead, aheadErr := pattern.Compile("^(?:" + source[len("^(?="):end+1])
	rest, restErr := pattern.Compile("^" + source[end+1:])
	switch {
	case aheadErr != nil || restErr != nil || ahead.Legacy || rest.Legacy:
		return nil
	case strings.HasPrefix(source, "^(?="):
		return ts.and(ts.match(rest), ts.match(ahead))
	}
	return ts.but(ts.match(rest), ts.match(ahead))
}
