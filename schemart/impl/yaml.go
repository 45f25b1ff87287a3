package impl

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// FromYAML parses into a generated type what a YAML library's unmarshal function holds. The library
// says what kind each value is, but keys, dates and fractions are taken as they were written.
func FromYAML(unmarshal func(any) error, into json.Unmarshaler) error {
	// The library finds its own faults, such as duplicate keys and runaway aliases, in one piece.
	var whole any
	if err := unmarshal(&whole); err != nil {
		return err
	}
	if hasNullKey(whole) {
		return errors.New("a YAML key is null, which JSON cannot hold; quote it")
	}
	text, err := yamlNode{unmarshal}.appendJSON(nil, whole, 0)
	if err != nil {
		return err
	}
	return into.UnmarshalJSON(text)
}

// hasNullKey finds the members that a library would drop from a map with string keys.
func hasNullKey(value any) (found bool) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			found = found || hasNullKey(item)
		}
	case map[string]any:
		for _, member := range v {
			found = found || hasNullKey(member)
		}
	case map[any]any:
		for key, member := range v {
			found = found || key == nil || hasNullKey(member)
		}
	}
	return found
}

// yamlNode holds the function that decodes one value, so that the value can be asked for in several
// forms. It is a slice because libraries answer null by setting one to nil, where they would drop
// a struct from its list.
type yamlNode []func(any) error

func (n *yamlNode) UnmarshalYAML(unmarshal func(any) error) error {
	*n = yamlNode{unmarshal}
	return nil
}

// UnmarshalText serves yaml.v2, which passes over UnmarshalYAML for the quoted strings "null" and "~".
func (n *yamlNode) UnmarshalText(text []byte) error {
	quoted := AppendQuoted(nil, string(text))
	*n = yamlNode{func(into any) error { return json.Unmarshal(quoted, into) }}
	return nil
}

// appendJSON appends the node, of which value is the library's own reading.
func (n yamlNode) appendJSON(dst []byte, value any, depth int) ([]byte, error) {
	if n == nil {
		return append(dst, "null"...), nil
	}
	if depth > maxDepth {
		return nil, tooDeep()
	}
	switch v := value.(type) {
	case map[string]any:
		return n.appendObject(dst, func(key string) any { return v[key] }, depth)
	case map[any]any:
		return n.appendObject(dst, func(key string) any { return v[key] }, depth)
	case []any:
		return n.appendArray(dst, v, depth)
	default:
		return n.appendScalar(dst, value)
	}
}

func (n yamlNode) appendObject(dst []byte, valueOf func(key string) any, depth int) (_ []byte, err error) {
	var members map[string]yamlNode
	if err := n[0](&members); err != nil {
		return nil, err
	}
	// goccy/go-yaml respells the keys that are no strings, as 1.1 for 1.10, unless they decode themselves.
	if slices.ContainsFunc(Keys(members), mayBeRespelled) && n.source() != "" {
		var written map[yamlKey]yamlNode
		if err := n[0](&written); err != nil {
			return nil, err
		}
		clear(members)
		for key, member := range written {
			members[string(key)] = member
		}
		valueOf = func(string) any { return nil }
	}
	dst = append(dst, '{')
	for i, key := range Keys(members) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst, err = appendYAMLString(dst, key)
		if err != nil {
			return nil, err
		}
		member, value := members[key], valueOf(key)
		if value == nil && member != nil { // the library has it under a key that is no string
			if err := member[0](&value); err != nil {
				return nil, err
			}
		}
		dst, err = member.appendJSON(append(dst, ':'), value, depth+1)
		if err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}

func mayBeRespelled(key string) bool {
	return key == "" || key == "true" || key == "false" || IsNumber(json.Number(key))
}

// yamlKey is a key as it was written.
type yamlKey string

func (k *yamlKey) UnmarshalYAML(unmarshal func(any) error) error {
	var value any
	err := unmarshal(&value)
	text, isString := value.(string)
	if !isString {
		text = yamlNode{unmarshal}.written()
	}
	*k = yamlKey(text)
	return err
}

func (n yamlNode) appendArray(dst []byte, values []any, depth int) (_ []byte, err error) {
	var items []yamlNode
	if err := n[0](&items); err != nil {
		return nil, err
	}
	if len(items) != len(values) {
		return nil, errors.New("the YAML library drops items of a list; decode with another library")
	}
	dst = append(dst, '[')
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst, err = item.appendJSON(dst, values[i], depth+1)
		if err != nil {
			return nil, err
		}
	}
	return append(dst, ']'), nil
}

func (n yamlNode) appendScalar(dst []byte, value any) ([]byte, error) {
	switch v := value.(type) {
	case nil:
		return append(dst, "null"...), nil
	case bool, int, int64, uint64:
		return fmt.Append(dst, v), nil
	case time.Time:
		return appendYAMLString(dst, n.written())
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, fmt.Errorf("JSON has no number %v; write a finite one", v)
		}
		literal := decimalFromYAML(n.written())
		if same, err := strconv.ParseFloat(literal, 64); err != nil || same != v || !IsNumber(json.Number(literal)) {
			return strconv.AppendFloat(dst, v, 'g', -1, 64), nil
		}
		return append(dst, literal...), nil
	case string:
		// goccy/go-yaml gives a string for 1e3, and for an integer that is too large for it.
		if IsNumber(json.Number(v)) && n.source() == v {
			return append(dst, v...), nil
		}
		return appendYAMLString(dst, v)
	case []byte:
		return appendYAMLString(dst, string(v))
	default:
		return nil, fmt.Errorf("JSON cannot hold this YAML value, a %T; use strings as keys, and no tags", v)
	}
}

func appendYAMLString(dst []byte, s string) ([]byte, error) {
	dst, valid := appendQuoted(dst, s)
	if !valid {
		return nil, errors.New("a YAML value is binary, which JSON cannot hold; write it as a plain string")
	}
	return dst, nil
}

// yamlSource takes a value's text from the libraries that offer it, as goccy/go-yaml does.
type yamlSource struct{ text string }

func (s *yamlSource) UnmarshalYAML(text []byte) error {
	s.text = string(text)
	return nil
}

// source returns a scalar with its quotes and tag, or "" if the library does not offer that.
func (n yamlNode) source() string {
	var s yamlSource
	if n[0](&s) != nil {
		return ""
	}
	text, _, _ := strings.Cut(strings.TrimSpace(s.text), " #")
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "&") {
		_, text, _ = strings.Cut(text, " ")
	}
	return text
}

// written returns a number or a date as it was written, or "" if the library does not tell.
func (n yamlNode) written() string {
	text := n.source()
	if text == "" && n[0](&text) != nil {
		return ""
	}
	if strings.HasPrefix(text, "!") {
		_, text, _ = strings.Cut(text, " ")
	}
	return strings.Trim(text, `"'`)
}

// decimalFromYAML rewrites a number such as +.5 or 1_000. in JSON's syntax.
func decimalFromYAML(text string) string {
	text = strings.ReplaceAll(text, "_", "")
	text = strings.TrimPrefix(text, "+")
	text, negative := strings.CutPrefix(text, "-")
	text = strings.TrimLeft(text, "0")
	if text == "" || !isDigit(text[0]) {
		text = "0" + text
	}
	if whole, rest, found := strings.Cut(text, "."); found && (rest == "" || !isDigit(rest[0])) {
		text = whole + ".0" + rest
	}
	if negative {
		return "-" + text
	}
	return text
}
