package format

// UUID reports whether s is a UUID of RFC 4122 section 3, of any version and variant.
func UUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		hex.skip(s, 0) == 8 && hex.skip(s, 9) == 13 && hex.skip(s, 14) == 18 &&
		hex.skip(s, 19) == 23 && hex.skip(s, 24) == 36
}
