package repair

import (
	"encoding/json"
	"testing"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// FuzzReader checks that JSON is read as it is, and that all else is refused or becomes JSON by some fix.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1.5e3, true, null, "é\u00e9\"", {}], "": "#'"}`, `{a: 'it's', “b”: None, /* c */ "d": "e "f" g",} # h`, "[\"a\n\",,[1] [2]]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := Reader{Text: text}
		d := r.Whole()
		want, malformed := impl.Canonical([]byte(text))
		if d == nil {
			if malformed == nil && r.Depth <= MaxDepth {
				t.Errorf("refused at %d", r.Position)
			}
			return
		}
		got, _ := impl.Canonical([]byte(d.JSON()))
		isChanged := malformed == nil && got != want
		if isChanged || !json.Valid([]byte(d.JSON())) || json.Valid([]byte(text)) != (d.Fixes() == nil) {
			t.Errorf("read as %s, with %v", d.JSON(), d.Fixes())
		}
	})
}
