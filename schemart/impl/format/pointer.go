package format

// JSONPointer reports whether s is a JSON Pointer of RFC 6901 section 5.
func JSONPointer(s string) bool {
	for i := range len(s) {
		if s[i] == '~' && at(s, i+1) != '0' && at(s, i+1) != '1' {
			return false
		}
	}
	return s == "" || s[0] == '/'
}

// RelativeJSONPointer reports whether s is a Relative JSON Pointer as drafts 7 and 2019-09 have it.
func RelativeJSONPointer(s string) bool {
	rest, ok := cutInteger(s)
	return ok && (rest == "#" || JSONPointer(rest))
}

// RelativeJSONPointer2020 is RelativeJSONPointer with the index shift of draft 2020-12, as in "0-1".
func RelativeJSONPointer2020(s string) bool {
	rest, ok := cutInteger(s)
	if sign := at(rest, 0); ok && (sign == '+' || sign == '-') {
		return RelativeJSONPointer(rest[1:])
	}
	return RelativeJSONPointer(s)
}

// cutInteger removes a non-negative integer that has no leading zero.
func cutInteger(s string) (rest string, ok bool) {
	n := digit.skip(s, 0)
	padded := n > 1 && s[0] == '0'
	return s[n:], n > 0 && !padded
}
