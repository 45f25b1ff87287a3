package source

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// readStream returns the line and JSON of each document, or its error.
func readStream(text string, tags Tags) (results []string) {
	for v, err := range ReadYAML("a", strings.NewReader(text), tags) {
		if err != nil {
			results = append(results, err.Error())
		} else {
			results = append(results, fmt.Sprintf("%d %s", v.Pos.Line, v.JSON()))
		}
	}
	return results
}

func TestYAMLStreams(t *testing.T) {
	for text, want := range map[string][]string{
		"---\na: 1\n---\n# nothing\n---\n---\nnull\n...\n---\n- 2\n---\n": {`2 {"a":1}`, `7 null`, `10 [2]`},
		"a: 1\r\n\ufeff---\r\nb: 2\r...\r[3]":                             {`1 {"a":1}`, `3 {"b":2}`, `5 [3]`},
		"...\n# c\n...\n%YAML 1.2\n--- 1\n":                               {`5 1`},
		"a: |\n  ---\n---b: 1\n":                                          {`1 {"a":"---\n","---b":1}`},
		"&x a\n---\n*x\n---\nb":                                           {`1 "a"`, `a:3:1: no anchor "x" comes before this alias; define it first, or quote the value`, `5 "b"`},
	} {
		if got := readStream(text, Tags{}); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestIgnoredTags(t *testing.T) {
	got := readStream("a: !reference [b, !Ref 1]\n!k c: !Sub '2'\nd: !!python/object {e: !!str 3}", Tags{Ignore: true})
	if want := []string{`1 {"a":["b",1],"c":"2","d":{"e":"3"}}`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDocumentsShareTheLimitOnAliases(t *testing.T) {
	modest := "---\na: &a [" + strings.Repeat("1,", 100) + "]\nb: [*a, *a, *a, *a, *a]\n"
	if got := readStream(strings.Repeat(modest, 2100), Tags{}); len(got) != 2100 {
		t.Errorf("a long stream ends with %.100s", got[len(got)-1])
	}
	greedy := "---\na: &a [" + strings.Repeat("1,", 1000) + "]\nb: [" + strings.Repeat("*a,", 600) + "]\n"
	if got := readStream(strings.Repeat(greedy, 3), Tags{}); len(got) != 2 || !strings.Contains(got[1], "aliases expand past the limit") {
		t.Errorf("got %.100q; want the second document refused", got)
	}
}

func TestYAMLMemoryIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it allocates up to the limit")
	}
	_, err := Parse("a.yaml", []byte("["+strings.Repeat("a,", 8<<20)+"]"))
	if err == nil || IsMalformed(err) || !strings.Contains(err.Error(), "MiB of memory") {
		t.Errorf("got %v; want the limit on memory", err)
	}
}

func TestReadErrorEndsAStream(t *testing.T) {
	r, w := io.Pipe()
	broken := errors.New("broken")
	w.CloseWithError(broken)
	var got []error
	for _, err := range ReadYAML("a", r, Tags{}) {
		got = append(got, err)
	}
	if len(got) != 1 || !errors.Is(got[0], broken) {
		t.Errorf("got %v; want the reader's error", got)
	}
}
