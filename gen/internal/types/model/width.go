package model

import (
	"math"
	"math/big"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Range returns the least and the greatest integer of a width.
func (w Width) Range() (least, greatest *big.Int) {
	switch w {
	case Int32:
		return big.NewInt(math.MinInt32), big.NewInt(math.MaxInt32)
	case Uint32:
		return new(big.Int), big.NewInt(math.MaxUint32)
	case Uint64:
		return new(big.Int), new(big.Int).SetUint64(math.MaxUint64)
	default:
		return big.NewInt(math.MinInt64), big.NewInt(math.MaxInt64)
	}
}

// Exact returns the integer that a literal is, if the width holds it.
func (w Width) Exact(literal string) (*big.Int, bool) {
	if !impl.IsWhole(literal) {
		return nil, false
	}
	return w.Nearest(">=", literal)
}

// Nearest returns the integer that is closest to a bound and satisfies it, and whether the width holds that. For ">"
// and "2.5" it is 3. Far beyond every width, only its sign is right.
func (w Width) Nearest(operator, literal string) (*big.Int, bool) {
	// The float tells what is so large or small that its exact value would be costly to work out.
	f, _ := impl.ExactFloat(literal)
	value := new(big.Rat)
	switch _, isInt := impl.ExactInt(literal); {
	case math.Abs(f) > 1e20:
		value.SetFloat64(math.Copysign(1e21, f))
	case f == 0 && isInt:
		// The bound is zero.
	case f == 0 && literal[0] == '-':
		// The bound is too near zero for a float, as in -1e-999. Any fraction on its side gives the same integer.
		value.SetFrac64(-1, 2)
	case f == 0:
		value.SetFrac64(1, 2)
	default:
		value.SetString(literal)
	}
	n := new(big.Int).Div(value.Num(), value.Denom()) // rounds down
	switch {
	case operator == ">", operator == ">=" && !value.IsInt():
		n.Add(n, big.NewInt(1))
	case operator == "<" && value.IsInt():
		n.Sub(n, big.NewInt(1))
	}
	least, greatest := w.Range()
	return n, n.Cmp(least) >= 0 && n.Cmp(greatest) <= 0
}
