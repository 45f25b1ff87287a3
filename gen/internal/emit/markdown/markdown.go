// Package markdown writes a user's text into GitHub's Markdown so that it stays text: it starts no heading, link, table
// cell or HTML, and mentions nobody. Text goes in, and Markdown comes out.
package markdown

import (
	"regexp"
	"strconv"
	"strings"
)

// special finds what has a meaning anywhere in a line. An underscore has none within a word.
var special = regexp.MustCompile("#\\d|@\\w|[\\\\`*\\[\\]<>&|~$#]|\\b_+|_+\\b|://|www\\.")

// wordJoiner does not show. It keeps @name and #12 from mentioning a user or an issue, as a backslash would not.
const wordJoiner = "&#8288;"

// lineStart finds what would make a list or a heading of a line.
var lineStart = regexp.MustCompile(`^(\d*)([-+=.)])`)

// Text returns text as part of one line, which it may start.
func Text(text string) string {
	return lineStart.ReplaceAllString(Within(strings.Join(strings.Fields(text), " ")), `$1\$2`)
}

// Within returns text for the middle of a line, with its spaces as they are.
func Within(text string) string {
	return special.ReplaceAllStringFunc(spelledOut(text), func(found string) string {
		switch found {
		case "://":
			return `\://`
		case "www.":
			return `www\.`
		case "|":
			return "&#124;" // parsers differ on a backslash before it in a table
		}
		if mentions := len(found) > 1 && found[0] != '_'; mentions {
			return found[:1] + wordJoiner + Within(found[1:])
		}
		return strings.Repeat(`\`+found[:1], len(found))
	})
}

// codeSpan finds what an author means as code.
var codeSpan = regexp.MustCompile("`[^`]+`")

// Paragraphs returns text of any length. Its paragraphs, its line breaks before the items of a list, and what it has
// between backticks keep their look.
func Paragraphs(text string) string {
	var paragraphs []string
	for _, paragraph := range blankLine.Split(text, -1) {
		var lines []string
		for _, line := range blankLine.Split(itemStart.ReplaceAllString(paragraph, "\n\n$1"), -1) {
			if line = strings.Join(strings.Fields(line), " "); line != "" {
				lines = append(lines, withCode(line))
			}
		}
		if lines != nil {
			paragraphs = append(paragraphs, strings.Join(lines, "<br>"))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

var (
	blankLine = regexp.MustCompile(`\n\s*\n`)
	itemStart = regexp.MustCompile(`\n\s*([-*] |\d+\. )`)
)

// withCode escapes a line but for its code spans.
func withCode(line string) string {
	var b strings.Builder
	at := 0
	for _, span := range codeSpan.FindAllStringIndex(line, -1) {
		// Next to another backtick, a span would end elsewhere.
		touchesTick := strings.HasSuffix(line[:span[0]], "`") || strings.HasPrefix(line[span[1]:], "`")
		if !touchesTick {
			b.WriteString(Within(line[at:span[0]]) + Code(line[span[0]+1:span[1]-1]))
			at = span[1]
		}
	}
	return lineStart.ReplaceAllString(b.String()+Within(line[at:]), `$1\$2`)
}

// spelledOut writes the characters that do not print as escapes.
func spelledOut(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

var backticks = regexp.MustCompile("`+")

// fence returns more backticks than text has in a row, and at least the least.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// Code returns text as a code span.
func Code(text string) string {
	if strings.Contains(text, `\|`) {
		return "<code>" + Within(text) + "</code>" // no span can hold this in a table
	}
	code, ticks := spelledOut(text), fence(text, 1)
	if code == "" || len(ticks) > 1 {
		code = " " + code + " "
	}
	return ticks + code + ticks
}

// Block returns text as a fenced block, with a line feed at its end.
func Block(language, text string) string {
	ticks := fence(text, 3)
	return ticks + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + ticks + "\n"
}
