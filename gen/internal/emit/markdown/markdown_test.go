package markdown

import "testing"

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"a_b and _c_":               `a_b and \_c\_`,
		"<b>x</b> | [a](http://b)":  `\<b\>x\</b\> \| \[a\](http\://b)`,
		"1. one\n\n- two":           `1\. one - two`,
		"@team #12":                 "\\@\u2060team \\#\u206012",
		"bell\a and \u202ereversed": `bell\\a and \\u202ereversed`,
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Cell(Code("a`|\nb")); got != "`` a`\\|\\nb ``" {
		t.Errorf("got %q", got)
	}
	if got := Block("json", "\"```\""); got != "````json\n\"```\"\n````\n" {
		t.Errorf("got %q", got)
	}
}
