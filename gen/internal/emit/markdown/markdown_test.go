package markdown

import "testing"

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"__proto__":                 `\_\_proto\_\_`,
		"a_b and _c_":               `a_b and \_c\_`,
		"<b>x</b> | [a](http://b)":  `\<b\>x\</b\> &#124; \[a\](http\://b)`,
		"1. one\n\n- two":           `1\. one - two`,
		"@team #12":                 "@&#8288;team #&#8288;12",
		"bell\a and \u202ereversed": `bell\\a and \\u202ereversed`,
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
	rows := [][]string{{Code("a`|\nb"), "", Paragraphs("x|y\n\nz")}}
	if got := Table([]string{"A", "B", "C"}, rows); got != "| A | C |\n| --- | --- |\n| `` a`\\|\\nb `` | x&#124;y<br>z |\n" {
		t.Errorf("got %q", got)
	}
	if got := Block("json", "\"```\""); got != "````json\n\"```\"\n````\n" {
		t.Errorf("got %q", got)
	}
}

func TestParagraphs(t *testing.T) {
	for text, want := range map[string]string{
		"Use `a_<b>`\r\nhere.\r\n\r\n# Next": "Use `a_<b>` here.\n\n\\# Next",
		"One of:\n- a\n- b":                  `One of:<br>\- a<br>\- b`,
		"```\n<b>\n```":                      "\\`\\`\\` \\<b\\> \\`\\`\\`",
	} {
		if got := Paragraphs(text); got != want {
			t.Errorf("Paragraphs(%q) = %q, want %q", text, got, want)
		}
	}
}
