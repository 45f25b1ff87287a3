package golang

import (
	doccomment "go/doc/comment"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/emit/prose"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

const commentWidth = 96

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// comment prints paragraphs as line comments, skipping empty ones. They may be a schema's text,
// which stays text: it cannot end the comment or become a directive.
func comment(paragraphs ...string) *jen.Statement {
	var lines []string
	for _, paragraph := range paragraphs {
		paragraph = strings.TrimSpace(strings.Map(visible, lineBreaks.Replace(paragraph)))
		if paragraph != "" && lines != nil {
			lines = append(lines, "")
		}
		for line := range strings.Lines(paragraph) {
			lines = append(lines, wrap(strings.TrimRight(line, " \t\n"))...)
		}
	}
	code := jen.Null()
	for line := range strings.Lines(asGofmtWould(strings.Join(lines, "\n"))) {
		line = escapeDirective(strings.TrimSuffix(line, "\n"))
		if line != "" && line[0] != '\t' {
			line = " " + line
		}
		code.Comment("//" + line).Line()
	}
	return code
}

// escapeDirective puts a backslash before +build and go:, which the toolchain reads even after a space.
func escapeDirective(line string) string {
	bare := strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(bare, "+build") && !strings.HasPrefix(bare, "go:") {
		return line
	}
	margin := line[:len(line)-len(bare)]
	return margin + `\` + bare
}

// asGofmtWould lays out lists, headings and code, so that a user's gofmt finds nothing to change.
func asGofmtWould(text string) string {
	const markup = "\n`'#[" // gofmt leaves a text without any of these alone
	// One pass does not always settle a comment.
	for pass := 0; pass < 4 && strings.ContainsAny(text, markup); pass++ {
		laidOut := string(new(doccomment.Printer).Comment(new(doccomment.Parser).Parse(text)))
		if strings.TrimSuffix(laidOut, "\n") == strings.TrimSuffix(text, "\n") {
			break
		}
		text = laidOut
	}
	return text
}

// visible drops the characters that a reader cannot see, or that Go source must not hold.
func visible(r rune) rune {
	switch {
	case r == '\n' || r == '\t' || unicode.IsPrint(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	default:
		return -1
	}
}

// wrap breaks a long line of a comment, and keeps the lines of a list's item under its text.
func wrap(line string) []string {
	lines := prose.Wrap(line, commentWidth)
	if strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		for i := 1; i < len(lines); i++ {
			lines[i] = "  " + lines[i]
		}
	}
	return lines
}

// docParagraphs returns what a schema says of a thing, in the order that go doc expects.
func docParagraphs(doc model.Doc, more ...string) []string {
	text := doc.Description
	if text == "" {
		text = doc.Title
	}
	paragraphs := append([]string{text}, more...)
	if doc.Deprecated {
		paragraphs = append(paragraphs, "Deprecated: the schema marks this as deprecated.")
	}
	return paragraphs
}

// text prints a string literal, raw where that spares escapes.
func text(s string) *jen.Statement {
	printable := !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) })
	if printable && strings.ContainsAny(s, `"\`) && strconv.CanBackquote(s) {
		return jen.Op("`" + s + "`")
	}
	return jen.Op(strconv.Quote(s))
}

// fitsTag reports whether encoding/json and the linters take a member's name in a struct tag.
func fitsTag(name string) bool {
	return name != "" && name != "-" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

func texts(all []string) []jen.Code {
	code := make([]jen.Code, len(all))
	for i, s := range all {
		code[i] = text(s)
	}
	return code
}

func stringList(all []string) *jen.Statement { return jen.Index().String().Values(texts(all)...) }

// wrappedText prints pieces of compact JSON as a raw string, which impl.Unwrap joins again. Each piece begins
// a line, so a change to one does not move the breaks in the others.
func wrappedText(pieces ...string) *jen.Statement {
	const breakAfterComma, breakAnywhere = 180, 220
	var b strings.Builder
	for i, piece := range pieces {
		if i > 0 {
			b.WriteByte('\n')
		}
		column := 0
		for at, r := range piece {
			if r == '`' || !unicode.IsPrint(r) {
				b.WriteString("` + " + strconv.QuoteToASCII(string(r)) + " + `")
			} else {
				b.WriteRune(r)
			}
			column++
			isBreak := (r == ',' && column >= breakAfterComma) || (column >= breakAnywhere && !unicode.IsLetter(r))
			if isBreak && at < len(piece)-1 {
				b.WriteByte('\n')
				column = 0
			}
		}
	}
	return jen.Op("`" + b.String() + "`")
}
