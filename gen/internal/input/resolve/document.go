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

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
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
	// description is nil unless the file is an API description, whose top is no schema.
	description *api.Description
	// root is nil until the document is indexed.
	root *place
}

func (d *document) embedded() bool { return d.Path == "" }

func newDocument(parsed *graph.Document, base *url.URL, within string) *document {
	return &document{Document: parsed, base: base, within: within, description: api.Describe(parsed.Value)}
}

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
	if base == nil {
		base = fileURI(absolute)
	}
	doc, err := l.read(path, base, within)
	l.opened[absolute] = outcome{doc, err}
	return doc, err
}

func (l *loader) read(path string, base *url.URL, within string) (*document, error) {
	data, err := l.options.ReadFile(path)
	if err != nil {
		l.missing = append(l.missing, path)
		return nil, err
	}
	l.files = append(l.files, path)
	value, err := source.Parse(path, data)
	if err != nil {
		return nil, err
	}
	return newDocument(&graph.Document{Name: filepath.Base(path), Path: path, Value: value}, base, within), nil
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
	doc := newDocument(&graph.Document{Name: name, Value: value}, uri, "")
	l.opened[name] = outcome{doc: doc}
	return doc, nil
}
