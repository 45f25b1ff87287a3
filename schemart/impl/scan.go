package impl

import (
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// padding follows every text that is scanned. No token may hold a zero byte, so scanners stop at
// it without testing for the end, and may load a whole word anywhere before it.
const padding = "\x00\x00\x00\x00\x00\x00\x00\x00"

// padded returns the one copy that is made of an input.
func padded(data []byte) string {
	var b strings.Builder
	b.Grow(len(data) + len(padding))
	b.Write(data)
	b.WriteString(padding)
	return b.String()
}

func skipSpace(s string, i int) int {
	for isSpace(paddedByte(s, i)) {
		i++
	}
	return i
}

func isSpace(c byte) bool { return c <= ' ' && 1<<c&uint64(1<<' '|1<<'\n'|1<<'\t'|1<<'\r') != 0 }

func isDigit(c byte) bool { return c-'0' <= 9 }

// nextSpecial is plainUntil for a padded text.
func nextSpecial(s string, i int) int {
	for {
		if m := special(paddedWord(s, i)); m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
		i += 8
	}
}

// scanString checks a string's content from i on. It returns the offset of the closing quote, or
// of the fault.
func scanString(s string, i int) (end int, escaped, ok bool) {
	for {
		i = nextSpecial(s, i)
		switch c := s[i]; {
		case c == '"':
			return i, escaped, true
		case c == '\\':
			_, size := escapeAt(s, i)
			if size == 0 {
				return i, true, false
			}
			i, escaped = i+size, true
		case c < ' ':
			return i, escaped, false
		default:
			for s[i] >= utf8.RuneSelf {
				size := 2
				if s[i]-0xc2 > 0xdf-0xc2 || s[i+1]&0xc0 != 0x80 {
					_, size = utf8.DecodeRuneInString(s[i:])
				}
				if size == 1 {
					return i, escaped, false
				}
				i += size
			}
		}
	}
}

// escapeAt reads the escape at s[i]. Its size is zero if it is malformed or half a surrogate pair,
// which no UTF-8 string can hold.
func escapeAt(s string, i int) (r rune, size int) {
	switch c := s[i+1]; c {
	case '"', '\\', '/':
		return rune(c), 2
	case 'n':
		return '\n', 2
	case 't':
		return '\t', 2
	case 'r':
		return '\r', 2
	case 'b':
		return '\b', 2
	case 'f':
		return '\f', 2
	case 'u':
		r = hex4(s, i+2)
		if r >= 0 && !utf16.IsSurrogate(r) {
			return r, 6
		}
		if r >= 0 && s[i+6] == '\\' && s[i+7] == 'u' {
			r = utf16.DecodeRune(r, hex4(s, i+8))
			if r != utf8.RuneError {
				return r, 12
			}
		}
	}
	return 0, 0
}

// hex4 reads four hex digits, or returns -1.
func hex4(s string, i int) rune {
	var r rune
	for _, c := range []byte(s[i : i+4]) {
		switch lower := c | 0x20; {
		case isDigit(c):
			r = r<<4 | rune(c-'0')
		case 'a' <= lower && lower <= 'f':
			r = r<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return r
}

// appendUnescaped appends the string content s[start:end], which scanString has checked.
func appendUnescaped(dst []byte, s string, start, end int) []byte {
	for {
		n := strings.IndexByte(s[start:end], '\\')
		if n < 0 {
			return append(dst, s[start:end]...)
		}
		r, size := escapeAt(s, start+n)
		dst = utf8.AppendRune(append(dst, s[start:start+n]...), r)
		start += n + size
	}
}

// numberForm is what scanNumber finds.
type numberForm uint8

const (
	digitsOnly numberForm = iota
	withFractionOrExponent
	malformedNumber
	longNumber
	longExponent
)

// scanNumber returns the end of the number at s[start], or the offset of its fault.
func scanNumber(s string, start int) (int, numberForm) {
	i, form := start, digitsOnly
	if s[i] == '-' {
		i++
	}
	switch {
	case !isDigit(s[i]):
		return i, malformedNumber
	case s[i] == '0':
		i++
		if isDigit(s[i]) {
			return i, malformedNumber
		}
	default:
		i = skipDigits(s, i)
	}
	if s[i] == '.' {
		i++
		if !isDigit(s[i]) {
			return i, malformedNumber
		}
		i, form = skipDigits(s, i), withFractionOrExponent
	}
	if s[i]|0x20 == 'e' {
		i++
		if s[i] == '+' || s[i] == '-' {
			i++
		}
		if !isDigit(s[i]) {
			return i, malformedNumber
		}
		for s[i] == '0' {
			i++
		}
		first := i
		i, form = skipDigits(s, i), withFractionOrExponent
		if i-first > maxExponentDigits {
			return i, longExponent
		}
	}
	if i-start > maxNumberLength {
		return i, longNumber
	}
	return i, form
}

func skipDigits(s string, i int) int {
	for isDigit(s[i]) {
		i++
	}
	return i
}
