package plain

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// foreignSyntax finds what Go, Java and Ruby have, and JavaScript lacks or would read as plain letters: flags
// such as (?i), (?P<name>), \A, \z, \Q, [:alpha:], \pL and \x{41}.
var foreignSyntax = regexp.MustCompile(`\(\?[imsU-]+\)|\(\?P<|(^|[^\\])\\([AzQ]|p[A-Z]|x\{)|\[:\^?[a-z]+:\]`)

// regexpLiteral matches a pattern that is written as in JavaScript's source, and starts with ^.
var regexpLiteral = regexp.MustCompile(`^/(\^.*)/[gu]*$`)

// slashedPattern takes the slashes from /^[a-z]+$/, which with them would match nothing.
func slashedPattern(schema *source.Value) *source.Value {
	match := regexpLiteral.FindStringSubmatch(schema.TextOf("pattern"))
	if match == nil {
		return schema
	}
	return schema.With("pattern", schema.Get("pattern").Pos.NewString(match[1]))
}

// foreignPattern writes in JavaScript's syntax a pattern that is plainly meant for the server's own language.
// Kubernetes, for one, matches with Go's.
func foreignPattern(schema *source.Value) *source.Value {
	written := schema.Get("pattern")
	if written == nil || !foreignSyntax.MatchString(written.Text) {
		return schema
	}
	tree, err := syntax.Parse(written.Text, syntax.Perl)
	if err != nil {
		return schema // package resolve says what is wrong with it
	}
	return schema.With("pattern", written.Pos.NewString(spell(tree)))
}

var fixedSpellings = map[syntax.Op]string{
	syntax.OpNoMatch: `[^\s\S]`, syntax.OpEmptyMatch: `(?:)`, syntax.OpAnyCharNotNL: `[^\n]`, syntax.OpAnyChar: `[\s\S]`,
	syntax.OpBeginLine: `(?<![^\n])`, syntax.OpEndLine: `(?![^\n])`, syntax.OpBeginText: `^`, syntax.OpEndText: `$`,
	syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
}

var repeats = map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}

func spell(tree *syntax.Regexp) string {
	var parts []string
	for _, sub := range tree.Sub {
		parts = append(parts, spell(sub))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return spellLiteral(tree)
	case syntax.OpCharClass:
		return spellClass(tree.Rune)
	case syntax.OpConcat, syntax.OpCapture:
		return strings.Join(parts, "")
	case syntax.OpAlternate:
		return "(?:" + strings.Join(parts, "|") + ")"
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if op := tree.Sub[0].Op; op != syntax.OpCharClass && op != syntax.OpAlternate {
			parts[0] = "(?:" + parts[0] + ")"
		}
		return parts[0] + cmp.Or(repeats[tree.Op], spellCount(tree))
	default:
		return fixedSpellings[tree.Op]
	}
}

func spellCount(tree *syntax.Regexp) string {
	if tree.Max < 0 {
		return fmt.Sprintf("{%d,}", tree.Min)
	}
	return fmt.Sprintf("{%d,%d}", tree.Min, tree.Max)
}

func spellLiteral(tree *syntax.Regexp) string {
	var text strings.Builder
	for _, r := range tree.Rune {
		if tree.Flags&syntax.FoldCase == 0 || unicode.SimpleFold(r) == r {
			text.WriteString(spellRune(r))
			continue
		}
		cases := []rune{r, r}
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			cases = append(cases, other, other)
		}
		text.WriteString(spellClass(cases))
	}
	return text.String()
}

// spellClass takes the first and the last character of each range.
func spellClass(bounds []rune) string {
	inClass := func(r rune) string { return strings.ReplaceAll(spellRune(r), "-", `\-`) }
	var text strings.Builder
	for pair := range slices.Chunk(bounds, 2) {
		text.WriteString(inClass(pair[0]))
		if pair[1] != pair[0] {
			text.WriteString("-" + inClass(pair[1]))
		}
	}
	return "[" + text.String() + "]"
}

func spellRune(r rune) string {
	if r < ' ' || r > '~' {
		return fmt.Sprintf(`\u{%x}`, r)
	}
	return regexp.QuoteMeta(string(r))
}
