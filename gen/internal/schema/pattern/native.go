package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

const (
	// Bounds on the steps that a backtracking engine could take on a pattern without loops: in
	// all if it is anchored, or else at each place in the text.
	maxAnchoredWork   = 4096
	maxUnanchoredWork = 128
	// V8 keeps a stack entry for each turn of a counted loop, and throws when it has too many.
	maxNativeTurns = 100_000
)

// Native returns a JavaScript regular expression literal with the verdicts of p, if a plain
// backtracking engine is sure to run it in linear time and little memory. The literal is printed
// afresh, in syntax that every engine, compiler and linter accepts, and with no Unicode property,
// whose meaning would depend on the engine's release.
func (p *Pattern) Native() (literal string, ok bool) {
	t := p.tree()
	runs, _, greedy := t.greedyRuns()
	limit := float64(maxUnanchoredWork)
	if anchored(t.search) {
		limit = maxAnchoredWork
	}
	paths, length, finite := extent(t.search)
	if !greedy && (!finite || paths*length > limit) {
		return "", false
	}
	w := literalWriter{tree: t}
	if !w.node(t.search) {
		return "", false
	}
	// The u flag is avoided, since without it a loop over one class needs no stack. An emoji is then read
	// as two characters. That makes no difference to ^.+$, but it does where they are counted, as in ^.{2}$.
	countsAstral := func(r run) bool { return r.set.has(astral[0]) && (r.min > 1 || r.max >= 0) }
	mayCountAstral := !greedy || slices.ContainsFunc(runs, countsAstral)
	needsUFlag := w.wide && !t.legacy && mayCountAstral
	for _, r := range runs {
		endlessWithStack := r.max < 0 && (r.min > 1 || needsUFlag)
		if r.max > maxNativeTurns || endlessWithStack {
			return "", false
		}
	}
	switch {
	case w.Len() == 0:
		return "/(?:)/", true
	case needsUFlag:
		return "/" + w.String() + "/u", true
	}
	return "/" + w.String() + "/", true
}

// extent bounds the number and the length of the paths through a pattern of classes and anchors.
func extent(node regex.Node) (paths, length float64, finite bool) {
	switch n := node.(type) {
	case *regex.Class:
		return 1, 1, true
	case regex.Sequence:
		paths, length, finite = 1, 1, true
		for _, part := range n {
			p, l, f := extent(part)
			paths, length, finite = paths*p, length+l, finite && f
		}
	case regex.Choice:
		finite = true
		for _, alternative := range n {
			p, l, f := extent(alternative)
			paths, length, finite = paths+p, max(length, l), finite && f
		}
	case *regex.Repeat:
		p, l, f := extent(n.Body)
		finite = f && 0 <= n.Max && n.Max <= maxAnchoredWork
		if finite {
			for turns, ways := 0, 1.0; turns <= n.Max; turns, ways = turns+1, ways*p {
				if turns >= n.Min {
					paths += ways
				}
			}
			length = l*float64(n.Max) + 1
		}
	case *regex.Assertion:
		return 1, 1, n.Place <= regex.TextEnd
	}
	return paths, length, finite
}

type literalWriter struct {
	strings.Builder
	tree *tree
	// wide says that some class holds the characters past U+FFFF. Each holds all of them or none.
	wide bool
}

func (w *literalWriter) node(node regex.Node) bool {
	switch n := node.(type) {
	case *regex.Class:
		return w.class(w.tree.sets[n])
	case regex.Sequence:
		for _, part := range n {
			write := w.node
			if _, isChoice := part.(regex.Choice); isChoice {
				write = w.group
			}
			if !write(part) {
				return false
			}
		}
	case regex.Choice:
		for i, alternative := range n {
			if i > 0 {
				w.WriteByte('|')
			}
			if !w.node(alternative) {
				return false
			}
		}
	case *regex.Repeat:
		write := w.group
		if _, isClass := n.Body.(*regex.Class); isClass {
			write = w.node
		}
		if !write(n.Body) {
			return false
		}
		w.WriteString(quantifier(n.Min, n.Max))
	case *regex.Assertion:
		w.WriteByte("^$"[n.Place])
	}
	return true
}

func (w *literalWriter) group(node regex.Node) bool {
	w.WriteString("(?:")
	ok := w.node(node)
	w.WriteByte(')')
	return ok
}

func quantifier(low, high int) string {
	switch {
	case low == high:
		return fmt.Sprintf("{%d}", low)
	case high < 0:
		return string("*+"[min(low, 1)]) // Native refuses a higher minimum
	case high == 1:
		return "?"
	}
	return fmt.Sprintf("{%d,%d}", low, high)
}

func (w *literalWriter) class(s set) bool {
	negated := s.has(0xFFFF)
	if negated {
		s = s.not()
		w.wide = true
		if w.tree.legacy {
			s = s.minus(astral)
		}
	}
	switch {
	case negated && slices.Equal(s, lineTerminators):
		w.WriteByte('.')
		return true
	case negated && len(s) == 0:
		w.WriteString(`[\s\S]`)
		return true
	}
	var items []string
	for _, named := range []struct {
		escape  string
		members set
	}{{`\w`, wordCharacters}, {`\d`, digits}, {`\s`, spaces}} {
		if len(named.members.minus(s)) == 0 {
			items = append(items, named.escape)
			s = s.minus(named.members)
		}
	}
	if len(s.minus(set{'\t', '\r' + 1, ' ', '~' + 1})) > 0 || len(s)+len(items) == 0 {
		return false
	}
	switch {
	case len(items) == 1 && len(s) == 0 && negated:
		w.WriteString(strings.ToUpper(items[0]))
	case len(items) == 1 && len(s) == 0:
		w.WriteString(items[0])
	case len(items) == 0 && s.single() && !negated:
		if s[0] == ' ' && strings.HasSuffix(w.String(), " ") {
			w.WriteString("[ ]") // linters take two spaces for a slip
		} else {
			w.WriteString(escape(s[0], `^$\.*+?()[]{}|/`))
		}
	default:
		w.brackets(s, items, negated)
	}
	return true
}

func (w *literalWriter) brackets(s set, items []string, negated bool) {
	for r := range slices.Chunk(s.minus(set{'-', '-' + 1}), 2) {
		special := `\]`
		if len(items) == 0 && !negated && r[0] == '^' {
			special += "^"
		}
		item := escape(r[0], special)
		if r[1]-r[0] > 2 {
			item += "-"
		}
		if r[1]-r[0] > 1 {
			item += escape(r[1]-1, special)
		}
		items = append(items, item)
	}
	if s.has('-') {
		items = append(items, "-")
	}
	w.WriteString("[" + strings.Repeat("^", bit(negated)) + strings.Join(items, "") + "]")
}

func escape(c rune, special string) string {
	switch {
	case c < ' ':
		return `\` + string("tnvfr"[c-'\t'])
	case strings.ContainsRune(special, c):
		return `\` + string(c)
	}
	return string(c)
}
