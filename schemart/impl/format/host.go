package format

import "strings"

// The limits of the DNS on a name's text and on each label (RFC 1035 section 2.3.4).
const (
	MaxHostname = 253
	MaxLabel    = 63
)

// Hostname reports whether s is a host name of RFC 1123 section 2.1, with no trailing dot.
func Hostname(s string) bool {
	if len(s) > MaxHostname {
		return false
	}
	for i := 0; ; {
		end := ldh.skip(s, i)
		if end == i || end-i > MaxLabel || s[i] == '-' || s[end-1] == '-' {
			return false
		}
		if at(s, end) != '.' {
			return end == len(s)
		}
		i = end + 1
	}
}

// IPv4 reports whether s is a dotted quad. Leading zeros are refused, since some read them as octal.
func IPv4(s string) bool { return dottedQuad(s, false) }

func dottedQuad(s string, leadingZeros bool) bool {
	for i, parts := 0, 1; ; parts++ {
		end := digit.skip(s, i)
		n := end - i
		if n == 0 || n > 3 {
			return false
		}
		tooLarge := n == 3 && s[i:end] > "255"
		padded := n > 1 && s[i] == '0'
		if tooLarge || (padded && !leadingZeros) {
			return false
		}
		if at(s, end) != '.' {
			return parts == 4 && end == len(s)
		}
		i = end + 1
	}
}

// IPv6 reports whether s is an address of RFC 4291 section 2.2, with no zone or prefix length.
func IPv6(s string) bool {
	s, elided := strings.CutPrefix(s, "::")
	groups := 0
	for s != "" {
		n := hex.skip(s, 0)
		if at(s, n) == '.' && IPv4(s) {
			groups += 2
			break
		}
		if n == 0 || n > 4 {
			return false
		}
		groups++
		s = s[n:]
		switch {
		case s == "":
		case !elided && strings.HasPrefix(s, "::"):
			s, elided = s[2:], true
		case len(s) > 1 && s[0] == ':':
			s = s[1:]
		default:
			return false
		}
	}
	if elided {
		return groups < 8
	}
	return groups == 8
}
