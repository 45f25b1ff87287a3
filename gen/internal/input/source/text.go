package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the text of r: without a byte-order mark, and converted if the mark is UTF-16's.
// All other bytes pass unchanged, for CheckText to judge.
func Text(r io.Reader) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
}

// CheckText refuses bytes that are not UTF-8 text. They begin at start.
func CheckText(start Pos, text []byte) error {
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return noVerdict(After(start, text[:i]), "the file is not UTF-8 text, since it has a zero byte; save it as UTF-8")
	}
	if utf8.Valid(text) {
		return nil
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return Errorf(After(start, text[:i]), "invalid UTF-8 (byte 0x%02X); save the file as UTF-8", text[i])
		}
		i += size
	}
}

// After returns the position that follows text, which begins at start.
func After(start Pos, text []byte) Pos {
	end := start
	if lastBreak := bytes.LastIndexAny(text, "\r\n"); lastBreak >= 0 {
		end.Line += bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
		end.Column = 1
		text = text[lastBreak+1:]
	}
	end.Column += utf8.RuneCount(text)
	return end
}

// AppendLine appends a line with its LF, CRLF or CR, and nothing at the end of the text. It stops
// early once dst is longer than limit.
func AppendLine(dst []byte, in *bufio.Reader, limit int) ([]byte, error) {
	afterCR := false
	for len(dst) <= limit {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		// Neither this nor Discard can fail on what is buffered.
		piece, _ := in.Peek(in.Buffered())
		if afterCR && piece[0] != '\n' {
			break
		}
		if i := bytes.IndexAny(piece, "\r\n"); i >= 0 {
			piece = piece[:i+1]
		}
		dst = append(dst, piece...)
		_, _ = in.Discard(len(piece))
		last := dst[len(dst)-1]
		if last == '\n' {
			break
		}
		afterCR = last == '\r'
	}
	return dst, nil
}

// readAll returns the rest of a file, as valid UTF-8 whose lines end in "\n".
func readAll(name string, in io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(text) > limit {
		return nil, fileTooLarge(name, limit)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, CheckText(Pos{name, 1, 1}, text)
}
