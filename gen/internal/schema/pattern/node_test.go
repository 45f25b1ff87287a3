package pattern

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern/patterntest"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// engines returns every matcher that can run p, not only the one that would be chosen.
func engines(p *Pattern) map[string]impl.Matcher {
	all := map[string]impl.Matcher{"backtracker": &regex.Backtracker{Program: p.program().Program}}
	if p.program().regular {
		all["nfa"] = &regex.NFA{Program: p.program().Program}
	}
	if m := p.program().table(); m != nil {
		all["dfa"] = m
	}
	if m := p.tree().runs(); m != nil {
		all["runs"] = m
	}
	return all
}

// newerThanNode finds what may be a modifier, or a second group of one name.
var newerThanNode = regexp.MustCompile(`(?s)\(\?[ims-]|\(\?<[^=!].*\(\?<[^=!]`)

func compare(t *testing.T, ask func(testing.TB, patterntest.Case) patterntest.Answer, c patterntest.Case, compared map[string]int) {
	t.Helper()
	if newerThanNode.MatchString(c.Body) {
		return
	}
	p, err := Compile(c.Source())
	if fault := (*regex.Error)(nil); errors.As(err, &fault) && fault.Property {
		return
	}
	if err == nil {
		if s, ok := p.guess(rand.New(rand.NewPCG(1, 2)), 0, 0, 30); ok {
			c.Texts = append(c.Texts, s, s+"a", strings.ToUpper(s))
		}
	}
	want := ask(t, c)
	if (err == nil) != want.Valid || err == nil && p.Legacy != want.Legacy {
		t.Errorf("%s: got error %v, valid under u: %v; Node says %+v", c.Source(), err, regex.Valid(c.Source()), want)
		return
	}
	if err != nil {
		return
	}
	for name, m := range engines(p) {
		for i, match := range want.Matches {
			got, decided := m.Test(c.Texts[i])
			if decided {
				compared[name]++
			}
			if decided && got != match || !decided && name != "backtracker" {
				t.Errorf("%s on %q: %s says %v, Node %v", c.Source(), c.Texts[i], name, got, match)
			}
		}
	}
}

func TestAgreesWithNode(t *testing.T) {
	ask, r, compared := patterntest.Oracle(t), rand.New(rand.NewPCG(262, 1)), map[string]int{}
	for i := 0; i < 3000 && !t.Failed(); i++ {
		compare(t, ask, patterntest.Random(r), compared)
		compare(t, ask, patterntest.Scrambled(r), compared)
	}
	for _, name := range []string{"runs", "dfa", "nfa", "backtracker"} {
		if compared[name] < 2000 {
			t.Errorf("%s gave only %d verdicts", name, compared[name])
		}
	}
}

func FuzzAgreesWithNode(f *testing.F) {
	f.Add(`^(?:(a)|b)*\1$`, "abab")
	f.Add(`(?<=\1(a+))b{2,3}?`, "aabb")
	f.Add(`^[\w-.]+\b\u{1F432}`, "a-b🐲")
	f.Add(`(?<n>[^\s\d]|)+\k<n>$`, "éé")
	ask := patterntest.Oracle(f)
	f.Fuzz(func(t *testing.T, source, text string) {
		if len(source) > 200 || !utf8.ValidString(source) || !utf8.ValidString(text) {
			t.Skip()
		}
		compare(t, ask, patterntest.Case{Body: source, Texts: []string{text}}, map[string]int{})
	})
}
