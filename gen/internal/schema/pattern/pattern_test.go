package pattern

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern/patterntest"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

const semver = `^(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)(?:-(?:0|[1-9][0-9]*|[0-9A-Za-z-]*[A-Za-z-][0-9A-Za-z-]*)(?:\.(?:0|[1-9][0-9]*|[0-9A-Za-z-]*[A-Za-z-][0-9A-Za-z-]*))*)?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?$`

func must(t testing.TB, source string) *Pattern {
	t.Helper()
	p, err := Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestMatch(t *testing.T) {
	long := strings.Repeat("a", 200_000)
	for _, c := range []struct{ source, engine, yes, no string }{
		{`^AOS-\d+$`, "*impl.Runs", "AOS-42", "AOS-42\n"},
		{`^.{1,4000}$`, "*impl.Runs", strings.Repeat("🐲", 4000), strings.Repeat("é", 4001)},
		{`^\p{L}+$`, "*impl.Runs", "aé漢", "a1"},
		{`^\p{Emoji_Presentation}\p{scx=Hira}\p{digit}$`, "*impl.Runs", "🐲ー৪", "🐲a4"},
		{`^a(?i:b(?-i:c))$`, "*impl.Runs", "aBc", "aBC"},
		{semver, "*impl.DFA", "1.0.0-rc.1+x", "1.0.0-" + strings.Repeat("aa.", 5000) + "!"},
		{`^(a+)+$`, "*impl.DFA", long, long + "!"},
		{`[ab]{1,100000}c`, "*impl.DFA", long + "c", long},
		{`^\_..$`, "*impl.DFA", "_🐲", "_🐲🐲"},
		{`(a|b)*a(a|b){20}$`, "*regex.NFA", long, long + "c"},
		{`^([a-z]{1,63}\.){1,125}[a-z]{2,63}$`, "*regex.NFA", "a.bc", strings.Repeat("a.", 126) + "bc"},
		{`^(?!\s*$)(?:(?!b).)*$`, "*regex.Backtracker", long, long + "b"},
		{`^(?:(?<n>a)|(?<n>b))\k<n>$`, "*regex.Backtracker", "bb", "ba"},
		{`^(é)(?i:\1)$`, "*regex.Backtracker", "éÉ", "ée"},
		{`^((a{1,999}){1,999}){1,999}b`, "*regex.Backtracker", "aab", "b"},
	} {
		m := must(t, c.source).Runtime().Matcher
		if got := fmt.Sprintf("%T", m); got != c.engine {
			t.Errorf("%s: got %s, want %s", c.source, got, c.engine)
		}
		for text, want := range map[string]bool{c.yes: true, c.no: false} {
			if got, decided := m.Test(text); got != want || !decided {
				t.Errorf("%s on %.20q: got %v, %v; want %v, true", c.source, text, got, decided, want)
			}
		}
	}
}

func TestBudgetGivesNoVerdict(t *testing.T) {
	for _, source := range []string{`^(?=a)(a+)+$`, `^(?!(a+)+$)`, `^(a*)*\1$`, `(?:a?){2000000000}b`, `^(?:a?){120000}b`} {
		if matched, decided := must(t, source).Runtime().Matcher.Test(strings.Repeat("a", 100) + "!"); matched || decided {
			t.Errorf("%s: got %v, %v; want false, false", source, matched, decided)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		`a(b`:                        "unclosed ( at offset 1",
		`é[z-a]`:                     "range out of order at offset 2",
		strings.Repeat(`\p{L}`, 501): "more than the limit of 500 Unicode properties",
		`a**`:                        "nothing to repeat at offset 2",
		`x\p{Nope}`:                  `unknown Unicode property "Nope" at offset 1`,
	} {
		if _, err := Compile(source); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
	for source, want := range patterntest.Syntax {
		if got := regex.Valid(source); got != want {
			t.Errorf("Valid(%.40q) = %v", source, got)
		}
	}
}

func TestNative(t *testing.T) {
	for source, want := range map[string]string{
		`^AOS-\d+$`: `/^AOS-\d+$/`, `^https?://`: `/^https?:\/\//`, `^.{1,9}$`: `/^.{1,9}$/u`, `^[^/]+$`: `/^[^/]+$/`,
		`^(on|off)$`: `/^(?:on|off)$/`, `.*\.json$`: `/\.json$/`, `.*`: `/(?:)/`,
		semver: "", `\s+$`: `/\s$/`, `a\s+$`: "", `a.*b`: "", `^a*a*$`: "", `^(a|a){30}$`: "", `^\p{L}$`: "", `^(?=a)`: "",
	} {
		if got, _ := must(t, source).Native(); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestDifference(t *testing.T) {
	optional := func(source string) *Pattern {
		if source == "" {
			return nil
		}
		return must(t, source)
	}
	for _, c := range []struct {
		a, b           string
		minLen, maxLen int
		want           string
	}{
		{`^\d+$`, `^[0-9]*$`, 0, -1, "none"},
		{`^a*$`, `^a{0,3}$`, 0, -1, "aaaa"},
		{`^a*$`, `^a{0,3}$`, 0, 3, "none"},
		{`^(ab)+$`, ``, 3, 5, "abab"},
		{`^(ab)+$`, ``, 3, 3, "none"},
		{``, `^.*$`, 0, -1, "\n"},
		{``, ``, 2, 2, "aa"},
		{`^.{1,4000}$`, `^.{1,5000}$`, 0, -1, "none"},
		{`^🐲$`, `^\_?.$`, 0, -1, "🐲"},
		{`^(?=a)ab$`, `^b`, 0, -1, "ab"},
		{`^(?=a)ab$`, `^a`, 0, -1, "undecided"},
	} {
		got, found, decided := Difference(optional(c.a), optional(c.b), c.minLen, c.maxLen)
		if !decided {
			got = "undecided"
		} else if !found {
			got = "none"
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestSample(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		source         string
		minLen, maxLen int
	}{
		{semver, 0, -1}, {`^AOS-\d+$`, 0, 6}, {`^https://`, 30, 30}, {`\.json$`, 12, 20}, {`^\p{sc=Greek}+$`, 300, 400},
		{`^(?=.*\d)(?=.*[A-Z])(?=.*[!#]).{8,}$`, 0, -1}, {`^(\w+)-\1$`, 0, -1},
	} {
		p, seen := must(t, c.source), map[string]bool{}
		for range 10 {
			s, ok := p.Sample(r, c.minLen, c.maxLen)
			if n := utf8.RuneCountInString(s); !ok || !p.Runtime().Match(s) || n < c.minLen || c.maxLen >= 0 && n > c.maxLen {
				t.Errorf("%+v: got %q, %v", c, s, ok)
			}
			seen[s] = true
		}
		if len(seen) < 5 {
			t.Errorf("%+v: only %v", c, seen)
		}
	}
	if s, ok := must(t, `^a{3}$`).Sample(r, 4, -1); ok {
		t.Errorf("got %q where there is none", s)
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, c := range []struct{ name, source, text string }{
		{"id", `^AOS-\d+$`, "AOS-1234"},
		{"sha", `^[0-9a-fA-F]{40}$`, strings.Repeat("0a1b2c3d4e", 4)},
		{"prefix", `^https://`, "https://example.com/a/b"},
		{"semver", semver, "1.12.0-rc.1"},
	} {
		p, peer := must(b, c.source).Runtime(), regexp.MustCompile(c.source)
		b.Run(c.name+"/schemagen", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p.Match(c.text)
			}
		})
		b.Run(c.name+"/regexp", func(b *testing.B) {
			for b.Loop() {
				peer.MatchString(c.text)
			}
		})
	}
}
