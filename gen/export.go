package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/tools/exporter"
)

// Export returns a schema file, which may have a fragment, as one self-contained schema that a
// target accepts: "bundle", "mcp", "openai", "anthropic", "gemini" or "tool". The warnings list each
// constraint that moved into a description. What cannot be expressed at all is an *Error.
func Export(schema string, d Dialect, target string) (exported []byte, warnings []Diagnostic, err error) {
	exported, found, err := exporter.Export(schema, config.Dialect(d), target)
	return exported, diagnostics(found), public(err)
}
