package impl

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ToYAML returns a generated value as structs, maps, slices and scalars, for a YAML library to encode.
func ToYAML(value Appender) (any, error) {
	text, err := value.AppendJSON(nil)
	if err != nil {
		return nil, err
	}
	var x index
	if err := x.readDocument(padded(text)); err != nil {
		return nil, err
	}
	return x.forYAML(0), nil
}

func (x *index) forYAML(v ref) any {
	switch t := x.tokens[v]; t.kind {
	case Object:
		names, values := make([]string, t.size), make([]any, t.size)
		for n, key := range x.members(v) {
			names[n], values[n] = x.text(key), x.forYAML(key+1)
		}
		return mappingForYAML(names, values)
	case Array:
		items := make([]any, t.size)
		for n, item := range x.items(v) {
			items[n] = x.forYAML(item)
		}
		return items
	case String:
		return stringForYAML(x.text(v))
	case Boolean:
		return x.raw(v) == "true"
	case Null:
		return nil
	default:
		return numberForYAML(x.raw(v))
	}
}

func stringForYAML(s string) any {
	if isDelicate(s) {
		return yamlString(s)
	}
	return s
}

func numberForYAML(literal string) any {
	if n, ok := ExactInt(literal); ok {
		return n
	}
	if n, err := strconv.ParseUint(literal, 10, 64); err == nil {
		return n
	}
	if f, err := strconv.ParseFloat(literal, 64); err == nil && sameNumber(literal, strconv.FormatFloat(f, 'g', -1, 64)) {
		return f
	}
	return yamlNumber{literal}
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
