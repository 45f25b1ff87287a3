package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
)

// editorSchemaFile is hidden, so that a folder of schemas does not take it for one of them.
const editorSchemaFile = ".schemagen.schema.json"

// InitConfig writes a first config file, with the dialect and an output for each schema in and below
// its folder, and beside it the JSON Schema of the format, for editors. It replaces no file.
func InitConfig(path string, d Dialect) error {
	if _, err := d.options(); err != nil {
		return public(err)
	}
	dir := filepath.Dir(path)
	candidates, err := filesIn(dir, schemaExtensions)
	if err != nil {
		return public(problem(dir, "cannot look for schemas (%v); check the path", reason(err)))
	}
	var schemas []string
	for _, file := range candidates {
		name, err := filepath.Rel(dir, file)
		if name = filepath.ToSlash(name); err == nil && !isBorrowed(name) && looksLikeSchema(file) {
			schemas = append(schemas, name)
		}
	}
	switch err := create(path, []byte(starterConfig(dir, d, schemas))); {
	case errors.Is(err, fs.ErrExist):
		return public(problem(path, "there is a config already; edit it, or remove it first"))
	case err != nil:
		return public(problem(path, "cannot be written: %v", reason(err)))
	}
	beside := filepath.Join(dir, editorSchemaFile)
	if err := create(beside, configSchemaText); err != nil && !errors.Is(err, fs.ErrExist) {
		return public(problem(beside, "cannot be written: %v", reason(err)))
	}
	return nil
}

func create(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(path) // the error that led here matters more
	}
	return err
}

// isBorrowed reports whether a file lies where a project keeps what is not its own source.
func isBorrowed(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(dir string) bool { return dir == "vendor" || dir == "testdata" })
}

// looksLikeSchema tells schemas from the other JSON and YAML files of a project.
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
	v, err := source.Parse(path, data)
	if err != nil {
		return false
	}
	s := setting{value: v}
	if uri := s.get("$schema").text(); uri != "" {
		return strings.Contains(uri, "//json-schema.org/")
	}
	return v.Get("$defs") != nil || s.get("type").text() == "object" && v.Get("properties") != nil ||
		strings.HasPrefix(s.get("openapi").text(), "3.1") && v.Find("/components/schemas") != nil
}

func starterConfig(dir string, d Dialect, schemas []string) string {
	_, noModule := gomodule.ImportPath(filepath.Join(dir, "generated"))
	_, noPackage := os.Stat(filepath.Join(dir, "package.json"))
	// A language that the project shows no sign of is there to be switched on.
	goMark, tsMark := "", ""
	if noModule != nil {
		goMark = "# "
	} else if noPackage != nil {
		tsMark = "# "
	}

	var b strings.Builder
	fmt.Fprintf(&b, "# yaml-language-server: $schema=%s\n# Run schemagen generate. Paths are relative to this file.\nversion: 1\n", editorSchemaFile)
	d.writeYAML(&b, dir)
	fmt.Fprintf(&b, "\n%[1]sgo:\n%[1]s  runtime: generated/schemart\n%[2]sts:\n%[2]s  runtime: generated/ts/schemart\n\n", goMark, tsMark)
	margin := ""
	if len(schemas) == 0 {
		b.WriteString("# No schema was found. List yours like this:\n")
		margin, schemas = "# ", []string{"order.schema.json"}
	}
	b.WriteString(margin + "outputs:\n")
	taken := []string{"schemart", "ts", "main", "internal", "init", "vendor", "testdata"}
	for _, schema := range schemas {
		// An import path is ASCII. Decomposing first keeps the letter under an accent.
		stem := strings.ToLower(notASCIIWord.ReplaceAllString(norm.NFD.String(naming.Stem(filepath.Base(schema))), ""))
		if !token.IsIdentifier(stem) {
			stem = "schema" + stem
		}
		name := stem
		for n := 2; slices.Contains(taken, name); n++ {
			name = stem + strconv.Itoa(n)
		}
		taken = append(taken, name)
		if !plainPath.MatchString(schema) {
			schema = strconv.Quote(schema)
		}
		fmt.Fprintf(&b, "%[1]s  - schemas: [%[2]s]\n%[1]s    %[3]sgo: {dir: generated/%[5]s}\n%[1]s    %[4]sts: {dir: generated/ts/%[5]s}\n",
			margin, schema, goMark, tsMark, name)
	}
	return b.String()
}

// writeYAML prints the keys of a dialect for a config file in dir.
func (d Dialect) writeYAML(b *strings.Builder, dir string) {
	if d.Draft != "" {
		fmt.Fprintf(b, "draft: %q\n", d.Draft)
	}
	if d.AnnotateFormats {
		b.WriteString("formats: annotate\n")
	}
	if d.AssumeObjects {
		b.WriteString("assumeObjects: true\n")
	}
	if len(d.Map) > 0 {
		b.WriteString("map:\n")
	}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		fmt.Fprintf(b, "  %q: %q\n", prefix, specifier(dir, d.Map[prefix]))
	}
}

var (
	notASCIIWord = regexp.MustCompile(`[^A-Za-z0-9]`)
	plainPath    = regexp.MustCompile(`^\w[\w./-]*$`)
)
