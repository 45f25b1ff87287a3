package repair

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Quotes has the characters that may start a string.
const Quotes = `"'“”‘’`

const space = " \t\r\n"

// closingQuotes has the characters that may end a string, by the one that starts it.
var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '“': `“”"`, '”': `“”"`, '‘': `‘’'`, '’': `‘’'`}

var escape = regexp.MustCompile(`^\\(["\\/bfnrt]|u[\da-fA-F]{4})`)

// readQuoted reads the string that starts at i. It returns nil, and how far it has come, if that has no one reading.
//
// A quote within a string is text if it is an apostrophe, an inch mark, or one of a pair on one line. So
// `"the "best" one"` is one string, but `"a "b", "c" d"` might be two, and has no reading.
func readQuoted(s string, i int) (d *Draft, end int) {
	opener, size := utf8.DecodeRuneInString(s[i:])
	var mended fixes
	if opener != '"' {
		mended = fixes{"quotes"}
	}
	quotes, text, isInPair := closingQuotes[opener], []byte{'"'}, false
	for i += size; i < len(s); i += size {
		var c rune
		c, size = utf8.DecodeRuneInString(s[i:])
		switch {
		case c == '\\' && isAt(s, i+1, "'“”‘’"):
			c = runeAt(s, i+1)
			size += utf8.RuneLen(c)
			text, mended = utf8.AppendRune(text, c), mended.with("quotes")
		case c == '\\':
			written := escape.FindString(s[i:min(i+len(`\u0000`), len(s))])
			if written == "" {
				return nil, i
			}
			text, size = append(text, written...), len(written)
		case c < ' ':
			if isInPair || !strings.ContainsRune("\n\r\t", c) {
				return nil, i
			}
			text, mended = appendEscaped(text, c), mended.with("line feed")
		case strings.ContainsRune(quotes, c):
			if isInPair && mayEndValue(s, i+size) {
				return nil, i
			}
			isMark := isApostrophe(s, i, isInPair) || (!isInPair && isInchMark(s, i, i+size))
			if !isMark && !isInPair && !opensPair(s, i, i+size) {
				return fromJSON(append(text, '"'), mended), i + size
			}
			if !isMark {
				isInPair = !isInPair
			}
			text, mended = appendEscaped(text, c), mended.with("quotes")
		case c == '"':
			text = appendEscaped(text, c)
		default:
			text = append(text, s[i:i+size]...)
		}
	}
	return nil, len(s)
}

func appendEscaped(dst []byte, c rune) []byte {
	quoted := impl.AppendQuoted(nil, string(c))
	return append(dst, quoted[1:len(quoted)-1]...)
}

// fromJSON makes the draft of a string literal. Invalid UTF-8 in it stays, for the parser to refuse.
func fromJSON(literal []byte, f fixes) *Draft {
	d := &Draft{kind: impl.String, json: string(literal), fixes: f}
	d.text = d.json[1 : len(d.json)-1]
	if strings.Contains(d.text, `\`) && json.Unmarshal(literal, &d.text) != nil {
		return nil
	}
	return d
}

// isApostrophe knows "it's" and, where no pair is open, "the users' files".
func isApostrophe(s string, i int, isInPair bool) bool {
	next := i + utf8.RuneLen(runeAt(s, i))
	if isAt(s, next, " ") && !isInPair {
		next++
	}
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	return isAt(s, i, "'’") && isWordly(before) && isWordly(runeAt(s, next))
}

// isInchMark knows `a 5" nail`. The quote is s[i:end].
func isInchMark(s string, i, end int) bool {
	return isDigit(rune(s[i-1])) && isAt(s, end, " ") && isAlphanumeric(runeAt(s, end+1))
}

func opensPair(s string, i, end int) bool {
	startsComment := strings.HasPrefix(s[end:], "//") || strings.HasPrefix(s[end:], "/*")
	startsText := end < len(s) && !isAt(s, end, space+",:]}") && !startsComment
	return startsText && !isAlphanumeric(rune(s[i-1]))
}

// mayEndValue reports whether what follows a quote, from i on, could follow a string. A comma and a plain word could not.
func mayEndValue(s string, i int) bool {
	i = skipSpace(s, i)
	if !isAt(s, i, ",") {
		return i == len(s) || isAt(s, i, ":]}")
	}
	start := skipSpace(s, i+1)
	return !isLetter(runeAt(s, start)) || IsBareKeyAt(s, start)
}

// bareKeyEnd returns the position after the name without quotes at i.
func bareKeyEnd(s string, i int) int {
	return len(s) - len(strings.TrimLeftFunc(s[i:], func(c rune) bool { return isWordly(c) || strings.ContainsRune("_$-.", c) }))
}

// IsBareKeyAt reports whether a name without quotes, and its colon, stand at i.
func IsBareKeyAt(s string, i int) bool {
	end := bareKeyEnd(s, i)
	return end > i && isAt(s, skipSpace(s, end), ":")
}

// runeAt returns zero at the end of s.
func runeAt(s string, i int) rune {
	if i >= len(s) {
		return 0
	}
	c, _ := utf8.DecodeRuneInString(s[i:])
	return c
}

func isAt(s string, i int, chars string) bool { return strings.ContainsRune(chars, runeAt(s, i)) }

func skipSpace(s string, i int) int { return len(s) - len(strings.TrimLeft(s[i:], space)) }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(c rune) bool { return isLetter(c) || isDigit(c) }

// isWordly takes all beyond ASCII for a letter, but for the curly quotes.
func isWordly(c rune) bool {
	return isAlphanumeric(c) || (c >= utf8.RuneSelf && (c < '‘' || c > '‟'))
}
