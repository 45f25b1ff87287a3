// Package document splits a stream into the documents that it holds, as JSON, and finds the places
// of their values.
//
// A reader goes in, and [Read] yields each [Document], which callers only read. A file events.jsonl of three
// lines gives three documents. If the second has a violation at /id, that document can say at which line and
// column of the file its /id stands.
package document

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// MaxBytes is the size of the largest JSON document, be it a file or a line.
const MaxBytes = 256 << 20

var errTooLarge = fmt.Errorf("a document is larger than the limit of %d MiB", MaxBytes>>20)

const space = " \t\r\n"

// Document is one value to validate.
type Document struct {
	// JSON is the text, which may be malformed. It is good until the next document is read.
	JSON  []byte
	Start source.Pos

	tree      *source.Value // nil unless JSON was made from it
	wholeFile bool          // JSON is the file's own text
	guessed   Syntax        // empty unless the text told the syntax
}

// FromTree returns the document that a tree stands for.
func FromTree(v *source.Value) Document { return Document{JSON: v.JSON(), Start: v.Pos, tree: v} }

// Options say how a file is read.
type Options struct {
	// Syntax may be empty. The file's extension then tells it, and failing that the text.
	Syntax Syntax
	// IgnoreTags passes over the YAML tags that have no meaning in JSON.
	IgnoreTags bool
}

// Read yields the documents of a file. Where one is malformed, it yields a *source.Diagnostic and
// goes on to the next. Any other error ends it.
func Read(name string, r io.Reader, o Options) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		s := &stream{start: source.Pos{File: name, Line: 1, Column: 1}, in: source.Text(r), yield: yield}
		if err := s.read(o); err != nil {
			s.fail(err)
		}
	}
}

type stream struct {
	start   source.Pos
	in      *bufio.Reader
	guessed Syntax
	yield   func(Document, error) bool
}

func (s *stream) read(o Options) (err error) {
	syntax := cmp.Or(o.Syntax, byExtension[strings.ToLower(filepath.Ext(s.start.File))])
	if syntax == "" {
		syntax, s.in, err = guess(s.in)
		if err != nil {
			return err
		}
		s.guessed = syntax
	}
	switch syntax {
	case JSON:
		return s.whole()
	case JSONLines:
		return s.lines()
	case JSONC:
		return s.tree(source.ReadJSONC)
	case TOML:
		return s.tree(source.ReadTOML)
	case YAML:
		return s.yaml(source.Tags{Ignore: o.IgnoreTags, Setting: "--ignore-tags"})
	default:
		return fmt.Errorf("there is no syntax %q; use json, jsonc, jsonl, yaml or toml", syntax)
	}
}

// fail yields an error, and reports whether to go on.
func (s *stream) fail(err error) bool {
	malformed := source.IsMalformed(err)
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && malformed && s.guessed != "" {
		err = source.Errorf(d.Pos, "%s%s", d.Message, guessAdvice(s.guessed))
	}
	return s.yield(Document{}, err) && malformed
}

// json yields a document that was written as JSON, and reports whether to go on.
func (s *stream) json(d Document) bool {
	if err := source.CheckText(d.Start, d.JSON); err != nil {
		return s.fail(err)
	}
	d.guessed = s.guessed
	return s.yield(d, nil)
}

func (s *stream) whole() error {
	text, err := io.ReadAll(io.LimitReader(s.in, MaxBytes+1))
	if err != nil {
		return err
	}
	if len(text) > MaxBytes {
		return errTooLarge
	}
	s.json(Document{JSON: text, Start: s.start, wholeFile: true})
	return nil
}

// lines holds one line in memory at a time.
func (s *stream) lines() (err error) {
	var line []byte
	for pos := s.start; ; pos.Line++ {
		line, err = source.AppendLine(line[:0], s.in, MaxBytes)
		if err != nil || len(line) == 0 {
			return err
		}
		if len(line) > MaxBytes {
			return errTooLarge
		}
		// Files that were joined keep their byte-order marks.
		text := bytes.TrimPrefix(bytes.TrimRight(line, "\r\n"), []byte("\uFEFF"))
		if len(bytes.TrimLeft(text, space)) == 0 {
			continue
		}
		if !s.json(Document{JSON: text, Start: pos}) {
			return nil
		}
	}
}

func (s *stream) tree(read func(string, io.Reader) (*source.Value, error)) error {
	v, err := read(s.start.File, s.in)
	if err != nil {
		return err
	}
	s.yield(FromTree(v), nil)
	return nil
}

func (s *stream) yaml(tags source.Tags) error {
	empty := true
	for v, err := range source.ReadYAML(s.start.File, s.in, tags) {
		empty = false
		// Nearly any text is a YAML string, be it CSV, XML or prose, and most schemas let a string pass.
		isProse := err == nil && v.Unquoted && strings.ContainsAny(v.Text, space)
		if isProse && s.guessed != "" {
			err = source.Errorf(v.Pos, "this text has no key or list, and would be one string; if that is meant, use --input yaml")
		}
		var more bool
		if err != nil {
			more = s.fail(err)
		} else {
			more = s.yield(FromTree(v), nil)
		}
		if !more {
			return nil
		}
	}
	if empty {
		return source.Errorf(s.start, "the file holds no document; write one in it")
	}
	return nil
}
