package rational

import (
	"strings"
	"testing"
)

func TestParseAndLiteral(t *testing.T) {
	for literal, want := range map[string]string{"1.5e1": "15", "-0.250": "-0.25", "1E-3": "0.001", "1e1000": "1" + strings.Repeat("0", 1000)} {
		if got := Literal(Parse(literal)); got != want {
			t.Errorf("%s: got %s, want %s", literal, got, want)
		}
	}
	for _, literal := range []string{"", "1e1001", "1e-1001", "1e99999999999999999999", strings.Repeat("1", MaxLength+1)} {
		if Parse(literal) != nil {
			t.Errorf("%.30q was read", literal)
		}
	}
}

func TestCommonMultiple(t *testing.T) {
	for _, c := range [][3]string{{"0.5", "0.3", "1.5"}, {"4", "6", "12"}, {"1", "0.01", "1"}} {
		if got := Literal(CommonMultiple(Parse(c[0]), Parse(c[1]))); got != c[2] {
			t.Errorf("%s and %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
