package prose

import (
	"strings"
	"testing"
)

func TestWrap(t *testing.T) {
	for line, want := range map[string]string{
		"":                 "",
		"one two":          "one two",
		"one two three":    "one two|three",
		"a lengthy-word b": "a|lengthy-word|b",
		"lengthy-word":     "lengthy-word",
		"  one two three":  "  one two three",
	} {
		if got := strings.Join(Wrap(line, 7), "|"); got != want {
			t.Errorf("Wrap(%q) = %q; want %q", line, got, want)
		}
	}
}
