package reply

import (
	"encoding/json"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// value is a JSON value whose numbers and strings stay as they were written.
type value struct {
	raw      string   // a scalar's text, "[" or "{"
	key      *value   // of a member
	children []*value // items or members
}

func stringValue(text string) *value { return &value{raw: string(impl.AppendQuoted(nil, text))} }

func (v *value) isString() bool { return v.raw[0] == '"' }

// typeName returns the narrowest type of JSON Schema that v has.
func (v *value) typeName() string {
	switch v.raw[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	if impl.IsWhole(v.raw) {
		return "integer"
	}
	return "number"
}

// text returns the content of a string, and "" for any other value.
func (v *value) text() (s string) {
	if !v.isString() || json.Unmarshal([]byte(v.raw), &s) != nil {
		return ""
	}
	return s
}

func (v *value) member(name string) *value {
	for _, child := range v.children {
		if child.key != nil && child.key.text() == name {
			return child
		}
	}
	return nil
}

func (v *value) named(key *value) *value { return &value{v.raw, key, v.children} }

func (v *value) appendTo(dst []byte) []byte {
	dst = append(dst, v.raw...)
	for i, child := range v.children {
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.raw == "{" {
			dst = append(append(dst, child.key.raw...), ':')
		}
		dst = child.appendTo(dst)
	}
	switch v.raw {
	case "[":
		return append(dst, ']')
	case "{":
		return append(dst, '}')
	}
	return dst
}

// read leaves syntax and limits to the engine, so that its errors are those of every parser.
func read(data []byte) (*value, error) {
	if err := impl.Validate(&impl.Schema{}, data); err != nil {
		return nil, err
	}
	rest := string(data)
	return next(&rest), nil
}

// next takes a value from the front of well-formed JSON. It returns nil at a closing bracket.
func next(rest *string) *value {
	s := strings.TrimLeft(*rest, " \t\r\n,:")
	end := 1
	switch s[0] {
	case '[', ']', '{', '}':
	case '"':
		for ; s[end] != '"'; end++ {
			if s[end] == '\\' {
				end++
			}
		}
		end++
	default:
		end = strings.IndexAny(s, " \t\r\n,]}")
		if end < 0 {
			end = len(s)
		}
	}
	v := &value{raw: s[:end]}
	*rest = s[end:]
	switch v.raw {
	case "]", "}":
		return nil
	case "[", "{":
		for child := next(rest); child != nil; child = next(rest) {
			if v.raw == "{" {
				child = next(rest).named(child)
			}
			v.children = append(v.children, child)
		}
	}
	return v
}
