package envelope

import (
	"encoding/json"
	"reflect"
)

// Schema returns the JSONSchema of a root, or of a wrapper such as OrderForOpenAI, in a form that the providers' SDKs
// take as it is. They would send the []byte itself as base64, and sort the members of a schema that was decoded in full.
//
// The map is new, and has one entry for each keyword at the top. An object or an array stays a [json.RawMessage], so
// that the model writes members in the schema's order.
func Schema[T interface{ JSONSchema() []byte }]() map[string]any {
	return keywordsOf(zero[T]().JSONSchema())
}

// zero returns a value whose methods can be called, also if T is a pointer.
func zero[T any]() (v T) {
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Pointer {
		reflect.ValueOf(&v).Elem().Set(reflect.New(t.Elem()))
	}
	return v
}

// keywordsOf takes a generated schema, which is an object or a boolean.
func keywordsOf(schema []byte) map[string]any {
	keywords := map[string]any{}
	var members map[string]json.RawMessage
	if json.Unmarshal(schema, &members) != nil {
		var acceptsAll bool
		if json.Unmarshal(schema, &acceptsAll) != nil || !acceptsAll {
			keywords["not"] = json.RawMessage("{}")
		}
	}
	for name, value := range members {
		keywords[name] = value
		var text string
		if value[0] == '"' && json.Unmarshal(value, &text) == nil {
			keywords[name] = text // some SDKs look at "type"
		}
	}
	return keywords
}
