package api

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// BaseVocabulary is the URI of the keywords that OpenAPI 3.1 adds to 2020-12. They are all annotations.
const BaseVocabulary = "https://spec.openapis.org/oas/3.1/vocab/base"

// IsDialect reports whether the address of a metaschema, without its scheme, is one of OpenAPI's. Those are
// read as 2020-12.
func IsDialect(address string) bool {
	return strings.HasPrefix(address, "spec.openapis.org/oas/") && strings.Contains(address, "/dialect/")
}

// IsKeyword reports whether a name is one of the OpenAPI keywords that plain schemas often borrow. Such a
// name is neither a typing error nor a sign that the file is no schema.
func IsKeyword(name string) bool { return name == "nullable" || name == "example" }

// Lint returns a warning if a schema's member is an OpenAPI keyword that would change a verdict but is
// ignored, and otherwise nil.
func Lint(m source.Member) *source.Diagnostic {
	if m.Name == "nullable" && m.Value.Bool {
		return source.Errorf(m.Pos, `"nullable" is from OpenAPI 3.0 and is ignored; add "null" to "type" to allow null`)
	}
	return nil
}
