// Package format checks the string formats that need no Unicode tables. Every check takes time
// linear in its input and allocates nothing.
//
// A string goes in and a verdict comes out: IPv4("10.0.0.1") is true, and IPv4("10.0.0.256") is false.
package format

// class is a set of the ASCII character classes that the grammars name.
type class uint16

const (
	alpha     class = 1 << iota
	digit           // 0-9
	hex             // either case
	ldh             // letter, digit or hyphen
	atext           // RFC 5322 section 3.2.3
	scheme          // RFC 3986 section 3.1, after the first letter
	regName         // unreserved and sub-delims
	userinfo        // regName and ":"
	noColon         // regName and "@": the first segment of a relative path
	pathChar        // pchar and "/"
	queryChar       // pathChar and "?"
	literal         // RFC 6570 section 2.1, with the apostrophe that its errata restore
	varchar         // RFC 6570 section 2.3
	sextet          // RFC 4648 section 4, without the padding
)

var classes = func() (table [256]class) {
	const (
		letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789"
		alnum   = letters + digits
		name    = alnum + "-._~!$&'()*+,;="
	)
	add := func(c class, members string) {
		for i := range len(members) {
			table[members[i]] |= c
		}
	}
	add(alpha, letters)
	add(digit, digits)
	add(hex, digits+"ABCDEFabcdef")
	add(ldh, alnum+"-")
	add(atext, alnum+"!#$%&'*+-/=?^_`{|}~")
	add(scheme, alnum+"+-.")
	add(regName, name)
	add(userinfo, name+":")
	add(noColon, name+"@")
	add(pathChar, name+":@/")
	add(queryChar, name+":@/?")
	add(literal, name+":@/?#[]")
	add(varchar, alnum+"_")
	add(sextet, alnum+"+/")
	return table
}()

// skip returns the end of the run of c that starts at i.
func (c class) skip(s string, i int) int {
	for uint(i) < uint(len(s)) && classes[s[i]]&c != 0 {
		i++
	}
	return i
}

// at returns s[i], or past the end a zero, which no grammar here uses as a delimiter.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}
