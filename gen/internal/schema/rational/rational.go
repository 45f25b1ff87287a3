// Package rational computes exactly with JSON numbers.
//
// A literal goes in, and a new [big.Rat] comes out, which the caller may change. Parse("1.5e1") is 15, and
// Literal gives "15" for that.
package rational

import (
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxExponent bounds the work that a short literal, such as 1e999999999, can cause.
	maxExponent = 1000
	// MaxLength is the length of the longest literal that is read. It leaves room to write out in full a
	// number with the largest exponent.
	MaxLength = 4 * maxExponent
)

// Parse returns the value of a JSON number. It returns nil for "", and for a literal that is too long or
// has too large an exponent. Only the engine can judge those.
func Parse(literal string) *big.Rat {
	if len(literal) > MaxLength {
		return nil
	}
	if i := strings.IndexAny(literal, "eE"); i >= 0 {
		exponent, err := strconv.Atoi(literal[i+1:])
		if err != nil || exponent > maxExponent || exponent < -maxExponent {
			return nil
		}
	}
	x, _ := new(big.Rat).SetString(literal)
	return x
}

// Literal writes x without an exponent. It is exact for sums and products of JSON numbers.
func Literal(x *big.Rat) string {
	digits, _ := x.FloatPrec()
	return x.FloatString(digits)
}

// CommonMultiple returns the least common multiple of two positive numbers: 1.5 for 0.5 and 0.3.
func CommonMultiple(a, b *big.Rat) *big.Rat {
	// With a/b = p/q in lowest terms, it is q times a.
	q := new(big.Rat).Quo(a, b).Denom()
	return new(big.Rat).Mul(a, new(big.Rat).SetInt(q))
}

// IsMultiple reports whether x is a whole number of units.
func IsMultiple(x, unit *big.Rat) bool { return new(big.Rat).Quo(x, unit).IsInt() }
