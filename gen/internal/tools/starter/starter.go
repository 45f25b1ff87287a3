// Package starter writes a project's first config file, for schemagen init. A path and a dialect go
// in; the file is the user's from then on. A folder with order.schema.json and a go.mod gets:
//
//	outputs:
//	  - schemas: [order.schema.json]
//	    go: {dir: generated/order}
package starter

import (
	"fmt"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// editorSchemaFile is hidden, so that a folder of schemas does not take it for one of them.
const editorSchemaFile = ".schemagen.schema.json"

// Write creates the config, and beside it the JSON Schema of its format. It replaces no file.
func Write(path string, d config.Dialect) error {
	if _, err := d.Options(); err != nil {
		return err
	}
	dir := filepath.Dir(path)
	schemas, err := find.ProjectSchemas(dir)
	if err != nil {
		return err
	}
	exists := source.Problem(path, "there is a config already; edit it, or remove it first")
	if err := output.Create(path, []byte(configText(dir, d, schemas)), exists); err != nil {
		return err
	}
	return output.Create(filepath.Join(dir, editorSchemaFile), config.Schema, nil)
}

func configText(dir string, d config.Dialect, schemas []string) string {
	// A language that the project shows no sign of is commented out, to be switched on.
	goMark, tsMark := "", ""
	if _, err := gomodule.ImportPath(filepath.Join(dir, "generated")); err != nil {
		goMark = "# "
	} else if !paths.Exists(filepath.Join(dir, "package.json")) {
		tsMark = "# "
	}

	var b strings.Builder
	fmt.Fprintf(&b, "# yaml-language-server: $schema=%s\n", editorSchemaFile)
	b.WriteString("# Run schemagen generate. Paths are relative to this file.\nversion: 1\n")
	fmt.Fprintf(&b, "edition: %d\n", edition.Latest)
	d.WriteYAML(&b, dir)
	fmt.Fprintf(&b, "\n%[1]sgo:\n%[1]s  runtime: generated/schemart\n", goMark)
	fmt.Fprintf(&b, "%[1]sts:\n%[1]s  runtime: generated/ts/schemart\n\n", tsMark)
	margin := ""
	if len(schemas) == 0 {
		b.WriteString("# No schema was found. List yours like this:\n")
		margin = "# "
		schemas = []string{"order.schema.json"}
	}
	b.WriteString(margin + "outputs:\n")
	taken := []string{"schemart", "ts", "main", "internal", "init", "vendor", "testdata"}
	for _, schema := range schemas {
		name := folderName(schema, taken)
		taken = append(taken, name)
		if !plainPath.MatchString(schema) {
			schema = strconv.Quote(schema)
		}
		fmt.Fprintf(&b, "%s  - schemas: [%s]\n", margin, schema)
		fmt.Fprintf(&b, "%s    %sgo: {dir: generated/%s}\n", margin, goMark, name)
		fmt.Fprintf(&b, "%s    %sts: {dir: generated/ts/%s}\n", margin, tsMark, name)
	}
	return b.String()
}

// folderName returns a name for a schema's folder that can name a Go package too, and is not taken.
func folderName(schema string, taken []string) string {
	// An import path is ASCII. Decomposing first keeps the letter under an accent.
	decomposed := norm.NFD.String(naming.Stem(filepath.Base(schema)))
	stem := strings.ToLower(notASCIIWord.ReplaceAllString(decomposed, ""))
	if !token.IsIdentifier(stem) {
		stem = "schema" + stem
	}
	name := stem
	for n := 2; slices.Contains(taken, name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

var (
	notASCIIWord = regexp.MustCompile(`[^A-Za-z0-9]`)
	plainPath    = regexp.MustCompile(`^\w[\w./-]*$`)
)
