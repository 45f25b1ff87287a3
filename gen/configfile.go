package gen

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/gen/internal/input/document"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// ConfigFile is the usual name of the file that holds a Config.
const ConfigFile = "schemagen.yaml"

//go:embed config.schema.json
var configSchemaText []byte

var configSchema = sync.OnceValues(func() (*impl.Schema, error) {
	g, _, err := resolve.Load([]resolve.Input{{Path: "config.schema.json"}},
		resolve.Options{ReadFile: func(string) ([]byte, error) { return configSchemaText, nil }})
	if err != nil {
		return nil, err
	}
	return table.New().Schema(g.Roots[0].Node), nil
})

// LoadConfig reads a config file, whose paths are relative to itself. The Config remembers where
// each setting was written, so that errors from Generate point into the file.
func LoadConfig(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, public(problem(path, "there is no such config; check the path, or write one with schemagen init"))
	} else if err != nil {
		return Config{}, public(problem(path, "cannot read the config (%v); check the path", reason(err)))
	}
	file, err := source.Parse(path, data)
	if err == nil {
		err = checkConfigFile(file)
	}
	if err != nil {
		return Config{}, public(err)
	}
	return readConfig(setting{value: file, pos: file.Pos}), nil
}

func checkConfigFile(file *source.Value) error {
	// A later version may have keys that are unknown here, which would only mislead.
	switch version := file.Get("version"); {
	case version == nil:
		return source.Errorf(file.Pos, "the config has no version; start it with version: 1")
	case version.Kind == source.Number:
		if n, ok := impl.ExactInt(version.Text); ok && n > 1 {
			return source.Errorf(version.Pos, "the config has version %d, and this schemagen reads version 1; upgrade schemagen", n)
		}
	}
	schema, err := configSchema()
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
		all = append(all, source.Errorf(pos, "%s %s", cmp.Or(strings.TrimPrefix(v.Pointer, "/"), "the config"), v.Message))
	}
	return all
}

func readConfig(s setting) Config {
	c := Config{
		Dialect: Dialect{
			Draft:           s.get("draft").text(),
			AnnotateFormats: s.get("formats").text() == "annotate",
			AssumeObjects:   s.get("assumeObjects").isTrue(),
			Map:             mapOf(s.get("map"), setting.path),
		},
		Outputs:       listOf(s.get("outputs"), readOutput),
		ExactNumbers:  s.get("numbers").text() == "exact",
		Initialisms:   listOf(s.get("initialisms"), setting.text),
		GoFormatTypes: mapOf(s.get("go", "formatTypes"), setting.text),
		GoRuntime:     s.get("go", "runtime").path(),
		TSRuntime:     s.get("ts", "runtime").path(),
		written:       s,
	}
	if s.get("go", "runtime").text() == RuntimeImport {
		c.GoRuntime = RuntimeImport
	}
	return c
}

func readOutput(s setting) Output {
	return Output{
		Schemas: listOf(s.get("schemas"), func(s setting) string {
			// A pointer is not to be cleaned as a path is.
			file, _, _ := strings.Cut(s.text(), "#/")
			return s.resolve(file) + s.text()[len(file):]
		}),
		Go: GoOutput{
			Dir:       s.get("go", "dir").path(),
			Package:   s.get("go", "package").text(),
			Tags:      listOf(s.get("go", "tags"), setting.text),
			Types:     mapOf(s.get("go", "types"), setting.text),
			Constants: mapOf(s.get("go", "constants"), func(s setting) map[string]string { return mapOf(s, setting.text) }),
			Fields: mapOf(s.get("go", "fields"), func(s setting) GoField {
				return GoField{Name: s.get("name").text(), Tags: mapOf(s.get("tags"), setting.text)}
			}),
		},
		TS:      TSOutput{Dir: s.get("ts", "dir").path()},
		Root:    s.get("root").text(),
		Names:   mapOf(s.get("names"), setting.text),
		Prefix:  s.get("prefix").isTrue(),
		Only:    listOf(s.get("only"), setting.text),
		Export:  listOf(s.get("export"), setting.text),
		Omit:    listOf(s.get("omit"), setting.text),
		written: s,
	}
}

// reason returns an error of the file system without the path, which a diagnostic has already.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// resolve makes a path in the config file relative to the working directory.
func (s setting) resolve(path string) string {
	if path == "" || s.pos.File == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.pos.File), filepath.FromSlash(path))
}
