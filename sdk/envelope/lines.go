package envelope

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
)

// ErrLineTooLong says that a line is past the limit of [ReadLines].
var ErrLineTooLong = errors.New("the line is too long")

// Line is a document of a JSON Lines stream.
type Line[T any] struct {
	Number int // from 1
	Value  T
}

// LineError says which line of a JSON Lines stream could not be read or written.
type LineError struct {
	Line int // from 1
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns Err.
func (e *LineError) Unwrap() error { return e.Err }

// ReadLines yields the validated documents of a JSON Lines stream, each as soon as its line ends. It
// skips blank lines and a byte-order mark, and accepts CRLF. Each error is a [*LineError]. After a
// bad line it goes on, and after an error from r it stops.
//
// It holds one line at a time, of at most [DefaultMaxBytes], or more if the schema's
// x-maxRequestBodyBytes needs it. A longer one is skipped, with [ErrLineTooLong].
func ReadLines[T Document, P Pointer[T]](r io.Reader, options ...Option) iter.Seq2[Line[T], error] {
	l := newLimits(options)
	lines := lineReader{in: bufio.NewReader(r), limit: textLimit[T](l)}
	return func(yield func(Line[T], error) bool) {
		for !lines.ended {
			text, err := lines.next()
			line := Line[T]{Number: lines.number}
			if err == nil {
				if len(bytes.Trim(text, space)) == 0 {
					continue
				}
				line.Value, err = accept[T, P](text, l)
			}
			if err != nil {
				err = &LineError{Line: line.Number, Err: err}
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

// lineReader differs from bufio.Scanner in that it can go on after a line that is too long.
type lineReader struct {
	in       *bufio.Reader
	limit    int
	buffer   []byte
	number   int
	skipping bool // the rest of a long line is still to be read
	ended    bool
}

// next returns the next line without its ending. It is valid until the next call.
func (l *lineReader) next() ([]byte, error) {
	if !l.skipping {
		l.number++
	}
	l.buffer = l.buffer[:0]
	for {
		part, err := l.in.ReadSlice('\n')
		unfinished := errors.Is(err, bufio.ErrBufferFull)
		l.ended = err != nil && !unfinished
		if l.ended && err != io.EOF {
			return nil, err
		}
		if l.skipping {
			l.skipping = unfinished
			if unfinished {
				continue
			}
			return nil, nil
		}
		l.buffer = append(l.buffer, part...)
		text := bytes.TrimSuffix(bytes.TrimSuffix(l.buffer, []byte("\n")), []byte("\r"))
		if l.number == 1 {
			text = bytes.TrimPrefix(text, []byte("\uFEFF"))
		}
		if len(text) > l.limit {
			// Reported before the rest is read, since a line may never end.
			l.skipping = unfinished
			return nil, fmt.Errorf("%w: it has more than %d bytes; raise the limit with envelope.MaxBytes", ErrLineTooLong, l.limit)
		}
		if !unfinished {
			return text, nil
		}
	}
}

// WriteLines validates each value and writes it as one line, with one call of Write. It stops at the
// first failure, with a [*LineError], and writes no part of an invalid value.
func WriteLines[T Document](w io.Writer, values iter.Seq[T]) error {
	var (
		line   []byte
		number int
		err    error
	)
	for v := range values {
		number++
		line, err = encode(line[:0], v)
		if err == nil {
			line = append(line, '\n')
			_, err = w.Write(line)
		}
		if err != nil {
			return &LineError{Line: number, Err: err}
		}
	}
	return nil
}
