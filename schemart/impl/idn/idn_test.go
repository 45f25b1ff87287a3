package idn

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func TestNormalizeAgreesWithNorm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		c := compositions[random.IntN(len(compositions))]
		label := []rune{c.first, c.second}
		for range random.IntN(4) {
			other := compositions[random.IntN(len(compositions))]
			extra := []rune{other.whole, other.second, other.second}[random.IntN(3)]
			label = slices.Insert(label, random.IntN(len(label)+1), extra)
		}
		if slices.ContainsFunc(label, func(r rune) bool { return propertiesOf(r) == disallowed }) {
			continue
		}
		if got, want := string(normalize(label)), norm.NFC.String(string(label)); got != want {
			t.Fatalf("normalize(%+q) = %+q, want %+q", string(label), got, want)
		}
	}
}

func TestInvalidUTF8IsRefused(t *testing.T) {
	if Email("a\xff@example.com") || Email("a@\xff") || Hostname("a\xff") {
		t.Error("invalid UTF-8 is accepted")
	}
}

func FuzzPunycode(f *testing.F) {
	for _, s := range []string{"bücher", "例え", "a-\U0010FFFF", "bcher-kva", "99999999999"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if len(s) > 63 || !utf8.ValidString(s) {
			return
		}
		if got, ok := decodePunycode(encodePunycode([]rune(s))); !ok || string(got) != s {
			t.Errorf("%+q comes back as %+q", s, string(got))
		}
		if label, ok := decodePunycode(s); ok && isASCII(s) && encodePunycode(label) != s {
			t.Errorf("%q is a second spelling of %+q", s, string(label))
		}
	})
}
