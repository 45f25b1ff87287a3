package digraph

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// edges reads "ab bc" as a→b and b→c.
func edges(text string) func(string) []string {
	successors := map[string][]string{}
	for _, edge := range strings.Fields(text) {
		successors[edge[:1]] = append(successors[edge[:1]], edge[1:])
	}
	return func(n string) []string { return successors[n] }
}

func TestWalks(t *testing.T) {
	for _, c := range []struct{ edges, pre, post, breadth, cycles string }{
		{"", "[a]", "[a]", "[a]", "[]"},
		{"ab ac bd cd", "[a b d c]", "[d b c a]", "[a b c d]", "[]"},
		{"aa", "[a]", "[a]", "[a]", "[[a]]"},
		{"ab ba bc cd dc", "[a b c d]", "[d c b a]", "[a b c d]", "[[c d] [a b]]"},
		{"ab ba ac cb ad", "[a b c d]", "[b c d a]", "[a b c d]", "[[a b c]]"},
	} {
		from, next := []string{"a", "a"}, edges(c.edges)
		got := fmt.Sprint(PreOrder(from, next), PostOrder(from, next), BreadthFirst(from, next), Cycles(from, next))
		if want := strings.Join([]string{c.pre, c.post, c.breadth, c.cycles}, " "); got != want {
			t.Errorf("%q gives %s; want %s", c.edges, got, want)
		}
	}
}

func TestLeadingTo(t *testing.T) {
	edges := map[string][]string{"a": {"b", "c"}, "b": {"a", "d"}, "d": {"e"}, "unreached": {"d"}}
	got := LeadingTo([]string{"a"}, func(n string) []string { return edges[n] }, func(n string) bool { return n == "d" })
	if want := map[string]bool{"a": true, "b": true, "d": true}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
