package api

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// operationSections are the parts of a document, other than its named schemas, that may hold schemas.
var operationSections = []string{
	"/paths", "/webhooks", "/parameters", "/responses",
	"/components/requestBodies", "/components/responses", "/components/parameters", "/components/headers",
	"/components/callbacks", "/components/pathItems",
}

// prose lists the members that are only for readers.
var prose = []string{"description", "summary", "example", "examples"}

// Operations is what a document says outside its named schemas.
type Operations struct {
	// Schemas lists the bodies, parameters and headers, in the order written.
	Schemas []Inline
	// Elsewhere is the first reference to a part in another file, or nil.
	Elsewhere *source.Value
	// outline spells all but the schemas and the prose.
	outline []byte
}

// Inline is a schema that stands in an operation.
type Inline struct {
	// Key is the same in two versions of a document. It is the pointer, but with a parameter's name in
	// place of its position.
	Key     string
	Pointer string
	Value   *source.Value
}

// OperationsOf reads a document. It finds nothing in one that is no API description.
func OperationsOf(document *source.Value) *Operations {
	o := &Operations{}
	if d := Describe(document); d == nil || !d.IsHTTP() {
		return o
	}
	for _, pointer := range operationSections {
		if section := document.Find(pointer); section != nil {
			o.scan(section, pointer, pointer)
		}
	}
	return o
}

// SameOutline reports whether two documents have the same operations, schemas and prose aside.
func (o *Operations) SameOutline(other *Operations) bool {
	return bytes.Equal(o.outline, other.outline)
}

func (o *Operations) scan(v *source.Value, pointer, key string) {
	o.outline = append(o.outline, key...)
	if v.Kind != source.Object && v.Kind != source.Array {
		o.outline = append(o.outline, v.JSON()...)
	}
	for i, item := range v.Items {
		name := strconv.Itoa(i)
		if in := item.Get("in"); in != nil && item.Get("name") != nil {
			name = in.Text + ":" + item.Get("name").Text
		}
		o.scan(item, pointer+"/"+strconv.Itoa(i), key+"/"+name)
	}
	for _, m := range v.Members {
		token := "/" + source.EscapeToken(m.Name)
		switch {
		case m.Name == "schema":
			o.Schemas = append(o.Schemas, Inline{key + token, pointer + token, m.Value})
			o.outline = append(o.outline, key+token...)
		case slices.Contains(prose, m.Name):
		case m.Name == "$ref" && !strings.HasPrefix(m.Value.Text, "#") && o.Elsewhere == nil:
			o.Elsewhere = m.Value
		default:
			o.scan(m.Value, pointer+token, key+token)
		}
	}
}

// RefersElsewhere reports whether a schema has a reference to another file.
func RefersElsewhere(schema *source.Value) bool {
	for _, m := range schema.Members {
		leaves := m.Name == "$ref" && m.Value.Kind == source.String && !strings.HasPrefix(m.Value.Text, "#")
		if leaves || RefersElsewhere(m.Value) {
			return true
		}
	}
	return slices.ContainsFunc(schema.Items, RefersElsewhere)
}
