package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/bench/internal/shipping"
)

func apiContenders() map[string]func([]byte) (any, error) {
	kin := newKinValidator()
	return map[string]func([]byte) (any, error){
		"schemagen":    func(body []byte) (any, error) { return shipping.ParseBatch(body) },
		"oapi-codegen": func(body []byte) (any, error) { return kin.parse(body) },
		"ogen":         func(body []byte) (any, error) { return parseWithOgen(body) },
	}
}

// withoutNulls decodes JSON, and drops the members that are null. oapi-codegen does not tell those from absent ones.
func withoutNulls(text []byte) (value any) {
	for _, member := range []string{`"note":null,`, `"postcode":null,`} {
		text = bytes.ReplaceAll(text, []byte(member), nil)
	}
	check(json.Unmarshal(text, &value))
	return value
}

func TestAPIContendersReadTheSameValues(t *testing.T) {
	for name, parse := range apiContenders() {
		for _, size := range batchSizes {
			body := shipping.Document(size)
			value, err := parse(body)
			if err != nil {
				t.Fatalf("%s refuses %d shipments: %v", name, size, err)
			}
			if diff := cmp.Diff(withoutNulls(body), withoutNulls(must(json.Marshal(value)))); diff != "" {
				t.Errorf("%s changes %d shipments:\n%s", name, size, diff)
			}
		}
	}
}

func TestAPIContendersAllValidate(t *testing.T) {
	faults := map[string]string{
		`"NL-000000"`:       `"NL-0"`,
		`"express"`:         `"overnight"`,
		`"grams":2400`:      `"grams":0`,
		`"method":"card"`:   `"method":"invoice"`,
		`"city":"Galway",`:  ``,
		`"2026-04-30"`:      `"tomorrow"`,
		`"gift"`:            `""`,
		`"inwards@example.`: `"inwards.example.`,
	}
	for name, parse := range apiContenders() {
		for right, wrong := range faults {
			body := bytes.Replace(shipping.Document(2), []byte(right), []byte(wrong), 1)
			if _, err := parse(body); err == nil {
				t.Errorf("%s accepts %s in place of %s", name, wrong, right)
			}
		}
	}
}
