package impl

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart"
)

// syntaxError places a message at an offset of the padded text src.
func syntaxError(src string, offset int, message string) *schemart.SyntaxError {
	before := src[:offset]
	return &schemart.SyntaxError{
		Line:    1 + strings.Count(before, "\n"),
		Column:  1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
		Offset:  offset,
		Message: message,
	}
}

func truncated(src, wanted string) error {
	err := syntaxError(src, len(src)-len(padding), "unexpected end of input; expected "+wanted)
	err.Truncated = true
	return err
}

// unexpected explains why the text at offset i is not what was wanted, naming the usual causes.
func unexpected(src string, i int, wanted string) error {
	rest := src[i : len(src)-len(padding)]
	hasPrefix := func(prefixes ...string) bool {
		for _, p := range prefixes {
			if strings.HasPrefix(rest, p) {
				return true
			}
		}
		return false
	}
	r, size := utf8.DecodeRuneInString(rest)
	var message string
	switch {
	case rest == "":
		return truncated(src, wanted)
	case hasPrefix("//", "/*", "#"):
		message = "JSON has no comments; remove this one"
	case i == 0 && r == '\uFEFF':
		message = "JSON has no byte-order mark; remove it"
	case i == 0 && hasPrefix("\xff\xfe", "\xfe\xff"):
		message = "the text is UTF-16; JSON must be UTF-8"
	case hasPrefix("'", "“"):
		message = `strings take plain double quotes ("); expected ` + wanted
	case hasPrefix("NaN", "Infinity"):
		message = "JSON has no NaN or Infinity"
	case r == utf8.RuneError && size == 1:
		message = "invalid UTF-8"
	default:
		message = fmt.Sprintf("unexpected %s; expected %s", strconv.QuoteRune(r), wanted)
	}
	return syntaxError(src, i, message)
}

// stringFault explains the fault that scanString found at offset i.
func stringFault(src string, i int) error {
	rest := src[i : len(src)-len(padding)]
	switch {
	case rest == "" || !utf8.FullRuneInString(rest) || isCutEscape(rest):
		return truncated(src, "the rest of a string")
	case rest[0] < ' ':
		return syntaxError(src, i, fmt.Sprintf("a string holds a raw control character; write it as %s, or close the string",
			appendEscape(nil, rest[0])))
	case rest[0] != '\\':
		return syntaxError(src, i, "invalid UTF-8")
	case rest[1] == 'u' && hex4(src, i+2) >= 0:
		return syntaxError(src, i, rest[:6]+" is half of a surrogate pair, which is no character")
	default:
		return syntaxError(src, i, `invalid escape; write a backslash as \\`)
	}
}

// isCutEscape reports whether rest, the end of the input, is the start of a valid escape.
func isCutEscape(rest string) bool {
	for _, whole := range [...]string{`\u0000`, `\ud800\udc00`} {
		if len(rest) < len(whole) && rest[0] == '\\' {
			if _, size := escapeAt(rest+whole[len(rest):]+padding, 0); size > len(rest) {
				return true
			}
		}
	}
	return false
}

// numberFault explains a form of scanNumber that is not a number, which ends at offset i.
func numberFault(src string, i int, form numberForm) error {
	switch {
	case form == longNumber:
		return &schemart.LimitError{Limit: "number length", Max: maxNumberLength}
	case form == longExponent:
		return &schemart.LimitError{Limit: "exponent digits", Max: maxExponentDigits}
	case isDigit(src[i]):
		return syntaxError(src, i-1, "a number has a leading zero; remove it")
	default:
		return unexpected(src, i, "a digit")
	}
}
