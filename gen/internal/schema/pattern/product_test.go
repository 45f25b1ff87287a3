package pattern

import "testing"

func TestSearch(t *testing.T) {
	compile := func(sources []string) (all []*Pattern) {
		for _, source := range sources {
			p, err := Compile(source)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, p)
		}
		return all
	}
	for _, c := range []struct {
		match, avoid   []string
		minLen, maxLen int
		want           string
		found          bool
	}{
		{[]string{"^a", "z$"}, nil, 0, -1, "az", true},
		{[]string{"^[ab]+$"}, []string{"^a+$", "^b"}, 0, -1, "ab", true},
		{[]string{"^a+$"}, []string{"^(aa)*$", "^a(aa)*$"}, 0, -1, "", false},
		{[]string{"^(aaa)+$"}, nil, 4, 6, "aaaaaa", true},
		{[]string{"^(aaa)+$"}, nil, 4, 5, "", false},
	} {
		if got, found, decided := Search(compile(c.match), compile(c.avoid), c.minLen, c.maxLen); got != c.want || found != c.found || !decided {
			t.Errorf("%+v gives %q, %t, %t", c, got, found, decided)
		}
	}
}
