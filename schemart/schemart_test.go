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

func TestNullableWithOnlyAValueIsPresent(t *testing.T) {
	set := schemart.Nullable[string]{Value: "set"}
	if value, ok := set.Get(); value != "set" || !ok || set.IsZero() {
		t.Errorf("Get gives %q, %v, and IsZero %v", value, ok, set.IsZero())
	}
	got, err := json.Marshal(struct {
		Text  schemart.Nullable[string] `json:",omitzero"`
		List  schemart.Nullable[[]int]  `json:",omitzero"`
		Any   schemart.Nullable[any]    `json:",omitzero"`
		Null  schemart.Nullable[int]    `json:",omitzero"`
		Unset schemart.Nullable[int]    `json:",omitzero"`
	}{Text: set, List: schemart.Nullable[[]int]{Value: []int{}}, Any: schemart.Nullable[any]{Value: false}, Null: schemart.Nullable[int]{Value: 1, Null: true}})
	if want := `{"Text":"set","List":[],"Any":false,"Null":null}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestAnAbsentNullableAllocatesNothing(t *testing.T) {
	var absent schemart.Nullable[struct{ Names []string }]
	if n := testing.AllocsPerRun(10, func() { absent.IsZero() }); n > 0 {
		t.Errorf("IsZero allocates %v times", n)
	}
}

func TestKeysCannotSteerATerminal(t *testing.T) {
	err := &schemart.ValidationError{Violations: []schemart.Violation{{Pointer: "/\x1b[2J\n", Message: "is not allowed"}}}
	if got, want := err.Error(), `invalid document: "/\x1b[2J\n": is not allowed`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
