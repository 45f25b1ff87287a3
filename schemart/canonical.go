package schemart

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// CanonicalJSON returns the bytes that RFC 8785 gives a value, for signing and hashing. The value is of a
// generated type, or is a [json.RawMessage]. It is not validated.
//
// The RFC's numbers are doubles. A number that would lose more than its spelling is a [*RangeError].
func CanonicalJSON(value json.Marshaler) ([]byte, error) {
	text, err := value.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, err
	}
	c := canonicalizer{text: text, tokens: json.NewDecoder(bytes.NewReader(text))}
	c.tokens.UseNumber()
	return c.value(nil)
}

// canonicalizer reads a text that is known to be JSON.
type canonicalizer struct {
	text   []byte
	tokens *json.Decoder
	path   []string
}

func (c *canonicalizer) pointer() string {
	var b strings.Builder
	escaper := strings.NewReplacer("~", "~0", "/", "~1")
	for _, name := range c.path {
		b.WriteString("/" + escaper.Replace(name))
	}
	return b.String()
}

func (c *canonicalizer) refuse(message string) error {
	return &ValidationError{Violations: []Violation{{Pointer: c.pointer(), Keyword: "json", Message: message}}}
}

// token refuses a string that encoding/json has mended in silence.
func (c *canonicalizer) token() (json.Token, error) {
	start := c.tokens.InputOffset()
	token, err := c.tokens.Token()
	written := c.text[start:c.tokens.InputOffset()]
	if err == nil && (!utf8.Valid(written) || hasLoneSurrogate(string(written))) {
		return nil, c.refuse("must be valid Unicode")
	}
	return token, err
}

// hasLoneSurrogate reports whether an escape in a JSON string is half of a surrogate pair.
func hasLoneSurrogate(written string) bool {
	unit := func(digits string) rune {
		n, _ := strconv.ParseUint(digits[:4], 16, 16) // JSON has four digits there
		return rune(n)
	}
	for {
		_, escape, found := strings.Cut(written, `\`)
		if !found {
			return false
		}
		written = escape[1:]
		if escape[0] != 'u' || !utf16.IsSurrogate(unit(written)) {
			continue
		}
		second, isPair := strings.CutPrefix(written[4:], `\u`)
		if !isPair || utf16.DecodeRune(unit(written), unit(second)) == utf8.RuneError {
			return true
		}
		written = second
	}
}

func (c *canonicalizer) value(dst []byte) ([]byte, error) {
	token, err := c.token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		if token == '[' {
			return c.array(dst)
		}
		return c.object(dst)
	case json.Number:
		return c.number(dst, string(token))
	case string:
		return appendCanonicalString(dst, token), nil
	case bool:
		return strconv.AppendBool(dst, token), nil
	default:
		return append(dst, "null"...), nil
	}
}

// child is value for a member or an item.
func (c *canonicalizer) child(dst []byte, name string) ([]byte, error) {
	c.path = append(c.path, name)
	dst, err := c.value(dst)
	c.path = c.path[:len(c.path)-1]
	return dst, err
}

func (c *canonicalizer) array(dst []byte) (_ []byte, err error) {
	dst = append(dst, '[')
	for i := 0; c.tokens.More(); i++ {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst, err = c.child(dst, strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
	}
	_, err = c.tokens.Token()
	return append(dst, ']'), err
}

func (c *canonicalizer) object(dst []byte) ([]byte, error) {
	members := map[string][]byte{}
	for c.tokens.More() {
		key, err := c.token()
		if err != nil {
			return nil, err
		}
		name := key.(string)
		if members[name] != nil {
			return nil, c.refuse("must not have the member " + strconv.Quote(name) + " twice")
		}
		members[name], err = c.child(nil, name)
		if err != nil {
			return nil, err
		}
	}
	byUTF16 := func(a, b string) int { return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b))) }
	dst = append(dst, '{')
	for i, name := range slices.SortedFunc(maps.Keys(members), byUTF16) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(appendCanonicalString(dst, name), ':')
		dst = append(dst, members[name]...)
	}
	_, err := c.tokens.Token()
	return append(dst, '}'), err
}

func (c *canonicalizer) number(dst []byte, literal string) ([]byte, error) {
	f, err := strconv.ParseFloat(literal, 64)
	if err != nil || !spellsDouble(literal, f) {
		cause := errors.New("canonical JSON would round it; make it a string")
		return nil, &RangeError{Pointer: c.pointer(), Value: literal, Type: "float64", Err: cause}
	}
	if f == 0 {
		return append(dst, '0'), nil // without a sign
	}
	text, err := json.Marshal(f) // it writes numbers as ECMAScript does
	return append(dst, text...), err
}

// spellsDouble reports whether a literal is a way to write f, the double nearest to it. 0.1 is, and so is any
// fraction of up to 17 digits, which is how many programs print doubles. 9007199254740993 and 1e-400 are not.
func spellsDouble(literal string, f float64) bool {
	const mostDigits = 17
	mantissa, _, _ := strings.Cut(strings.ToLower(literal), "e")
	digits := strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	if f == 0 {
		return digits == ""
	}
	if len(digits) <= mostDigits && math.Abs(f) < 1<<53 {
		return true
	}
	written, ok := new(big.Rat).SetString(literal)
	shortest, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64))
	return ok && (written.Cmp(shortest) == 0 || written.Cmp(new(big.Rat).SetFloat64(f)) == 0)
}

// appendCanonicalString uses only the escapes that JSON demands, which encoding/json cannot be made to do.
func appendCanonicalString(dst []byte, s string) []byte {
	const escaped, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	dst = append(dst, '"')
	for _, c := range []byte(s) {
		switch i := strings.IndexByte(escaped, c); {
		case i >= 0:
			dst = append(dst, '\\', letters[i])
		case c < ' ':
			dst = fmt.Appendf(dst, `\u%04x`, c)
		default:
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}
