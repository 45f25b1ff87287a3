// Package idn checks the string formats that involve internationalized domain names (IDNA2008).
// It is apart from package format because of its Unicode tables.
//
// A string goes in and a verdict comes out: Hostname("bücher.example") is true.
package idn

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl/format"
)

// acePrefix starts an A-label, the ASCII form of a U-label (RFC 5890 section 2.3.2.1).
const acePrefix = "xn--"

// fullStops maps the other label separators of RFC 3490 section 3.1.
var fullStops = strings.NewReplacer("\u3002", ".", "\uFF0E", ".", "\uFF61", ".")

// ASCIIHostname reports whether s is a host name of RFC 1123 whose "xn--" labels are valid A-labels.
func ASCIIHostname(s string) bool {
	return format.Hostname(s) && (!strings.Contains(s, "--") || validName(s, false))
}

// Hostname reports whether s is a host name whose labels may be U-labels (RFC 5890 section 2.3.2.3).
func Hostname(s string) bool {
	if isASCII(s) {
		return ASCIIHostname(s)
	}
	return len(s) <= utf8.UTFMax*format.MaxHostname && validName(fullStops.Replace(s), false)
}

// Email reports whether s is a Mailbox of RFC 6531 section 3.3.
func Email(s string) bool {
	domain, ok := format.CutLocalPart(s, true)
	return ok && utf8.ValidString(s) && (format.MailDomain(domain) || validName(domain, true))
}

// validName checks each label, then the rules on a whole name: its length in ASCII and the Bidi
// rule. With lookup set, labels are first brought to NFC and lower-case ASCII, as a mail system
// does before it asks the DNS (RFC 5891 section 5.2).
func validName(name string, lookup bool) bool {
	length := -1
	anyRightToLeft, allOrdered := false, true
	for text := range strings.SplitSeq(name, ".") {
		label, size, ok := readLabel(text, lookup)
		length += size + 1
		if !ok || length > format.MaxHostname {
			return false
		}
		rightToLeft, ordered := bidiRule(label)
		anyRightToLeft = anyRightToLeft || rightToLeft
		allOrdered = allOrdered && ordered
	}
	return allOrdered || !anyRightToLeft
}

// readLabel returns a label's Unicode form and the length of its ASCII form.
func readLabel(text string, lookup bool) (label []rune, size int, ok bool) {
	if isASCII(text) {
		if !format.Hostname(text) {
			return nil, 0, false
		}
		code, encoded := strings.CutPrefix(strings.ToLower(text), acePrefix)
		if !encoded {
			return []rune(code), len(text), true
		}
		// RFC 5891 section 5.3: only the spelling that the encoder gives is an A-label.
		label, ok = decodePunycode(code)
		return label, len(text), ok && validULabel(label) && encodePunycode(label) == code
	}
	label = []rune(text)
	if lookup {
		for i, r := range label {
			if 'A' <= r && r <= 'Z' {
				label[i] += 'a' - 'A'
			}
		}
		label = normalize(label)
	}
	if len(label) > format.MaxLabel || !validULabel(label) {
		return nil, 0, false
	}
	size = len(acePrefix) + len(encodePunycode(label))
	return label, size, size <= format.MaxLabel
}

// validULabel applies RFC 5891 section 4.2, but for the Bidi rule, to a label that is not empty.
func validULabel(label []rune) bool {
	hasOuterHyphen := label[0] == '-' || label[len(label)-1] == '-'
	looksEncoded := at(label, 2) == '-' && at(label, 3) == '-' // as xn-- does
	startsWithMark := propertiesOf(label[0])&mark != 0
	if hasOuterHyphen || looksEncoded || startsWithMark {
		return false
	}
	for i, r := range label {
		if propertiesOf(r) == disallowed || !validInContext(label, i) {
			return false
		}
	}
	return slices.Equal(label, normalize(label))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
