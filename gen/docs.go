package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/tools/docs"
)

// Docs returns a reference in Markdown for a schema file, which may have a fragment or be an API description. Its types
// have the names of the latest edition. For pages with the names of an Output, set that Output's Docs.
func Docs(schema string, d Dialect) (page string, warnings []Diagnostic, err error) {
	page, found, err := docs.For(schema, config.Dialect(d))
	return page, diagnostics(found), public(err)
}
