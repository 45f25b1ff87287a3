package property

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
)

// writer makes documents that follow a schema loosely, so that many are valid and many nearly so.
type writer struct {
	dice
	root object
	// respell allows 1.0 for 1, which draft 4 tells apart, and JSON.parse and the oracle do not.
	respell bool
}

func (w *writer) anything(depth int) any {
	switch n := w.IntN(9); {
	case n < 3:
		return pick(w.dice, texts)
	case n < 5:
		return w.number()
	case n == 5 && depth > 0:
		return []any{w.anything(depth - 1)}
	case n == 6 && depth > 0:
		return object{pick(w.dice, plainNames): w.anything(depth - 1)}
	}
	return pick(w.dice, []any{nil, nil, true, false, []any{}, object{}})
}

func (w *writer) number() any {
	if n := pick(w.dice, hardNumbers); w.oneIn(10) && (w.respell || !strings.ContainsAny(fmt.Sprint(n), ".e")) {
		return n
	}
	if w.respell && w.oneIn(8) {
		return pick(w.dice, []json.Number{"1.0", "2e0", "0.0", "25e-1"})
	}
	return pick(w.dice, numbers)
}

// isHard reports whether a document has a number that JSON.parse or a Go type may not hold.
func isHard(document []byte) bool {
	return slices.ContainsFunc(hardNumbers, func(n any) bool { return bytes.Contains(document, fmt.Append(nil, n)) })
}

// applying returns the schema and some of those that it applies to the same value.
func (w *writer) applying(schema any) []object {
	s, ok := schema.(object)
	if !ok {
		return nil
	}
	all := []object{s}
	var others []any
	if ref, ok := s["$ref"].(string); ok && ref != "#" {
		name, _ := url.PathUnescape(path.Base(ref)) // the author escaped it
		definitions, _ := w.root[path.Base(path.Dir(ref))].(object)
		others = append(others, definitions[name])
	} else if ok || s["$dynamicRef"] != nil || s["$recursiveRef"] != nil {
		others = append(others, w.root)
	}
	parts, _ := s["allOf"].([]any)
	others = append(others, parts...)
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if branches, ok := s[keyword].([]any); ok {
			others = append(others, some(w.dice, branches, 1+w.IntN(2))...)
		}
	}
	others = append(others, pick(w.dice, [][]any{{s["if"], s["then"]}, {s["else"]}, {s["then"], s["not"]}})...)
	for _, keyword := range []string{"dependencies", "dependentSchemas"} {
		dependent, _ := s[keyword].(object)
		for _, name := range keys(dependent) {
			others = append(others, dependent[name])
		}
	}
	for _, other := range others {
		all = append(all, w.applying(other)...)
	}
	return all
}

func (w *writer) document(schema any, depth int) any {
	parts := w.applying(schema)
	if depth < 0 || w.oneIn(12) {
		return w.anything(1)
	}
	merged := object{}
	for _, i := range w.Perm(len(parts)) {
		maps.Copy(merged, parts[i])
	}
	if value, ok := merged["const"]; ok {
		return value
	}
	if values, ok := merged["enum"].([]any); ok {
		return pick(w.dice, values)
	}
	kind := merged["type"]
	if several, ok := kind.([]string); ok {
		kind = pick(w.dice, several)
	}
	switch {
	case kind == "string":
		return pick(w.dice, texts)
	case kind == "integer", kind == "number":
		return w.number()
	case kind == "boolean":
		return w.oneIn(2)
	case kind == "null":
		return nil
	case kind == "array", kind == nil && (merged["items"] != nil || merged["prefixItems"] != nil):
		return w.array(merged, depth)
	case kind == "object", merged["properties"] != nil, merged["additionalProperties"] != nil:
		return w.object(parts, depth)
	}
	return w.anything(1)
}

func (w *writer) array(s object, depth int) []any {
	prefix, _ := s["prefixItems"].([]any)
	if older, ok := s["items"].([]any); ok {
		prefix = older
	}
	rest := object{"allOf": []any{s["items"], s["additionalItems"], s["unevaluatedItems"], pick(w.dice, []any{nil, s["contains"]})}}
	items := make([]any, w.IntN(4))
	for i := range items {
		if i < len(prefix) {
			items[i] = w.document(prefix[i], depth-1)
		} else {
			items[i] = w.document(rest, depth-1)
		}
	}
	if s["uniqueItems"] == true && len(items) > 0 && w.oneIn(3) {
		items = append(items, w.spelledOtherwise(pick(w.dice, items)))
	}
	return items
}

// spelledOtherwise returns an equal value, with some numbers written in another way. The order of members
// and the escapes in strings vary when it is encoded.
func (w *writer) spelledOtherwise(value any) any {
	switch value := value.(type) {
	case object:
		other := object{}
		for _, name := range keys(value) {
			other[name] = w.spelledOtherwise(value[name])
		}
		return other
	case []any:
		other := make([]any, len(value))
		for i, item := range value {
			other[i] = w.spelledOtherwise(item)
		}
		return other
	case json.Number:
		if w.respell && slices.Contains(numbers, any(value)) && w.oneIn(2) {
			return value + "e0"
		}
	}
	return value
}

func (w *writer) object(parts []object, depth int) object {
	members := object{}
	for _, i := range w.Perm(len(parts)) {
		s := parts[i]
		properties, _ := s["properties"].(object)
		required, _ := s["required"].([]string)
		for _, name := range slices.Concat(keys(properties), required) {
			if slices.Contains(required, name) && !w.oneIn(12) || w.oneIn(2) {
				members[name] = w.document(properties[name], depth-1)
			}
		}
		if w.oneIn(2 + len(properties)) {
			others := []any{s["additionalProperties"], s["unevaluatedProperties"]}
			byPattern, _ := s["patternProperties"].(object)
			for _, pattern := range keys(byPattern) {
				others = append(others, byPattern[pattern])
			}
			members[pick(w.dice, []string{"a", "b", "c", "ab", "x-1", "zz"})] = w.document(pick(w.dice, others), depth-1)
		}
	}
	return members
}
