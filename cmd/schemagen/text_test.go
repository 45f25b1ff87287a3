package main

import (
	"encoding/json"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"a.json:1:1: é ::1":  "a.json:1:1: é ::1",
		" ::error::x.json":   ` \u003a:error::x.json`,
		"a\n::b\x1b[2J\x9b":  `a\u000a::b\u001b[2J\ufffd`,
		"a ##[error] \u202e": `a ##\u005berror] \u202e`,
	} {
		if got := inert(text); got != want {
			t.Errorf("inert(%q) = %s; want %s", text, got, want)
		}
	}
}

func TestJSONLineKeepsItsMeaning(t *testing.T) {
	const want = "##[a]\u009b\U000e0001<"
	line, err := jsonLine(want)
	var got string
	if err != nil || json.Unmarshal([]byte(line), &got) != nil || got != want || line != inert(line) {
		t.Errorf("jsonLine gives %s, %v", line, err)
	}
}

func TestAnnotationKeepsAFileNameInItsProperty(t *testing.T) {
	got := annotation("error", "type", gen.Diagnostic{File: "/a,line=9::b\n.json", Line: 2, Column: 3, Message: "5%0A"})
	if want := `::error file=/a%2Cline=9%3A%3Ab\u000a.json,line=2,col=3,title=type::5%250A`; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
