// Package document splits a stream into the documents that it holds, as JSON, and finds the places
// of their values.
package document

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/schemagen-go/schemagen/gen/internal/source"
)

// asUTF8 returns the text of r without a byte-order mark, and converted if it is UTF-16.
func asUTF8(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	start, err := in.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(start, []byte("\xef\xbb\xbf")):
		_, err = in.Discard(3)
		return in, err
	case string(start) == "\xff\xfe\x00\x00" || string(start) == "\x00\x00\xfe\xff":
		return nil, errors.New("it is UTF-32, which must be saved as UTF-8")
	case bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")):
		converted := &utf16Reader{in: in, mark: string(start[:2])}
		_, err = in.Discard(2)
		return bufio.NewReader(converted), err
	// Without a mark, the zero half of the first character gives UTF-16 away (YAML 1.2, 5.2).
	case len(start) >= 2 && start[0] != 0 && start[1] == 0:
		return bufio.NewReader(&utf16Reader{in: in, mark: "\xff\xfe"}), nil
	case len(start) >= 2 && start[0] == 0 && start[1] != 0:
		return bufio.NewReader(&utf16Reader{in: in, mark: "\xfe\xff"}), nil
	}
	return in, nil
}

// utf16Reader converts a piece at a time. Broken text is an error, never a replacement character.
type utf16Reader struct {
	in    *bufio.Reader
	mark  string // the byte-order mark
	ready []byte
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	if len(r.ready) == 0 {
		piece, err := r.in.Peek(4096)
		if len(piece) == 0 || err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if err == nil {
			high := piece[len(piece)-1]
			if r.mark == "\xfe\xff" {
				high = piece[len(piece)-2]
			}
			if high&0xfc == 0xd8 { // the pair goes with the next piece
				piece = piece[:len(piece)-2]
			}
		}
		if r.ready, err = source.ToUTF8(append([]byte(r.mark), piece...)); err != nil {
			return 0, errors.New("it is broken UTF-16, which must be saved again as UTF-8")
		}
		if _, err := r.in.Discard(len(piece)); err != nil {
			return 0, err
		}
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}
