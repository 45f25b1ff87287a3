package markdown

import (
	"regexp"
	"slices"
	"strings"
)

// Folded hides Markdown, which ends in a line feed, behind a summary that is none of the user's text.
func Folded(summary, content string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + content + "\n</details>\n"
}

// Table lays out cells of Markdown, which may have several lines. A column that is empty in every row is left out, and
// without rows there is no table.
func Table(headings []string, rows [][]string) string {
	var columns []int
	for i := range headings {
		if slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" }) {
			columns = append(columns, i)
		}
	}
	if columns == nil {
		return ""
	}
	rule := slices.Repeat([]string{"---"}, len(headings))
	var b strings.Builder
	for _, row := range slices.Concat([][]string{headings, rule}, rows) {
		for _, i := range columns {
			b.WriteString("| " + cell(row[i]) + " ")
		}
		b.WriteString("|\n")
	}
	return b.String()
}

var lineBreaks = regexp.MustCompile(`\n+`)

// cell keeps Markdown on one line, and escapes its bars, which would end the cell even within a code span.
func cell(content string) string {
	return strings.ReplaceAll(lineBreaks.ReplaceAllString(content, "<br>"), "|", `\|`)
}
