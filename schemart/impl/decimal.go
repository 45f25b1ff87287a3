package impl

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// decimal is the exact value of a number literal: 0.DIGITS times ten to the power point. Its digits
// are head then tail, which are parts of the literal, with no zero first or last. Zero has none.
// So 12.50 has the head "12", the tail "5" and the point 2.
type decimal struct {
	negative   bool
	head, tail string
	point      int64
}

// parseDecimal reads a literal that is known to be a JSON number.
func parseDecimal(s string) decimal {
	var d decimal
	s, d.negative = strings.CutPrefix(s, "-")
	d.head = s
	for i := range len(s) {
		if s[i]|0x20 == 'e' {
			// An exponent past int64 comes back as its largest value, which must not overflow below.
			exponent, _ := strconv.ParseInt(s[i+1:], 10, 64)
			d.head, d.point = s[:i], max(min(exponent, math.MaxInt64/4), math.MinInt64/4)
			break
		}
	}
	d.head, d.tail, _ = strings.Cut(d.head, ".")
	if d.head == "0" {
		digits := strings.TrimLeft(d.tail, "0")
		d.point -= int64(len(d.tail) - len(digits))
		d.head, d.tail = "", digits
	}
	d.point += int64(len(d.head))
	d.tail = strings.TrimRight(d.tail, "0")
	if d.tail == "" {
		d.head = strings.TrimRight(d.head, "0")
	}
	if d.length() == 0 {
		return decimal{}
	}
	return d
}

func (d decimal) length() int { return len(d.head) + len(d.tail) }

func (d decimal) digit(i int) byte {
	if i < len(d.head) {
		return d.head[i] - '0'
	}
	return d.tail[i-len(d.head)] - '0'
}

// scale is the power of ten of the last digit.
func (d decimal) scale() int64 { return d.point - int64(d.length()) }

func (d decimal) isWhole() bool { return d.scale() >= 0 }

func (d decimal) sign() int {
	switch {
	case d.length() == 0:
		return 0
	case d.negative:
		return -1
	default:
		return 1
	}
}

func (d decimal) compare(other decimal) int {
	if c := cmp.Compare(d.sign(), other.sign()); c != 0 {
		return c
	}
	c := cmp.Compare(d.point, other.point)
	for i := 0; c == 0 && i < min(d.length(), other.length()); i++ {
		c = cmp.Compare(d.digit(i), other.digit(i))
	}
	return cmp.Or(c, cmp.Compare(d.length(), other.length())) * d.sign()
}

// compareLiterals compares two JSON numbers. Most are plain digits, which need no parsing.
func compareLiterals(a, b string) int {
	if isDigits(a) && isDigits(b) {
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	}
	return parseDecimal(a).compare(parseDecimal(b))
}

func isDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}

// int64 returns the value if it is whole and fits.
func (d decimal) int64() (int64, bool) {
	if !d.isWhole() || d.point > 19 {
		return 0, false
	}
	var n uint64
	for i := range int(d.point) {
		n *= 10
		if i < d.length() {
			n += uint64(d.digit(i))
		}
	}
	if d.negative {
		return -int64(n), n <= 1<<63
	}
	return int64(n), n < 1<<63
}

// isMultipleOf takes time in proportion to the digits, whatever the exponents.
func (d decimal) isMultipleOf(step decimal) bool {
	if d.length() == 0 {
		return true
	}
	// d's digits do not end in zero, so no power of ten divides them.
	shift := d.scale() - step.scale()
	if shift < 0 || step.length() == 0 {
		return false
	}
	// Further tens add only twos and fives, and step has fewer than four of either per digit.
	zeros := int(min(shift, 4*int64(step.length())))
	if step.length() > 18 {
		dividend, _ := new(big.Int).SetString(d.head+d.tail+strings.Repeat("0", zeros), 10)
		divisor, _ := new(big.Int).SetString(step.head+step.tail, 10)
		return dividend.Rem(dividend, divisor).Sign() == 0
	}
	var divisor, remainder uint64
	for i := range step.length() {
		divisor = divisor*10 + uint64(step.digit(i))
	}
	for i := range d.length() {
		remainder = (remainder*10 + uint64(d.digit(i))) % divisor
	}
	for range zeros {
		remainder = remainder * 10 % divisor
	}
	return remainder == 0
}

// appendCanonical appends the one spelling that all literals of this value share.
func (d decimal) appendCanonical(dst []byte) []byte {
	if d.length() == 0 {
		return append(dst, '0')
	}
	if d.negative {
		dst = append(dst, '-')
	}
	point, exponent := d.point, int64(0)
	if point > 21 || point < -5 {
		point, exponent = 1, point-1
	}
	if point <= 0 {
		dst = append(dst, "0.00000"[:2-point]...)
	}
	for i := range max(d.length(), int(point)) {
		if i > 0 && i == int(point) {
			dst = append(dst, '.')
		}
		if i < d.length() {
			dst = append(dst, '0'+d.digit(i))
		} else {
			dst = append(dst, '0')
		}
	}
	if exponent != 0 {
		dst = strconv.AppendInt(append(dst, 'e'), exponent, 10)
	}
	return dst
}

// ExactInt returns the value of a JSON number literal if an int64 holds it exactly.
func ExactInt(literal string) (int64, bool) { return parseDecimal(literal).int64() }

// ExactFloat returns the float64 nearest to a JSON number literal, and whether encoding it gives
// the same number back.
func ExactFloat(literal string) (float64, bool) {
	f, err := strconv.ParseFloat(literal, 64)
	var buf [32]byte
	return f, err == nil && parseDecimal(string(appendFloat(buf[:0], f))).compare(parseDecimal(literal)) == 0
}

// IsWhole reports whether a JSON number literal has a whole value.
func IsWhole(literal string) bool { return parseDecimal(literal).isWhole() }
