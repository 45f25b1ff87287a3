package resolve

import (
	"cmp"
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
	// host is the API description by whose rules the schemas are read: the file itself, or the one that it is a part of.
	// It is nil for plain schemas.
	host    *document
	reading Reading
	isInput bool
	// components is nil until the named schemas of a host are looked up.
	components *components
	// root is nil until the document is indexed.
	root *place
}

func (d *document) embedded() bool { return d.Path == "" }

// opener is who asks for a file. The zero value is a plain schema.
type opener struct {
	// host is that of a file which is read by an API's rules.
	host *document
	// reading is nil where any will do.
	reading *Reading
}

func (d *document) asOpener() opener {
	if d.host == nil {
		return opener{}
	}
	return opener{host: d.host, reading: &d.reading}
}

// newDocument decides by which rules a file is read. One that a description refers to is a part of that, unless it
// names a draft.
func (l *loader) newDocument(parsed *graph.Document, base *url.URL, within string, by opener) *document {
	doc := &document{Document: parsed, base: base, within: within, reading: *cmp.Or(by.reading, &l.options.Reading)}
	described := api.Describe(parsed.Value)
	switch {
	case described != nil && !doc.reading.AsPlain:
		doc.description, doc.host = described, doc
	case described != nil && described.IsHTTP() && parsed.Value.Get("$schema") == nil:
		doc.description = described
	case parsed.Value.Get("$schema") == nil:
		doc.host = by.host
	}
	return doc
}

// suits reports whether a file that was read once would be read in the same way for another opener.
func (d *document) suits(by opener) bool {
	switch {
	case api.Describe(d.Value) != nil:
		return by.reading == nil || *by.reading == d.reading
	case d.host != nil:
		return by.host != nil && *by.reading == d.reading
	}
	return by.host == nil || d.isInput || d.Value.Get("$schema") != nil
}

// open reads a file, once for each way to read it. A nil base stands for the file's own URI. The error is a
// diagnostic if the file could be read but not parsed.
func (l *loader) open(path string, base *url.URL, within string, by opener) (*document, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	for _, known := range l.opened[absolute] {
		if known.err != nil || known.doc.suits(by) {
			return known.doc, known.err
		}
	}
	if base == nil {
		base = fileURI(absolute)
	}
	value, err := l.read(path, len(l.opened[absolute]) == 0)
	var doc *document
	if err == nil {
		doc = l.newDocument(&graph.Document{Name: filepath.Base(path), Path: path, Value: value}, base, within, by)
	}
	l.opened[absolute] = append(l.opened[absolute], outcome{doc, err})
	return doc, err
}

func (l *loader) read(path string, isNew bool) (*source.Value, error) {
	data, err := l.options.ReadFile(path)
	if err != nil {
		l.missing = append(l.missing, path)
		return nil, err
	}
	if isNew {
		l.files = append(l.files, path)
	}
	documents, err := source.ParseAll(path, data)
	if err != nil {
		return nil, err
	}
	return api.Join(documents)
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
	if known := l.opened[name]; known != nil {
		return known[0].doc, known[0].err
	}
	data, err := metaschemas.ReadFile("metaschemas/" + name)
	if err != nil {
		return nil, err
	}
	value, err := source.Parse(name, data)
	if err != nil {
		return nil, err
	}
	doc := l.newDocument(&graph.Document{Name: name, Value: value}, uri, "", opener{})
	l.opened[name] = []outcome{{doc: doc}}
	return doc, nil
}
