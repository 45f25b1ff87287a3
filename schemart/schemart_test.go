package schemart_test

import (
	"encoding/json"
	"testing"

	"github.com/schemagen-go/schemagen/schemart"
)

func TestNullableInAStructOfTheUsers(t *testing.T) {
	type patch struct {
		Name schemart.Nullable[string] `json:"name,omitzero"`
	}
	for text, want := range map[string]schemart.Nullable[string]{
		`{}`: {}, `{"name":null}`: schemart.Null[string](), `{"name":""}`: schemart.Some(""),
	} {
		var p patch
		if err := json.Unmarshal([]byte(text), &p); err != nil || p.Name != want {
			t.Errorf("%s: got %+v, %v", text, p.Name, err)
		}
		if got, err := json.Marshal(p); err != nil || string(got) != text {
			t.Errorf("%s: encoded as %s, %v", text, got, err)
		}
	}
}

func TestKeysCannotSteerATerminal(t *testing.T) {
	err := &schemart.ValidationError{Violations: []schemart.Violation{{Pointer: "/\x1b[2J\n", Message: "is not allowed"}}}
	if got, want := err.Error(), `invalid document: "/\x1b[2J\n": is not allowed`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
