// Package stress has generated code for schemas that make naive validators slow, and documents of any
// size for them. Tests hold it to a cap, and the benchmark shows how its cost grows.
package stress

import (
	"fmt"
	"strings"
)

// Case is one kind of hard document.
type Case struct {
	Name string
	// Size is a large size that is within the limits.
	Size     int
	Document func(size int) []byte
	Parse    func([]byte) error
	Valid    bool
}

func verdict[T any](parse func([]byte) (T, error)) func([]byte) error {
	return func(data []byte) error {
		_, err := parse(data)
		return err
	}
}

// Nested returns a document that has leaf within depth pairs of open and shut.
func Nested(open, leaf, shut string) func(depth int) []byte {
	return func(depth int) []byte {
		return []byte(strings.Repeat(open, depth) + leaf + strings.Repeat(shut, depth))
	}
}

func repeated(open, format, shut string) func(int) []byte {
	return func(count int) []byte {
		data := []byte(open)
		for i := range count {
			if i > 0 {
				data = append(data, ',')
			}
			data = fmt.Appendf(data, format, i)
		}
		return append(data, shut...)
	}
}

// Cases returns them all.
func Cases() []Case {
	note := `"note":"` + strings.Repeat("x", 80) + `"`
	letters := func(end string) func(int) []byte {
		return func(n int) []byte { return []byte(`"` + strings.Repeat("a", n) + end + `"`) }
	}
	exponent := func(n int) []byte { return fmt.Appendf(nil, "1e%d", n) }
	late := func(leaf, end string) func(int) []byte { return Nested(`{"next":`, leaf, ","+note+`,"end":`+end+`}`) }
	conditional := func(leaf, kind string) func(int) []byte {
		return Nested(`{"next":`, leaf, ","+note+`,"kind":"`+kind+`"}`)
	}
	alternating := Nested(`{"next":{"next":`, `{}`, ","+note+`,"kind":"other"},"kind":"free"}`)
	family := func(leaf string) func(int) []byte { return Nested(`{"children":[{`+note+`},`, leaf, `]}`) }
	return []Case{
		{"nested unions, tag last", 1000, Nested(`{"next":`, `{"kind":"left"}`, ","+note+`,"kind":"right"}`), verdict(ParseTagged), true},
		{"nested unions, fault at the bottom", 1000, Nested(`{"next":`, `{"kind":"up"}`, ","+note+`,"kind":"right"}`), verdict(ParseTagged), false},
		{"nested unions, no tag", 1000, Nested(`{"next":`, `{}`, ","+note+`,"right":1}`), verdict(ParseUntagged), true},
		{"nested unions, no tag, fault at the bottom", 1000, Nested(`{"next":`, `7`, ","+note+`,"right":1}`), verdict(ParseUntagged), false},
		{"nested oneOf that fails late", 1000, late(`{"end":1}`, `"a\n"`), verdict(ParseLate), true},
		{"nested oneOf that fails late, fault at the bottom", 1000, late(`{"end":null}`, "1"), verdict(ParseLate), false},
		{"a list of oneOfs that fail late", 20_000, repeated("[", `{"next":{"next":{"end":%d},"end":""},"end":""}`, "]"), verdict(ParseLates), true},
		{"nested anyOf of arrays that fails late", 1000, Nested(`[`, `"a"`, `,"b"]`), verdict(ParseRows), true},
		{"nested conditional members", 1000, conditional(`{}`, "inner"), verdict(ParseConditional), true},
		{"nested conditional members, fault at the bottom", 1000, conditional(`7`, "inner"), verdict(ParseConditional), false},
		{"nested conditional members that fit no branch", 1000, conditional(`{}`, "other"), verdict(ParseConditional), false},
		{"nested conditional members, some of another shape", 500, alternating, verdict(ParseConditional), true},
		{"nested uniqueItems over objects", 500, family(`{}`), verdict(ParseFamily), true},
		{"nested uniqueItems over objects, a repeat at the bottom", 500, family(`{"children":[{"a":1},{"a":1.0}]}`), verdict(ParseFamily), false},
		{"nested unevaluatedProperties", 1000, Nested(`{"next":`, `{}`, ","+note+`}`), verdict(ParseClosed), true},
		{"nested uniqueItems", 1000, Nested(`["a","b",`, `"c"`, `]`), verdict(ParseSets), true},
		{"uniqueItems over objects", 100_000, repeated("[", `{"x":%d,"y":0.5}`, "]"), verdict(ParsePoints), true},
		{"keys of one object", 100_000, repeated("{", `"key%d":1`, "}"), verdict(ParseCounts), true},
		{"keys of one object, all at fault", 100_000, repeated("{", `"key%d":null`, "}"), verdict(ParseCounts), false},
		{"exponent under multipleOf", 999_999_999, exponent, verdict(ParseOdd), true},
		{"^(a+)+$ on a string that fails at its end", 1_000_000, letters("!"), verdict(ParseLetters), false},
	}
}
