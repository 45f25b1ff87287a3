package document

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/source"
)

// MaxBytes is the size of the largest JSON document, be it a file or a line.
const MaxBytes = 256 << 20

var errTooLarge = fmt.Errorf("a document is larger than the limit of %d MiB", MaxBytes>>20)

// Extensions lists those that say how a file is read.
var Extensions = []string{".json", ".jsonc", ".jsonl", ".ndjson", ".yaml", ".yml"}

// Document is one value to validate.
type Document struct {
	// JSON is the text, which may be malformed. It is good until the next document is read.
	JSON  []byte
	Start source.Pos
	tree  *source.Value // nil unless JSON was made from it
}

// Read yields the documents of a file, and ends with the first error. That is a *source.Diagnostic
// where the text cannot be parsed. The extension of name tells the syntax, and failing that the text.
func Read(name string, r io.Reader) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		in, err := asUTF8(r)
		if err == nil {
			s := stream{name: name, in: in, yield: func(d Document) bool { return yield(d, nil) }}
			err = s.read()
		}
		if err != nil {
			yield(Document{}, err)
		}
	}
}

type stream struct {
	name  string
	in    *bufio.Reader
	yield func(Document) bool
}

func (s *stream) read() error {
	switch strings.ToLower(filepath.Ext(s.name)) {
	case ".json":
		return s.whole()
	case ".jsonl", ".ndjson":
		return s.lines()
	case ".yaml", ".yml":
		return s.trees(source.ParseYAML)
	case ".jsonc":
		return s.trees(func(name string, text []byte) ([]*source.Value, error) {
			v, err := source.Parse(name, text)
			return []*source.Value{v}, err
		})
	}
	return s.guess()
}

// guess tells the syntax from the first two lines that are not blank.
func (s *stream) guess() error {
	var head []byte
	var lines [2][]byte
	for n := 0; n < len(lines); {
		from := len(head)
		var err error
		if head, err = appendLine(head, s.in); err != nil {
			return err
		}
		if lines[n] = bytes.Trim(head[from:], space); len(lines[n]) > 0 || len(head) == from {
			n++
		}
	}
	s.in = bufio.NewReader(io.MultiReader(bytes.NewReader(head), s.in))
	switch first, second := lines[0], lines[1]; {
	case len(first) == 0:
		return s.whole()
	case bytes.HasPrefix(second, []byte("---")):
		return s.trees(source.ParseYAML)
	case json.Valid(first) && len(second) > 0:
		return s.lines()
	case json.Valid(first) || strings.IndexByte("{[/", first[0]) >= 0:
		return s.whole()
	default:
		return s.trees(source.ParseYAML)
	}
}

const space = " \t\r\n"

func (s *stream) all() ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(s.in, MaxBytes+1))
	if len(text) > MaxBytes {
		return nil, errTooLarge
	}
	return text, err
}

func (s *stream) whole() error {
	text, err := s.all()
	if err == nil {
		s.yield(Document{JSON: text, Start: source.Pos{File: s.name, Line: 1, Column: 1}})
	}
	return err
}

// lines holds one line in memory at a time.
func (s *stream) lines() (err error) {
	var line []byte
	for n := 1; ; n++ {
		if line, err = appendLine(line[:0], s.in); err != nil || len(line) == 0 {
			return err
		}
		// Files that were joined keep their byte-order marks.
		text := bytes.TrimPrefix(bytes.TrimRight(line, "\r\n"), []byte("\uFEFF"))
		if len(bytes.TrimLeft(text, space)) > 0 && !s.yield(Document{JSON: text, Start: source.Pos{File: s.name, Line: n, Column: 1}}) {
			return nil
		}
	}
}

// appendLine appends a line with its LF, CRLF or CR, and nothing at the end of the text.
func appendLine(dst []byte, in *bufio.Reader) ([]byte, error) {
	for afterCR := false; ; {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return dst, nil
		} else if err != nil {
			return nil, err
		}
		// Neither this nor Discard can fail on what is buffered.
		piece, _ := in.Peek(in.Buffered())
		if afterCR && piece[0] != '\n' {
			return dst, nil
		}
		if i := bytes.IndexAny(piece, "\r\n"); i >= 0 {
			piece = piece[:i+1]
		}
		if len(dst)+len(piece) > MaxBytes {
			return nil, errTooLarge
		}
		dst = append(dst, piece...)
		_, _ = in.Discard(len(piece))
		if afterCR = dst[len(dst)-1] == '\r'; dst[len(dst)-1] == '\n' {
			return dst, nil
		}
	}
}

func (s *stream) trees(parse func(string, []byte) ([]*source.Value, error)) error {
	text, err := s.all()
	if err != nil {
		return err
	}
	values, err := parse(s.name, text)
	if err != nil {
		return err
	}
	if len(values) == 0 {
		return source.Errorf(source.Pos{File: s.name, Line: 1, Column: 1}, "the file holds no document; write one in it")
	}
	for _, v := range values {
		if !s.yield(FromTree(v)) {
			break
		}
	}
	return nil
}

// FromTree returns the document that a tree stands for.
func FromTree(v *source.Value) Document { return Document{JSON: v.JSON(), Start: v.Pos, tree: v} }
