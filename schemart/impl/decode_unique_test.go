package impl

import (
	"strings"
	"testing"
)

func TestFingerprintsReadEscapes(t *testing.T) {
	long := strings.Repeat("x", 300)
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a":"b/c"}`, `{"\u0061":"b\/c"}`, true},
		{`["é😀"]`, `["\u00e9\ud83d\ude00"]`, true},
		{`["1234567\n"]`, `["1234567\u000a"]`, true},
		{`["` + long + `y"]`, `["` + long + `\u0079"]`, true},
		{`{"a":"\\d"}`, `{"a":"\\w"}`, false},
		{`["\"]"]`, `["\"}"]`, false},
		{`["` + long + `\n"]`, `["` + long + `\t"]`, false},
	} {
		a, endOfA := fingerprint(c.a+","+padding, 0)
		b, endOfB := fingerprint(c.b+"]"+padding, 0)
		if (a == b) != c.equal || endOfA != len(c.a) || endOfB != len(c.b) {
			t.Errorf("%s and %s give %x and %x, and end at %d and %d", c.a, c.b, a, b, endOfA, endOfB)
		}
	}
}
