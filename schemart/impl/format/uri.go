package format

import (
	"strings"
	"unicode/utf8"
)

// URI reports whether s is a URI of RFC 3986, which has a scheme.
func URI(s string) bool { return reference(s, true, asciiOnly) }

// URIReference reports whether s is a URI or a relative reference of RFC 3986.
func URIReference(s string) bool { return reference(s, false, asciiOnly) }

// IRI reports whether s is an IRI of RFC 3987, which has a scheme.
func IRI(s string) bool { return reference(s, true, ucschar) }

// IRIReference reports whether s is an IRI or a relative reference of RFC 3987.
func IRIReference(s string) bool { return reference(s, false, ucschar) }

// repertoire says which characters beyond ASCII may stand unescaped (RFC 3987 section 2.2).
type repertoire uint8

const (
	asciiOnly repertoire = iota
	ucschar
	ucscharOrPrivate
)

func (p repertoire) has(r rune) bool {
	switch {
	case r < 0xA0, 0xFDD0 <= r && r <= 0xFDEF, 0xFFF0 <= r && r <= 0xFFFF,
		r&0xFFFE == 0xFFFE, 0xE0000 <= r && r <= 0xE0FFF:
		return false
	case 0xE000 <= r && r <= 0xF8FF, r >= 0xF0000:
		return p == ucscharOrPrivate
	}
	return p != asciiOnly
}

// span returns the end of the run, from i, of members of c, members of p and percent escapes.
func span(s string, i int, c class, p repertoire) int {
	for {
		i = c.skip(s, i)
		switch b := at(s, i); {
		case b == '%' && classes[at(s, i+1)]&classes[at(s, i+2)]&hex != 0:
			i += 3
		case b >= utf8.RuneSelf:
			// Invalid UTF-8 decodes to U+FFFD, which is in no repertoire.
			r, size := utf8.DecodeRuneInString(s[i:])
			if !p.has(r) {
				return i
			}
			i += size
		default:
			return i
		}
	}
}

func reference(s string, needScheme bool, p repertoire) bool {
	i := scheme.skip(s, 0)
	switch {
	case at(s, i) == ':' && classes[s[0]]&alpha != 0:
		i++
	case needScheme, at(s, span(s, 0, noColon, p)) == ':':
		return false
	default:
		i = 0
	}
	if at(s, i) == '/' && at(s, i+1) == '/' {
		i = authority(s, i+2, p)
		if i == len(s) {
			return true
		}
		if b := s[i]; b != '/' && b != '?' && b != '#' {
			return false
		}
	}
	i = span(s, i, pathChar, p)
	if at(s, i) == '?' {
		inQuery := p
		if p == ucschar {
			inQuery = ucscharOrPrivate
		}
		i = span(s, i, queryChar, inQuery)
	}
	if at(s, i) == '#' {
		i = span(s, i+1, queryChar, p)
	}
	return i == len(s)
}

// authority returns the end of the longest authority that starts at start.
func authority(s string, start int, p repertoire) int {
	// Most authorities are a bare host, so that is read first and reconsidered on a ":" or "@".
	i := span(s, start, regName, p)
	if b := at(s, i); b == ':' || b == '@' {
		if end := span(s, i, userinfo, p); at(s, end) == '@' {
			start = end + 1
			i = span(s, start, regName, p)
		}
	}
	if i == start && at(s, i) == '[' {
		end := userinfo.skip(s, i+1)
		if at(s, end) != ']' || !ipLiteral(s[i+1:end]) {
			return i
		}
		i = end + 1
	}
	if at(s, i) == ':' {
		i = digit.skip(s, i+1)
	}
	return i
}

// ipLiteral checks what stands between brackets, given that it is all of the class userinfo.
func ipLiteral(s string) bool {
	if at(s, 0)|0x20 != 'v' {
		return IPv6(s)
	}
	dot := hex.skip(s, 1)
	return dot > 1 && at(s, dot) == '.' && dot+1 < len(s)
}

// URITemplate reports whether s is a URI template of RFC 6570, at any level.
func URITemplate(s string) bool {
	for i := 0; ; i++ {
		i = span(s, i, literal, ucscharOrPrivate)
		if at(s, i) != '{' {
			return i == len(s)
		}
		if strings.IndexByte("+#./;?&=,!@|", at(s, i+1)) >= 0 {
			i++
		}
		for more := true; more; more = at(s, i) == ',' {
			var ok bool
			i, ok = varspec(s, i+1)
			if !ok {
				return false
			}
		}
		if at(s, i) != '}' {
			return false
		}
	}
}

// varspec reads a variable's dotted name and its modifier.
func varspec(s string, i int) (end int, ok bool) {
	for {
		end = span(s, i, varchar, asciiOnly)
		if end == i {
			return end, false
		}
		i = end + 1
		switch at(s, end) {
		case '.':
		case '*':
			return i, true
		case ':':
			end = digit.skip(s, i)
			return end, end > i && end-i <= 4 && s[i] != '0'
		default:
			return end, true
		}
	}
}
