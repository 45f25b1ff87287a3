// Package prose lays out the text of comments for the emitters. A line goes in, and shorter lines come out.
package prose

import "strings"

// Wrap breaks a line at spaces, into lines of at most width bytes. A longer word stays whole, and so does
// an indented line, which may be code. With a width of 7, "one two three" gives "one two" and "three".
func Wrap(line string, width int) []string {
	var lines []string
	for len(line) > width && !isIndented(line) {
		cut := strings.LastIndexByte(line[:width+1], ' ')
		if cut < 0 {
			cut = strings.IndexByte(line, ' ')
		}
		if cut < 0 {
			break
		}
		lines = append(lines, line[:cut])
		line = strings.TrimLeft(line[cut:], " ")
	}
	return append(lines, line)
}

func isIndented(line string) bool { return line[0] == ' ' || line[0] == '\t' }
