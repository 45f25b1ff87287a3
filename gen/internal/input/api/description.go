package api

import (
	"regexp"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// componentSchemas is where OpenAPI 3 and AsyncAPI keep their named schemas.
const componentSchemas = "/components/schemas"

// Format is a family of descriptions.
type Format string

// The formats, as messages name them.
const (
	Swagger  Format = "Swagger"
	OpenAPI  Format = "OpenAPI"
	AsyncAPI Format = "AsyncAPI"
	CRD      Format = "CRD"
)

// Description says how to read a document whose top is no schema.
type Description struct {
	Format Format
	// Version is the one that the document declares. A file of CRDs has none.
	Version *source.Value
	// Schemas is the pointer to the object of named schemas, which the document may lack. A CRD has none.
	Schemas string
	// Modern says that the schemas are those of 2020-12, as from OpenAPI 3.1 on. In older ones $ref hides the
	// keywords beside it, and $id does not change what references mean.
	Modern bool
	// Dialect stands in for $schema in the schemas that have none. It may be nil.
	Dialect *source.Value
}

// Describe recognises an API description by its top-level keys. It returns nil for any other document. A
// file of several YAML documents comes as an array of them.
func Describe(document *source.Value) *Description {
	if len(definitionsIn(Spot{Value: document})) > 0 {
		return &Description{Format: CRD}
	}
	// Editors are pointed at a description's own metaschema with $schema, so only a draft makes it a schema.
	if strings.Contains(document.TextOf("$schema"), "json-schema.org/") {
		return nil
	}
	switch openAPI := document.TextOf("openapi"); {
	case document.TextOf("swagger") != "":
		return &Description{Format: Swagger, Version: document.Get("swagger"), Schemas: "/definitions"}
	case document.TextOf("asyncapi") != "":
		return &Description{Format: AsyncAPI, Version: document.Get("asyncapi"), Schemas: componentSchemas}
	case openAPI == "":
		return nil
	case strings.HasPrefix(openAPI, "3.0") || openAPI == "3":
		return &Description{Format: OpenAPI, Version: document.Get("openapi"), Schemas: componentSchemas}
	}
	return &Description{
		Format: OpenAPI, Version: document.Get("openapi"), Schemas: componentSchemas,
		Modern: true, Dialect: document.Get("jsonSchemaDialect"),
	}
}

var knownVersions = map[Format]struct {
	pattern *regexp.Regexp
	text    string
}{
	Swagger:  {regexp.MustCompile(`^2(\.0(\.\d+)?)?$`), "2.0"},
	OpenAPI:  {regexp.MustCompile(`^3(\.[012](\.\d+)?)?(-.+)?$`), "3.0 to 3.2"},
	AsyncAPI: {regexp.MustCompile(`^[23](\.\d+){0,2}(-.+)?$`), "2 and 3"},
}

// CheckVersion returns an error for a version whose rules are not known, and otherwise nil.
func (d *Description) CheckVersion() *source.Diagnostic {
	known, hasVersions := knownVersions[d.Format]
	if !hasVersions || known.pattern.MatchString(d.Version.Text) {
		return nil
	}
	return source.Errorf(d.Version.Pos, "%s %q is not a version that schemagen knows; it reads %s %s, so correct the version or convert the document",
		d.Format, d.Version.Text, d.Format, known.text)
}

// String returns what a message calls the document, as in "this is OpenAPI 3.0.3".
func (d *Description) String() string {
	if d.Version == nil {
		return "a " + string(d.Format)
	}
	return string(d.Format) + " " + d.Version.Text
}

// IsHTTP reports whether the document is OpenAPI or Swagger.
func (d *Description) IsHTTP() bool { return d.Format == OpenAPI || d.Format == Swagger }

// Redefines reports whether a format means something else here than in JSON Schema. A CRD's duration is Go's, as in 1h30m.
func (d *Description) Redefines(format string) bool { return d.Format == CRD && format == "duration" }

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
