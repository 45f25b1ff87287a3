package format

import (
	"strings"
	"unicode/utf8"
)

// The limits of RFC 5321 section 4.5.3.1, in bytes. A path has 256, two of them angle brackets.
const (
	maxLocalPart = 64
	maxMailbox   = 254
)

// Email reports whether s is a Mailbox of RFC 5321 section 4.1.2.
func Email(s string) bool {
	domain, ok := CutLocalPart(s, false)
	return ok && MailDomain(domain)
}

// CutLocalPart checks a mailbox's length and local part, and returns what follows the "@". With
// international set, bytes beyond ASCII count as text (RFC 6531 section 3.3).
func CutLocalPart(s string, international bool) (domain string, ok bool) {
	if len(s) > maxMailbox {
		return "", false
	}
	var end int
	if at(s, 0) == '"' {
		end = quotedString(s, international)
	} else {
		end = dotString(s, international)
	}
	if end == 0 || end > maxLocalPart || at(s, end) != '@' {
		return "", false
	}
	return s[end+1:], true
}

// dotString returns the end of the dotted atoms that start s, or 0 if an atom is empty.
func dotString(s string, international bool) int {
	for i := 0; ; {
		end := atext.skip(s, i)
		for international && at(s, end) >= utf8.RuneSelf {
			end = atext.skip(s, end+1)
		}
		if end == i {
			return 0
		}
		if at(s, end) != '.' {
			return end
		}
		i = end + 1
	}
}

// quotedString returns the end of the quoted string that starts s, or 0 if it is malformed.
func quotedString(s string, international bool) int {
	for i := 1; i < len(s); i++ {
		b := s[i]
		switch {
		case b == '"':
			return i + 1
		case b == '\\':
			i++
			b = at(s, i)
		case b >= utf8.RuneSelf && international:
			continue
		}
		if b < ' ' || b > '~' {
			return 0
		}
	}
	return 0
}

// MailDomain reports whether s is a host name or an address literal of RFC 5321 section 4.1.3.
func MailDomain(s string) bool {
	if at(s, 0) != '[' {
		return Hostname(s)
	}
	address, closed := strings.CutSuffix(s[1:], "]")
	const tag = "IPv6:" // the only one that is registered
	if len(address) > len(tag) && strings.EqualFold(address[:len(tag)], tag) {
		return closed && IPv6(address[len(tag):])
	}
	return closed && dottedQuad(address, true)
}
