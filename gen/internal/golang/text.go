package golang

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/model"
)

const commentWidth = 96

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// comment prints paragraphs as line comments, skipping empty ones. They may be a schema's text,
// which stays text: it cannot end the comment or become a directive.
func comment(paragraphs ...string) *jen.Statement {
	code, first := jen.Null(), true
	for _, paragraph := range paragraphs {
		paragraph = strings.TrimSpace(strings.Map(visible, lineBreaks.Replace(paragraph)))
		if paragraph == "" {
			continue
		}
		if !first {
			code.Comment("//").Line()
		}
		first = false
		for line := range strings.SplitSeq(paragraph, "\n") {
			for _, line := range wrap(strings.TrimRight(line, " \t")) {
				// The toolchain reads these even after a space.
				if bare := strings.TrimSpace(line); strings.HasPrefix(bare, "+build") || strings.HasPrefix(bare, "go:") {
					line = `\` + bare
				}
				code.Comment(strings.TrimRight("// "+line, " ")).Line()
			}
		}
	}
	return code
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

// wrap breaks a long line of prose at spaces. It leaves indented lines, which may be code, alone.
func wrap(line string) []string {
	var lines []string
	for len(line) > commentWidth && line[0] != ' ' && line[0] != '\t' {
		cut := strings.LastIndexByte(line[:commentWidth+1], ' ')
		if cut < 0 {
			if cut = strings.IndexByte(line, ' '); cut < 0 {
				break
			}
		}
		lines, line = append(lines, line[:cut]), strings.TrimLeft(line[cut:], " ")
	}
	return append(lines, line)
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
