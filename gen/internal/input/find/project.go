package find

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// ProjectSchemas guesses which files in and below dir are the project's own schemas. It returns
// their slash-separated paths from dir.
func ProjectSchemas(dir string) ([]string, error) {
	candidates, err := filesIn(dir, schemaExtensions)
	if err != nil {
		return nil, source.Problem(dir, "cannot look for schemas (%v); check the path", paths.Reason(err))
	}
	var schemas []string
	for _, file := range candidates {
		name, err := filepath.Rel(dir, file)
		name = filepath.ToSlash(name)
		if err == nil && !isBorrowed(name) && looksLikeSchema(file) {
			schemas = append(schemas, name)
		}
	}
	return schemas, nil
}

// isBorrowed reports whether a file lies where a project keeps what is not its own source.
func isBorrowed(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(dir string) bool { return dir == "vendor" || dir == "testdata" })
}

// looksLikeSchema tells schemas and API descriptions from the other JSON and YAML files of a project.
func looksLikeSchema(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > source.MaxBytes {
		return false
	}
	if strings.Contains(strings.ToLower(filepath.Base(path)), ".schema.") {
		return true
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	documents, err := source.ParseAll(path, data)
	if err != nil {
		return false
	}
	v, err := api.Join(documents)
	if err != nil {
		return false
	}
	if description := api.Describe(v); description != nil {
		return description.CheckVersion() == nil
	}
	text := func(name string) string { return cmp.Or(v.Child(name), &source.Value{}).Text }
	if uri := text("$schema"); uri != "" {
		return strings.Contains(uri, "//json-schema.org/")
	}
	describesObject := text("type") == "object" && v.Get("properties") != nil
	return v.Get("$defs") != nil || describesObject
}
