package format

import "strings"

// Base64 reports whether s is what RFC 4648 section 4 encodes some bytes as: it has its padding, no line breaks, and
// zeros in the bits that are left over. So decoding and encoding give s again.
func Base64(s string) bool {
	if len(s)%4 != 0 {
		return false
	}
	end := sextet.skip(s, 0)
	switch s[end:] {
	case "":
		return true
	case "=":
		return strings.IndexByte("AEIMQUYcgkosw048", s[end-1]) >= 0
	case "==":
		return strings.IndexByte("AQgw", s[end-1]) >= 0
	default:
		return false
	}
}
