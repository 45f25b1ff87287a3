package config

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/gen/internal/input/document"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

import _ "embed"

// Schema is the JSON Schema of the config file.
//
//go:embed config.schema.json
var Schema []byte

var compiledSchema = sync.OnceValues(func() (*impl.Schema, error) {
	options := resolve.Options{ReadFile: func(string) ([]byte, error) { return Schema, nil }}
	g, _, err := resolve.Load([]resolve.Input{{Path: "config.schema.json"}}, options)
	if err != nil {
		return nil, err
	}
	return table.New().Schema(g.Roots[0].Node), nil
})

// Load reads a config file.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, source.Problem(path, "there is no such config; check the path, or write one with schemagen init")
	}
	if err != nil {
		return Config{}, source.Problem(path, "cannot read the config (%v); check the path", paths.Reason(err))
	}
	return Parse(path, data)
}

// Parse reads the text of the config file at path, and checks it against Schema.
func Parse(path string, data []byte) (Config, error) {
	file, err := source.Parse(path, data)
	if err != nil {
		return Config{}, err
	}
	if err := checkVersion(file); err != nil {
		return Config{}, err
	}
	if err := checkAgainstSchema(file); err != nil {
		return Config{}, err
	}
	return Read(SettingOf(file)), nil
}

// checkVersion comes first, since errors about the unknown keys of a later version would mislead.
func checkVersion(file *source.Value) error {
	version := file.Get("version")
	if version == nil {
		return source.Errorf(file.Pos, "the config has no version; start it with version: 1")
	}
	if version.Kind != source.Number {
		return nil // the schema refuses it
	}
	if n, ok := impl.ExactInt(version.Text); ok && n > 1 {
		return source.Errorf(version.Pos, "the config has version %d, and this schemagen reads version 1; upgrade schemagen", n)
	}
	return nil
}

func checkAgainstSchema(file *source.Value) error {
	schema, err := compiledSchema()
	if err != nil {
		return err
	}
	doc := document.FromTree(file)
	err = impl.Validate(schema, doc.JSON)
	invalid, ok := errors.AsType[*schemart.ValidationError](err)
	if !ok {
		return err
	}
	var all source.Diagnostics
	for i, pos := range doc.Locate(invalid.Violations) {
		v := invalid.Violations[i]
		subject := cmp.Or(strings.TrimPrefix(v.Pointer, "/"), "the config")
		if !strings.HasPrefix(v.Message, "must ") {
			subject += ":"
		}
		message := cmp.Or(misplaced(v), subject+" "+v.Message)
		all = append(all, source.Errorf(pos, "%s", message))
	}
	return all
}

// Read returns the Config that a whole file says. It checks nothing.
func Read(s Setting) Config {
	c := Config{
		Dialect: Dialect{
			Draft:           s.Get("draft").Text(),
			AnnotateFormats: s.Get("formats").Text() == "annotate",
			AssumeObjects:   s.Get("assumeObjects").IsTrue(),
			Map:             mapOf(s.Get("map"), Setting.path),
			Side:            s.Get("side").Text(),
		},
		Outputs:           listOf(s.Get("outputs"), readOutput),
		Edition:           s.Get("edition").number(),
		TSImportExtension: s.Get("ts", "importExtension").Text(),
		ExactNumbers:      s.Get("numbers").Text() == "exact",
		Initialisms:       s.Get("initialisms").Texts(),
		GoFormatTypes:     s.Get("go", "formatTypes").textsByName(),
		GoRuntime:         s.Get("go", "runtime").path(),
		TSRuntime:         s.Get("ts", "runtime").path(),
		Written:           s,
	}
	if s.Get("go", "runtime").Text() == RuntimeImport {
		c.GoRuntime = RuntimeImport
	}
	return c
}

func readOutput(s Setting) Output {
	return Output{
		Schemas: listOf(s.Get("schemas"), readSchemaPath),
		Go: GoOutput{
			Dir:       s.Get("go", "dir").path(),
			Package:   s.Get("go", "package").Text(),
			Tags:      s.Get("go", "tags").Texts(),
			Types:     s.Get("go", "types").textsByName(),
			Constants: mapOf(s.Get("go", "constants"), Setting.textsByName),
			Fields:    mapOf(s.Get("go", "fields"), readField),
		},
		TS:        TSOutput{Dir: s.Get("ts", "dir").path(), Open: s.Get("ts", "open").IsTrue()},
		Docs:      DocsOutput{Dir: s.Get("docs", "dir").path()},
		Edition:   s.Get("edition").number(),
		TypesOnly: s.Get("typesOnly").IsTrue(),
		Root:      s.Get("root").Text(),
		Names:     s.Get("names").textsByName(),
		Prefix:    s.Get("prefix").IsTrue(),
		Only:      s.Get("only").Texts(),
		Export:    s.Get("export").Texts(),
		Omit:      s.Get("omit").Texts(),

		Side:          s.Get("side").Text(),
		Operations:    s.Get("operations").Texts(),
		OperationTags: s.Get("operationTags").Texts(),

		Written: s,
	}
}

// readSchemaPath resolves only the file of "file#/pointer", since a pointer must not be cleaned.
func readSchemaPath(s Setting) string {
	file, _, _ := strings.Cut(s.Text(), "#/")
	return s.resolve(file) + s.Text()[len(file):]
}

func readField(s Setting) GoField {
	return GoField{Name: s.Get("name").Text(), Tags: s.Get("tags").textsByName()}
}

// number returns a setting's whole number, or zero.
func (s Setting) number() int {
	if s.value == nil || s.value.Kind != source.Number {
		return 0
	}
	n, _ := impl.ExactInt(s.value.Text)
	return int(n)
}
