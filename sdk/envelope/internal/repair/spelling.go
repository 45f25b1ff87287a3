package repair

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var separators = regexp.MustCompile(`[ _-]+`)

// folded returns what spellings of a name or a value have in common: "Needs Review", "needsReview" and "needs_review"
// give "needsreview". A separator at either end or between digits has a meaning, so "A-" is not "A", nor "1-0" "10".
func folded(text string) string {
	text = strings.ToLower(strings.Trim(text, " "))
	isInWord := func(i int) bool {
		return i >= 0 && i < len(text) && (isAlphanumeric(rune(text[i])) || text[i] >= utf8.RuneSelf)
	}
	var b strings.Builder
	from := 0
	for _, run := range separators.FindAllStringIndex(text, -1) {
		before, after := run[0]-1, run[1]
		if !isInWord(before) || !isInWord(after) {
			continue
		}
		b.WriteString(text[from:run[0]])
		if isDigit(rune(text[before])) && isDigit(rune(text[after])) {
			b.WriteByte('_')
		}
		from = after
	}
	return b.String() + text[from:]
}

// spellings has words by their folded spelling.
type spellings map[string][]string

func (s spellings) add(words ...string) {
	for _, word := range words {
		if key := folded(word); !slices.Contains(s[key], word) {
			s[key] = append(s[key], word)
		}
	}
}

// of returns the words of which a text may be another spelling.
func (s spellings) of(text string) []string {
	if len(s) == 0 {
		return nil
	}
	words := s[folded(text)]
	if slices.Contains(words, text) {
		return nil
	}
	return words
}
