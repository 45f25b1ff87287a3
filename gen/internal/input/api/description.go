package api

import (
	"cmp"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// componentSchemas is where OpenAPI 3 and AsyncAPI keep their named schemas.
const componentSchemas = "/components/schemas"

// Description says how to read the schemas of an OpenAPI or Swagger document. The top of such a document
// is no schema.
type Description struct {
	// Schemas is the pointer to the object of named schemas. The document may lack that object.
	Schemas string
	// Draft4 says that the schemas are a variant of draft 4, as they are before OpenAPI 3.1.
	Draft4 bool
	// Dialect stands in for $schema in the schemas that have none. It is nil where the document names no
	// dialect, which means 2020-12 unless Draft4 is set.
	Dialect *source.Value
}

// Describe recognises an API description by its top-level keys. It returns nil for any other document.
func Describe(document *source.Value) *Description {
	version := versionOf(document)
	isSchema := document.Get("$schema") != nil
	switch {
	case version == nil || version.Text == "" || isSchema:
		return nil
	case strings.HasPrefix(version.Text, "2."):
		return &Description{Schemas: "/definitions", Draft4: true}
	case strings.HasPrefix(version.Text, "3.0"):
		return &Description{Schemas: componentSchemas, Draft4: true}
	}
	return &Description{Schemas: componentSchemas, Dialect: document.Get("jsonSchemaDialect")}
}

// versionOf returns the version of OpenAPI or Swagger that a document declares, or nil.
func versionOf(document *source.Value) *source.Value {
	return cmp.Or(document.Get("openapi"), document.Get("swagger"))
}

// HoldsNamedSchemas reports whether a pointer is that of the named schemas. It goes by the pointer alone,
// since a file that is one part of a description need not say so.
func HoldsNamedSchemas(pointer string) bool { return pointer == componentSchemas }

// SchemaName returns "Pet" for /components/schemas/Pet, and false for a pointer to anything but a named schema.
func SchemaName(pointer string) (name string, ok bool) {
	tokens, _ := source.SplitPointer(pointer)
	if len(tokens) != 3 || !strings.HasPrefix(pointer, componentSchemas+"/") {
		return "", false
	}
	return tokens[2], true
}

// crdSchemas are the places of a CRD's first schema, in apiextensions.k8s.io/v1 and in v1beta1.
var crdSchemas = []string{"/spec/versions/0/schema/openAPIV3Schema", "/spec/validation/openAPIV3Schema"}

// WrappedSchema returns the pointer to the first schema of a CRD, or to the named schemas of an AsyncAPI
// document. It returns "" for any other value.
func WrappedSchema(document *source.Value) string {
	if document.Get("apiVersion") != nil {
		for _, pointer := range crdSchemas {
			if document.Find(pointer) != nil {
				return pointer
			}
		}
	}
	if document.Get("asyncapi") != nil && document.Find(componentSchemas) != nil {
		return componentSchemas
	}
	return ""
}
