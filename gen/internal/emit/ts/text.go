package ts

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/schemagen-go/schemagen/gen/internal/emit/prose"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

const (
	// lineWidth is the length that comments are wrapped at.
	lineWidth = 100
	// longestList is the length above which a list gets a line for each item. It leaves room for what
	// stands before the list.
	longestList = lineWidth - 20
)

// visible writes an escape for each character that ends a line, reorders text or shows as nothing.
func visible(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

var stringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// quote returns a string literal.
func quote(s string) string { return `"` + visible(stringEscapes.Replace(s)) + `"` }

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, s := range texts {
		quoted[i] = quote(s)
	}
	return quoted
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// typeKey spells a member's name in a type.
func typeKey(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return quote(name)
}

// valueKey spells a member's name in an object literal, where a plain __proto__ sets the prototype.
func valueKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return typeKey(name)
}

// parseNumber returns the number that JSON.parse makes of a literal.
func parseNumber(literal string) float64 {
	// The literal is well formed, so the only error is overflow, which gives an infinity here too.
	f, _ := strconv.ParseFloat(literal, 64)
	return f
}

// number spells a JSON number as JavaScript prints it.
func number(literal string) string {
	switch f := parseNumber(literal); {
	case f == 0:
		return "0"
	case math.IsInf(f, 0):
		return literal // a type may be named Infinity
	case math.Abs(f) >= 1e-6 && math.Abs(f) < 1e21:
		return strconv.FormatFloat(f, 'f', -1, 64)
	default:
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
}

// literal spells a value as an expression.
func literal(v *source.Value) string {
	switch v.Kind {
	case source.String:
		return quote(v.Text)
	case source.Number:
		return number(v.Text)
	case source.Array:
		return array(literals(v.Items))
	case source.Object:
		members := make([]string, len(v.Members))
		for i, m := range v.Members {
			members[i] = valueKey(m.Name) + ": " + literal(m.Value)
		}
		return object(members)
	default:
		return string(v.JSON())
	}
}

func literals(values []*source.Value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = literal(v)
	}
	return all
}

func array(items []string) string { return enclose("[", "", items, "]") }

func object(members []string) string { return enclose("{", " ", members, "}") }

// enclose puts a list on one line if it is short, and otherwise each item on its own.
func enclose(opening, pad string, items []string, closing string) string {
	if len(items) == 0 {
		return opening + closing
	}
	if line := strings.Join(items, ", "); len(line) <= longestList && !strings.Contains(line, "\n") {
		return opening + pad + line + pad + closing
	}
	return opening + "\n  " + indent(strings.Join(items, ",\n")) + ",\n" + closing
}

// indent moves all lines but the first one level in.
func indent(code string) string { return strings.ReplaceAll(code, "\n", "\n  ") }

var (
	// tag finds what would be a JSDoc tag or a directive such as @ts-ignore, but not an email address.
	tag = regexp.MustCompile(`(^|[^\pL\pN\\])@`)
	// annotation finds the likes of @__PURE__, which bundlers see anywhere in a comment.
	annotation    = regexp.MustCompile(`([@#])__`)
	lintDirective = regexp.MustCompile(`\b(eslint|oxlint|biome|prettier|deno)-`)
	lineBreaks    = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n", "\t", "  ")
)

// lineText makes text safe on one line of a comment. Its escapes are Markdown's, so editors show
// the text as it was written.
func lineText(s string) string {
	s = strings.ReplaceAll(visible(s), "*/", `*\/`)
	for tag.MatchString(s) {
		s = tag.ReplaceAllString(s, `$1\@`)
	}
	s = strings.NewReplacer(`\@ts-`, `\@ts\-`, "@internal", `@\u0069nternal`).Replace(s)
	return lintDirective.ReplaceAllString(annotation.ReplaceAllString(s, `$1\_\_`), `$1\-`)
}

// docComment returns a comment with its line end, or "" if there is nothing to say. The paragraphs may be
// a schema's text, and are escaped here. The tags must be safe already.
func docComment(margin string, paragraphs, tags []string) string {
	var lines []string
	for _, p := range paragraphs {
		p = strings.TrimSpace(lineBreaks.Replace(p))
		if p == "" {
			continue
		}
		if lines != nil {
			lines = append(lines, "")
		}
		for line := range strings.SplitSeq(p, "\n") {
			lines = append(lines, wrap(lineText(line), lineWidth-len(margin)-len(" * "))...)
		}
	}
	lines = append(lines, tags...)
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return margin + "/** " + lines[0] + " */\n"
	}
	var b strings.Builder
	b.WriteString(margin + "/**\n")
	for _, line := range lines {
		b.WriteString(strings.TrimRight(margin+" * "+line, " ") + "\n")
	}
	return b.String() + margin + " */\n"
}

// wrap breaks a long line of a comment, with one space between words. Indented code and table rows stay whole.
func wrap(line string, width int) []string {
	if len(line) <= width || line[0] == ' ' || line[0] == '|' {
		return []string{line}
	}
	return prose.Wrap(strings.Join(strings.Fields(line), " "), width)
}
