package ts

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		`C:\temp "x"`:        `"C:\\temp \"x\""`,
		"a\nb\r\u2028\x00":   `"a\nb\r\u2028\u0000"`,
		"é🌲\u202e\U000e0001": `"é🌲\u202e\udb40\udc01"`,
	} {
		if got := quote(text); got != want {
			t.Errorf("quote(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestCommentsStayText(t *testing.T) {
	for _, text := range []string{
		"a */ b", "**//", "@ts-ignore", "x\n@ts-expect-error", "x\u2028// @ts-nocheck", "@@ts-ignore",
		"@__PURE__", "a@__PURE__", "#__NO_SIDE_EFFECTS__", "eslint-disable", "a@internal", "\x1b[2J",
	} {
		comment := docComment("", []string{text}, nil)
		inside := strings.TrimSuffix(comment, "*/\n")
		for _, active := range []string{"*/", "@ts-", "@__", "#__", "eslint-", "@internal", "\u2028", "\x1b"} {
			if strings.Contains(inside, active) {
				t.Errorf("the comment for %q holds %q:\n%s", text, active, comment)
			}
		}
	}
	if got, want := docComment("", []string{"Ask ada@example.com."}, nil), "/** Ask ada@example.com. */\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := lineText("a\nb.json"), `a\u000ab.json`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNumber(t *testing.T) {
	for literal, want := range map[string]string{
		"1.0": "1", "-0.0": "0", "1E2": "100", "0.07": "0.07", "1e21": "1e+21", "9007199254740993": "9007199254740992",
	} {
		if got := number(literal); got != want {
			t.Errorf("number(%s) = %s, want %s", literal, got, want)
		}
	}
}

func TestKeyPrefixes(t *testing.T) {
	for source, want := range map[string]string{
		"^x-": "x-", "^x-.*$": "x-", `^a\.b[0-9]+`: "a.b", "^ab?": "a", "^ab{0,2}": "a", "^a*": "", "^a|b": "", "^ab|c": "", "x-": "",
	} {
		p, err := pattern.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		got := keyPrefixes([]*pattern.Pattern{p})
		if diff := cmp.Diff([]string{want}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", source, diff)
		}
	}
}

func TestFirstSentence(t *testing.T) {
	for text, want := range map[string]string{
		"The name. It is short.":                   "The name.",
		"A unit, e.g. Metre.\nOthers are refused.": "A unit, e.g. Metre.",
		"See example.com for v1.2":                 "See example.com for v1.2",
		"A list\n\n- one":                          "A list",
	} {
		if got := firstSentence(text); got != want {
			t.Errorf("%q: got %q; want %q", text, got, want)
		}
	}
}
