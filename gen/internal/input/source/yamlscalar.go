package source

import (
	"cmp"
	"math/big"
	"strings"
)

// maxRadixDigits bounds octal and hexadecimal numbers, whose conversion is more than linear.
const maxRadixDigits = 1000

// plainScalar gives unquoted text its type by the core schema (YAML 1.2, 10.3.2). The library's own
// typing is not used: it follows YAML 1.1 in part, and rounds numbers.
//
// There is one exception. 0755 is octal, as in YAML 1.1, because that is what its author means and
// what every library hands to a generated UnmarshalYAML.
func plainScalar(text string, pos Pos) (*Value, error) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return &Value{Pos: pos}, nil
	case "true", "True", "TRUE":
		return &Value{Kind: Bool, Pos: pos, Bool: true}, nil
	case "false", "False", "FALSE":
		return &Value{Kind: Bool, Pos: pos}, nil
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		return nil, Errorf(pos, "JSON has no number %s; write a finite number, or quote it to make it a string", text)
	}
	if digits, base := radixDigits(text); base != 0 {
		if len(digits) > maxRadixDigits {
			return nil, noVerdict(pos, "this number is past the limit of %d digits; quote it to make it a string", maxRadixDigits)
		}
		if n, ok := new(big.Int).SetString(digits, base); ok {
			return &Value{Kind: Number, Pos: pos, Text: n.String(), Octal: hasOctalZero(text)}, nil
		}
	}
	if literal, ok := decimalLiteral(text); ok {
		return &Value{Kind: Number, Pos: pos, Text: literal}, nil
	}
	return &Value{Kind: String, Pos: pos, Text: text, Unquoted: true}, nil
}

// decimalLiteral rewrites a decimal number, such as +.5 or 09, in JSON's syntax.
func decimalLiteral(text string) (string, bool) {
	sign := ""
	switch text[0] {
	case '-':
		sign, text = "-", text[1:]
	case '+':
		text = text[1:]
	}
	whole, rest := cutDigits(text)
	point, fraction := strings.HasPrefix(rest, "."), ""
	if point {
		fraction, rest = cutDigits(rest[1:])
	}
	hasDigits := whole != "" || fraction != ""
	endsWell := rest == "" || isExponent(rest)
	if !hasDigits || !endsWell {
		return "", false
	}
	whole = cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if !point {
		return sign + whole + rest, true
	}
	if fraction == "" {
		fraction = "0"
	}
	return sign + whole + "." + fraction + rest, true
}

// hasOctalZero reports whether text is a zero and further octal digits, with a sign or without.
func hasOctalZero(text string) bool {
	if text[0] == '+' || text[0] == '-' {
		text = text[1:]
	}
	return len(text) > 1 && text[0] == '0' && strings.Trim(text, "01234567") == ""
}

// radixDigits returns the digits and base of an octal or hexadecimal number, or a zero base.
func radixDigits(text string) (string, int) {
	if hasOctalZero(text) {
		return text, 8
	}
	if digits, ok := strings.CutPrefix(text, "0o"); ok && strings.Trim(digits, "01234567") == "" {
		return digits, 8
	}
	if digits, ok := strings.CutPrefix(text, "0x"); ok && strings.Trim(digits, "0123456789abcdefABCDEF") == "" {
		return digits, 16
	}
	return "", 0
}
