package stream

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// What character returns where it has none.
const (
	incomplete rune = -1
	malformed  rune = -2
)

// character reads one that is escaped, or is not plain ASCII. Each shorter start of the text was incomplete.
func character(text []byte) rune {
	switch {
	case text[0] == '\\':
		return escape(text)
	case text[0] < ' ':
		return malformed
	case !utf8.FullRune(text):
		return incomplete
	}
	r, size := utf8.DecodeRune(text)
	if size == 1 {
		return malformed
	}
	return r
}

func escape(text []byte) rune {
	const pair = `\uXXXX\uXXXX`
	last, wanted := text[len(text)-1], pair[len(text)-1]
	if i := strings.IndexByte(`"\/bfnrt`, last); len(text) == 2 && i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i])
	}
	isDigit := wanted == 'X' && strings.IndexByte("0123456789abcdefABCDEF", last) >= 0
	if !isDigit && (last != wanted || wanted == 'X') {
		return malformed
	}
	unit := func(at int) rune {
		n, _ := strconv.ParseUint(string(text[at:at+4]), 16, 16) // these are four digits
		return rune(n)
	}
	switch len(text) {
	case len(pair) / 2:
		r := unit(2)
		if !utf16.IsSurrogate(r) {
			return r
		}
		if isSecondHalf := r >= 0xDC00; isSecondHalf {
			return malformed
		}
	case len(pair):
		if r := utf16.DecodeRune(unit(2), unit(8)); r != utf8.RuneError {
			return r
		}
		return malformed
	}
	return incomplete
}

// numberPart is where in a number the last byte stood.
type numberPart uint8

const (
	notNumber numberPart = iota
	beforeNumber
	atMinus
	atZero
	inWhole
	atPoint
	inFraction
	atE
	atExponentSign
	inExponent
)

func (p numberPart) mayEnd() bool {
	return p == atZero || p == inWhole || p == inFraction || p == inExponent
}

func (p numberPart) after(c byte) numberPart {
	isDigit, atStart := c >= '0' && c <= '9', p == beforeNumber || p == atMinus
	switch {
	case c == '-' && p == beforeNumber:
		return atMinus
	case c == '0' && atStart:
		return atZero
	case isDigit && (atStart || p == inWhole):
		return inWhole
	case c == '.' && (p == atZero || p == inWhole):
		return atPoint
	case isDigit && (p == atPoint || p == inFraction):
		return inFraction
	case (c == 'e' || c == 'E') && p.mayEnd() && p != inExponent:
		return atE
	case (c == '+' || c == '-') && p == atE:
		return atExponentSign
	case isDigit && p >= atE:
		return inExponent
	}
	return notNumber
}
