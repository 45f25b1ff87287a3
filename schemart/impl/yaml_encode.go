package impl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ToYAML returns a generated value as maps, slices and scalars, for a YAML library to encode.
func ToYAML(value Appender) (any, error) {
	text, err := value.AppendJSON(nil)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var plain any
	if err := decoder.Decode(&plain); err != nil {
		return nil, err
	}
	return forYAML(plain), nil
}

// forYAML replaces, in place, the scalars that a library would change.
func forYAML(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			v[key] = forYAML(member)
		}
	case []any:
		for i, item := range v {
			v[i] = forYAML(item)
		}
	case string:
		if isDelicate(v) {
			return yamlString(v)
		}
	case json.Number:
		if n, ok := ExactInt(string(v)); ok {
			return n
		}
		if n, err := strconv.ParseUint(string(v), 10, 64); err == nil {
			return n
		}
		if f, err := v.Float64(); err == nil && sameNumber(string(v), strconv.FormatFloat(f, 'g', -1, 64)) {
			return f
		}
		return yamlNumber{string(v)}
	}
	return value
}

func sameNumber(a, b string) bool {
	x, errA := Canonical([]byte(a))
	y, errB := Canonical([]byte(b))
	return errA == nil && errB == nil && x == y
}

// isDelicate reports whether goccy/go-yaml may write s so that it reads back as something else.
func isDelicate(s string) bool {
	return IsNumber(json.Number(s)) || s != strings.TrimSpace(s) || strings.IndexAny(s, ".?<-") == 0 ||
		strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) })
}

// yamlString is a string that goccy/go-yaml is given in quotes. Other libraries do not know its
// method, and see a string.
type yamlString string

func (s yamlString) MarshalYAML() ([]byte, error) { return strconv.AppendQuote(nil, string(s)), nil }

// yamlNumber is a number that neither an int64 nor a float64 holds. goccy/go-yaml writes it as it
// is. Other libraries could only round or quote it, so they get an error.
type yamlNumber struct{ literal string }

func (n yamlNumber) MarshalYAML() ([]byte, error) { return []byte(n.literal), nil }

func (n yamlNumber) MarshalText() ([]byte, error) {
	return nil, fmt.Errorf("this YAML library cannot write the number %.60s without changing it; write JSON, which is YAML too", n.literal)
}
