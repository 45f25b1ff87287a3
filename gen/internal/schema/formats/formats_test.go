package formats

import (
	"slices"
	"testing"
)

func TestVerdicts(t *testing.T) {
	for _, s := range samples {
		check := Lookup(s.name, s.draft).Check
		for _, text := range s.valid {
			if !check(text) {
				t.Errorf("%s, draft %d: %+q is refused", s.name, s.draft, text)
			}
		}
		for _, text := range s.invalid {
			if check(text) {
				t.Errorf("%s, draft %d: %+q is accepted", s.name, s.draft, text)
			}
		}
	}
}

func TestEveryMeaningHasSamples(t *testing.T) {
	for _, m := range meanings {
		if !slices.ContainsFunc(samples, func(s sample) bool { return Lookup(s.name, s.draft) == m.format }) {
			t.Errorf("%s has no samples", m.format.GoFunc)
		}
	}
}

func TestLookup(t *testing.T) {
	if f := Lookup("colour", 2020); f != nil {
		t.Errorf("an unknown name gives %s", f.Name)
	}
	for _, name := range Names() {
		if f := Lookup(name, 4); f == nil || f.Name != name {
			t.Errorf("draft 4 gives %v for %s", f, name)
		}
	}
}

func TestLightFormatsDoNotAllocate(t *testing.T) {
	for _, s := range samples {
		f := Lookup(s.name, s.draft)
		if f.GoPackage != "impl/format" {
			continue
		}
		for _, text := range slices.Concat(s.valid, s.invalid) {
			if n := testing.AllocsPerRun(10, func() { f.Check(text) }); n != 0 {
				t.Errorf("%s allocates for %q", s.name, text)
			}
		}
	}
}

// FuzzInclusions checks that no format panics, and that a wider one accepts what a narrower does.
func FuzzInclusions(f *testing.F) {
	for _, s := range samples {
		for _, text := range s.valid {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		accepts := map[string]bool{}
		for _, m := range meanings {
			accepts[m.format.Name] = m.format.Check(text)
		}
		for _, pair := range [][2]string{
			{"email", "idn-email"}, {"hostname", "idn-hostname"}, {"uri", "iri"}, {"uri", "uri-reference"},
			{"iri", "iri-reference"}, {"uri-reference", "iri-reference"}, {"iri-reference", "uri-template"},
		} {
			if accepts[pair[0]] && !accepts[pair[1]] {
				t.Errorf("%+q passes as %s but not as %s", text, pair[0], pair[1])
			}
		}
	})
}
