package resolve

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// document is a file that was read.
type document struct {
	*graph.Document
	// base is the URI that the file was found under.
	base *url.URL
	// within is the folder of the mapping that led here. References to files may not leave it.
	within string
	// root is nil until the document is indexed.
	root *place
}

func (d *document) embedded() bool { return d.Path == "" }

// apiVersion returns the version of OpenAPI that the document is written in, if it is.
func (d *document) apiVersion() string {
	for _, name := range []string{"openapi", "swagger"} {
		if v := d.Value.Get(name); v != nil && d.Value.Get("$schema") == nil {
			return v.Text
		}
	}
	return ""
}

// apiSchemas returns the pointer to the definitions of an OpenAPI document.
func (d *document) apiSchemas() string {
	if strings.HasPrefix(d.apiVersion(), "2.") {
		return "/definitions"
	}
	return componentSchemas
}

const componentSchemas = "/components/schemas"

// open reads a file, once. A nil base stands for the file's own URI. The error is a diagnostic if
// the file could be read but not parsed.
func (l *loader) open(path string, base *url.URL, within string) (*document, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if known, ok := l.opened[absolute]; ok {
		return known.doc, known.err
	}
	data, err := l.options.ReadFile(path)
	var doc *document
	if err == nil {
		l.files = append(l.files, path)
		var value *source.Value
		if value, err = source.Parse(path, data); err == nil {
			if base == nil {
				base = fileURI(absolute)
			}
			doc = &document{Document: &graph.Document{Name: filepath.Base(path), Path: path, Value: value}, base: base, within: within}
		}
	} else {
		l.missing = append(l.missing, path)
	}
	l.opened[absolute] = outcome{doc, err}
	return doc, err
}

// outcome is what came of opening a file.
type outcome struct {
	doc *document
	err error
}

func fileURI(absolute string) *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
}

// readFile is os.ReadFile, but stops where the parser will refuse the file anyway.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, source.MaxBytes+1))
	return data, errors.Join(err, f.Close())
}

// reason returns an error's text without the path that the os package puts in it.
func reason(err error) string {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		return pathError.Err.Error()
	}
	return err.Error()
}

//go:embed metaschemas/*.json
var metaschemas embed.FS

// embeddedFile returns the name of the embedded metaschema at a URI, or "".
func embeddedFile(uri string) string {
	path, ok := strings.CutPrefix(withoutScheme(strings.TrimSuffix(uri, "#")), "json-schema.org/")
	if !ok {
		return ""
	}
	if !strings.HasSuffix(path, "/schema") && !strings.Contains(path, "/meta/") {
		return ""
	}
	name := strings.TrimSuffix(strings.Replace(path, "/meta/", "/", 1), "/schema")
	name = strings.ReplaceAll(name, "/", "-") + ".schema.json"
	if _, err := fs.Stat(metaschemas, "metaschemas/"+name); err != nil {
		return ""
	}
	return name
}

func (l *loader) openEmbedded(name string, uri *url.URL) (*document, error) {
	if known, ok := l.opened[name]; ok {
		return known.doc, known.err
	}
	data, err := metaschemas.ReadFile("metaschemas/" + name)
	if err != nil {
		return nil, err
	}
	value, err := source.Parse(name, data)
	if err != nil {
		return nil, err
	}
	doc := &document{Document: &graph.Document{Name: name, Value: value}, base: uri}
	l.opened[name] = outcome{doc: doc}
	return doc, nil
}
