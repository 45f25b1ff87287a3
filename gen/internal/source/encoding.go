package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// ToUTF8 drops a byte-order mark and converts UTF-16, with or without one. Anything else is
// returned as it is, valid UTF-8 or not. The error is a *Diagnostic whose Pos has no File.
func ToUTF8(data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return data[3:], nil
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return nil, Errorf(Pos{Line: 1, Column: 1}, "the file is in UTF-32; save it as UTF-8")
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return fromUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return fromUTF16(data[2:], binary.BigEndian)
	// Without a mark, the zero half of the first character gives UTF-16 away (YAML 1.2, 5.2).
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian)
	}
	return data, nil
}

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			var low rune
			if len(data) >= 4 {
				data = data[2:]
				low = rune(order.Uint16(data))
			}
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
				return nil, Errorf(endOf("", text), "invalid UTF-16: half of a surrogate pair; save the file as UTF-8")
			}
		}
		text = utf8.AppendRune(text, r)
	}
	if len(data) > 0 {
		return nil, Errorf(endOf("", text), "invalid UTF-16: the file ends within a character; save it as UTF-8")
	}
	return text, nil
}

// decode returns a file's text as valid UTF-8 whose lines end in "\n".
func decode(name string, data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, Errorf(Pos{File: name}, "the file is larger than the limit of %d MiB; split it", MaxBytes>>20)
	}
	text, err := ToUTF8(data)
	if err != nil {
		var d *Diagnostic
		if errors.As(err, &d) {
			d.Pos.File = name
		}
		return nil, err
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if utf8.Valid(text) {
		return text, nil
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return nil, Errorf(endOf(name, text[:i]), "invalid UTF-8 (byte 0x%02X); save the file as UTF-8", text[i])
		}
		i += size
	}
}

// endOf returns the position that follows text.
func endOf(name string, text []byte) Pos {
	lastLine := text[bytes.LastIndexByte(text, '\n')+1:]
	return Pos{name, 1 + bytes.Count(text, []byte("\n")), 1 + utf8.RuneCount(lastLine)}
}
