// Package markdown writes a user's text into GitHub's Markdown so that it stays text: it starts no heading, link, table
// cell or HTML, and mentions nobody. Text goes in, and Markdown comes out.
package markdown

import (
	"regexp"
	"strconv"
	"strings"
)

// special finds what has a meaning anywhere in a line. An underscore has none within a word.
var special = regexp.MustCompile("[\\\\`*\\[\\]<>&|~$#!]|\\b_|_\\b|://|www\\.|@")

// lineStart finds what would make a list or a heading of a line.
var lineStart = regexp.MustCompile(`^(\d*)([-+=.)])`)

// Text returns text as part of one line.
func Text(text string) string {
	escaped := special.ReplaceAllStringFunc(oneLine(text), func(found string) string {
		switch found {
		case "://":
			return `\://`
		case "www.":
			return `www\.`
		case "@", "#":
			return `\` + found + "\u2060" // an escape alone would still mention a user or an issue
		}
		return `\` + found
	})
	return lineStart.ReplaceAllString(escaped, `$1\$2`)
}

// oneLine joins lines, and spells out the characters that do not print.
func oneLine(text string) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		b.WriteString(printable(r))
	}
	return b.String()
}

func printable(r rune) string {
	if strconv.IsPrint(r) {
		return string(r)
	}
	return strings.Trim(strconv.QuoteRuneToASCII(r), "'")
}

var backticks = regexp.MustCompile("`+")

// fence returns more backticks than text has in a row, and at least the least.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// Code returns text as a code span. In a table it must also pass through [Cell].
func Code(text string) string {
	var b strings.Builder
	for _, r := range text {
		b.WriteString(printable(r))
	}
	code, ticks := b.String(), fence(text, 1)
	if code == "" || len(ticks) > 1 {
		code = " " + code + " "
	}
	return ticks + code + ticks
}

var bareBar = regexp.MustCompile(`\\?\|`)

// Cell escapes the bars in a line of Markdown, which would end a table's cell even within a code span.
func Cell(line string) string { return bareBar.ReplaceAllString(line, `\|`) }

// Block returns text as a fenced block, with a line feed at its end.
func Block(language, text string) string {
	ticks := fence(text, 3)
	return ticks + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + ticks + "\n"
}
