package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
)

// ReadYAML yields the documents of a YAML stream, from what Text returns, and holds one in memory
// at a time. Documents with no content, such as the one after a final "---", are left out. It goes
// on after a malformed document, and ends at any other error.
func ReadYAML(name string, in io.Reader, tags Tags) iter.Seq2[*Value, error] {
	return func(yield func(*Value, error) bool) {
		stream := &yamlStream{in: bufio.NewReader(in), next: Pos{name, 1, 1}}
		reader := &yamlReader{tags: tags}
		for {
			start := stream.next
			text, err := stream.document()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(nil, err)
				return
			}
			v, err := reader.read(start, text)
			if v == nil && err == nil {
				continue
			}
			canGoOn := err == nil || IsMalformed(err)
			if !yield(v, err) || !canGoOn {
				return
			}
		}
	}
}

// yamlStream cuts a stream into documents. That takes no parser, since a line that starts with
// "---" or "..." is a marker even in the middle of a string (YAML 1.2, 9.1.2).
type yamlStream struct {
	in   *bufio.Reader
	next Pos    // of the first line that is in no document yet
	held []byte // that line, if it has been read
}

// document returns the text of the next document, with its comments and directives. Its lines end
// in "\n". After the last document, the error is io.EOF.
func (s *yamlStream) document() ([]byte, error) {
	start := s.next
	var text, line []byte
	begun := false // past the comments and directives
	for {
		var err error
		line, err = s.line(line)
		switch {
		case err != nil:
			return nil, err
		case len(line) == 0 && len(text) == 0:
			return nil, io.EOF
		case len(line) == 0:
			return text, nil
		case begun && startMarker.Match(line):
			s.held = line
			return text, nil
		case endMarker.Match(line): // it is left out, since the library can take it for a part of a string
			s.next.Line++
			return text, nil
		case len(text)+len(line) > MaxBytes:
			return nil, noVerdict(start, "the document is larger than the limit of %d MiB; split it", MaxBytes>>20)
		}
		if !begun && line[0] == '%' {
			adaptDirective(line)
		} else if !begun {
			content := bytes.TrimLeft(line, " \t\n")
			begun = len(content) > 0 && content[0] != '#'
		}
		text = append(text, line...)
		s.next.Line++
	}
}

// line returns the next line, in buffer if it can.
func (s *yamlStream) line(buffer []byte) ([]byte, error) {
	if held := s.held; held != nil {
		s.held = nil
		return held, nil
	}
	line, err := AppendLine(buffer[:0], s.in, MaxBytes)
	if content := bytes.TrimRight(line, "\r\n"); len(content) < len(line) {
		line = append(content, '\n')
	}
	// Files that were joined keep their byte-order marks.
	return bytes.TrimPrefix(line, []byte("\uFEFF")), err
}

var (
	startMarker      = regexp.MustCompile(`^---([ \t\n]|$)`)
	endMarker        = regexp.MustCompile(`^\.\.\.([ \t]+(#.*)?)?\n?$`)
	knownDirective   = regexp.MustCompile(`^%(YAML|TAG)\s`)
	versionDirective = regexp.MustCompile(`^%YAML\s+1\.(\d)\s`)
)

// adaptDirective rewrites the directives that the library refuses though YAML allows them (1.2,
// 6.8): any version 1.x becomes 1.1, and an unknown directive a comment.
func adaptDirective(line []byte) {
	if !knownDirective.Match(line) {
		line[0] = '#'
	} else if minor := versionDirective.FindSubmatchIndex(line); minor != nil {
		line[minor[2]] = '1'
	}
}
